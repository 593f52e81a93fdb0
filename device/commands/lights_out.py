"""Turns off the lights that a killed process leaves on. The service runs this after a failure."""

from device.drivers.gpio.pins import PWM_PIN, open_hardware_pwm
from device.drivers.pads.buzz import darken_every_set


def main() -> None:
    darken_every_set()
    if glow := open_hardware_pwm(PWM_PIN):
        glow.set(0)


if __name__ == "__main__":
    main()
