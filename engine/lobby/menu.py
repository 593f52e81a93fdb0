"""The spoken menu and the lesson, from switching on to switching off."""

from engine.events import Gesture
from engine.hosting.room import RoomState
from engine.lobby.household import BUTTONS
from engine.lobby.roll_call import roll_call
from engine.lobby.state import LobbyState, settle_in
from engine.reports import GamePutAway
from engine.scenes.game import Ending, Scene
from engine.scenes.run import SceneRun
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
    prefix = "lesson"
    if room.screens and room.screens.issuperset(room.roster.present):
        prefix = "lesson.phones"
    elif not room.has_big_button:
        steps = {"no-big": "big", "stop": "stop"}
    table.say("lesson.start")
    for step, gesture in steps.items():
        if await table.press(f"{prefix}.{step}", gesture, seconds=SECONDS_FOR_A_STEP):
            table.play("well-done", wait=False)
            table.say("lesson.good")
    table.say(f"{prefix}.done")


QUIET_AFTER_AN_ENDING = 20
SECONDS_TO_CONFIRM = 10
SECONDS_OF_HANDS_OFF = 5


async def welcome(table: Table, lobby: LobbyState) -> Scene:
    table.play("ready", wait=False)
    settle_in(table)
    table.say("welcome")
    table.play("theme", wait=False)
    room = lobby.room
    if not room.roster.present:
        table.say("waiting-for-phones" if room.awaits_phones else "no-handsets")
    is_new = not lobby.household.has_met(BUTTONS)
    if is_new or not room.roster.present:
        name_the_buttons(table, room)
    if lobby.interrupted:
        lobby.game, lobby.interrupted = lobby.interrupted, None
        table.say("interrupted")
        table.say(f"{lobby.game}/title")
        if await table.yes_no("resume"):
            return roll_call
        room.outputs.append(GamePutAway(lobby.unfinished[lobby.game].setup.token))
    if is_new:
        if await table.yes_no("lesson.offer"):
            await lesson(table, room)
        lobby.offered_lesson = set(room.roster.players)
    return menu


async def menu(table: Table, lobby: LobbyState) -> Scene:
    settle_in(table)
    games = in_order(lobby)
    tasks = {f"_{name}": name for name in lobby.tasks}
    item = await table.choose("menu", [*games, "_lesson", *tasks, "_off"])
    if item == "_lesson":
        name_the_buttons(table, lobby.room)
        await lesson(table, lobby.room)
        lobby.offered_lesson = set(lobby.room.roster.players)
        lobby.household.expect_strangers()
        return menu
    if item in tasks:
        lobby.task = tasks[item]
        return Ending("task")
    if item == "_off":
        return switching_off
    lobby.game = item
    if item in lobby.unfinished and await table.yes_no("resume-or-new", default=True):
        return roll_call
    return Ending("enrol")


def in_order(lobby: LobbyState) -> list[str]:
    """First come the games with a place for every handset, and last those that need more."""
    handsets = len(lobby.room.roster.present)

    def misfit(game: str) -> tuple[bool, bool]:
        fewest, most = lobby.loaded_games[game].game.players
        return handsets < fewest, handsets > most

    return sorted(lobby.loaded_games, key=misfit)


def is_out_of_order(run: SceneRun) -> bool:
    """Whether people have come or gone since the menu was put, and nobody is going through it."""
    question = run.question
    if not question or question.key != "menu" or question.value != question.offered[0]:
        return False
    games = in_order(run.state)
    return question.offered[: len(games)] != games


async def offer_to_resume(table: Table, lobby: LobbyState) -> Scene:
    settle_in(table)
    return Ending("resume" if await table.yes_no("resume-or-new", default=True) else "new")


async def afterwards(table: Table, lobby: LobbyState) -> Scene:
    table.ambience(None, fade=QUIET_AFTER_AN_ENDING / 2)
    table.glow(0.2)
    await table.wait("afterwards", QUIET_AFTER_AN_ENDING, quiet=True)
    settle_in(table)
    return Ending("again") if await table.yes_no("again") else menu


async def waiting_for_phones(table: Table, _: None) -> Scene:
    settle_in(table)
    await table.press("waiting-for-phones")
    return waiting_for_phones


async def put_away(table: Table, lobby: LobbyState) -> Scene:
    settle_in(table)
    table.say("put-away")
    return menu


async def trouble(table: Table, lobby: LobbyState) -> Scene:
    settle_in(table)
    table.say("trouble")
    return menu


async def asleep(table: Table, lobby: LobbyState) -> Scene:
    table.play("sleep", wait=False)
    table.ambience(None)
    table.glow(0)
    await table.press(
        "asleep", "right", "left", "hold", "stop", "big", "repeat", "knock", quiet=True
    )
    lobby.disband()
    return Ending("wake")


async def switching_off(table: Table, lobby: LobbyState) -> Scene:
    """Needs a long hold and then five seconds with no press, which button-mashing cannot give."""
    for what in sorted(lobby.room.unsaved):
        table.say(f"off.unsaved.{what}")
    pressed = await table.press(
        "off.confirm", "hold", "right", "left", "big", seconds=SECONDS_TO_CONFIRM
    )
    if pressed and pressed.gesture == "hold":
        anything = table.press(
            "off.hands-off",
            *("right", "left", "hold", "stop", "big", "repeat"),
            seconds=SECONDS_OF_HANDS_OFF,
        )
        if not await anything:
            table.say("off.goodbye")
            table.ambience(None, fade=1)
            table.play("sleep")
            return Ending("off")
    table.say("off.cancelled")
    return menu
