#!/bin/bash
# cloud-init runs this from the card at every boot. If the card holds a new copy of the project, a new
# choice of sound or a wifi.txt, it deals with that in the background. docs/card.md describes it.
# A copy with Windows line ends runs itself again without them. The last # hides that line's own.
! grep -q $'\r' "$0" || exec bash -c "$(tr -d '\r' <"$0")" /dev/null "$@" #
set -euo pipefail
shopt -s nullglob

BOOT=/boot/firmware
CARD=$BOOT/emberbox
KEPT=$CARD/program/source # the copy of the project that is installed
INSTALLED=/var/lib/emberbox-card
WORK=/run/emberbox-install
UNPACKED=/var/tmp/emberbox-install
REBOOT_MARK=/run/emberbox-needs-reboot
WORKING_BLINKS=1
FAILED_BLINKS=5
NO_NETWORK="The Pi is not on a network. Plug in a cable, or put your Wi-Fi in emberbox/wifi.txt."
NO_CLOCK="The Pi could not learn the time, so downloads may be refused. Let it reach a time server."
OLD_IMAGER="An old Raspberry Pi Imager wrote this card, so the Wi-Fi chosen there does not work."

# A ZIP unpacks to a folder of any name, and on Windows often to a folder within that.
copies=("$BOOT"/*/systemd/card/first-boot.s[h] "$BOOT"/*/*/systemd/card/first-boot.s[h])
new=${copies[0]:-}
new=${new%/systemd/card/first-boot.sh}
project=${new:-$KEPT}
# Only the letters and digits count, however an editor has saved them.
sound=$(LC_ALL=C tr -cd '[:alnum:]' 2>/dev/null <"$CARD/sound.txt" || true)
sound=${sound,,}
sound=${sound:-auto}

is_installed() {
    [[ -f $INSTALLED/$1 && $(<"$INSTALLED/$1") == "$2" ]]
}

# Early in the boot there is no D-Bus for systemd-run, so the unit is written out.
start_in_background() {
    mkdir "$WORK" 2>/dev/null || return 0 # It has been tried in this boot.
    cp "$project"/systemd/card/{first-boot.sh,blink.py,wifi.py} "$WORK"
    printf '%s\n' "[Unit]" "Description=Install Emberbox from the card" "After=emberbox.service" \
        "[Service]" "ExecStart=bash $WORK/first-boot.sh install" "WorkingDirectory=$WORK" \
        "Nice=10" "SyslogIdentifier=emberbox-install" "StandardOutput=journal+console" \
        >/run/systemd/system/emberbox-install.service
    systemctl start --no-block emberbox-install.service
}

tell() {
    printf '%s\n' "$@" | tee "$CARD/install.txt"
    sync "$CARD/install.txt" "$CARD"
}

# The Pi's own green light, and the glow unless the box has it or its pin may be something else.
show() {
    echo "$1" 2>/dev/null >/sys/class/leds/ACT/trigger || true
    [[ -z ${blinker:-} ]] || { kill "$blinker" && wait "$blinker"; } 2>/dev/null || true
    [[ -n ${2:-} && ! -e /opt/emberbox/venv ]] || return 0
    if ! cat /dev/null "$CARD"/settings.toml* | tr -d '\0' | grep -iE '^[^#]*(glow|handsets)' >/dev/null; then
        python3 "$WORK/blink.py" "$2" &
        blinker=$!
    fi
}

wifi_is_given() {
    find "$CARD" -maxdepth 1 -iregex '.*/wi-?fi\.\(txt\|rtf\).*' -exec grep -av -e '^# ' -e '^\s*$' {} + \
        2>/dev/null | grep -a . >/dev/null
}

join_wifi() {
    local country
    mkdir -p /etc/NetworkManager/system-connections
    country=$(python3 "$WORK/wifi.py" "$CARD" /etc/NetworkManager/system-connections)
    [[ -z $country ]] || raspi-config nonint do_wifi_country "$country" || true
    nm-online --quiet --wait-for-startup --timeout 90 || true
    nmcli radio wifi on && nmcli connection reload
}

# The owner's own first-boot steps may hold apt, and apt and pip need the right date.
wait_for_the_network() {
    # With no user chosen in Imager, this service waits for a keyboard and cloud-init never ends.
    systemctl --quiet is-enabled userconfig.service 2>/dev/null ||
        timeout 900 cloud-init status --wait >/dev/null || true
    if ! nm-online --quiet --timeout 90; then
        echo "$NO_NETWORK"
        [[ ! -e $BOOT/firstrun.sh ]] || echo "$OLD_IMAGER"
    elif systemctl --quiet is-active systemd-timesyncd; then
        timeout 60 sh -c 'until test -e /run/systemd/timesync/synchronized; do sleep 1; done' ||
            echo "$NO_CLOCK"
    fi
}

# The card keeps no modes, and a laptop may have added line ends and files of its own.
unpack() {
    rm -rf "$UNPACKED" && mkdir "$UNPACKED" &&
        cp -r "$project"/{pyproject.toml,README.md,LICENSE,device,engine,sounds,systemd} "$UNPACKED" &&
        find "$UNPACKED" \( -name '._*' -o -name .DS_Store \) -delete &&
        find "$UNPACKED/systemd" -type f -exec sed -i 's/\r$//' {} + &&
        chmod 755 "$UNPACKED"/systemd/*.sh
}

run_installer() {
    local options=()
    if ((${#copies[@]} > 1)); then
        echo "The card holds ${#copies[@]} copies of the project. Delete all but the one that you want."
        return 1
    fi
    [[ $sound == auto ]] || options+=(--sound "$sound")
    if [[ -n $new ]]; then wait_for_the_network; else options+=(--keep-program); fi
    # A first start always follows a restart, which also frees the glow's pin.
    [[ -e /opt/emberbox/venv ]] || touch "$REBOOT_MARK"
    if ! unpack; then
        echo "The project's folder on the card is not whole. Copy it again, and eject the card."
        return 1
    fi
    "$UNPACKED/systemd/install.sh" "${options[@]}"
}

# Moves the installed copy out of the way, so that the next one is not merged into it.
put_copy_away() {
    local name
    rm -rf "$KEPT" "$CARD"/program/{emberbox.tar.gz,sha256.txt,blink.py}
    mkdir -p "$CARD"/{program,games,recordings,remove}
    cp "$UNPACKED/systemd/card/first-boot.sh" "$CARD/program"
    if [[ $new -ef $CARD ]]; then # A clone is called emberbox too, and shares the owner's folder.
        mkdir "$KEPT"
        for name in .ci .git .gitattributes .gitignore CHANGELOG.md LICENSE Makefile README.md \
            device docs engine hardware pyproject.toml sounds systemd tests; do
            [[ ! -e $new/$name ]] || mv "$new/$name" "$KEPT"
        done
    else
        mv "$new" "$KEPT"
        [[ ${new%/*} -ef $BOOT ]] || rmdir "${new%/*}" 2>/dev/null || true
    fi
    cp "$UNPACKED"/systemd/{card/README.txt,settings.example.toml} "$CARD"
    [[ -e $CARD/sound.txt ]] || echo auto >"$CARD/sound.txt"
}

install_from_card() {
    mkdir -p "$CARD"
    show heartbeat "$WORKING_BLINKS"
    tell "Emberbox is being installed. If you are reading this on the card, the Pi was switched off" \
        "too soon. It starts again at the next boot: leave it on until you hear the chime." || true
    if ! run_installer 2>&1 | tee "$WORK/log"; then
        rm -rf "$UNPACKED"
        tell "Emberbox could not be installed. It tries again at the next boot." \
            "$(grep -xF -e "$NO_NETWORK" -e "$NO_CLOCK" -e "$OLD_IMAGER" "$WORK/log")" "The installer's last words were:" "" \
            "$(tail -n 15 "$WORK/log")" || true
        show timer "$FAILED_BLINKS"
        wait
        exit 1
    fi
    [[ -z $new ]] || put_copy_away
    rm -rf "$UNPACKED"
    mkdir -p "$INSTALLED"
    echo "$sound" >"$INSTALLED/sound"
    sync --file-system "$INSTALLED"
    tell "Emberbox is installed. If it stays silent, read doctor.txt." \
        "$(grep '^Send sound' "$WORK/log")" || true
    show mmc0
    [[ ! -e $REBOOT_MARK ]] || systemctl reboot
}

has_news() {
    [[ -n $new ]] || ! is_installed sound "$sound"
}

if [[ ${1:-} == install ]]; then
    ! wifi_is_given || join_wifi || true
    ! has_news || install_from_card
elif [[ -d $project ]] && { has_news || wifi_is_given; }; then
    start_in_background
fi
