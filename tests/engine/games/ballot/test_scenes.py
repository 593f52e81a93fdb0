import pytest
from msgspec.structs import replace

from device.settings.values import Settings, reference_wiring
from tests.support.players import Players


def vote(presses, players=3, **more):
    box = Players("ballot", players, **more)
    box.choose("ballot")
    box.answer("motion", "big")
    box.answer("vote", presses)
    box.listen()
    return box


def start_timer(minutes, **more):
    box = Players("ballot", 1, **more)
    box.choose("timer")
    box.choose(minutes)
    assert box.listen() == "running"
    return box


def revealed(box):
    return [entry["text"] for entry in box.events("say") if entry.get("reveal")]


def when(box, words):
    return next(entry["t"] for entry in box.events("say") if words in entry["text"])


@pytest.mark.parametrize(
    ("presses", "count", "verdict"),
    [
        ("1r 2r 3l", "2 players voted yes. 1 player voted no.", "yes"),
        ("1l 2l 3l", "Nobody voted yes. 3 players voted no.", "no"),
        ("1r 2l", "1 player voted yes. 1 player voted no.", "tie"),
        ("1r", "1 player voted yes. Nobody voted no.", "yes"),
    ],
)
def test_the_larger_side_wins(presses, count, verdict):
    box = vote(presses, players=len(presses.split()))
    assert revealed(box)[0] == count
    box.answer("more", "1l")
    assert (box.record["outcome"], box.record["verdicts"]) == ("done", [verdict])


def test_thirty_two_can_vote():
    box = vote(" ".join(f"{seat}{'rl'[seat > 20]}" for seat in range(1, 33)), players=32)
    assert revealed(box) == ["20 players voted yes. 12 players voted no.", "The answer is yes."]


def test_the_room_cannot_tell_who_voted_which_way():
    assert vote("1r 2r 3l").transcript == vote("1l 2r 3r").transcript


def test_without_counts_the_room_learns_only_the_verdict():
    unanimous, close = (vote(p, options={"counts": False}) for p in ("1r 2r 3r", "1r 2l 3r"))
    assert unanimous.transcript == close.transcript
    assert revealed(close) == ["The answer is yes."]


def go_on_without(box):
    while "big" not in box.accepts:
        box.step()
    box.press("big")


def test_a_missing_vote_counts_for_neither_side():
    box = Players("ballot", 5)
    box.choose("ballot")
    box.press("big 1r 2l 3r 4l")
    go_on_without(box)
    assert box.listen() == "more"
    assert "Some of you did not vote." in box.heard
    assert revealed(box)[-1] == "The vote is a draw."


@pytest.mark.parametrize("cut_short", [go_on_without, lambda box: box.choose_in_stop("skip")])
@pytest.mark.parametrize(("players", "votes"), [(2, "2{}"), (3, "2{0} 3{0}"), (4, "2{0} 3{0}")])
def test_nothing_that_follows_a_vote_cut_short_depends_on_the_few_who_voted(
    cut_short, players, votes
):
    transcripts = []
    for button in "lr":
        box = Players("ballot", players)
        box.choose("ballot")
        box.press(f"big {votes.format(button)}")
        cut_short(box)
        box.answer("more", "2l")
        assert box.record["verdicts"] == []
        assert "cut short" in box.heard
        transcripts.append(box.transcript)
    assert transcripts[0] == transcripts[1]


def test_a_skipped_vote_is_not_blamed_on_too_few_voters():
    box = Players("ballot", 5)
    box.choose("ballot")
    box.press("big 1r 2l 3r 4l")
    box.choose_in_stop("skip")
    assert box.listen() == "more"
    assert "That vote was cut short, so I have thrown it away." in box.heard
    assert "Too few" not in box.heard


@pytest.mark.parametrize("minutes", [1, 10, 30])
def test_one_skip_ends_a_timer_with_no_false_warning(minutes):
    box = start_timer(minutes)
    box.listen()
    box.choose_in_stop("skip")
    assert box.listen() == "more"
    assert not any(words in box.heard for words in ("minutes left", "minute left", "time is up"))


def test_the_silence_lasts_a_minute_with_no_word_in_it():
    box = Players("ballot", 1)
    box.choose("silence")
    box.wait_for("more")
    began = next(entry for entry in box.events("ask") if entry["key"] == "silence")
    after = box.transcript[box.transcript.index(began) + 1 :]
    first_noise = next(entry for entry in after if entry["event"] in ("say", "sound"))
    assert first_noise["name"] == "chime"
    assert first_noise["t"] - began["t"] == pytest.approx(60, abs=0.01)


@pytest.mark.parametrize(("minutes", "warnings"), [(1, 1), (5, 2), (30, 3)])
def test_a_timer_warns_and_then_rings(minutes, warnings):
    box = start_timer(minutes)
    box.wait_for("more")
    [asked] = [entry for entry in box.events("ask") if entry["key"] == "running"]
    assert asked["seconds"] == minutes * 60
    assert box.heard.count(" left.") == warnings
    assert when(box, "ten seconds left") - asked["t"] == pytest.approx(minutes * 60 - 10, abs=0.01)
    assert box.sounds[-1] == "bell"


@pytest.mark.parametrize("way", ["knock", "big"])
def test_a_knock_or_big_ends_either_clock_early(way):
    box = start_timer(10)
    box.answer("running", way)
    box.answer("more", "1r")
    box.choose("silence")
    box.answer("silence", way)
    box.answer("more", "1l")
    assert box.heard.count("I have stopped the clock.") == box.record["timers"] == 2
    assert "bell" not in box.sounds


def test_knocks_are_not_mentioned_where_they_cannot_be_felt():
    deaf = Settings(wiring=replace(reference_wiring(1), knock=None))
    assert "knock" in start_timer(1).heard
    assert "knock" not in start_timer(1, settings=deaf).heard


def test_the_recap_gives_the_last_verdict():
    box = vote("1l 2l 3r")
    box.press("repeat repeat")
    box.listen()
    assert "In the last vote, the answer was no." in box.heard
