#!/bin/bash
# Runs inside the trial's guest, and tries the service under a real systemd.
# shellcheck disable=SC2317  # the checks are called through `check`
set -u
[[ $0 == /trial/service.sh ]] || { echo "This is for the guest. Use make pi-trial." && exit 2; }

check() {
    if "${@:2}"; then echo "ok: $1"; else echo "FAILED: $1"; fi
}

soon() {
    for _ in {1..120}; do
        "$@" && return
        sleep 1
    done
    journalctl --no-pager -n 25 -u emberbox
    return 1
}

is() {
    [[ $(systemctl show --value -p "$1" emberbox) == "$2" ]]
}

fails() {
    ! "$@"
}

override() {
    systemctl stop emberbox
    systemctl reset-failed
    mkdir -p /run/systemd/system/emberbox.service.d
    printf '%s\n' "[Service]" "$@" >/run/systemd/system/emberbox.service.d/trial.conf
    systemctl daemon-reload
}

upgrade_to_a_program_that_dies() (
    mkdir -p /opt/emberbox/venv.broken/bin
    ln -s /bin/false /opt/emberbox/venv.broken/bin/emberbox
    export root="" VENV=/opt/emberbox/venv release=/opt/emberbox/venv.broken REBOOT_MARK=/run/none
    fail() { echo "$*" && exit 2; }
    # shellcheck source=/dev/null
    . /trial/steps.sh
    switch_release
)

systemctl mask --runtime --now emberbox-report.timer
sleep 40
check "it is still running" is ActiveState active
check "its loop feeds the watchdog" is NRestarts 0
systemctl kill --signal STOP emberbox
check "a hung box is restarted" soon is NRestarts 1
soon is ActiveState active

emberbox doctor
check "the box comes back after the doctor" soon is ActiveState active
check "no save belongs to root" test -z "$(find /var/lib/emberbox -user root ! -name kept)"

check "an upgrade that will not start fails" fails upgrade_to_a_program_that_dies
check "and the old program runs again" is ActiveState active
sleep 10
systemctl stop emberbox
check "it stops in time, unforced" is Result success

cp /etc/emberbox/settings.toml /tmp
echo "not settings" >/etc/emberbox/settings.toml
systemctl start emberbox
check "bad settings end in status 2" soon is ExecMainStatus 2
sleep 5
check "and no restart" is ActiveState failed
cp /tmp/settings.toml /etc/emberbox

override
# As the kernel does to a failing card. A plain remount is refused while the journal is open.
echo u >/proc/sysrq-trigger
check "the card can be made read-only" soon fails test -w /var/lib/emberbox
check "the box still starts" systemctl start emberbox
systemctl stop emberbox
mount -o remount,rw /

# The probe takes the program's place in the sandbox. It also gets a device that it may not use.
modprobe uinput
chmod 666 /dev/uinput
override ExecStart= "ExecStart=/opt/emberbox/venv/bin/python /trial/probe.py" Restart=no \
    WatchdogSec=0 StandardOutput=append:/run/probe.log
systemctl start emberbox && systemd-run python3 /trial/gamepad.py
soon grep -qE "all checks ran|FAILED|Traceback" /run/probe.log
cat /run/probe.log
