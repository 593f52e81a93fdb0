#!/bin/bash
# Makes a Raspberry Pi into an Emberbox. docs/installing.md describes it.
set -euo pipefail
umask 022

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
BOOT=/boot/firmware/config.txt
REBOOT_MARK=/run/emberbox-needs-reboot
SOUND_FILE=/etc/emberbox/sound.env
VENV=/opt/emberbox/venv
PACKAGES=(alsa-utils bluez espeak-ng python3 python3-lgpio python3-venv rfkill)
# Where each file of this folder goes.
declare -A PLACES=(
    [emberbox.service]=/etc/systemd/system/emberbox.service
    [emberbox-poweroff.service]=/etc/systemd/system/emberbox-poweroff.service
    [emberbox-poweroff.socket]=/etc/systemd/system/emberbox-poweroff.socket
    [emberbox-pair@.service]=/etc/systemd/system/emberbox-pair@.service
    [emberbox-pair.socket]=/etc/systemd/system/emberbox-pair.socket
    [emberbox-phones@.service]=/etc/systemd/system/emberbox-phones@.service
    [emberbox-phones.socket]=/etc/systemd/system/emberbox-phones.socket
    [emberbox-intake.service]=/etc/systemd/system/emberbox-intake.service
    [emberbox-report.service]=/etc/systemd/system/emberbox-report.service
    [emberbox-report.timer]=/etc/systemd/system/emberbox-report.timer
    [alsa-restore.conf]=/etc/systemd/system/alsa-restore.service.d/emberbox.conf
    [bluetooth.conf]=/etc/systemd/system/bluetooth.service.d/emberbox.conf
    [wifi.conf]=/etc/NetworkManager/conf.d/emberbox.conf
    [emberbox.rules]=/etc/udev/rules.d/99-emberbox.rules
    [emberbox.sh]=/usr/local/bin/emberbox
)
# These run from where the program is.
HELPERS=(card.sh sound-level.sh)

root="" keep_program="" sound="" dry_run="" uninstall=""

# shellcheck source=systemd/steps.sh
. "$HERE/steps.sh"

usage() {
    cat <<'END'
Usage: sudo make install [ARGS="OPTIONS"]

  --sound OUTPUT  max98357a, usb, headphones or hdmi. Without it: the earlier choice, else usb
                  if a USB speaker is plugged in, else max98357a
  --keep-program  change only the sound output, which needs no network
  --uninstall     remove the program and the service; saves and settings stay
  --dry-run       say what would be done, and change nothing
  --root DIR      work on the system in DIR, through chroot
END
}

fail() {
    echo "install: $*" >&2
    exit 2
}

read_options() {
    while (($#)); do
        case $1 in
            --sound=* | --root=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
            --sound) sound=${2:-} && check_sound "--sound" && shift ;;
            --root)
                [[ -d ${2:-} ]] || fail "--root needs a folder, and '${2:-}' is not one."
                root=$(realpath -- "$2") && root=${root%/} && shift
                ;;
            --keep-program) keep_program=yes ;;
            --uninstall) uninstall=yes ;;
            --dry-run) dry_run=yes ;;
            -h | --help) usage && exit ;;
            *) fail "there is no option '$1'. See --help." ;;
        esac
        shift
    done
    [[ -z $uninstall || -z $sound ]] || fail "--sound makes no sense with --uninstall. Leave one out."
}

check_sound() {
    [[ $sound =~ ^(max98357a|usb|headphones|hdmi)$ ]] ||
        fail "$1 gives '$sound'. Use --sound with max98357a, usb, headphones or hdmi."
}

check_system() {
    local remedy="Use 64-bit Raspberry Pi OS, bookworm or trixie." release
    [[ -f $root$BOOT ]] ||
        fail "there is no $root$BOOT. $remedy On another computer, use 'make run'."
    release=$(sed -n 's/^VERSION_CODENAME=//p' "$root/etc/os-release" 2>/dev/null | tr -d '"' || true)
    [[ -n $uninstall || $release =~ ^(bookworm|trixie)$ ]] ||
        fail "this system is '${release:-unknown}'. $remedy"
    # pygame's mixer needs GLib, which its wheel leaves out.
    if [[ $release == bookworm ]]; then PACKAGES+=(libglib2.0-0); else PACKAGES+=(libglib2.0-0t64); fi
    # The kernel is 64-bit on 32-bit systems too, so look at a program: byte 4 is its ELF class.
    (($(od -An -tu1 -j4 -N1 "$root/usr/bin/env") == 2)) || fail "this system is 32-bit. $remedy"
    boot_config "" "" >/dev/null ||
        fail "$root$BOOT has lost its line '# Emberbox: end.' Put it back after Emberbox's lines."
    [[ -z $keep_program || -L $root$VENV ]] ||
        fail "there is no program to keep. Leave out --keep-program."
    [[ -z $dry_run ]] || return 0
    (($(id -u) == 0)) || fail "this needs root. Run it again with sudo."
    exec 9<"$root/etc"
    flock --nonblock 9 || fail "another install is running. Wait for it to end."
}

# Sets `device`, the name that ALSA knows the output by, and what the output needs at boot.
choose_sound() {
    local board
    if [[ -z $sound && -f $root$SOUND_FILE ]]; then
        sound=$(sed -n 's/^EMBERBOX_SOUND=//p' "$root$SOUND_FILE")
        check_sound "$root$SOUND_FILE"
    elif [[ -z $sound ]]; then
        if has_usb_speaker; then sound=usb; else sound=max98357a; fi
    fi
    board=$(tr -d '\0' 2>/dev/null <"$root/proc/device-tree/model" || true)
    boot_lines="dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000 dtparam=spi=off"
    clashing="w1-gpio|spi[0-6]-"
    case $sound in
        max98357a)
            device=plughw:CARD=MAX98357A
            # Without no-sdmode the overlay takes pin 4, which is a button.
            boot_lines+=" dtoverlay=max98357a,no-sdmode"
            clashing+="|max98357a|hifiberry-dac|googlevoicehat"
            ;;
        usb) device=plughw:CARD=/dev/snd/usb-speaker ;;
        headphones)
            [[ ! $board =~ Pi\ (5|400|Zero) ]] ||
                fail "a $board has no headphone jack. Use --sound with max98357a, usb or hdmi."
            device=plughw:CARD=Headphones
            boot_lines+=" dtparam=audio=on"
            ;;
        hdmi)
            # Only sysdefault converts to the one format that HDMI takes. A lone port has no number.
            device=sysdefault:CARD=vc4hdmi0
            [[ ! $board =~ Pi\ (3|Zero) ]] || device=sysdefault:CARD=vc4hdmi
            ;;
    esac
    # Hardware PWM for the glow, unless the jack has that part of the chip.
    [[ $sound == headphones ]] || boot_lines+=" dtoverlay=pwm,pin=12,func=4"
}

# The same test as in emberbox.rules.
has_usb_speaker() {
    local card
    for card in "$root"/proc/asound/card*; do
        [[ -d $card/pcm0p ]] && grep -qsv ^054c: "$card/usbid" && return
    done
    return 1
}

# Says what comes next, and does it unless this is a dry run.
step() {
    doing=$1
    echo "${dry_run:+Would do: }$doing"
    [[ -n $dry_run ]] || "${@:2}"
}

finish() {
    local status=$?
    [[ -n $dry_run ]] || remove_unused_releases
    ((status == 0)) ||
        echo "install: stopped at '$doing'. Mend the error above, then run this again." >&2
}

install_box() {
    if [[ -n $keep_program ]]; then
        release=${VENV%/*}/$(readlink "$root$VENV")
    else
        step "Install the packages ${PACKAGES[*]}" install_packages
        step "Make the user emberbox and its folders" make_user
        step "Build the program in a new venv, and try it" build_release
    fi
    step "Write /etc/emberbox/settings.toml, unless it is there" write_settings
    step "Send sound to $sound ($device)" write_sound
    step "Turn I2C on, and SPI and 1-Wire off, in $BOOT" write_boot_config "$boot_lines" "$clashing"
    step "Switch the service and the emberbox command to the new program" switch_release
}

uninstall_box() {
    step "Stop and remove the service, the emberbox command and the program" remove_program
    step "Take Emberbox's changes out of $BOOT" write_boot_config "" ""
}

read_options "$@"
check_system
[[ -n $uninstall ]] || choose_sound
trap finish EXIT
if [[ -n $uninstall ]]; then uninstall_box; else install_box; fi

if [[ -n $dry_run ]]; then
    if [[ -z $uninstall ]]; then boot_config "$boot_lines" "$clashing"; else boot_config "" ""; fi |
        diff -U0 --label "$BOOT" --label "$BOOT, afterwards" "$root$BOOT" - || true
    echo "Nothing was changed."
elif [[ -n $uninstall ]]; then
    echo "Removed. Saves are still in /var/lib/emberbox, and settings in /etc/emberbox."
elif [[ -e $root$REBOOT_MARK ]]; then
    echo "Installed. Now run 'sudo reboot'. If the box then stays silent, run 'sudo emberbox doctor'."
else
    echo "Installed. If the box stays silent, run 'sudo emberbox doctor'."
fi
