"""Finds out who holds which handset, before a saved game goes on and shows anyone's secret."""

from msgspec.structs import replace

from engine.events import Seat
from engine.hosting.calling import call_roll
from engine.hosting.roster import Player, Roster
from engine.lobby.joining import wait_for_phones
from engine.lobby.state import LobbyState
from engine.narration.names import sound_alike
from engine.saves import Save
from engine.scenes.game import Ending, Scene
from engine.scenes.table import Table


async def roll_call(table: Table, lobby: LobbyState) -> Scene:
    save, room = lobby.unfinished[lobby.game], lobby.room
    roster, names = room.roster, lobby.saved_names
    lobby.holders, lobby.claims = {}, {}
    if lobby.is_a_crowd(save.setup.options):
        return Ending("resume")
    if room.awaits_phones:
        were_on_phones = [names[held.seat] for held in save.holdings if held.kind == "phone"]
        await wait_for_phones(
            room, lambda: [name for name in were_on_phones if not _is_here(roster, name)]
        )
    if any(_free(lobby, seat) for seat in _to_call(lobby)):
        if not room.has_big_button:
            table.say("no-big-button")
        table.say("roll-call.start")
        if await _call(table, lobby, pads_only=False):
            lobby.holders |= as_before(roster, save, lobby.holders)
            return calling_pads
    return _concluded(table, lobby)


async def calling_pads(table: Table, lobby: LobbyState) -> Scene:
    """A pad with no serial number may be anybody's, even if all hold what they held."""
    if needs_a_call(lobby):
        table.say("roll-call.pads")
        await _call(table, lobby, pads_only=True)
    return _concluded(table, lobby)


def needs_a_call(lobby: LobbyState) -> bool:
    return any(_free(lobby, seat, pads_only=True) for seat in _to_call(lobby))


def known_phones(roster: Roster, save: Save) -> dict[Seat, Player]:
    """The players, by their seats in the save, who have the same phone and name as then."""
    names = save.setup.names or {}
    return {
        held.seat: player
        for held in save.holdings
        if held.kind == "phone"
        and (player := roster.with_token(held.token))
        and sound_alike(player.name, names.get(held.seat, ""))
    }


def as_before(roster: Roster, save: Save, settled: dict[Seat, Player]) -> dict[Seat, Player]:
    """Adds to `settled` the wire or pad that each other saved seat last had, where that is safe."""
    names, holders = save.setup.names or {}, dict(settled)
    wires = {
        number: roster[holder.seat]
        for number, holder in roster.holders.items()
        if holder.kind == "wired"
    }
    for held in save.holdings:
        name = names.get(held.seat, "")
        last = wires.get(held.handset) if held.kind == "wired" else roster.with_token(held.token)
        # Whoever has joined on it since, by another name or by none, is somebody else.
        if last and (last.name or (name and last.status != "out")):
            last = None
        player = roster.named(name) or last
        if player and not roster.on_a_phone(player) and player not in holders.values():
            holders.setdefault(held.seat, player)
    return holders


def any_handsets(
    roster: Roster, save: Save, waits_for_phones: bool
) -> tuple[dict[Seat, Player], Save]:
    """A crowd shares its handsets, so any will do. Only an awaited phone's seat keeps its name."""
    awaited = {
        held.seat: name
        for held in save.holdings
        if waits_for_phones
        and (name := roster.known_phones.get(held.token))
        and not roster.named(name)
    }
    seats = [seat for seat in save.setup.seats if seat not in awaited]
    holders = dict(zip(seats, map(roster.__getitem__, roster.present), strict=False))
    return holders, replace(save, setup=replace(save.setup, names=awaited))


async def _call(table: Table, lobby: LobbyState, pads_only: bool) -> bool:
    """True if the big button said that the rest hold what they held."""
    roster, names = lobby.room.roster, lobby.saved_names
    called = {seat: names.get(seat, f"Player {seat}") for seat in _to_call(lobby)}
    answered, cut_short = await call_roll(
        table, lobby.room, called, lambda seat: _free(lobby, seat, pads_only)
    )
    for saved, seat in answered.items():
        if seat in roster.present and not (seat in roster.screens and saved in names):
            (lobby.claims if seat in roster.screens else lobby.holders)[saved] = roster[seat]
    return cut_short


def _to_call(lobby: LobbyState) -> list[Seat]:
    """The saved seats still to be called. A player who is here on a phone is never called."""
    seats, names = lobby.unfinished[lobby.game].setup.seats, lobby.saved_names
    unsettled = (seat for seat in seats if seat not in lobby.holders | lobby.claims)
    return [seat for seat in unsettled if not _is_here(lobby.room.roster, names.get(seat, ""))]


def _free(lobby: LobbyState, saved: Seat, pads_only: bool = False) -> list[Seat]:
    """Who may answer for a saved seat. A phone may only for a player who had no name."""
    roster, names = lobby.room.roster, lobby.saved_names
    taken = {player.seat for player in (lobby.holders | lobby.claims).values()}
    seats = roster.holding("pad") | roster.holding("quiz")
    if not pads_only:
        seats |= roster.holding("wired")
    if not pads_only and saved not in names:
        seats |= roster.screens - {p.seat for p in map(roster.named, names.values()) if p}
    return [seat for seat in roster.present if seat in seats - taken]


def _is_here(roster: Roster, name: str) -> bool:
    player = roster.named(name)
    return bool(player and roster.on_a_phone(player) and roster.can_press(player))


def _concluded(table: Table, lobby: LobbyState) -> Scene:
    roster, names = lobby.room.roster, lobby.saved_names
    if lobby.holders or lobby.claims or any(_is_here(roster, name) for name in names.values()):
        return Ending("resume")
    table.say("roll-call.nobody")
    return Ending("menu")
