"""The scenes of the stop menu. The host itself handles the big button, which resumes the game."""

from collections.abc import Callable

from engine.cues import Lights, Volume
from engine.hosting.question_runner import QuestionRunner
from engine.hosting.room import RoomState
from engine.narration.script import Say
from engine.reports import Saved
from engine.scenes.directions import Direction, PrivateNote
from engine.scenes.game import Ending, Scene
from engine.scenes.run import GameRun
from engine.scenes.table import Table

SECONDS_BEFORE_THE_OFFER = 8
SECONDS_TO_CONFIRM = 15
MENU_QUESTIONS = ("stop.offer", "stop.menu")


class StopMenuState:
    """`reason` is the line that explains a stop that nobody asked for. `tell` queues directions."""

    def __init__(
        self,
        room: RoomState,
        runner: QuestionRunner,
        reason: str | None,
        tell: Callable[[list[Direction]], None],
    ) -> None:
        self.room, self.runner, self.reason, self.tell = room, runner, reason, tell
        self.play = play = runner.run if isinstance(runner.run, GameRun) else None
        self.by_a_player = False  # set if someone squeezed: then a handover does not end the stop
        self.items = ["quieter", "louder", "repeat", "menu"]
        if play:
            secret = ["secret"] if play.loaded_game.game.secrets else []
            aids = [*secret, "where", "repeat", *["phones"] * bool(room.tell_address)]
            self.items = ["skip", "undo", "quieter", "louder", *aids, "sit-out", "end"]
            if runner.pending and runner.pending.seconds is not None:
                self.items.insert(0, "minute")
        self.listed = tuple(self.items)  # A screen's list keeps its order.

    def show(self, directions: list[Direction]) -> None:
        """Performs the game's recap or secrets. If they disclose anything, that bars undo."""
        self.tell(directions)
        if self.play and any(map(_discloses, directions)):
            self.play.forbid_undo()
            self.room.outputs.append(Saved(self.play.save))


def _discloses(direction: Direction) -> bool:
    return isinstance(direction, Lights | PrivateNote) or (
        isinstance(direction, Say) and direction.reveal
    )


async def stopped(table: Table, stop: StopMenuState) -> Scene:
    table.play("stop", wait=False)
    if stop.reason:
        await table.press(stop.reason, "left")
    elif not await table.press("stop.offer", "left", seconds=SECONDS_BEFORE_THE_OFFER, quiet=True):
        await table.press("stop.offer", "left")
    return choosing


async def choosing(table: Table, stop: StopMenuState) -> Scene:
    item = await table.choose("stop.menu", stop.items)
    # The list starts where it was left, so that the volume can be taken down step by step.
    at = stop.items.index(item)
    stop.items = stop.items[at:] + stop.items[:at]
    return await carrying_out(table, stop, item)


async def carrying_out(table: Table, stop: StopMenuState, item: str) -> Scene:
    if item in ("quieter", "louder"):
        change_volume(table, stop, -1 if item == "quieter" else 1)
    elif item == "secret":
        secrets = stop.play.secrets() if stop.play else []
        table.say("stop.secret" if secrets else "stop.no-secret")
        stop.show(secrets)
    elif item == "where":
        recap = stop.runner.run.recap(still_telling=stop.runner.pending is None)
        stop.show(recap or [stop.room.say("stop.nothing-to-tell")])
    elif item == "phones":
        if stop.room.tell_address:
            stop.room.tell_address(table)
    elif item == "sit-out":
        pressed = await table.press("stop.sit-out", "right", "left")
        roster = stop.room.roster
        if pressed and pressed.gesture == "right" and pressed.seat in roster.company:
            roster.set_status([roster[pressed.seat]], "sitting-out")
            table.say("stop.sat-out")
            return Ending("resume")
    elif item == "undo" and not (stop.play and stop.play.can_undo):
        table.say("stop.cannot-undo")
    elif item == "end":
        pressed = await table.press("stop.end", "hold", "left", seconds=SECONDS_TO_CONFIRM)
        if pressed and pressed.gesture == "hold":
            return Ending("end")
    else:
        return Ending(item)
    return choosing


def change_volume(table: Table, stop: StopMenuState, by: int) -> None:
    room = stop.room
    if 1 <= room.volume + by <= room.ceiling:
        room.volume += by
        stop.tell([Volume(room.volume, room.volume_lasts)])
        table.play("chime")
    else:
        table.say("stop.loudest" if by > 0 else "stop.quietest")
