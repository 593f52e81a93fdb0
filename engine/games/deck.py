"""The game that every deck plays: draw a card, and do what it says. A deck is only data."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine import Ending, Game, Scene, Seat, Table

ASKS = ("one", "everyone", "nobody", "knock", "vote", "point")
INSTRUCTIONS = 0  # the number of the pile that is not shuffled
CARDS_BETWEEN_OFFERS = 12  # to leave a pile that has no limit
CARDS_READ_AHEAD = 100  # Then a timer stands in for the pause, as endless scenes count as a fault.


@dataclass(frozen=True)
class Card:
    """Its words are the lines `PART.KEY`, for each of its `parts`."""

    key: str
    parts: frozenset[str]  # "card", and any of "secret", "yes", "no" and "back"
    ask: str
    seconds: int = 0
    silent: bool = False
    sound: str = ""
    ambience: str = ""


@dataclass
class Progress:
    """Cards are saved by key, not by row, so that a save outlasts an edit of the sheet."""

    pile: int = INSTRUCTIONS
    count: int = 0  # of the cards played from this pile
    played: list[str] = field(default_factory=list)
    card: str = ""
    taught: list[str] = field(default_factory=list)
    secret: str = ""  # the last card that had one, until its holder is named
    holder: Seat = 0


@dataclass
class Deck:
    piles: Mapping[int, Mapping[str, Card]]  # by number, in order, and then by key
    limits: Mapping[int, int]  # how many to draw from a pile, if not all

    def game(self, id: str, title: str, author: str, players: tuple[int, int]) -> Game:
        return Game(
            id=id,
            title=title,
            author=author,
            players=players,
            state=Progress,
            scenes=[self.drawing, self.playing],
            outcomes=["done"],
            recap=self.recap,
            secrets=self.tell_secret if any("secret" in c.parts for c in self.cards()) else None,
            summary=summary,
        )

    def cards(self) -> list[Card]:
        return [card for pile in self.piles.values() for card in pile.values()]

    def to_draw(self, number: int) -> int:
        size = len(self.piles.get(number, ()))
        return min(size, self.limits.get(number, size))

    async def drawing(self, table: Table, progress: Progress) -> Scene:
        played = set(progress.played)
        for number, pile in self.piles.items():
            if number < progress.pile:
                continue
            if number > progress.pile:
                progress.pile, progress.count = number, 0
            left = [key for key in pile if key not in played]
            if left and number == INSTRUCTIONS:
                progress.card = left[0]
                return self.playing
            if left and await self.wants_another(table, progress):
                progress.card = table.draw("card", left)
                return self.playing
        if self.to_draw(progress.pile) != 1:  # A last pile of one card is an ending of its own.
            table.say("over")
        return Ending("done", cards=len(played))

    async def wants_another(self, table: Table, progress: Progress) -> bool:
        if progress.pile in self.limits:
            return progress.count < self.limits[progress.pile]
        if progress.count and progress.count % CARDS_BETWEEN_OFFERS == 0:
            return await table.yes_no("more")
        return True

    async def playing(self, table: Table, progress: Progress) -> Scene:
        card = self.piles.get(progress.pile, {}).get(progress.card)
        if not card:  # It has been reworded or taken out since the game was saved.
            return self.drawing
        if card.ambience:
            table.ambience(None if card.ambience == "none" else card.ambience)
        if card.sound:
            table.play(card.sound)
        if "secret" in card.parts:
            progress.secret = card.key
            progress.holder = table.shuffle("holder", table.present or table.seats)[0]
            self.tell_secret(table, progress)
        if card.seconds:
            await keep_time(table, progress, card)
        if card.ask == "vote":
            await vote(table, progress, card)
        elif card.ask == "point":
            await point(table, progress, card)
        elif not card.seconds:
            await ask(table, progress, card)
        # After a card that asks nothing, `skipped` still tells of an earlier card.
        skipped = table.skipped and (card.seconds or card.ask != "nobody")
        if "back" in card.parts and not skipped:
            table.say(f"back.{card.key}")
        progress.played.append(card.key)
        progress.count += 1
        return self.drawing

    def tell_secret(self, table: Table, progress: Progress) -> None:
        if any(card.key == progress.secret and "secret" in card.parts for card in self.cards()):
            with table.for_lights():
                table.say("how.secret")
            line = f"secret.{progress.secret}"
            each = {seat: line if seat == progress.holder else None for seat in table.seats}
            table.whisper_one_of([line], each)

    def recap(self, table: Table, progress: Progress) -> None:
        early = 2 * len(progress.played) < sum(map(self.to_draw, self.piles))
        table.say("recap.early" if early else "recap.late")


def teach(table: Table, progress: Progress, control: str) -> None:
    if control not in progress.taught:
        progress.taught.append(control)
        table.say(f"how.{control}")


async def ask(table: Table, progress: Progress, card: Card) -> None:
    line = f"card.{card.key}"
    if card.ask == "nobody":
        table.say(line)
        if (len(progress.played) + 1) % CARDS_READ_AHEAD:
            table.pause(1)
        else:
            await table.wait(line, 1, quiet=True)
    elif card.ask == "one":
        teach(table, progress, "one")
        await table.story(line)
    elif card.ask == "knock":
        teach(table, progress, "knock" if table.feels_knocks else "no-sensor")
        await table.go_on(line, knock=True)
    else:
        teach(table, progress, "everyone")
        await table.go_on(line)


async def keep_time(table: Table, progress: Progress, card: Card) -> None:
    line = f"card.{card.key}"
    if card.silent:
        who = table.least_asked() if card.ask == "one" else 0
        table.glow(0)
        await table.wait(line, card.seconds, who=who)
        table.glow(0.5)
        return
    if card.ask == "one":
        teach(table, progress, "one")
    teach(table, progress, "timer")
    table.fade(0.1)
    ended = await (table.timed_story if card.ask == "one" else table.talk)(line, card.seconds)
    table.glow(0.5)
    if not ended and not table.skipped:
        table.play("chime")


async def vote(table: Table, progress: Progress, card: Card) -> None:
    table.say("how.vote")
    votes = await table.vote(f"card.{card.key}")
    if not votes:
        return
    yes = sum(votes.values())
    if card.parts.isdisjoint(("yes", "no")):
        table.reveal("count", yes=yes)
        return
    carried = 2 * yes > len(votes)
    if 2 * yes == len(votes):
        table.reveal("tie", sound="coin")
        carried = table.flip("tie")
    side = "yes" if carried else "no"
    table.reveal(f"{side}.{card.key}" if side in card.parts else f"verdict.{side}")


async def point(table: Table, progress: Progress, card: Card) -> None:
    with table.for_lights():
        table.say("how.point")
    fingers = Counter((await table.point(f"card.{card.key}", table.present)).values())
    if not table.thrown_away:
        most = max(fingers.values(), default=0)
        table.reveal("pointed", who=[seat for seat in table.seats if 0 < fingers[seat] == most])
    if progress.secret:
        table.pause(1)
        table.reveal("holder", who=progress.holder)
        progress.secret = ""


def summary(record: Mapping[str, Any], who: Callable[..., str]) -> str:
    return f"The table played {record['cards']} card{'s' * (record['cards'] != 1)}."


def _for_newcomers(text: str) -> dict[str, str]:
    return {"text": text, "short": ""}


# What the box says in every deck. It stays English, whatever the deck's language.
LINES = {
    "about": "This game needs nothing.",
    "how": {
        "everyone": _for_newcomers("When you are all done, tap the big button."),
        "one": _for_newcomers(
            "If I say your name, answer, then tap the big button. To pass, press left."
        ),
        "knock": _for_newcomers("To knock, give the table three good raps."),
        "no-sensor": "When I ask for a knock, tap the big button too.",
        "timer": _for_newcomers("This one is timed. To finish early, tap the big button."),
        "vote": {
            "text": "Hide your hands, and answer in secret. Right for yes, left for no.",
            "short": "In secret, yes or no.",
        },
        "point": {
            "text": "I will call each name. Press right for your choice, and left for the rest.",
            "short": "Choose in secret.",
        },
        "secret": "Hide your light, and watch it. If it holds steady, this means you.",
    },
    "more": {
        "text": "More cards like these? Right for more, left to move on.",
        "short": "More, or move on?",
        "answers": ["More", "Move on"],
    },
    "count": "{yes:Nobody|# player|# players} voted yes.",
    "tie": "The vote is a draw. The coin decides.",
    "verdict": {"yes": "The answer is yes.", "no": "The answer is no."},
    "pointed": "You chose {who:players}.",
    "holder": "It was {who:player}.",
    "over": "That was the last card.",
    "recap": {"early": "Most of the cards are still to come.", "late": "We are past the middle."},
    "blanks": {"yes": {"from": 0, "to": 32}},
}
