# The steps of install.sh. Each may be run twice, and touches nothing outside `root`.
# shellcheck shell=bash disable=SC2154,SC2034  # install.sh shares its variables

inside() {
    if [[ -n $root ]]; then chroot "$root" "$@"; else "$@"; fi
}

systemd_is_up() {
    [[ -d $root/run/systemd/system ]]
}

# Writes standard input to a file, so that a power cut leaves either the old one or the new.
put() {
    local file=$root$1
    mkdir -p "${file%/*}"
    cat >"$file.new"
    [[ $1 != /usr/local/bin/* ]] || chmod 755 "$file.new"
    sync "$file.new"
    mv "$file.new" "$file"
}

install_packages() {
    local installed
    installed=$(inside dpkg-query -W -f "\${db:Status-Status}\n" "${PACKAGES[@]}" 2>/dev/null |
        grep -cx installed || true)
    ((installed < ${#PACKAGES[@]})) || return 0
    # A power cut may have stopped an earlier try half way.
    DEBIAN_FRONTEND=noninteractive inside dpkg --configure --pending || true
    inside apt-get update -qq
    DEBIAN_FRONTEND=noninteractive inside apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=120 "${PACKAGES[@]}"
}

make_user() {
    inside systemd-sysusers --inline 'u emberbox - Emberbox /var/lib/emberbox' \
        'm emberbox '{audio,gpio,i2c,input}
    inside install -d -o emberbox -g emberbox /var/cache/emberbox /var/lib/emberbox{,/games,/recordings}
}

# A venv cannot be moved, so each is built under a name of its own, and VENV is a link to it.
build_release() {
    mkdir -p "$root${VENV%/*}"
    release=$(mktemp -d "$root$VENV.XXXXXX")
    release=${release#"$root"}
    chmod 755 "$root$release"
    mkdir "$root$release"/{source,systemd}
    cp -r "$HERE"/../{pyproject.toml,README.md,LICENSE,device,engine,sounds} \
        "$HERE/constraints.txt" "$root$release/source"
    chmod -R a+rX "$root$release/source"
    (cd "$HERE" && cp "${!PLACES[@]}" "${HELPERS[@]}" "$root$release/systemd")
    chmod 755 "$root$release"/systemd/*.sh

    # Only lgpio is to come from the system: apt's pygame has an SDL that the service is not made for.
    inside python3 -m venv --system-site-packages "$release"
    inside "$release/bin/pip" install --quiet --no-cache-dir --no-warn-conflicts \
        --ignore-installed --only-binary :all: --constraint "$release/source/constraints.txt" \
        "$release/source"
    rm -r "$root$release/source"
    try_as_service "$release/bin/python" -c 'import gpiozero, lgpio, pygame.mixer, pyttsx3, smbus2'
    try_as_service "$release/bin/python" -c 'from device.phones.relay import __main__, site; site.page()'
    try_as_service "$release/bin/emberbox" games
}

try_as_service() {
    inside setpriv --reuid emberbox --regid emberbox --init-groups --reset-env \
        env --chdir /var/cache/emberbox "$@" >/dev/null
}

write_settings() {
    [[ -e $root/etc/emberbox/settings.toml ]] ||
        put /etc/emberbox/settings.toml <"$HERE/settings.example.toml"
}

write_sound() {
    put "$SOUND_FILE" <<END
# Written by the installer. To change it, install again with --sound.
EMBERBOX_SOUND=$sound
SDL_AUDIODRIVER=alsa
AUDIODEV=$device
END
}

boot_config() {
    awk -v wanted="$1" -v clashing="$2" -f "$HERE/boot-config.awk" "$root$BOOT"
}

write_boot_config() {
    local edited number=1
    edited=$(boot_config "$@" && echo .) # The dot saves blank lines at the end.
    edited=${edited%.}
    if printf %s "$edited" | cmp -s - "$root$BOOT"; then return; fi
    while [[ -e $root$BOOT.emberbox-$number.bak ]]; do ((++number)); done
    put "$BOOT.emberbox-$number.bak" <"$root$BOOT"
    echo "  The old file is kept as $BOOT.emberbox-$number.bak"
    printf %s "$edited" | put "$BOOT"
    ! systemd_is_up || touch "$root$REBOOT_MARK"
}

activate() {
    local name
    sync --file-system "$root$1"
    for name in "${!PLACES[@]}"; do
        [[ ! -f $root$1/systemd/$name ]] || put "${PLACES[$name]}" <"$root$1/systemd/$name"
    done
    mkdir -p "$root${BOOT%/*}/emberbox"
    echo i2c-dev | put /etc/modules-load.d/emberbox.conf
    ln -sfn "${1##*/}" "$root$VENV.new"
    mv -T "$root$VENV.new" "$root$VENV"
    inside systemctl --quiet enable emberbox.service
    sync --file-system "$root$1"
    systemd_is_up || return 0
    inside systemctl daemon-reload
    inside udevadm control --reload
    inside udevadm trigger --subsystem-match={gpio,i2c-dev,sound}
    inside udevadm trigger --action=add --subsystem-match={pwm,leds}
}

restart() {
    inside systemctl reset-failed emberbox.service 2>/dev/null || true
    inside systemctl restart emberbox.service
}

switch_release() {
    local working=""
    if systemd_is_up && inside systemctl --quiet is-active emberbox.service; then
        working=${VENV%/*}/$(readlink "$root$VENV")
    fi
    activate "$release"
    systemd_is_up || return 0
    # A first start waits for the reboot, which brings the expanders and the amplifier.
    [[ -n $working || ! -e $root$REBOOT_MARK ]] || return 0
    if restart; then return; fi
    if [[ -n $working ]]; then
        activate "$working"
        restart
        fail "the new program would not start, so the old one is back. See 'journalctl -u emberbox'."
    fi
    fail "the program is installed but would not start. Reboot, then run 'sudo emberbox doctor'."
}

remove_unused_releases() {
    local folder
    for folder in "$root$VENV".*; do
        [[ $folder -ef $root$VENV ]] || rm -rf "$folder"
    done
}

remove_program() {
    local place
    if [[ -e $root${PLACES[emberbox.service]} ]]; then
        ! systemd_is_up || inside systemctl stop 'emberbox*'
        inside systemctl --quiet disable emberbox.service
    fi
    for place in "${PLACES[@]}" /etc/modules-load.d/emberbox.conf; do
        rm -f "$root$place"
    done
    rm -rf "$root${VENV%/*}" "$root/var/cache/emberbox"
    ! systemd_is_up || inside systemctl daemon-reload
}
