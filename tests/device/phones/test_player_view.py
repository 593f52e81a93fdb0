"""What each phone is told. The relay is left out, and the frames are read as the box makes them."""

import json

from device.phones.frames import FrameBuilder, event_for
from device.phones.relay.requests import Choose, Press
from device.settings.values import Settings, reference_wiring
from engine.events import HandsetChanged
from engine.startup import NewGame
from tests.engine.hosting.verbs import plug_in
from tests.support.parlour import answers, parlour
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
    if event := event_for(request, seat, table.evening.view, table.now, 0):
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
    press(table, 2, "big")
    assert shown(table, 2)["asked"] == before["asked"] == "What do you need?"
    assert "stopped" not in shown(table, 2)["caption"]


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
    assert dead["notes"] == [dead["standing"]]


def test_a_run_of_taps_joins_a_circle_once():
    async def circle(table, notes):
        notes.append(await table.gather("first", among=[1, 1, 2]))

    table = parlour(circle)
    plug_in(table, 1, screen=True)
    table.listen()
    press(table, 1, "right")
    press(table, 1, "right", again=True)
    assert (
        shown(table, 1)["task"].startswith("You have joined")
        and len(shown(table, 1)["company"]) == 1
    )
    table.press("big")
    assert answers(table) == [[1]]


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
    for gesture in ("right", "big", "repeat", "stop"):
        table.pass_time(1)
        press(table, 1, gesture)
        table.listen()
    lesson = table.heard[before:]
    assert "Tap Stop" in lesson and not any(word in lesson for word in ("queeze", "on the box"))
