"""What the box says and asks about phones: the address and the code, and a change to confirm."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from engine import Ending, Scene, Table
from engine.hosting.room import RoomState
from engine.view import View

if TYPE_CHECKING:
    from device.phones.part import Phones

LOOK_EVERY, MOST_LOOKS = 0.5, 60  # A Pi's Wi-Fi comes up after the box does.
LOOKS_IN_SILENCE, LOOKS_FOR_OLD_PHONES = 6, 10
SECONDS_FOR_THE_FIRST_PHONE, MOST_TELLINGS = 40, 4
SECONDS_TO_CONFIRM = 20
CONFIRMING = "phones.confirm"


@dataclass
class Inviting:
    room: RoomState
    phones: "Phones"
    were_playing: bool = False  # when the box last stopped, so they may come back by themselves
    tellings: int = 0


async def at_the_start(table: Table, state: Inviting) -> Scene:
    table.play("ready", wait=False)
    table.glow(0.5)
    for _ in range(LOOKS_FOR_OLD_PHONES if state.were_playing else 0):
        await table.wait("phones.looking", LOOK_EVERY * state.room.speed, quiet=True)
        if state.room.screens:
            return Ending("done")
    if state.room.roster.present and not await table.yes_no("phones.offer"):
        return Ending("done")
    return invite


async def already_open(table: Table, state: Inviting) -> Scene:
    # A table of nothing but phones could not open them again.
    may_close = not state.room.screens.issuperset(state.room.roster.present)
    if await table.choose("phones.choice", ["address", "close"][: 1 + may_close]) == "address":
        return invite
    state.room.roster.forget_phones()
    state.room.awaits_phones, state.room.tell_address = False, None
    state.phones.close()
    table.say("phones.closed")
    return Ending("done")


async def invite(table: Table, state: Inviting) -> Scene:
    state.room.awaits_phones = True
    phones, seconds = state.phones, LOOK_EVERY * state.room.speed
    for look in range(MOST_LOOKS):
        if phones.fault:
            table.say("phones.cannot-open")
            return Ending("done")
        if (invitation := phones.invitation) and invitation.host:
            say_address(table, invitation.host, invitation.port, phones.code)
            state.tellings += 1
            return gathering
        quiet = look != LOOKS_IN_SILENCE
        if await table.press("phones.looking", "left", "big", seconds=seconds, quiet=quiet):
            return Ending("done")
    table.say("phones.no-network")
    return Ending("done") if state.room.roster.present else invite


async def gathering(table: Table, state: Inviting) -> Scene:
    """With no handset yet, nobody could ask for the address again, so it is repeated."""
    repeats = not state.room.roster.present and state.tellings < MOST_TELLINGS
    seconds = SECONDS_FOR_THE_FIRST_PHONE * state.room.speed if repeats else None
    pressed = await table.press("phones.gathering", "big", "left", seconds=seconds)
    if not state.room.roster.present or (pressed and pressed.gesture == "left"):
        return invite
    return gathering if repeats and not pressed else Ending("done")


def say_address(table: Table, host: str, port: int, code: str) -> None:
    def digits(number: str, then: str = "") -> None:
        line = f"phones.digits.{len(number)}{then}"
        table.say(line, **dict(zip("abcdef", map(int, number), strict=False)))

    table.say("phones.address")
    for number, then in zip(host.split("."), ["-dot", "-dot", "-dot", "-colon"], strict=True):
        digits(number, then)
    digits(str(port))
    table.say("phones.code")
    digits(code)


class Change(NamedTuple):
    room: RoomState
    names: list[str]
    forget: bool
    make: Callable[[list[str], bool], None]


async def confirm(table: Table, change: Change) -> Scene:
    """No phone can answer it: `event_for` drops their presses, big included."""
    room = change.room
    pressed = await table.press(
        f"{CONFIRMING}.{'forget' if change.forget else 'remember'}",
        *("big", "right", "left"),
        among=[seat for seat in room.roster.present if seat not in room.screens],
        seconds=SECONDS_TO_CONFIRM * room.speed,
        friend=change.names,
    )
    if pressed and pressed.gesture != "left":
        change.make(change.names, change.forget)
        table.say("phones.changed")
    else:
        table.say("phones.unchanged")
    return Ending("done")


def is_confirming(view: View) -> bool:
    return bool(view.question and view.question.key.startswith(CONFIRMING))
