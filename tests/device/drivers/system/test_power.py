from math import inf

from device.drivers.system import pi as power


def test_a_dip_is_logged_once(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(power, "MONITORS", tmp_path)
    (monitor := tmp_path / "hwmon0").mkdir()
    (monitor / "name").write_text("rpi_volt\n")
    watch, logged = power.VoltageWatch(), []
    for now, alarm in enumerate("0101"):
        (monitor / "in0_lcrit_alarm").write_text(alarm)
        watch.poll(2 * now)
        logged.append(len(caplog.records))
    assert logged == [0, 1, 1, 1]


def test_with_no_sensor_the_loop_is_not_woken(tmp_path, monkeypatch):
    monkeypatch.setattr(power, "MONITORS", tmp_path)
    watch = power.VoltageWatch()
    watch.poll(0)
    assert watch.deadline == inf
