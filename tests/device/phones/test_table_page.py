import pytest

from device.library.catalogue import open_library
from device.phones.option_rows import GameOptions
from tests.support.phone_client import Refused
from tests.support.phone_table import PhoneTable


@pytest.fixture
def table(tmp_path):
    with PhoneTable(tmp_path, wired=1, settings={"names": {1: "Mum"}, "ceiling": 8}) as table:
        table.seat("Ann", "Bob")
        table.answer("lesson.offer", "1l")
        assert table.shown() == "menu"
        yield table


def pushed(table, phone, condition):
    """Waits for the box to send such a page unasked."""
    table.turn_until(lambda: phone.catch_up() or condition(phone.page))
    return phone.page


def option(page, game, name):
    (options,) = (each["options"] for each in page["between_games"]["games"] if each["id"] == game)
    return next(each for each in options if each["name"] == name)


def test_a_household_name_needs_a_press_at_the_box_and_its_outcome_is_told(table):
    ann, bob = table.guests
    for _ in range(2):
        notice = table.ask(ann, "household", name="Kit", forget=False)["notice"]
        assert notice == "To add Kit, tap the big button on the box."
    assert table.shown() == "phones.confirm.remember" and "on the box itself" in ann.own["task"]
    for gesture in ("big", "right"):
        table.deliver(lambda gesture=gesture: ann.press(gesture))
    assert "another name" in table.ask(bob, "household", name="Eve", forget=False)["notice"]
    table.wait_for("menu")
    pushed(table, ann, lambda page: "Nobody tapped" in page["notice"])

    table.ask(ann, "household", name="Kit", forget=False)
    table.answer("phones.confirm.remember", "1l")
    pushed(table, ann, lambda page: "refused" in page["notice"])
    assert table.listen() == "menu" and not table.store.memory().people

    for forget, done, names in ((False, "added", ["Kit", "Mum"]), (True, "forgotten", ["Mum"])):
        table.ask(ann, "household", name="Kit", forget=forget)
        table.press("big")
        assert table.listen() == "menu"
        pushed(table, ann, lambda page, done=done: page["notice"] == f"The box has {done} Kit.")
        pushed(table, bob, lambda page, names=names: page["between_games"]["household"] == names)
        assert [person.name for person in table.store.memory().people] == names[:-1]
    assert "settings file" in table.ask(ann, "household", name="Mum", forget=True)["notice"]


def test_options_say_what_will_happen(tmp_path):
    settings = {"options": {"werewolf": {"talk_seconds": 60}}}
    with PhoneTable(tmp_path, settings=settings) as table:
        (ann,) = table.seat("Ann")
        page = table.ask(ann, "look")
        seance, counts = option(page, "werewolf", "seance"), option(page, "ballot", "counts")
        assert (seance["value"], seance["choices"]) == (True, [[True, "Yes"], [False, "No"]])
        assert counts["value"] is None and counts["choices"][0] == [None, "The box asks"]
        assert counts["note"].endswith(" to 32, and otherwise takes Yes.")
        assert "everyone knows the game" in option(page, "invaders", "quick_draw")["note"]
        for sent, shown in ((90, 90), (None, 60), (5, 60)):
            page = table.ask(ann, "option", game="werewolf", name="talk_seconds", value=sent)
            assert option(page, "werewolf", "talk_seconds")["value"] == shown
            assert table.evening.options("werewolf") == {"talk_seconds": shown}
        assert page["notice"] == "Nothing was changed. Give a whole number from 10 to 1800."


def test_every_option_that_ships_has_words_of_its_own():
    for loaded_game in open_library().loaded_games.values():
        assert all(each.label for each in GameOptions(loaded_game, {}, True).shown.values())


def reach(table, key):
    """Declines whatever is asked on the way."""
    ann = table.guests[0]
    for _ in range(12):
        if (asked := table.shown()) == key:
            return
        assert not table.evening.view.in_game, asked
        gesture = "big" if "big" in ann.own["open"] else "left"
        table.deliver(lambda gesture=gesture: ann.press(gesture))
    raise AssertionError(f"{key} was never asked")


def test_the_page_and_the_box_agree_on_an_option_that_both_were_asked(table):
    ann, *_ = table.guests
    table.seat("Cai", "Dee", "Eli", "Fay")
    table.ask(ann, "option", game="ballot", name="counts", value=True)
    table.choose("ballot")
    reach(table, "narration")
    table.ask(ann, "option", game="ballot", name="counts", value=None)
    reach(table, "ballot/option.counts")
    table.ask(ann, "option", game="ballot", name="counts", value=False)
    table.deliver(lambda: ann.press("right"))
    table.listen()
    assert table.save.setup.options == table.evening.options("ballot") == {"counts": True}


def test_options_and_volume_hold_for_tonight_and_the_game_shows_in_the_history(table):
    ann, _ = table.guests
    games = table.ask(ann, "look")["between_games"]["games"]
    assert [game["id"] for game in games] == list(open_library().loaded_games)
    assert all(len(game["text"]) >= 3 for game in games)
    assert table.ask(ann, "volume", step=99)["between_games"]["volume"] == 8
    assert table.ask(ann, "pace", pace="relaxed")["notice"] == "The pace is relaxed for tonight."
    assert table.evening.view.pace == "relaxed"
    for game, name, value in (("ballot", "counts", 3), ("ballot", "x", True), ("x", "x", True)):
        notice = table.ask(ann, "option", game=game, name=name, value=value)["notice"]
        assert notice.startswith(("Nothing was changed", "There is no such option"))
    notice = table.ask(ann, "option", game="ballot", name="counts", value=False)["notice"]
    assert notice == "Read out the numbers after a vote: no, for tonight."

    table.choose("ballot")
    while table.shown() and not table.evening.view.in_game:
        gesture = "big" if "big" in ann.own["open"] else "left"
        table.deliver(lambda gesture=gesture: ann.press(gesture))
    assert table.save.setup.options == {"counts": False} and table.save.setup.seats == (2, 3)
    page = table.ask(ann, "volume", step=1)
    assert page["between_games"] is None and page["invitation"]["qr"]
    assert table.evening.view.volume == 8

    table.deliver(lambda: ann.press("stop"))
    table.shown()
    table.deliver(lambda: ann.press("left"))
    table.shown()
    table.deliver(
        lambda: ann.choose(next(n for n, c in enumerate(ann.table["choices"]) if "quieter" in c))
    )
    table.press("big")
    assert table.evening.view.volume == 7 and table.store.preference("volume") is None

    table.let_phones_finish()
    table.listen()
    (past,) = table.ask(ann, "look")["between_games"]["history"]
    assert "Ballot and Timer, with Ann" in past


def test_a_seat_is_freed_by_its_own_phone_or_once_that_has_gone(table):
    ann, bob = table.guests
    assert table.ask(ann, "unseat", name="Bob")["notice"] == "Bob's phone is in use."
    bob.close()
    pushed(table, ann, lambda page: not page["between_games"]["phones"][1]["awake"])
    assert table.ask(ann, "unseat", name="Bob")["notice"] == "Bob's seat is free."

    (dan,) = table.seat("Dan")
    assert dan.own["seat"] == bob.own["seat"]
    dan.close()
    pushed(table, ann, lambda page: not page["between_games"]["phones"][-1]["awake"])
    page = table.ask(ann, "unseat", name="Bob")
    assert page["notice"] == "Bob has already left."
    assert [phone["name"] for phone in page["between_games"]["phones"]] == ["Ann", "Dan"]
    table.ask(ann, "unseat", name="Dan")
    table.deliver(lambda: ann.send("unseat", name="Ann"))
    with pytest.raises(Refused, match="left"):
        ann.wait_until(lambda: False)
    assert table.evening.view.playing == {1} and not table.evening.view.names
    assert table.seat("Cai")[0].own["seat"] == 2


def test_the_health_report_is_in_a_guests_words_and_checks_typed_names(table):
    ann, _ = table.guests
    table.evening.change_household("Quorvella")
    table.paths.games.mkdir()
    (table.paths.games / "broken.py").write_text("def (")
    assert table.ask(ann, "doctor")["between_games"]["doctor"]["checking"]
    page = pushed(table, ann, lambda page: page["notice"] == "Something needs mending.")
    report = " ".join(page["between_games"]["doctor"]["report"])
    assert "A game that was added cannot be played." in report and page["checked_ago"] < 60
    assert "The narrator has not learnt Quorvella." in report
    assert not any(word in report for word in ("/", ".py", "underrun", "winter-hunt", "FAULT"))
    assert table.ask(ann, "doctor")["between_games"]["doctor"]["checking"]
