#!/bin/bash
# The root half of looking after the box through its card. It only decides when, and moves text.
# Whatever reads the owner's files runs as the box's user, since a game is code.
set -euo pipefail

CARD=/boot/firmware/emberbox
STATE=/var/lib/emberbox-card
SETTINGS=/etc/emberbox/settings.toml
ACCEPTED=/var/lib/emberbox/card/settings.toml
FULLY_CHECKED=/run/emberbox-card/fully-checked
LONGEST_REPORT=100000

# This is all that an ordinary boot pays for. FAT's times are coarse, so small files are read too.
fingerprint() {
    find /opt/emberbox/venv "$CARD" -ipath "$CARD/program" -prune -o -type l -printf '%l\n' -o \
        -type f ! -name '.*' ! -iname 'doctor.txt*' ! -iname 'taken-in.txt*' ! -iname install.txt \
        -printf '%P %s %T@\n' \
        \( -iname '*.py*' -o -iname '*.toml*' -o -iname '*.[ct]sv*' \) -exec cksum {} + | cksum
}

as_the_box() {
    HOME=/var/lib/emberbox XDG_CACHE_HOME=/var/cache/emberbox \
        EMBERBOX_CONFIG=$SETTINGS EMBERBOX_DATA=/var/lib/emberbox \
        setpriv --reuid emberbox --regid emberbox --init-groups "$@"
}

# A power cut leaves the old file or the new. FAT has no journal, so it is written only for news.
put() {
    [[ ! -f $1 || $(<"$1") != "$2" ]] || return 0
    printf '%s\n' "$2" >"$1.new" && sync "$1.new" && mv "$1.new" "$1" && sync "${1%/*}"
}

# Runs a command, and leaves what it prints on the card.
report() {
    local text
    text=$(as_the_box "${@:2}" | head -c "$LONGEST_REPORT") ||
        text+=$'\n'"The check stopped early. See 'journalctl -t card.sh'."
    put "$CARD/$1" "$text" || echo "Cannot write $CARD/$1." >&2
}

take_in() {
    # Its status is also 1 after a refusal, so only the lack of a report means that it crashed.
    report taken-in.txt sh -c '"$@" | grep .' - \
        /opt/emberbox/venv/bin/emberbox take-in "$CARD" --settings-to "$ACCEPTED"
}

doctor() {
    report doctor.txt /opt/emberbox/venv/bin/python -m device.commands.card "$1"
}

# The intake has already kept a copy of the settings that these replace.
take_settings() {
    [[ -e $ACCEPTED ]] || return 0
    as_the_box cat "$ACCEPTED" >"$SETTINGS.new"
    sync "$SETTINGS.new" && mv "$SETTINGS.new" "$SETTINGS" && sync "${SETTINGS%/*}"
    as_the_box rm "$ACCEPTED"
}

case $1 in
    has-news)
        [[ ! -f $CARD/doctor.txt || ! -f $STATE/seen || $(<"$STATE/seen") != "$(fingerprint)" ]]
        ;;
    take-in)
        # The box has not started yet, so the doctor may have the pins and the speaker.
        udevadm settle --timeout=10 || true
        take_in
        take_settings
        doctor full
        touch "$FULLY_CHECKED"
        put "$STATE/seen" "$(fingerprint)"
        ;;
    report)
        if systemctl --quiet is-failed emberbox.service; then
            doctor full
        elif [[ ! -e $FULLY_CHECKED ]] && systemctl --quiet is-active emberbox.service; then
            doctor beside-the-box
        fi
        ;;
esac
