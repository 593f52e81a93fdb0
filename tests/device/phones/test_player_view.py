"""What each phone is told. The relay is left out, and the frames are read as the box makes them."""

import json

import pytest

from device.phones.frames import FrameBuilder, event_for
from device.phones.relay.requests import Choose, Press
from device.settings.values import Settings, reference_wiring
from engine.events import HandsetChanged
from engine.startup import NewGame
from tests.engine.hosting.verbs import plug_in, speaker_works
from tests.support.parlour import LINES, answers, parlour
from tests.support.players import Players

NAMES = ("Ann", "Bob", "Cai", "Dee", "Eli")


def seat_phones(table, count):
    for seat, name in enumerate(NAMES[:count], 1):
        table.loop.feed(HandsetChanged(seat, True, "phone", token=name, name=name))


def shown(table, seat):
    builder = FrameBuilder()
    for _, output in table.witness.outputs:
        builder.observe(output)
    frames = builder.frames(table.now, table.evening.view)
    return json.loads(bytes(frames.public)) | json.loads(bytes(frames.private[seat]))


def send(table, seat, request):
    if event := event_for(request, seat, table.evening.view, table.now):
        table.loop.feed(event)


def press(table, seat, gesture, **flags):
    send(table, seat, Press(gesture, table.evening.view.question_number, **flags))


def choose(table, seat, label):
    view = table.evening.view
    send(table, seat, Choose((view.choices.index(label),), view.list_number))


def on_phones(game, count):
    table = Players(settings=Settings(reference_wiring(0)), opening=NewGame(game, count))
    seat_phones(table, count)
    table.listen()
    return table


def test_a_stop_lists_its_menu_at_once_and_in_one_order():
    table = on_phones("ballot", 2)
    before, volume = shown(table, 2), table.evening.view.volume
    press(table, 1, "stop")
    menu = shown(table, 2)
    assert (menu["standing"], menu["listed"], menu["live"]) == ("Stopped.", True, ["big"])
    twice = Choose((menu["choices"].index("Make it quieter."),), menu["list"])
    send(table, 2, twice)
    send(table, 2, twice)
    table.listen()
    assert table.evening.view.volume == volume - 2
    assert shown(table, 2)["choices"] == menu["choices"]
    during = shown(table, 2)["captions"]
    press(table, 2, "big")
    assert shown(table, 2)["asked"] == before["asked"] == "What do you need?"
    assert "(a chime)" in set(during) - set(shown(table, 2)["captions"])


def test_an_answer_is_in_only_once_the_box_has_taken_it():
    table = on_phones("ballot", 3)
    choose(table, 1, "A secret vote.")
    table.listen()
    press(table, 1, "big")
    press(table, 1, "right")  # Too soon after the last tap.
    assert not shown(table, 1)["answered"]
    table.listen()
    press(table, 1, "right")
    assert [shown(table, seat)["task"] == "Your answer is in." for seat in (1, 2)] == [True, False]
    assert shown(table, 2)["labels"] == {"right": "Yes", "left": "No"}


def test_someone_sitting_out_is_told_so_and_how_to_come_back():
    table = on_phones("ballot", 3)
    choose(table, 1, "A secret vote.")
    table.listen()
    press(table, 3, "stop")
    choose(table, 3, "Sit out.")
    table.listen()
    press(table, 3, "right")
    table.listen()
    assert shown(table, 3)["standing"] == "You are sitting out."
    assert shown(table, 3)["labels"]["left"] == "Come back"
    press(table, 3, "left")
    assert shown(table, 3)["standing"] == "You are playing Ballot and Timer."


def until_a_list(table):
    while table.listen() and not table.evening.view.choices:
        question = table.evening.view.question
        table.answer(question.key, "big" if "big" in question.gestures else "1l")


def test_a_half_changes_no_choice_and_the_dead_are_told_that_they_are_dead():
    table = on_phones("werewolf", 5)
    while not table.evening.view.eliminated:
        until_a_list(table)
        number = table.evening.view.question_number
        assert shown(table, 1)["asked"] and not {"left", "right"} & set(shown(table, 1)["live"])
        victim = next(n for n in range(1, 6) if "villager" in shown(table, n)["notes"][0])
        for seat in range(1, 6):
            choose(table, seat, f"{NAMES[victim - 1]}.")
            press(table, seat, "right")
        while table.evening.view.question_number == number:
            table.step()
        table.listen()
    dead = shown(table, victim)
    assert victim in table.evening.view.eliminated and "dead" in dead["standing"]
    press(table, 1, "stop")
    assert shown(table, victim)["notes"] == dead["notes"] == [dead["standing"]]


def test_a_run_of_taps_joins_a_circle_once_and_a_second_joining_shows():
    async def circle(table, notes):
        notes.append(await table.gather("first", among=[1, 1, 2]))

    table = parlour(circle)
    plug_in(table, 1, screen=True)
    table.listen()
    press(table, 1, "right")
    press(table, 1, "right", again=True)
    assert shown(table, 1)["task"].startswith("You have joined")
    (once,) = shown(table, 1)["company"]
    assert "(" not in once
    table.listen()
    press(table, 1, "right")
    assert shown(table, 1)["company"] == [f"{once} (2)"]
    table.press("big")
    assert answers(table) == [[1, 1]]


def test_knocks_on_a_phone_keep_their_rhythm():
    async def pounding(table, notes):
        notes.append(await table.listen("first"))

    table = parlour(pounding)
    plug_in(table, 1, screen=True)
    table.listen()
    for gap in (0, 0.5, 0.25):
        table.pass_time(gap)
        press(table, 1, "knock", again=bool(gap))
    table.answer("first")
    assert answers(table) == [[0, 0.5, 0.25]]


def test_each_guest_is_greeted_and_the_lesson_speaks_of_phones():
    table = Players(settings=Settings(reference_wiring(0)))
    table.listen()
    seat_phones(table, 2)
    assert table.listen() == "lesson.offer"
    assert "Ann. Welcome." in table.heard and "Bob. Welcome." in table.heard
    assert shown(table, 1)["company"] == ["Ann", "Bob"]
    before = len(table.heard)
    steps = {"right": "Tap a half to answer.", "big": "Tap Go on when the table is ready."}
    for gesture, task in (steps | {"repeat": "Hold Go on.", "stop": "Tap Stop."}).items():
        table.pass_time(1)
        assert shown(table, 1)["task"] == task
        press(table, 1, gesture)
        table.listen()
    lesson = table.heard[before:]
    assert "Tap Stop" in lesson and not any(word in lesson for word in ("queeze", "on the box"))


def test_a_phone_beside_wired_handsets_can_follow_the_lesson():
    table = Players(settings=Settings(reference_wiring(2)))
    plug_in(table, 3, screen=True)
    table.listen()
    for gesture, task in {
        "right": "Tap Go on",
        "big": "Hold Go on.",
        "repeat": "Tap Stop.",
    }.items():
        table.pass_time(1)
        press(table, 3, gesture)
        table.listen()
        assert shown(table, 3)["task"].startswith(task)


def with_two_phones(scene):
    table = parlour(scene)
    for seat in (1, 2):
        plug_in(table, seat, screen=True)
    table.listen()
    return table


@pytest.mark.parametrize(("among", "left"), [([1], ""), ([1, 2], "Pass")])
def test_a_story_names_its_teller_even_if_nobody_else_could_tell_it(among, left):
    async def tale(table, notes):
        await table.story("first", among=among)

    table = with_two_phones(tale)
    teller, listener = shown(table, 1), shown(table, 2)
    assert teller["task"].startswith("Your turn") and listener["task"].startswith("Listen to")
    assert teller["labels"]["left"] == left and ("left" in teller["live"]) == bool(left)


@pytest.mark.parametrize(
    ("seconds", "task"),
    [(10, "Tap the lit half, or wait."), (None, "Tap the lit half if you wish.")],
)
def test_nobody_is_told_to_tap_where_not_tapping_is_a_choice(seconds, task):
    async def door(table, notes):
        await table.press("first", "right", seconds=seconds)

    assert shown(with_two_phones(door), 1)["task"] == task


def test_only_those_who_count_in_a_talk_are_told_that_they_are_ready():
    async def debate(table, notes):
        await table.talk("first", 60, [1, 3])

    table = with_two_phones(debate)
    for seat in (1, 2):
        table.pass_time(1)
        press(table, seat, "big")
    assert shown(table, 1)["task"].startswith("You are ready")
    assert shown(table, 1)["hints"]["big"] == "1 of 2 ready"
    assert (shown(table, 2)["task"], shown(table, 2)["live"]) == ("Nothing to tap just now.", [])


def test_a_sound_keeps_its_caption_when_a_line_or_another_sound_follows_at_once():
    async def night(table, notes):
        table.play("wolves", wait=False)
        table.play("bell", wait=False)
        await table.go_on("first")

    captions = shown(with_two_phones(night), 1)["captions"]
    assert captions == ["(wolves howl)", "(a bell rings)", "First question?"]


def test_a_games_question_is_not_taken_for_the_boxs_own_of_that_key(monkeypatch):
    async def bedtime(table, notes):
        await table.yes_no("asleep")

    monkeypatch.setitem(LINES, "asleep", "Is the baby asleep?")
    page = shown(with_two_phones(bedtime), 1)
    assert (page["standing"], page["task"]) == ("You are playing Parlour.", "Tap a half to answer.")
    assert page["captions"][-1] == "Is the baby asleep?"


def test_a_title_with_its_own_mark_gets_no_full_stop():
    table = on_phones("who-ate-the-cake", 2)
    assert shown(table, 1)["standing"] == "You are playing Who Ate the Cake?"


def test_nothing_is_lit_while_the_box_has_no_speaker():
    table = on_phones("ballot", 2)
    before = shown(table, 1)
    speaker_works(table, False)
    page = shown(table, 1)
    assert "speaker" in page["task"] and not (page["live"] or page["listed"])
    speaker_works(table, True)
    assert shown(table, 1)["listed"] and shown(table, 1)["task"] == before["task"]


def test_switching_off_asks_for_a_hold_and_then_for_no_tap():
    table = Players(settings=Settings(reference_wiring(0)))
    seat_phones(table, 1)
    table.listen()
    press(table, 1, "left")
    table.listen()
    choose(table, 1, "Switch off.")
    table.listen()
    page = shown(table, 1)
    assert "right" not in page["live"] and "hold" in page["task"] and page["hints"]["right"]
    press(table, 1, "hold")
    table.listen()
    assert shown(table, 1)["task"].startswith("Tap nothing")


def test_go_on_ends_a_stop_even_if_the_menu_has_moved_on_but_a_late_one_does_not():
    table = on_phones("ballot", 2)
    before_the_stop = table.evening.view.question_number
    press(table, 1, "stop")
    first = table.evening.view.question_number
    choose(table, 1, "Make it quieter.")
    table.listen()
    send(table, 2, Press("big", before_the_stop))
    assert table.evening.view.paused and table.evening.view.question_number != first
    send(table, 2, Press("big", first))
    assert not table.evening.view.paused


def test_a_reading_for_lights_is_not_captioned_as_if_it_were_ones_own_secret():
    async def deal(table, notes):
        await table.go_on("first")
        table.whisper_one_of(["told"], {1: None, 2: None, 3: "told"})
        await table.go_on("second")

    table = with_two_phones(deal)
    press(table, 1, "big")
    table.listen()
    assert shown(table, 1)["captions"][-2:] == [
        "For those with lights: It is told.",
        "Second question?",
    ]


def test_a_name_that_ends_in_a_full_stop_gets_no_second():
    table = Players(settings=Settings(reference_wiring(0)))
    table.listen()
    table.loop.feed(HandsetChanged(1, True, "phone", token="a", name="J.R."))
    table.listen()
    assert "J.R. Welcome." in shown(table, 1)["captions"]


def test_a_guest_who_comes_in_the_middle_of_a_story_is_not_greeted():
    async def tale(table, notes):
        await table.go_on("first")
        await table.go_on("second")

    table = parlour(tale)
    table.listen()
    table.loop.feed(HandsetChanged(9, True, "phone", token="a", name="Ann"))
    table.press("big")
    assert table.listen() == "second"
    assert "Welcome" not in table.heard


def test_go_on_without_them_is_not_offered_to_the_one_who_is_missing():
    async def ballot(table, notes):
        await table.vote("first")

    table = with_two_phones(ballot)
    press(table, 1, "right")
    table.pass_time(60)
    table.listen()
    assert shown(table, 1)["hints"]["big"] == "without them"
    assert shown(table, 2)["live"] == ["left", "right"]
