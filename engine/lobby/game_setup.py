"""The lobby's scenes between choosing a game and starting it: who plays, and how."""

from typing import Any

from engine.events import MOST_SEATS, Seat
from engine.lobby.household import BUTTONS
from engine.lobby.joining import drop_the_missing, take_company
from engine.lobby.menu import lesson, menu, name_the_buttons
from engine.lobby.state import LobbyState, settle_in
from engine.scenes.game import Ending, Scene
from engine.scenes.options import Option, Role, Switch, Turnout
from engine.scenes.table import Table


async def introduction(table: Table, lobby: LobbyState) -> Scene:
    settle_in(table)
    loaded_game = lobby.loaded_games[lobby.game]
    game, handsets = loaded_game.game, len(lobby.room.roster.present)
    lobby.options, lobby.settled_for = dict(lobby.preset.get(game.id, {})), set()
    if game.crowd and handsets < game.players[0]:
        lobby.options[game.crowd.name] = True
    if game.motif:
        table.play(game.motif, wait=False, gain=0.5)
        table.pause(1)
    table.say(f"{game.id}/{loaded_game.about(lobby.options)}")
    if lobby.is_a_crowd():
        return counting_off
    if handsets < game.players[0]:
        table.say("too-few-handsets", count=game.players[0])
        return menu
    return joining


async def again(table: Table, lobby: LobbyState) -> Scene:
    lobby.settled_for = set(lobby.seats)
    return starting if lobby.is_a_crowd() else joining


async def joining(table: Table, lobby: LobbyState) -> Scene:
    loaded_game, room = lobby.loaded_games[lobby.game], lobby.room
    (fewest, most), crowd = loaded_game.game.players, loaded_game.game.crowd
    only_phones = room.screens.issuperset(room.roster.present)
    if not (room.has_big_button or lobby.last_company or only_phones):
        table.say("no-big-button")
    await take_company(table, lobby, fewest, most)
    company = room.roster.company
    before, lobby.last_company = lobby.last_company, company
    if not company:
        return menu
    if len(company) < fewest:
        table.say("too-few", count=fewest)
        return menu if company == before else joining
    lobby.seats, lobby.players = company, len(company)
    # Ask about more players than handsets only when every handset has been taken.
    if crowd and lobby.players == len(room.roster.present) < most:
        await settle(table, lobby, crowd)
        if lobby.is_a_crowd():
            table.say(f"{lobby.game}/{loaded_game.about(lobby.options)}")
            return counting_off
    return choices


async def counting_off(table: Table, lobby: LobbyState) -> Scene:
    fewest, most = lobby.loaded_games[lobby.game].game.players
    counts: list[int | str] = [*range(fewest, most + 1), "back"]
    if not isinstance(count := await table.choose("crowd", counts), int):
        return menu
    lobby.players = count
    lobby.seats = tuple(lobby.room.roster.present)
    return choices


async def choices(table: Table, lobby: LobbyState) -> Scene:
    game, household = lobby.loaded_games[lobby.game].game, lobby.household
    roster = lobby.room.roster
    newcomers = {roster[seat] for seat in household.new_to(BUTTONS, still_here(lobby))}
    if not newcomers <= lobby.offered_lesson:
        table.say("lesson.newcomer")
        name_the_buttons(table, lobby.room)
        if await table.yes_no("lesson.offer"):
            await lesson(table, lobby.room)
    household.learnt(BUTTONS, still_here(lobby))
    lobby.offered_lesson = set()
    for option in game.options:
        if option is not game.crowd and set(lobby.seats) != lobby.settled_for:
            await settle(table, lobby, option)
    lobby.short = not (
        anyone_new(lobby) and await table.yes_no("narration", among=lobby.seats, default=True)
    )
    return starting


async def starting(table: Table, lobby: LobbyState) -> Scene:
    """People may have come or gone during the questions. Those who are in now are dealt in."""
    game, roster = lobby.loaded_games[lobby.game].game, lobby.room.roster
    fewest, most = game.players
    for option in game.options:
        if option.name in lobby.reopened and option is not game.crowd:
            await settle(table, lobby, option)
    lobby.reopened.clear()
    if lobby.is_a_crowd():
        lobby.seats = tuple(roster.present[:MOST_SEATS])
        return Ending("play") if lobby.seats else menu
    await drop_the_missing(lobby.room)
    if not fewest <= len(roster.company) <= most:
        return joining
    lobby.seats, lobby.players = roster.company, len(roster.company)
    return Ending("play")


async def settle(table: Table, lobby: LobbyState, option: Option[Any]) -> None:
    """Asks about an option, unless it is set, or would not matter to this table."""
    key, options = f"option.{option.name}", lobby.options
    company = Turnout(lobby.players, table.feels_knocks, knows_game=not anyone_new(lobby))
    if isinstance(option, Role) and option.name not in lobby.preset.get(lobby.game, {}):
        options.pop(option.name, None)  # Ask again: whoever had the job may have left.
    if option.name in options or not lobby.loaded_games[lobby.game].script.find(key):
        return
    if not option.ask_if(company):
        return
    if isinstance(option, Switch):
        options[option.name] = await table.yes_no(f"{lobby.game}/{key}", default=option.default)
        # If a phone set it while the box was asking, the table's answer is later, and replaces it.
        if option.name in lobby.preset.get(lobby.game, {}):
            lobby.set_option(lobby.game, option.name, options[option.name])
    elif isinstance(option, Role) and lobby.players >= option.least_players:
        wanted = await table.yes_no(f"{lobby.game}/{key}", among=lobby.seats)
        volunteer = await table.press("role", "right", among=lobby.seats) if wanted else None
        options[option.name] = volunteer.seat if volunteer else 0


def anyone_new(lobby: LobbyState) -> bool:
    """Whether anyone may be new to this game. Players with no handset are taken to be."""
    uncounted = lobby.players > len(lobby.seats)
    return uncounted or bool(lobby.household.new_to(lobby.game, still_here(lobby)))


def still_here(lobby: LobbyState) -> list[Seat]:
    return [seat for seat in lobby.seats if seat in lobby.room.roster.present]
