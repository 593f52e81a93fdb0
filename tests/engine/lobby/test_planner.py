"""Games that start or resume with no menu, what is said before one, and the device's own scenes."""

import pytest
from msgspec.structs import replace

from device.settings.values import Settings, reference_wiring
from engine import Ending
from engine.cues import PreloadSpeech
from engine.events import HandsetChanged
from engine.startup import NewGame, ResumeGame, Welcome
from tests.engine.hosting.verbs import cues, hear, spoken
from tests.engine.lobby.tables import called, games, offers, switch_on, take
from tests.engine.lobby.test_who_holds_what import (
    GAMES,
    awake,
    join,
    start,
    tap,
    three_phones,
    told,
    two_pads,
)
from tests.support.players import Players


def opened(opening, seats=2, names="", loaded_games=GAMES, **extras):
    settings = Settings(reference_wiring(seats), names=dict(enumerate(names.split(), 1)))
    return Players(settings=settings, loaded_games=loaded_games, opening=opening, **extras)


A_GAME = NewGame("parlour", 2, (1, 2))


def a_save():
    table = opened(A_GAME)
    table.answer("first", "1r")
    table.listen()
    return table.save


def test_a_game_with_no_menu_takes_its_names_from_the_settings_and_ends_the_evening():
    table = opened(A_GAME, 3, "Ann Bob Cy", games())
    assert table.listen() == "first" and table.evening.view.names == {1: "Ann", 2: "Bob"}
    table.press("1r big")
    assert table.listen() is None and table.evening.closed == "done"


def test_putting_it_away_ends_the_evening_too():
    table = opened(A_GAME)
    table.listen()
    table.choose_in_stop("end")
    table.press("1hold")
    assert (hear(table)[-1], table.evening.closed) == ("put-away", "done")


def test_a_fault_in_it_is_announced_and_ends_the_evening_as_a_failure():
    async def faulty(table, _):
        await table.yes_no("first")
        raise RuntimeError

    table = opened(A_GAME, loaded_games=games(faulty), forgiving=True)
    table.press("1r")
    assert (hear(table)[-1], table.evening.closed) == ("trouble", "failed")


def test_a_game_for_phones_starts_as_soon_as_enough_are_awake():
    table = opened(NewGame("parlour", 2), seats=0)
    join(table, 1, "Ann")
    awake(table)
    join(table, 2, "Bob")
    tap(table, 2, "right")
    assert table.listen() == "waiting-for-phones"
    join(table, 3, "Cat")
    assert table.listen() == "first"
    assert (table.save.setup.names, table.save.setup.players) == ({2: "Bob", 3: "Cat"}, 2)


@pytest.mark.parametrize(("reply", "question"), [("1r", "second"), ("1l", "first")])
def test_a_save_is_offered_for_as_long_as_it_takes_before_a_new_game_erases_it(reply, question):
    save = a_save()
    table = opened(A_GAME._replace(unfinished=save))
    table.pass_time(700)
    table.answer("resume-or-new", reply)
    assert table.listen() == question


def test_a_resumed_game_says_where_it_was_and_shows_the_secrets_again():
    save = a_save()
    table = opened(ResumeGame(save))
    assert hear(table) == ["resuming", "There have been 0 answers.", "Second question?"]


def test_a_save_with_no_names_takes_from_the_settings_only_those_that_sound_different():
    save = a_save()
    save = replace(save, setup=replace(save.setup, names=None))
    table = opened(ResumeGame(save), 3, "Ann Anne Cy")
    assert table.listen() == "second" and table.evening.view.names == {1: "Ann"}


def test_resuming_with_no_menu_waits_for_the_phones(store):
    save = start(three_phones(store)).save
    table = opened(ResumeGame(save), seats=0, store=store)
    assert table.listen() == "first" and "without" not in table.heard
    join(table, 3, "Ann")
    assert told(table) == {3}


def test_resuming_with_no_menu_calls_only_pads_that_cannot_be_told_apart(store):
    save = two_pads(store, ["", "b"]).save

    def opening(evening):
        for number, token in [(2, "b"), (3, ""), (4, "")]:
            evening._room.roster.change(HandsetChanged(number, True, "pad", token=token))
        return ResumeGame(save)

    table = opened(opening, seats=1)
    assert hear(table)[0] == "roll-call.pads" and table.accepts == ["3r", "4r", "big"]
    for pads in ([3, 4], [4]):
        for pad in pads:
            tap(table, pad, "right")
        called(table, "Player 2", key="roll-call")
    assert table.listen() == "first" and told(table) == {4}


WARNINGS = {"no-big-button", "buzzing", "cannot-signal", "on-a-phone"}


@pytest.mark.parametrize("has_secrets", [True, False])
@pytest.mark.parametrize(
    ("kind", "can_signal", "line"),
    [("pad", True, "buzzing"), ("pad", False, "cannot-signal"), ("phone", True, "on-a-phone")],
)
def test_before_a_game_with_secrets_each_hears_how_theirs_will_come(
    kind, can_signal, line, has_secrets
):
    def opening(evening):
        evening._room.roster.change(HandsetChanged(2, True, kind, can_signal, "token", "Bob"))
        return A_GAME

    table = opened(opening, 1, loaded_games=GAMES if has_secrets else games())
    said = {"cannot-signal" if "cannot light up" in each else each for each in hear(table)}
    assert WARNINGS & said == ({line} if has_secrets else set())


def test_a_box_with_no_big_button_says_what_to_do_instead_whenever_it_is_first_needed(store):
    table = switch_on("", store)
    table.evening._room.has_big_button = False
    take(table)
    assert hear(table)[-2:] == ["no-big-button", "join"]
    table.press("1r big")
    offers(table)
    assert (spoken(table).count("no-big-button"), spoken(table)[-1]) == (1, "First?")
    table = switch_on("", store)
    table.evening._room.has_big_button = False
    table.press("1r")
    assert hear(table)[-3:-1] == ["no-big-button", "roll-call.start"]


def test_names_are_made_ready_to_say_without_holding_up_what_is_being_said():
    def prepared():
        later = [cue for cue in cues(table, PreloadSpeech) if not cue.soon]
        return {sentence.text.rstrip(".") for cue in later for sentence in cue.sentences}

    table = switch_on("Ann")
    assert "Ann" in prepared() and "Zed" not in prepared()
    join(table, 6, "Zed")
    take(table).press("1r big 1l")
    assert table.listen() == "first"
    assert "Zed" in prepared()


def test_an_errand_is_offered_in_the_menu_runs_on_every_handset_and_leads_back():
    async def task(table, pressed):
        pressed.append((await table.press("again", "right")).seat)
        return Ending("done")

    pressed = []

    def opening(evening):
        evening.add_task("test", lambda: (task, pressed))
        return Welcome()

    table = take(opened(opening, 3), "_test")
    table.answer("again", "3r")
    assert (table.listen(), pressed) == ("menu", [3])
