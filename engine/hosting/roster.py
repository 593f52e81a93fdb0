"""The players, the handsets, and the one table of who holds what.

The device speaks of handsets, by their numbers. Everything else in the engine speaks of players,
by their seats. Only this module turns one into the other. Every handset has a player, who may be
no more than "whoever is holding it". A player in a game may have no handset.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TypeVar

from msgspec import structs

from engine.events import (
    MOST_SEATS,
    ButtonStuck,
    Event,
    HandsetChanged,
    HandsetKind,
    Input,
    ListChoice,
    Press,
    Seat,
    SlowTap,
)
from engine.narration.names import fault_in_player, sound_alike
from engine.saves import Holding, Save
from engine.view import HandsetHolder, PhoneVerdict, Status

T = TypeVar("T")


@dataclass(eq=False)
class Handset:
    number: int  # 0 while a phone or a pad that is known by its token has not come back
    kind: HandsetKind = "wired"
    token: str = ""
    buzzes: bool = False  # whether its private signal is a vibration
    can_signal: bool = True
    connected: bool = True
    awake: bool = True  # a phone that sleeps is still connected, and is waited for


@dataclass(eq=False)
class Player:
    seat: Seat
    name: str = ""
    status: Status = "out"
    knows: set[str] = field(default_factory=set)  # the subjects that they have learnt tonight
    claims: "Player | None" = None  # whose place they are asking the table for

    @property
    def called(self) -> str:
        return self.name or f"Player {self.seat}"


class Roster:
    """Change it only through its methods, which bring the lookups in `_index` up to date."""

    def __init__(
        self, handsets: Iterable[Handset] = (), known_phones: Mapping[str, str] | None = None
    ) -> None:
        self.players: list[Player] = []  # those who are in come in the order of their joining
        self.known_phones = dict(known_phones or {})  # each owner's name, by the phone's token
        self.in_game = False
        self.places = MOST_SEATS  # in the game that people are joining
        self.version = 0  # goes up with every change
        self.names: dict[Seat, str] = {}
        self._held: dict[Player, Handset] = {}
        for handset in handsets:
            self._add_holder(handset)
        self._index()

    def __getitem__(self, seat: Seat) -> Player:
        return self._by_seat[seat]

    def handset(self, player: Player) -> Handset | None:
        return self._held.get(player)

    def on_a_phone(self, player: Player) -> bool:
        return player in self._held and self._held[player].kind == "phone"

    def can_press(self, player: Player) -> bool:
        handset = self._held.get(player)
        return bool(handset and handset.connected and handset.awake)

    def holding(self, kind: HandsetKind) -> set[Seat]:
        return {player.seat for player, handset in self._held.items() if handset.kind == kind}

    def having(self, *statuses: Status) -> list[Player]:
        return [player for player in self.players if player.status in statuses]

    def named(self, name: str) -> Player | None:
        return next((player for player in self.players if sound_alike(player.name, name)), None)

    def with_token(self, token: str) -> Player | None:
        return next((p for p, held in self._held.items() if token and held.token == token), None)

    def greet(self, token: str, name: str | None) -> PhoneVerdict:
        """Judges a phone that joins by a `name`, or else comes back by its token alone."""
        player = self.with_token(token)
        number = self._held[player].number if player else 0
        if (
            player
            and number
            and (name is None or sound_alike(name, (player.claims or player).name))
        ):
            return PhoneVerdict(number=number)
        if name is None and (name := self.known_phones.get(token)) is None:
            return PhoneVerdict("unknown")
        if fault_in_player(name):
            return PhoneVerdict("name")
        namesake = self.named(name)
        rivals = [other for other in self.claimants if other.claims is namesake]
        if namesake and namesake is not player and any(map(self.can_press, [namesake, *rivals])):
            return PhoneVerdict("taken")
        return PhoneVerdict("", name, number, replaces=namesake is not None)

    # From players to handsets, and back.

    def numbers(self, seats: Iterable[Seat]) -> tuple[int, ...]:
        return tuple(self._numbers[seat] for seat in seats if seat in self._numbers)

    def by_handset(self, each: Mapping[Seat, T]) -> dict[int, T]:
        return {self._numbers[seat]: own for seat, own in each.items() if seat in self._numbers}

    def on_handsets(self, inputs: Iterable[Input]) -> list[Input]:
        numbers = self._numbers
        return [Input(gesture, numbers[seat]) for gesture, seat in inputs if seat in numbers]

    def with_seats(self, event: Event | None) -> Event | None:
        """The device's event, with seats for handsets' numbers. None if the handset has gone."""
        seats = self._seats
        try:
            if isinstance(event, Press):
                event = replace(event, by=seats[event.by], phone=seats[event.phone])
            if isinstance(event, Press | SlowTap):
                return replace(event, input=Input(event.input.gesture, seats[event.input.seat]))
            if isinstance(event, ListChoice | ButtonStuck) and event.seat:
                return replace(event, seat=seats[event.seat])
        except KeyError:
            return None
        return event

    def stamp(self, save: Save) -> Save:
        """The save of the game that is on, with its players' names and handsets as they are now."""
        players = [self[seat] for seat in save.setup.seats]
        holdings = tuple(
            Holding(player.seat, handset.number, handset.kind, handset.token)
            for player in players
            if (handset := self._held.get(player))
        )
        names = {player.seat: player.name for player in players if player.name}
        setup = structs.replace(save.setup, names=names)
        return structs.replace(save, setup=setup, holdings=holdings)

    # Handsets come and go.

    def change(self, change: HandsetChanged) -> Player | None:
        """Returns whose handset it is."""
        player = self._by_seat.get(self._seats.get(change.number, 0))
        if change.connected:
            player = self._connect(change, player)
        elif player and self.on_a_phone(player):
            self._remove_phone(player)
        elif player:
            self._held[player].connected = False
        self._index()
        return player

    def wake(self, numbers: frozenset[int]) -> None:
        """These phones are awake, and all others asleep."""
        for handset in self._held.values():
            if handset.kind == "phone":
                handset.awake = handset.number in numbers
        self._index()

    def forget_phones(self) -> None:
        for seat in self.screens:
            self._remove_phone(self[seat])
        self.known_phones.clear()
        self._index()

    def _connect(self, change: HandsetChanged, last_holder: Player | None) -> Player:
        """A wire is known by its socket, and anything else only by its token."""
        kind, player = change.kind, self.with_token(change.token)
        if kind == "wired" and last_holder and self._held[last_holder].kind == "wired":
            player = last_holder
        if player and kind == "phone" and player.name and not sound_alike(player.name, change.name):
            self._remove_phone(player)  # It has been lent to someone else.
            player = None
        if last_holder and last_holder is not player and last_holder in self._held:
            self._held[last_holder].number, self._held[last_holder].connected = 0, False
        if player:
            handset = self._held[player]
            if not handset.number and player.status == "sitting-out":
                player.status = "in"
            handset.number, handset.can_signal = change.number, change.can_signal
            handset.connected = handset.awake = True
            return player
        self._index()  # It drops whoever has just lost their handset, and frees their seat.
        handset = Handset(change.number, kind, change.token, kind == "pad", change.can_signal)
        player = self._add_holder(handset)
        if kind == "phone" and (namesake := self.named(change.name)):
            self.claim(player, namesake)
        elif kind == "phone":
            player.name, player.status = change.name, self._status_on_joining()
        return player

    def _status_on_joining(self) -> Status:
        return "waiting" if self.in_game or len(self.company) >= self.places else "in"

    def _add_holder(self, handset: Handset) -> Player:
        player = Player(_free_seat(handset.number, {other.seat for other in self.players}))
        self.players.append(player)
        self._held[player] = handset
        return player

    def _remove_phone(self, player: Player) -> None:
        self.known_phones.pop(self._held.pop(player).token, None)

    # A handset changes hands.

    def claim(self, claimant: Player, player: Player) -> None:
        for rival in self.claimants:
            if rival.claims is player:
                self.refuse(rival)
        claimant.claims = player
        self._index()

    def grant(self, claimant: Player) -> Player:
        """Returns the player who now has the claimant's handset."""
        player = claimant.claims
        assert player
        if self.on_a_phone(player):
            self._remove_phone(player)
        old = self._held.pop(player, None)
        self._held[player] = self._held.pop(claimant)
        self.players.remove(claimant)
        if old and old.number:
            self._add_holder(old)
        player.name = player.name or claimant.name
        if player.status == "sitting-out":
            player.status = "in"
        elif player.status == "out":
            player.status = self._status_on_joining()
        self._index()
        return player

    def refuse(self, claimant: Player) -> None:
        claimant.claims = None
        if not claimant.name and self._held[claimant].kind == "phone":
            self._remove_phone(claimant)
        self._index()

    # Who is in.

    def set_status(self, players: Iterable[Player], status: Status) -> None:
        for player in list(players):
            if status == "in" and not self.in_game:
                self.players.remove(player)
                self.players.append(player)
            player.status = status
        self._index()

    def give_name(self, player: Player, name: str) -> None:
        """Unless the rule for names forbids it. Then the player goes by their number."""
        if not fault_in_player(name, self.names.values()):
            player.name = name
            self._index()

    def leave(self, players: Iterable[Player]) -> None:
        """The next person to pick up one of their handsets may be anybody, unless it is a phone."""
        for player in list(players):
            player.status = "out"
            if not self.on_a_phone(player):
                player.name, player.knows = "", set()
        self._index()

    def begin_game(self, holders: Mapping[Seat, Player]) -> None:
        """These players take these seats. Everyone else who was in waits for the next game."""
        playing = list(holders.values())
        others = [p for p in self.players if p in self._held and p not in playing]
        for seat, player in holders.items():
            player.seat, player.status = seat, "in" if player in self._held else "sitting-out"
        for other in others:
            other.status = "waiting" if other.status == "in" else other.status
        self.players, self.in_game = [*playing, *others], True
        self.known_phones.clear()  # Those that are still at the table are known again below.
        self.renumber(others)

    def resume_game(self, save: Save, holders: Mapping[Seat, Player]) -> None:
        """`holders` has whoever is known to hold each saved seat. The rest sit out."""
        names, seats = save.setup.names or {}, save.setup.seats
        players = {seat: holders.get(seat) or Player(seat) for seat in seats}
        for seat, player in players.items():
            if not self.on_a_phone(player):
                player.name = names.get(seat, "")
        for other in self.players:
            namesakes = [p for p in players.values() if sound_alike(p.name, other.name)]
            if namesakes and other not in players.values():
                other.name, other.status = "", "out"
                if self.on_a_phone(other) and namesakes[0] in self._held:
                    self._remove_phone(other)  # Its owner has answered on another handset.
                elif self.on_a_phone(other):
                    other.claims = namesakes[0]
        for seat, _, kind, token in map(structs.astuple, save.holdings):
            owner = self.known_phones.get(token, "")
            known = kind != "phone" or sound_alike(owner, players[seat].name)
            if token and known and seat not in holders and not self.with_token(token):
                # It is theirs as soon as it comes back. Only a phone is waited for meanwhile.
                self._held[players[seat]] = Handset(
                    0, kind, token, kind == "pad", connected=kind == "phone", awake=False
                )
        self.begin_game(players)

    def end_game(self) -> None:
        self.in_game, self.places = False, MOST_SEATS
        for player in self.players:
            player.status = "in" if player.status in ("in", "waiting") else "out"
        self._index()
        self.renumber([player for player in self.players if player.seat > MOST_SEATS])

    def renumber(self, players: Sequence[Player]) -> None:
        """Gives each the number of their handset, if nobody else has it."""
        taken = {player.seat for player in self.players if player not in players}
        for player in sorted(players, key=lambda player: self._held[player].number in taken):
            player.seat = _free_seat(self._held[player].number, taken)
            taken.add(player.seat)
        self._index()

    def _index(self) -> None:
        """Drops those with neither a handset nor a game, and works out all that is often read."""
        held = self._held
        playing = self.having("in", "sitting-out") if self.in_game else []
        self.players = [p for p in self.players if p in playing or (p in held and held[p].number)]
        for player in self.players:
            if player.claims and player.claims not in self.players:
                player.name, player.status = player.name or player.claims.name, "waiting"
                player.claims = None
        held = self._held = {player: held[player] for player in self.players if player in held}
        self._by_seat = {player.seat: player for player in self.players}
        # Seat 0 and handset 0 both stand for the box itself.
        self._numbers = {0: 0} | {p.seat: held[p].number for p in held if held[p].number}
        self._seats = {number: seat for seat, number in self._numbers.items()}
        connected = {player.seat for player in held if held[player].connected}

        self.version += 1
        self.names.clear()  # In place, since each narrator keeps it.
        self.names.update((player.seat, player.name) for player in self.players if player.name)
        self.claimants = [player for player in self.players if player.claims]
        self.seats = tuple(sorted(player.seat for player in held if not player.claims))
        self.present = [seat for seat in self.seats if seat in connected]
        self.company = tuple(p.seat for p in self.having("in") if p.seat in connected)
        self.away = {p.seat for p in self.having("sitting-out")} | self._by_seat.keys() - connected
        self.screens = self.holding("phone")
        self.buzzing = {player.seat for player in held if held[player].buzzes}
        self.mute = {player.seat for player in held if not held[player].can_signal}
        self.known_phones |= {held[p].token: p.name for p in held if self.on_a_phone(p) and p.name}
        self.holders = {
            handset.number: HandsetHolder(
                player.seat,
                player.name,
                player.status,
                handset.kind,
                self.can_press(player),
                player.claims.called if player.claims else "",
            )
            for player, handset in sorted(held.items(), key=lambda pair: pair[1].number)
            if handset.number
        }


def _free_seat(wanted: int, taken: set[Seat]) -> Seat:
    if wanted not in taken and wanted <= MOST_SEATS:
        return wanted
    return next(seat for seat in count(1) if seat not in taken)
