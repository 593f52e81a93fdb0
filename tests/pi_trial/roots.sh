#!/bin/bash
# Builds the named parts in the current folder, unless they are there. None holds any of Emberbox.
# shellcheck disable=SC2317  # the builders are called through `need`
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8

need() {
    local part
    for part in "$@"; do
        [[ ! -e $part.done ]] || continue
        rm -rf --one-file-system "$part"
        "make_${part//-/_}"
        touch "$part.done"
    done
}

apt_in() {
    chroot "$1" apt-get install -y --no-install-recommends "${@:2}"
}

# It must trust what this computer trusts, to reach the same package index.
finish_root() {
    echo force-unsafe-io >"$1/etc/dpkg/dpkg.cfg.d/unsafe"
    cp -r /usr/local/share/ca-certificates "$1/usr/local/share"
    cp /etc/ssl/certs/ca-certificates.crt "$1/etc/ssl/certs"
}

make_trixie() {
    debootstrap --variant=minbase --include=ca-certificates trixie trixie
    finish_root trixie
}

make_workshop() {
    need trixie
    cp -a trixie workshop
    apt_in workshop linux-headers-amd64 linux-source make xz-utils gcc libc6-dev python3-dev \
        python3-pip python3-setuptools swig
}

# Debian's kernel leaves gpio-sim out, and the interrupt simulator that it stands on.
make_modules() {
    need workshop
    local source=workshop/gpio-sim
    mkdir -p "$source" modules
    tar -xf workshop/usr/src/linux-source-*.tar.xz -C "$source" --transform 's,.*/,,' --wildcards \
        '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib.h' '*/kernel/irq/irq_sim.c'
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' "$source/irq_sim.c"
    printf '%s\n' '#include <linux/module.h>' 'MODULE_LICENSE("GPL");' >>"$source/irq_sim.c"
    echo 'obj-m := gpio-sim.o irq_sim.o' >"$source/Kbuild"
    basename workshop/lib/modules/* >modules/version
    chroot workshop make -C "/lib/modules/$(<modules/version)/build" M=/gpio-sim modules
    cp "$source"/*.ko modules
}

# Only Raspberry Pi's archive has python3-lgpio. Ours is built from lgpio's own source.
make_lgpio() {
    need workshop
    mkdir lgpio
    chroot workshop dpkg --add-architecture arm64
    chroot workshop apt-get update
    apt_in workshop gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    # shellcheck disable=SC2016  # for the shell inside
    chroot workshop sh -ec '
        rm -rf /lgpio && mkdir /lgpio && cd /lgpio
        pip download --no-deps --no-binary :all: --no-build-isolation lgpio==0.2.2.0
        tar -xf lgpio-*.tar.gz --strip-components 1
        apt-get download libpython3.13-dev:arm64 && dpkg -x libpython3.13-dev_*.deb arm
        swig -python -Isrc lgpio.i
        for target in amd64:x86_64 arm64:aarch64; do
            modules=${target%:*}/usr/lib/python3/dist-packages
            mkdir -p $modules && cp lgpio.py $modules
            ${target#*:}-linux-gnu-gcc -O2 -shared -fPIC -pthread -o $modules/_lgpio.so -Isrc \
                -I/usr/include/python3.13 -Iarm/usr/include lgpio_wrap.c src/lg*.c src/rgpiod.c
        done'
    package_lgpio workshop/lgpio/amd64 amd64 lgpio/amd64.deb
    package_lgpio workshop/lgpio/arm64 arm64 lgpio/arm64.deb
}

package_lgpio() {
    mkdir -p "$1/DEBIAN"
    printf '%s\n' "Package: python3-lgpio" "Version: 0.2.2" "Architecture: $2" \
        "Maintainer: none" "Description: stand-in" >"$1/DEBIAN/control"
    dpkg-deb --build "$1" "$3"
}

add_lgpio() {
    cp "$2" "$1/tmp/lgpio.deb"
    chroot "$1" dpkg --install /tmp/lgpio.deb
}

# What Raspberry Pi OS Lite has that matters to the box. The installer must fetch the rest.
make_lite() {
    need trixie modules lgpio
    cp -a trixie lite
    apt_in lite systemd-sysv udev kmod dbus login sudo cloud-init netplan.io network-manager \
        bluez rfkill alsa-utils dosfstools e2fsprogs python3-venv procps tiny-initramfs zstd
    add_kernel
}

add_kernel() {
    local version
    version=$(<modules/version)
    rm -f lite/etc/kernel/postinst.d/tiny-initramfs # It would look for this computer's disk.
    apt_in lite "linux-image-$version"
    install -D -t "lite/lib/modules/$version/extra" modules/*.ko
    chroot lite depmod "$version"
    chroot lite mktirfs -o /initrd -m no -M no \
        --include-modules=virtio_pci,virtio_blk,ext4,crc32c_generic "$version"
    cp "lite/boot/vmlinuz-$version" lite/kernel
    add_lgpio lite lgpio/amd64.deb
    chroot lite apt-get clean
}

make_bookworm() {
    need workshop
    debootstrap --variant=minbase --include=ca-certificates,systemd,udev bookworm bookworm
    finish_root bookworm
    rm -rf workshop/wheel
    chroot workshop pip install --python-version 3.11 --only-binary :all: \
        --target /wheel/usr/lib/python3/dist-packages lgpio==0.2.2.0
    package_lgpio workshop/wheel amd64 lgpio-bookworm.deb
    add_lgpio bookworm lgpio-bookworm.deb
}

make_arm() {
    need lgpio
    # Unpacking makes device files, so it cannot be done in the namespace where ARM programs run.
    debootstrap --foreign --arch=arm64 --variant=minbase --include=ca-certificates trixie arm
    # Told that it is in a container, it does not try to make one more.
    container=lxc with_arm chroot arm /debootstrap/debootstrap --second-stage
    finish_arm
}

# This computer's own apt and dpkg do the work, so that only the packages' scripts are emulated.
# That dpkg takes packages for all architectures as its own, so it cannot judge what depends on them.
finish_arm() {
    local apt=(apt-get -y --no-install-recommends -o "Dir=$PWD/arm" -o APT::Architecture=arm64
        -o "Dir::State::status=$PWD/arm/var/lib/dpkg/status" -o APT::Architectures=arm64
        -o "Dir::Etc::trustedparts=/etc/apt/trusted.gpg.d" -o APT::Sandbox::User=root
        -o "DPkg::Options::=--root=$PWD/arm"
        -o "DPkg::Options::=--force-architecture,depends,unsafe-io")
    cp lgpio/arm64.deb arm/tmp/lgpio.deb
    "${apt[@]}" update
    with_arm "${apt[@]}" install systemd alsa-utils bluez espeak-ng rfkill python3-venv \
        libglib2.0-0t64 "$PWD/arm/tmp/lgpio.deb"
    finish_root arm
}

with_arm() {
    python3 "$(dirname "$0")/with_arm.py" "$@"
}

need "$@"
