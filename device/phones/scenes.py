"""The scenes in which the box opens to phones, says its address and code, and closes again."""

from collections.abc import Callable
from dataclasses import dataclass

from device.phones.listener import PhoneListener
from engine import Ending, Scene, Table
from engine.evening import Evening

LOOK_EVERY, MOST_LOOKS = 0.5, 60  # A Pi's Wi-Fi comes up after the box does.
LOOKS_IN_SILENCE, LOOKS_FOR_OLD_PHONES = 6, 10
SECONDS_FOR_THE_FIRST_PHONE, MOST_TELLINGS = 40, 4


@dataclass
class InviteState:
    evening: Evening
    listener: PhoneListener
    speed: float
    close: Callable[[], None]  # tells the phones, and stops listening
    tellings: int = 0


async def awaiting_old_phones(table: Table, state: InviteState) -> Scene:
    """After a power cut they may come back by themselves, and then nobody needs the address."""
    for _ in range(LOOKS_FOR_OLD_PHONES):
        await table.wait("phones.looking", LOOK_EVERY * state.speed, quiet=True)
        if state.evening.roster.phones:
            return Ending("done")
    return at_the_start


async def at_the_start(table: Table, state: InviteState) -> Scene:
    table.play("ready", wait=False)
    table.glow(0.5)
    if state.evening.roster.present and not await table.yes_no("phones.offer"):
        return Ending("done")
    return invite


async def already_open(table: Table, state: InviteState) -> Scene:
    # With only phones at the table, closing them would leave no handset to open them again.
    may_close = not state.evening.roster.phones.issuperset(state.evening.roster.present)
    if await table.choose("phones.choice", ["address", "close"][: 1 + may_close]) == "address":
        return invite
    state.evening.dismiss_phones()
    state.close()
    table.say("phones.closed")
    return Ending("done")


async def invite(table: Table, state: InviteState) -> Scene:
    listener, seconds = state.listener, LOOK_EVERY * state.speed
    for look in range(MOST_LOOKS):
        if listener.fault:
            table.say("phones.cannot-open")
            return Ending("done")
        if listener.invitation and listener.invitation.host:
            say_address(listener, table)
            state.tellings += 1
            return gathering
        quiet = look != LOOKS_IN_SILENCE
        if await table.press("phones.looking", "left", "big", seconds=seconds, quiet=quiet):
            return Ending("done")
    table.say("phones.no-network")
    return Ending("done") if state.evening.roster.present else invite


async def gathering(table: Table, state: InviteState) -> Scene:
    """Waits for guests. Until the first has joined nobody can press, so the address is repeated."""
    repeats = not state.evening.roster.present and state.tellings < MOST_TELLINGS
    seconds = SECONDS_FOR_THE_FIRST_PHONE * state.speed if repeats else None
    pressed = await table.press("phones.gathering", "big", "left", seconds=seconds)
    if not state.evening.roster.present or (pressed and pressed.gesture == "left"):
        return invite
    return gathering if repeats and not pressed else Ending("done")


def say_address(listener: PhoneListener, table: Table) -> None:
    def digits(number: str, then: str = "") -> None:
        line = f"phones.digits.{len(number)}{then}"
        table.say(line, **dict(zip("abcdef", map(int, number), strict=False)))

    if not (listener.invitation and (host := listener.invitation.host)):
        table.say("phones.no-network")
        return
    table.say("phones.address")
    for number, then in zip(host.split("."), ["-dot", "-dot", "-dot", "-colon"], strict=True):
        digits(number, then)
    digits(str(listener.invitation.port))
    table.say("phones.code")
    digits(listener.code)
