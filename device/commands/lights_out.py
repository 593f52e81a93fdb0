"""Puts out the lights that outlive a killed process. The service runs this after every stop."""

from device.drivers.gpio.hardware_pwm import PIN, open_hardware_pwm
from device.drivers.pads.buzz_set import darken_every_set


def main() -> None:
    darken_every_set()
    if glow := open_hardware_pwm(PIN):
        glow.set(0)


if __name__ == "__main__":
    main()
