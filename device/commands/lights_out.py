"""Puts out the lights that outlive a killed process. The service runs this after every stop."""

from device.drivers.gpio.pins import PWM_PIN, open_hardware_pwm
from device.drivers.pads.buzz import darken_every_set


def main() -> None:
    darken_every_set()
    if glow := open_hardware_pwm(PWM_PIN):
        glow.set(0)


if __name__ == "__main__":
    main()
