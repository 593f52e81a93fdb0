import pytest

from device.settings.values import Settings
from engine.cues import Cover, Glow, Volume
from engine.events import SpeakerChanged
from engine.reports import GamePutAway
from tests.engine.hosting.verbs import plug_in, unplug
from tests.support.parlour import answers, parlour


async def a_minute(table, said):
    table.ambience("street")
    table.whisper({1: True})
    await table.wait("first", 60)


async def two_questions(table, said):
    said.append(await table.yes_no("first"))
    said.append(await table.yes_no("second"))


async def two_votes(table, said):
    said.append(await table.vote("first"))
    said.append(await table.vote("second"))


async def for_seat_two(table, said):
    said.append(await table.yes_no("first", among=[2], default=True))
    said.append(await table.yes_no("second", among=[2], default=True))


def cues(table, kind):
    return [cue for _, cue in table.witness.outputs if isinstance(cue, kind)]


def tell(table, event):
    table.loop._feed(table.now, event)


def test_a_stop_silences_everything_and_shifts_the_deadline():
    table = parlour(a_minute)
    table.listen()
    table.pass_time(20)
    table.interrupt("2stop")
    assert table.events("paused")[0].keys() == {"t", "event"}
    assert table.events("ambience")[-1]["name"] == "silence"
    assert (table.peek(1), cues(table, Glow)[-1].motion) == ("dark", "steady")
    table.pass_time(500)
    table.interrupt("big")
    assert (table.peek(1), table.events("ambience")[-1]["name"]) == ("steady", "street")
    table.wait_for("last")
    asked, paused, resumed, closed = (
        table.events(kind)[0]["t"] for kind in ("ask", "paused", "resumed", "answered")
    )
    assert (closed - asked) - (resumed - paused) == pytest.approx(60, abs=0.003)


def test_the_stop_menu_is_offered_after_eight_seconds():
    table = parlour(a_minute)
    table.interrupt("1stop")
    table.pass_time(7.5)
    assert "We are stopped" not in table.heard
    table.pass_time(1)
    assert "We are stopped" in table.heard


def test_a_line_cut_by_a_stop_is_said_again():
    async def scene(table, said):
        table.say("long")

    table = parlour(scene)
    table.interrupt("1stop big")
    table.listen()
    assert table.heard.count("on and on") == 2


def test_votes_survive_a_stop_and_its_presses_are_not_votes():
    table = parlour(two_votes)
    table.press("1r 2r")
    table.choose_in_stop("quieter")
    table.press("big")
    assert cues(table, Cover) == [Cover(True), Cover(False), Cover(True)]
    table.answer("first", "3l")
    table.answer("second", "1l 2l 3l")
    assert answers(table)[0] == {"1": True, "2": True, "3": False}


def test_skip_ends_a_timer():
    table = parlour(a_minute)
    table.listen()
    table.choose_in_stop("skip")
    assert table.listen() == "last"
    assert table.now < 30


def test_skip_gives_a_question_its_safe_answer():
    table = parlour(for_seat_two)
    table.listen()
    table.choose_in_stop("skip")
    table.answer("second", "2l")
    assert answers(table) == [True, False]


def test_skip_during_narration_drops_only_the_narration():
    async def scene(table, said):
        table.say("long")
        table.say("told")
        await table.yes_no("first")

    table = parlour(scene)
    table.choose_in_stop("skip")
    assert table.listen() == "first"
    assert "It is told" not in table.heard


def test_undo_goes_back_answer_by_answer_past_timers_and_scenes():
    async def a_wait(table, said):
        await table.wait("third", 5)

    table = parlour(two_questions, a_wait)
    table.press("1r 1r")
    table.wait_for("last")
    table.choose_in_stop("undo")
    assert table.listen() == "second"
    table.choose_in_stop("undo")
    assert (table.listen(), table.save.answers) == ("first", ())
    table.press("1l 1l")
    table.wait_for("last")
    assert answers(table) == [False, False]


@pytest.mark.parametrize(
    "disclose",
    [
        lambda table: table.reveal("told"),
        lambda table: table.whisper({1: True}),
        lambda table: table.roll("die"),
    ],
    ids=["reveal", "whisper", "roll"],
)
def test_undo_cannot_pass_what_has_been_disclosed(disclose):
    async def scene(table, said):
        await table.yes_no("first")
        disclose(table)
        await table.yes_no("second")

    table = parlour(scene)
    table.press("1r")
    table.listen()
    table.choose_in_stop("undo")
    table.press("big")
    assert "nothing that I can take back" in table.heard
    assert table.listen() == "second"


def test_undo_does_not_reroll_a_secret():
    rolls = []

    async def scene(table, said):
        await table.yes_no("first")
        rolls.append(table.roll("die", 10**9, secret=True))

    table = parlour(scene)
    table.press("1r")
    table.choose_in_stop("undo")
    table.answer("first", "1l")
    assert len(rolls) == 2
    assert rolls[0] == rolls[1]


def test_the_volume_steps_down_and_up_to_its_ceiling():
    table = parlour(two_questions, settings=Settings(volume=4, ceiling=5))
    table.choose_in_stop("quieter")
    table.press("1r 1l 1r 1r 1r 1r")
    assert [cue.step for cue in cues(table, Volume)] == [3, 2, 3, 4, 5]
    assert "as loud as I go" in table.heard


def test_a_secret_is_shown_again_to_everyone_so_that_nobody_is_named():
    def secrets(table, notes):
        table.whisper({1: True, 2: False})
        table.pause(5)

    table = parlour(two_questions, secrets=secrets)
    table.choose_in_stop("secret", seat=3)
    while table.peek(1) == "dark":
        assert table.step()
    assert (table.peek(1), table.peek(2)) == ("steady", "blinking")
    table.listen()
    assert table.peek(1) == "dark"


def test_holding_big_repeats_the_question_and_then_says_where_things_stand():
    table = parlour(two_questions)
    table.press("repeat repeat")
    table.listen()
    assert table.heard == (
        "First question? First question? There have been 0 answers. Fuller help. First question?"
    )


def test_where_are_we_does_not_run_ahead_of_the_telling():
    async def scene(table, said):
        said.append(await table.yes_no("first"))
        table.say("long")

    table = parlour(scene)
    table.press("1r")
    table.choose_in_stop("where")
    table.listen()
    assert "There have been 0 answers." in table.heard


def test_ending_a_game_takes_a_hold_and_keeps_the_save():
    table = parlour(two_questions)
    table.press("1r")
    table.choose_in_stop("end")
    table.press("1r")
    assert table.listen() == "stop.end"
    table.press("1hold")
    assert table.listen() is None
    assert (len(cues(table, GamePutAway)), len(table.save.answers)) == (1, 1)
    assert not table.events("end")
    assert len(table.events("ask")) == len(table.events("answered"))


def test_a_seat_that_never_votes_is_not_named_and_the_game_goes_on_without_it():
    table = parlour(two_votes)
    table.press("1r 3l big")
    assert table.listen() == "first"
    table.pass_time(60)
    assert "still waiting for someone" in table.heard
    assert "Player" not in table.heard
    table.answer("first", "big")
    table.answer("second", "1r 3r")
    assert answers(table) == [{}, {"1": True, "3": True}]


def test_a_missing_answer_is_the_safe_one_and_then_others_stand_in():
    table = parlour(for_seat_two)
    table.pass_time(150)
    table.answer("first", "big")
    table.answer("second", "3l")
    assert answers(table) == [True, False]


def test_a_player_who_sits_out_is_not_waited_for_until_they_press_again():
    async def one_more(table, said):
        said.append(await table.vote("third"))

    table = parlour(two_votes, one_more)
    table.choose_in_stop("sit-out")
    table.press("2r")
    table.answer("first", "1r 3r")
    table.answer("second", "2l 1r 3r")
    table.press("1r 3r")
    table.pass_time(15)
    assert table.listen() == "third"


def test_with_a_player_away_the_help_that_tells_the_way_on_is_said_once():
    async def scene(table, said):
        for _ in range(3):
            await table.gather("first")

    table = parlour(scene)
    table.press("big")
    table.choose_in_stop("sit-out")
    table.press("2r big big")
    assert table.heard.count("Fuller help.") == 1


def test_an_unplugged_seat_blocks_nothing_and_is_reported():
    table = parlour(two_votes, players=6)
    table.press("1r 2r 3r 4r 5r")
    table.board.plug(6, False)
    table.sense()
    table.answer("first")
    table.answer("second", "1r 2r 3r 4r 5r")
    assert "Player 6. Your handset is unplugged." in table.heard


def test_a_button_stuck_from_the_start_casts_no_vote_and_is_reported():
    table = parlour(two_votes, players=6)
    table.board.plug(6, False)
    table.sense()
    table.board.set(6, "right", True)
    table.board.plug(6, True)
    for _ in range(3):
        table.sense()
        table.pass_time(1)
    table.answer("first", "1r 2r 3r 4r 5r 6l")
    table.answer("second", "1r 2r 3r 4r 5r 6l")
    assert "Player 6. A button on your handset is stuck down." in table.heard
    assert [votes["6"] for votes in answers(table)] == [False, False]


def test_a_dropped_gamepad_pauses_the_game():
    table = parlour(two_questions)
    unplug(table, 2, wireless=True)
    assert table.listen() == "handset.dropped"
    plug_in(table, 2, wireless=True)
    table.press("big")
    assert table.listen() == "first"


def test_a_pulled_speaker_pauses_the_timer_and_the_prompt_is_repeated():
    async def scene(table, said):
        said.append(str(await table.press("first", "right", seconds=10)))

    table = parlour(scene)
    table.listen()
    table.pass_time(4)
    tell(table, SpeakerChanged(working=False))
    table.interrupt("1r")
    table.pass_time(300)
    tell(table, SpeakerChanged(working=True))
    assert table.listen() == "first"
    assert table.evening.view.seconds_left(table.now) == pytest.approx(6)
    assert table.heard == "First question? First question?"


def test_after_two_quiet_minutes_the_glow_pulses_and_nothing_is_said():
    async def scene(table, said):
        await table.go_on("first")

    table = parlour(scene)
    table.listen()
    table.pass_time(119)
    assert cues(table, Glow)[-1].motion == "breathing"
    table.pass_time(3600)
    assert cues(table, Glow)[-1].motion == "pulsing"
    assert table.heard == "First question?"


async def a_moment(table, said):
    said.append(str(await table.press("first", "right", "hold", "stop", seconds=1)))


@pytest.mark.parametrize("word", ["2r", "2hold", "2stop"])
def test_a_press_begun_in_time_beats_the_timer(word):
    table = parlour(a_moment)
    table.listen()
    table.pass_time(0.98)
    table.interrupt(word)
    assert answers(table) == [word]


def test_a_press_that_is_no_answer_does_not_keep_the_timer_waiting():
    table = parlour(a_moment)
    table.listen()
    table.pass_time(0.98)
    table.interrupt("2l 2r")
    assert answers(table) == ["None"]


def test_a_held_button_does_not_lengthen_a_silence():
    table = parlour(a_minute)
    table.listen()
    table.pass_time(59.9)
    table.interrupt("2hold")
    asked, closed = (table.events(kind)[0]["t"] for kind in ("ask", "answered"))
    assert closed - asked == pytest.approx(60, abs=0.003)


async def a_quiet_second_half(table, said):
    await table.wait("first", 5)
    await table.wait("second", 60, quiet=True)


@pytest.mark.parametrize(("key", "heard"), [("first", "First"), ("second", "Second")])
def test_a_speaker_that_comes_back_says_what_a_timer_is_for(key, heard):
    table = parlour(a_quiet_second_half)
    table.wait_for(key)
    tell(table, SpeakerChanged(working=False))
    table.transcript.clear()
    tell(table, SpeakerChanged(working=True))
    assert table.listen() == key
    assert table.heard == f"{heard} question?"


def test_a_game_resumed_at_a_quiet_question_says_it():
    table = parlour(a_quiet_second_half)
    table.wait_for("second")
    resumed = parlour(a_quiet_second_half, save=table.save)
    assert resumed.listen() == "second"
    assert resumed.heard.endswith("Second question?")


def test_a_second_hold_during_narration_is_refused_and_not_silently_lost():
    async def scene(table, said):
        table.say("long")
        said.append((await table.go_on("first").or_hold(table.seats)).seat)

    table = parlour(scene)
    table.interrupt("2hold 3hold")
    assert table.sounds == ["tap", "refuse"]
    assert answers(table) == [2]
