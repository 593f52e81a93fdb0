#!/bin/bash
# Gives the guest what a Pi Zero 2 W has: a header of kernel lines, and an I2C bus with two chips.
set -eu

modprobe -a virtio_console gpio-sim
modprobe i2c-stub chip_addr=0x20,0x21
mountpoint -q /sys/kernel/config || mount -t configfs none /sys/kernel/config
chip=/sys/kernel/config/gpio-sim/pi
mkdir -p $chip/header
echo 28 >$chip/header/num_lines
echo -n pinctrl-bcm2835 >$chip/header/label
echo 1 >$chip/live

# gpiozero knows a board by this line.
{ cat /proc/cpuinfo && printf 'Revision\t: 902120\n'; } >/run/cpuinfo
mount --bind /run/cpuinfo /proc/cpuinfo
