"""How the real command opens the phones, or leaves them closed."""

from tests.support.phone_client import Phone
from tests.support.processes import NO_SOUND, Process

TERMINAL = ("--table", "terminal", "--speed", "200")


def test_with_phones_closed_no_server_is_imported(tmp_path):
    with Process(tmp_path, *TERMINAL, env=NO_SOUND | {"PYTHONPROFILEIMPORTTIME": "1"}) as box:
        box.wait_for(event="ask")
    assert "device.phones.part" in box.err
    for module in ("device.phones.relay.server", "websockets", "segno", "ifaddr"):
        assert module not in box.err


def test_a_box_with_no_handsets_says_its_address_because_the_settings_ask(tmp_path):
    settings = tmp_path / "settings.toml"
    settings.write_text('[wiring]\nlayout = "none"\n[phones]\nhost = "localhost"\nport = 0\n')
    words = ("--table", "box", "--speed", "200", "--config", settings)
    with Process(tmp_path, *words, env={"SDL_AUDIODRIVER": "dummy"}) as box:
        box.wait_for(event="say", text="1. 2. 7. Dot.")
        ann = Phone(box.link, "Ann").join()
        box.wait_for(event="ask", key="phones.gathering")
        ann.wait_until(lambda: "big" in ann.own["open"] and "If" in ann.table["captions"][-1])
        ann.press("big")
        box.wait_for(event="ask", key="lesson.offer")


def test_resume_brings_the_phones_back_beside_the_wired_seats(tmp_path):
    words = ("--seats", "1", "--game", "ballot", "--players", "2", "--phones", "127.0.0.1:0")
    with Process(tmp_path, *TERMINAL, *words) as box:
        ann = Phone(box.link, "Ann").join()
        box.wait_for(event="ask", key="tool")
    with Process(tmp_path, *TERMINAL, "--resume") as box:
        assert box.link.partition("#")[0] == ann.link.partition("#")[0]
        assert box.wait_for(event="ask", key="tool")["accepts"] == ["1r", "1l"]
        ann.come_back().wait_until(lambda: ann.table["choices"]).choose(0)
        assert (ann.own["seat"], ann.own["name"]) == (2, "Ann")
        box.wait_for(event="ask", key="motion")


def test_after_a_power_cut_a_box_of_phones_says_its_address_if_none_comes_back(tmp_path):
    settings = tmp_path / "settings.toml"
    settings.write_text('[wiring]\nlayout = "none"\n')
    words = ("--table", "box", "--speed", "200", "--config", settings)
    game = ("--game", "ballot", "--players", "1", "--phones", "127.0.0.1:0")
    with Process(tmp_path, *words, *game, env={"SDL_AUDIODRIVER": "dummy"}) as box:
        ann = Phone(box.link, "Ann").join()
        box.wait_for(event="ask", key="tool")
    ann.close()
    with Process(tmp_path, *words, env={"SDL_AUDIODRIVER": "dummy"}) as box:
        assert box.wait_for(event="say", text="Then give your name, and this code.")
