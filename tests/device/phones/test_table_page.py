import pytest

from device.library.catalogue import open_library
from tests.support.phone_client import Refused
from tests.support.phone_table import PhoneTable


@pytest.fixture
def table(tmp_path):
    with PhoneTable(tmp_path, wired=1, settings={"names": {1: "Mum"}, "ceiling": 8}) as table:
        table.seat("Ann", "Bob")
        table.answer("lesson.offer", "1l")
        assert table.shown() == "menu"
        yield table


def test_a_household_name_needs_a_press_at_the_box(table):
    ann, _ = table.guests
    assert "big button" in table.ask(ann, "household", name="Kit", forget=False)["notice"]
    assert table.shown() == "phones.confirm.remember" and ann.table["confirming"]
    for gesture in ("big", "right"):
        table.deliver(lambda gesture=gesture: ann.press(gesture))
    assert "busy" in table.ask(ann, "household", name="Eve", forget=False)["notice"]
    table.wait_for("menu")
    assert not table.store.memory().people

    for forget, names in ((False, ["Mum", "Kit"]), (True, ["Mum"])):
        table.ask(ann, "household", name="Kit", forget=forget)
        table.press("big")
        assert table.listen() == "menu"
        assert table.ask(ann, "look")["between_games"]["household"] == names
        assert [person.name for person in table.store.memory().people] == names[1:]
    assert "settings file" in table.ask(ann, "household", name="Mum", forget=True)["notice"]


def test_options_and_volume_hold_for_tonight_and_the_game_shows_in_the_history(table):
    ann, _ = table.guests
    games = table.ask(ann, "look")["between_games"]["games"]
    assert [game["id"] for game in games] == list(open_library().loaded_games)
    assert all(len(game["text"]) >= 3 for game in games)
    assert table.ask(ann, "volume", step=99)["between_games"]["volume"] == 8
    assert table.store.preference("volume") is None
    for game, name, value in (("ballot", "counts", 3), ("ballot", "x", True), ("x", "x", True)):
        assert table.ask(ann, "option", game=game, name=name, value=value)["notice"]
    assert not table.ask(ann, "option", game="ballot", name="counts", value=False)["notice"]

    table.choose("ballot")
    while table.shown() and not table.evening.view.in_game:
        gesture = "big" if "big" in ann.own["open"] else "left"
        table.deliver(lambda gesture=gesture: ann.press(gesture))
    assert table.save.setup.options == {"counts": False} and table.save.setup.seats == (2, 3)
    page = table.ask(ann, "volume", step=1)
    assert page["between_games"] is None and page["invitation"]["qr"]
    assert table.evening._room.volume == 8

    table.let_phones_finish()
    table.listen()
    (past,) = table.ask(ann, "look")["between_games"]["history"]
    assert "Ballot and Timer, with Ann" in past


def test_a_seat_is_freed_by_its_own_phone_or_once_that_has_gone(table):
    ann, bob = table.guests
    assert table.ask(ann, "unseat", seat=3)["notice"] == "That phone is in use."
    table.ask(ann, "unseat", seat=1)
    bob.close()
    table.turn_until(lambda: not table.evening.view.holders[3].awake)
    phones = table.ask(ann, "unseat", seat=3)["between_games"]["phones"]
    assert phones == [{"seat": 2, "name": "Ann", "awake": True}]
    table.deliver(lambda: ann.send("unseat", seat=2))
    with pytest.raises(Refused, match="left"):
        ann.wait_until(lambda: False)
    assert table.evening.view.playing == {1} and not table.evening.view.names
    assert table.seat("Cai")[0].own["seat"] == 2


def test_doctor_reports_beside_the_running_box(table):
    ann, _ = table.guests
    (table.paths.games).mkdir()
    (table.paths.games / "broken.py").write_text("def (")
    assert table.ask(ann, "doctor")["between_games"]["examining"]
    table.turn_until(lambda: not table.phones._table_page._doctor.running)
    report = table.ask(ann, "look")["between_games"]["doctor"]
    assert any(line.startswith("FAULT, games") and "broken.py" in line for line in report)
