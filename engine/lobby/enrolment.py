"""The lobby's scenes between choosing a game and starting it: who plays, and how."""

from typing import Any

from engine.lobby.household import BUTTONS
from engine.lobby.joining import take_company
from engine.lobby.lesson import lesson, name_the_buttons
from engine.lobby.menu import menu
from engine.lobby.state import Lobby, settle_in
from engine.scenes.game import Ending, Scene
from engine.scenes.options import Option, Role, Switch, Turnout
from engine.scenes.table import Table


async def introduction(table: Table, lobby: Lobby) -> Scene:
    settle_in(table)
    playbook = lobby.playbooks[lobby.game]
    game, handsets = playbook.game, len(lobby.room.present)
    lobby.options, lobby.settled_for = dict(lobby.preset.get(game.id, {})), set()
    if game.crowd and handsets < game.players[0]:
        lobby.options[game.crowd.name] = True
    if game.motif:
        table.play(game.motif, wait=False, gain=0.5)
        table.pause(1)
    table.say(f"{game.id}/{playbook.about(lobby.options)}")
    if is_a_crowd(lobby):
        return counting_off
    if handsets < game.players[0]:
        table.say("too-few-handsets", count=game.players[0])
        return menu
    return joining


async def again(table: Table, lobby: Lobby) -> Scene:
    lobby.settled_for = set(lobby.seats)
    return Ending("play") if is_a_crowd(lobby) else joining


async def joining(table: Table, lobby: Lobby) -> Scene:
    playbook, room = lobby.playbooks[lobby.game], lobby.room
    (fewest, most), crowd = playbook.game.players, playbook.game.crowd
    if not room.has_big_button and not lobby.company:
        table.say("no-big-button")
    before = lobby.company
    await take_company(table, lobby, fewest, most)
    if not lobby.company:
        return menu
    if len(lobby.company) < fewest:
        table.say("too-few", count=fewest)
        return menu if lobby.company == before else joining
    lobby.seats, lobby.players = lobby.company, len(lobby.company)
    # While a handset is spare, nobody can be without one.
    if crowd and lobby.players == len(room.present) < most:
        await settle(table, lobby, crowd)
        if is_a_crowd(lobby):
            table.say(f"{lobby.game}/{playbook.about(lobby.options)}")
            return counting_off
    return choices


async def counting_off(table: Table, lobby: Lobby) -> Scene:
    fewest, most = lobby.playbooks[lobby.game].game.players
    lobby.players = await table.choose("crowd", range(fewest, most + 1))
    lobby.seats = tuple(lobby.room.present)
    return choices


async def choices(table: Table, lobby: Lobby) -> Scene:
    game, household = lobby.playbooks[lobby.game].game, lobby.household
    if not lobby.offered_lesson and household.anyone_new_to(BUTTONS, lobby.seats):
        table.say("lesson.newcomer")
        name_the_buttons(table, lobby.room)
        if await table.yes_no("lesson.offer"):
            await lesson(table, lobby.room)
    household.learnt(BUTTONS, lobby.seats)
    lobby.offered_lesson = False

    for option in game.options:
        if option is not game.crowd and set(lobby.seats) != lobby.settled_for:
            await settle(table, lobby, option)
    lobby.short = not (
        anyone_new(lobby) and await table.yes_no("narration", among=lobby.seats, default=True)
    )
    return Ending("play")


async def settle(table: Table, lobby: Lobby, option: Option[Any]) -> None:
    """Asks about an option, unless it is set, or would not matter to this table."""
    key, options = f"option.{option.name}", lobby.options
    company = Turnout(lobby.players, table.feels_knocks, knows_game=not anyone_new(lobby))
    if isinstance(option, Role) and option.name not in lobby.preset.get(lobby.game, {}):
        options.pop(option.name, None)  # Whoever had the job may have left.
    if option.name in options or not lobby.playbooks[lobby.game].script.find(key):
        return
    if not option.ask_if(company):
        return
    if isinstance(option, Switch):
        options[option.name] = await table.yes_no(f"{lobby.game}/{key}", default=option.default)
    elif isinstance(option, Role) and lobby.players >= option.least_players:
        wanted = await table.yes_no(f"{lobby.game}/{key}", among=lobby.seats)
        volunteer = await table.press("role", "right", among=lobby.seats) if wanted else None
        options[option.name] = volunteer.seat if volunteer else 0


def anyone_new(lobby: Lobby) -> bool:
    """Those with no handset cannot be told apart, so there may always be one among them."""
    uncounted = lobby.players > len(lobby.seats)
    return uncounted or lobby.household.anyone_new_to(lobby.game, lobby.seats)


def is_a_crowd(lobby: Lobby) -> bool:
    crowd = lobby.playbooks[lobby.game].game.crowd
    return bool(crowd and lobby.options.get(crowd.name))
