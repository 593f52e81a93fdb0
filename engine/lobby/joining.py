"""Who plays: the box calls the names that it knows, and anyone else joins with one press."""

from collections.abc import Callable, Iterable, Sequence

from engine.events import Gesture, Input, Seat, parse_input
from engine.hosting.calling import SelfClosingQuestion
from engine.hosting.room import RoomState
from engine.lobby.state import LobbyState
from engine.narration.names import fault_in_player
from engine.narration.script import Say
from engine.scenes.directions import Direction
from engine.scenes.questions import Ask, GatherQuestion, Question
from engine.scenes.table import Table

SECONDS_TO_ANSWER = 3


class JoinQuestion(GatherQuestion):
    """A gathering whose members are those who are in on the roster, which phones also change."""

    def __init__(self, room: RoomState, line: str) -> None:
        def remark(name: str, seat: Seat) -> list[Say]:
            return [room.say(f"join.{name}", who=seat)]

        self._roster = roster = room.roster
        gestures: list[Gesture] = ["right", "left", "big"]
        super().__init__("join", room.say(line), gestures, roster.seats, roster.places, remark)
        self.stayed = set(roster.company)

    def answered(self) -> Iterable[Seat]:
        return self._roster.company

    def take(self, pressed: Input, at: float) -> list[Direction]:
        roster, self.value = self._roster, list(self._roster.company)
        reply = super().take(pressed, at)
        if pressed.gesture == "left":
            roster.leave([roster[pressed.seat]])
            self.stayed.discard(pressed.seat)
        elif pressed.seat in self.value and pressed.seat not in roster.company:
            roster.set_status([roster[pressed.seat]], "in")
        return reply


async def take_company(table: Table, lobby: LobbyState, fewest: int, most: int) -> None:
    """Settles who plays. The last game's players start in, and so does any new phone."""
    roster, called_earlier = lobby.room.roster, set(lobby.called)
    roster.places = most
    roster.set_status(roster.having("waiting"), "in")
    if len(roster.company) > most:
        roster.set_status(roster.having("in"), "out")
        line = "join.fewer"
    elif lobby.last_company and roster.company:
        line = "join.more" if len(roster.company) < fewest else "join.again"
    else:
        if roster.screens.issuperset(roster.names):  # Nobody on a wire or a pad has a name yet.
            lobby.called, called_earlier = set(), set()
            await call_names(table, lobby, "call.start", lambda: roster.present)
        line = "join.others" if roster.company else "join"
    joining = JoinQuestion(lobby.room, line)
    await Ask(joining, list)
    # A nameless newcomer may be someone who missed an earlier call, so call those names again.
    if not joining.stayed.issuperset(set(roster.company) - roster.names.keys()):
        lobby.called -= called_earlier
    await call_names(table, lobby, "call.newcomers", lambda: roster.company)
    await drop_the_missing(lobby.room)


async def call_names(
    table: Table, lobby: LobbyState, preface: str, among: Callable[[], Sequence[Seat]]
) -> None:
    """Calls the household's names. Right on a nameless handset `among` these takes the name."""
    room, roster = lobby.room, lobby.room.roster
    first, last_had_its_owner = True, False
    for name in room.household:
        full = len(roster.company) >= roster.places
        free = [s for s in among() if s not in roster.names and (s in roster.company or not full)]
        if not free:
            return
        if name in lobby.called or fault_in_player(name, roster.names.values()):
            continue
        if first:
            table.say(preface)
        first = False
        lobby.called.add(name)
        said = room.say("call", name=name)
        question = Question("call", said, ("right", "left", "big"), free, SECONDS_TO_ANSWER)
        if last_had_its_owner:  # The last name is taken, so a quick press must be for this one.
            question.late_for = 0.0
        pressed = await Ask(question, lambda value: value and parse_input(value))
        last_had_its_owner = bool(pressed and pressed.gesture == "right")
        if pressed and pressed.gesture == "big":
            lobby.called.update(room.household)
        elif last_had_its_owner and pressed.seat not in roster.names:
            roster.give_name(roster[pressed.seat], name)
            if pressed.seat not in roster.company and len(roster.company) < roster.places:
                roster.set_status([roster[pressed.seat]], "in")
                table.play(GatherQuestion.note(len(roster.company)), wait=False)


async def drop_the_missing(room: RoomState) -> None:
    """A phone that is in but asleep may have been closed for good, so the table is asked."""
    roster = room.roster

    def asleep() -> list[str]:
        return [roster[seat].name for seat in roster.company if not roster.can_press(roster[seat])]

    left_out = await wait_for_phones(room, asleep)
    roster.set_status([player for player in roster.having("in") if player.name in left_out], "out")


async def wait_for_phones(room: RoomState, missing: Callable[[], list[str]]) -> list[str]:
    """Until nobody is `missing`, or the table goes on. Returns whom it has gone on without."""
    named: list[str] = []

    def out_of_date() -> bool:
        return not missing() or not set(missing()) <= set(named)

    while out_of_date() and (named := missing()):
        said = room.say("missing", name=named)
        if await Ask(SelfClosingQuestion(out_of_date, "missing", said, ("big",), ()), bool):
            break
    return [name for name in missing() if name in named]
