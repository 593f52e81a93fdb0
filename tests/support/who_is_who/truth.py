"""Who really holds what, as the people themselves know it, and the invariants that follow.

Nothing here reads the box's own table of holdings: only what is said, lit and shown.
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from device.box.loop import LoopPart
from engine.cues import Lights, LightSign, Speech
from engine.reports import Answered, GameBegan, GameEnded, GamePutAway
from tests.support.who_is_who.box import Handset

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Zoe")
NAME = re.compile(rf"\b(?:{'|'.join(NAMES)}|player \d+)\b", re.IGNORECASE)


class Broken(AssertionError):
    def __init__(self, invariant, detail):
        super().__init__(f"{invariant}: {detail}")
        self.invariant = invariant


def names_in(text):
    """As they sound: with no case, accents or signs."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return [name.title() for name in NAME.findall(plain)]


@dataclass(eq=False)
class Person:
    name: str
    handset: Handset | None = None
    called: str = ""  # the name or number that they answer to
    is_in: bool | None = False  # for the next game. None if the rules leave it open.

    @property
    def connected(self):
        return bool(self.handset and self.handset.number)

    @property
    def on_phone(self):
        return bool(self.handset and self.handset.kind == "phone")

    @property
    def on_buttons(self):
        return self.connected and not self.on_phone


@dataclass
class Dealt:
    token: str
    seats: dict[int, Person]
    names: dict[str, Person]
    held: dict[Person, Handset | None] = field(default_factory=dict)  # when it was last played


class Truth(LoopPart):
    def __init__(self):
        self.people = [Person(name) for name in NAMES]
        self.buttons = []  # every wire and pad
        self.game = None  # the last that was dealt
        self.unfinished = False
        self.answered = set()  # at this roll call
        self.missing = set()  # asleep ever since the table said who plays
        self.starting = False  # the table has said who plays, and the deal is to come
        self.heard, self.log, self.reached = [], [], Counter()
        self._signs = {}

    def holder(self, handset):
        return next((person for person in self.people if person.handset is handset), None)

    def observe(self, now, output):
        match output:
            case Speech():
                self.heard.append(output.text)
                self.log.append(f'    "{output.text}"')
                if lit := re.match(r"Light (\d+) is steady", output.text):
                    self._check_steady_light(int(lit[1]))
                elif output.text.startswith("Someone has not answered"):
                    for person in self.people:  # The box never says who sits out.
                        person.is_in = person.is_in and None
                elif output.text.startswith("We will go on without"):
                    for name in names_in(output.text):
                        self.game.names[name].is_in = None
            case Lights(signs):
                self._signs = signs
                for handset in self._lit(LightSign.STEADY, LightSign.BLINKING):
                    self._check_light(handset)
            case Answered("join"):
                self.starting = True
                self.missing = {p for p in self.people if p.on_phone and not p.connected}
            case GameBegan(setup) if self.game and self.game.token == setup.token:
                self._resumed()
            case GameBegan(setup):
                self._dealt(setup)
            case GameEnded():
                self.unfinished = False
                self.reached["endings"] += 1
            case GamePutAway():
                self.reached["games put away"] += 1

    def phone_shows(self, phone):
        for note in phone.frame["notes"]:
            self._check_secret(phone, int(re.fullmatch(r"Card (\d+)\.", note)[1]), "card")
        if phone.frame["light"] != "dark":
            self._check_light(phone)

    def phone_refused(self, phone, reason):
        self.log.append(f"    {phone} is refused: {reason}")
        self.reached[f"phones refused as {reason}"] += 1
        if person := self.holder(phone):
            person.handset, person.called, person.is_in = None, "", False

    def check_names(self, shown):
        names = [name for text in shown for name in names_in(text)]
        if len(set(names)) < len(names):
            raise Broken("names", f"two of {list(shown)} are called alike")

    def _lit(self, *signs):
        return [each for each in self.buttons if self._signs.get(each.number) in signs]

    def _check_light(self, handset):
        if self.holder(handset) not in self.game.seats.values():
            raise Broken("secrets", f"{handset} is lit, and no player holds it")

    def _check_steady_light(self, seat):
        phones = [p.handset for p in self.people if p.on_phone and p.connected]
        steady = [phone for phone in phones if self._signs.get(phone.number) is LightSign.STEADY]
        for handset in self._lit(LightSign.STEADY) + steady:
            self._check_secret(handset, seat, "light")

    def _check_secret(self, handset, seat, what):
        owner, holder = self.game.seats[seat], self.holder(handset)
        if holder is not owner:
            held = f"which {holder.name if holder else 'nobody'} holds"
            raise Broken("secrets", f"{owner.name}'s {what} went to {handset}, {held}")
        self.reached[f"{what}s on a {handset.kind}"] += 1

    def _dealt(self, setup):
        said = {seat: setup.names.get(seat, f"Player {seat}") for seat in setup.seats}
        self.log.append(f"    dealt: {said}")
        self.check_names(said.values())
        called = {seat: names_in(name)[0] for seat, name in said.items()}
        here = sorted(set(self.people) - self.missing, key=lambda p: (p.connected, p.name))
        may_play = {person.called: person for person in here if person.is_in is not False}
        must_play = {name for name, person in may_play.items() if person.is_in}
        if not must_play <= set(called.values()) <= may_play.keys():
            raise Broken("dealt", f"{said} were dealt in, and {sorted(must_play)} are in")
        seats = {seat: may_play[name] for seat, name in called.items()}
        self.game = Dealt(setup.token, seats, {name: may_play[name] for name in called.values()})
        self.game.held = {person: person.handset for person in seats.values()}
        for person in seats.values():
            person.is_in = True if person.connected else None
        for person in self.missing:
            person.is_in = None
        self.unfinished, self.starting = True, False
        self.reached["deals"] += 1

    def _resumed(self):
        self.log.append("    resumed")
        for person in self.people:
            if person in self.answered:
                self.game.held[person], person.is_in = person.handset, True
            elif person.on_phone and person.connected:
                own = self.game.names.get(person.called) is person
                self.game.held[person] = person.handset if own else None
            elif person.handset:
                self.game.held[person], person.is_in = None, None
                if not person.on_phone and self.game.names.get(person.called) is not person:
                    person.called = ""
        self.answered.clear()
        self.starting = False
        self.reached["resumes"] += 1
