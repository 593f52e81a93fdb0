"""The glow's PWM, on a folder laid out as sysfs is."""

import time
from contextlib import closing

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from device.drivers.gpio import pins
from device.sensing.edges import Inbox
from device.settings.values import Wiring

FAN = "1f0009c000.pwm"


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setattr(pins, "PWM_CHIPS", tmp_path / "pwm")
    monkeypatch.setattr(pins, "DEVICE_TREE", tree := tmp_path / "tree")
    monkeypatch.setattr(pins, "MockFactory", type(None))  # so that mock pins pass for real ones

    def build(chips, routed_to=12, exported=True, glow=12):
        for number, name in enumerate(chips):
            (chip := tmp_path / f"pwm/pwmchip{number}").mkdir(parents=True)
            (chip / "device").symlink_to(tmp_path / name)
            if exported:
                (chip / "pwm0").mkdir()
        (tree / "__symbols__").mkdir(parents=True)
        (tree / "__symbols__/gpio").write_text("/soc/gpio@7e200000\0")
        (route := tree / "soc/gpio@7e200000/pwm_pins").mkdir(parents=True)
        (route / "brcm,pins").write_bytes(routed_to.to_bytes(4))
        factory = MockFactory(pin_class=MockPWMPin)
        header = pins.HeaderPins(Wiring((), 0, None, None, glow), factory, Inbox(), time.monotonic)
        return header, factory

    return build


@pytest.mark.parametrize("chips", [["3f20c000.pwm"], ["fe20c000.pwm"], [FAN, "1f00098000.pwm"]])
def test_the_headers_pwm_is_used_and_its_pin_left_unclaimed(pi, chips, tmp_path):
    header, factory = pi(chips)
    channel = tmp_path / f"pwm/pwmchip{len(chips) - 1}/pwm0"
    header.glow(0.25)
    written = {file: int(file.read_text()) for file in tmp_path.glob("pwm/*/pwm0/*")}
    wanted = {"period": 500_000, "duty_cycle": 125_000, "enable": 1}
    assert written == {channel / name: value for name, value in wanted.items()}
    assert not factory.pins
    header.close()
    assert (channel / "duty_cycle").read_text() == "0"


@pytest.mark.parametrize(
    "kind",
    [{"chips": []}, {"chips": [FAN]}, {"routed_to": 18}, {"exported": False}, {"glow": 13}],
    ids=str,
)
def test_otherwise_the_glow_is_dimmed_in_software(pi, kind, tmp_path):
    header, factory = pi(**{"chips": ["3f20c000.pwm"]} | kind)
    with closing(header):
        header.glow(0.25)
        assert factory.pin(kind.get("glow", 12)).state == 0.25
    assert not list(tmp_path.glob("pwm/*/pwm0/*"))
