"""The least that a box could do: watch the starter's inputs, and dim the glow in software."""

import signal

import lgpio

chip = lgpio.gpiochip_open(0)
callbacks = []
for line in (4, 5, 6, 7, 8, 9, 10, 11, 13, 16, 17, 27):
    lgpio.gpio_claim_alert(chip, line, lgpio.BOTH_EDGES, lgpio.SET_PULL_UP)
    callbacks.append(lgpio.callback(chip, line))
lgpio.gpio_claim_output(chip, 12)
lgpio.tx_pwm(chip, 12, 400, 25)
signal.pause()
