"""Teaches the buttons, by having the table press them."""

from engine.events import Gesture
from engine.hosting.room import RoomState
from engine.scenes.table import Table

SECONDS_FOR_A_STEP = 20


def name_the_buttons(table: Table, room: RoomState) -> None:
    """A phone's are labelled."""
    roster = room.roster
    kinds = {holder.kind for holder in roster.holders.values() if holder.seat in roster.present}
    if "wired" in kinds:
        table.say("two-buttons")
    if "pad" in kinds or not (kinds or room.awaits_phones):
        table.say("two-shoulders")
    if "quiz" in kinds:
        table.say("four-colours")


async def lesson(table: Table, room: RoomState) -> None:
    steps: dict[str, Gesture] = {"big": "big", "repeat": "repeat", "stop": "stop"}
    if not room.has_big_button:
        steps = {"no-big": "big", "stop": "stop"}
    table.say("lesson.start")
    for step, gesture in steps.items():
        if await table.press(f"lesson.{step}", gesture, seconds=SECONDS_FOR_A_STEP):
            table.play("well-done", wait=False)
            table.say("lesson.good")
    table.say("lesson.done")
