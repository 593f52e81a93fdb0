"""Template: thieves hide among the guests of an inn. Change anything you like."""

from collections import Counter
from dataclasses import dataclass, field

from engine import Ending, Game, Scene, Seat, Table

GUESSES = 3


# The state is all that is saved. Keep to plain data, and give every field a default.
@dataclass
class Inn:
    roles: dict[Seat, str] = field(default_factory=dict)
    cleared: list[Seat] = field(default_factory=list)
    guesses: int = 0


# A scene reads from top to bottom, and returns the next scene or an Ending.
async def arrival(table: Table, inn: Inn) -> Scene:
    table.ambience("hearth")
    await table.go_on("intro")  # A question is awaited. Its key is also the line that asks it.
    inn.roles = table.deal("roles", ["thief"] * 2 + ["guest"] * (table.players - 2))
    tell_roles(table, inn)
    return search


# It reads out the same words whoever is who. Only the private lights and screens differ.
def tell_roles(table: Table, inn: Inn) -> None:
    if not inn.roles:  # The stop menu may ask before the deal.
        return
    own = {seat: f"role.{role}" for seat, role in inn.roles.items()}
    first, second = thieves(inn)
    with table.for_lights():  # Left unsaid if everyone has a phone.
        table.say("watch")
        table.whisper_one_of(["role.thief", "role.guest"], own)
        table.say("watch-again")
        table.whisper_who("partner", {first: [second], second: [first]})


async def search(table: Table, inn: Inn) -> Scene:
    await table.talk("talk", 120, warnings={20: "chime"})
    suspects = [seat for seat in table.seats if seat not in inn.cleared]
    pointed = await table.point("accuse", suspects)  # Empty if the table skips it.
    leaders = Counter(pointed.values()).most_common(2)
    inn.guesses += 1

    # Whatever gives away a secret must be a reveal, before anything else does.
    if not leaders or (len(leaders) == 2 and leaders[0][1] == leaders[1][1]):
        table.reveal("no-search")
    elif inn.roles[searched := leaders[0][0]] == "thief":
        table.reveal("caught", who=searched)
        return finish(table, inn, "guests")
    else:
        table.reveal("cleared", who=searched)
        inn.cleared.append(searched)
    if inn.guesses < GUESSES:
        return search
    table.say("escaped")
    return finish(table, inn, "thieves")


def finish(table: Table, inn: Inn, winners: str) -> Ending:
    table.reveal("thieves-were", who=thieves(inn))
    return Ending(winners, thieves=thieves(inn))  # The record is public.


def thieves(inn: Inn) -> list[Seat]:
    return [seat for seat, role in inn.roles.items() if role == "thief"]


# Said when the table asks where the game stands. It must tell nothing secret.
def recap(table: Table, inn: Inn) -> None:
    table.say("recap", count=GUESSES - inn.guesses)


LINES = {
    "menu": "Template. Find a thief before dawn.",
    "about": "Ten minutes of lies and accusations. You need nothing.",
    "intro": "Two of you have stolen the inn's silver. Hide your handset, and tap the big button.",
    "watch": "I will read both roles. Your light holds steady only during yours.",
    "role.thief": "You are a thief.",
    "role.guest": "You are an honest guest.",
    "watch-again": "Keep watching. A thief's light holds steady when I name the other.",
    "partner": "Your partner is {who:players}.",  # Shown on a phone, and never said.
    "talk": {
        "text": "Whose bag will you search? Talk it over. To vote sooner, tap the big button.",
        "short": "Talk it over once more.",  # From the third time on.
    },
    "accuse": "Vote in secret. Whose bag will you search?",
    "accuse.how": "Press right for one name, and left for every other.",
    "no-search": "Nobody is searched, and an hour goes by.",
    "cleared": "{who:player} has nothing but socks.",
    "caught": "{who:player} has a bag full of spoons. The guests win.",
    "escaped": "It is dawn, and the coach is leaving. The thieves win.",
    "thieves-were": "The thieves were {who:players}.",
    "recap": "There is time for {count:no more searches|# more search|# more searches}.",
    "blanks": {"count": [0, 1, 2, 3]},  # So that `emberbox voice` can render every form.
}

GAME = Game(
    id="template",
    title="Template",
    players=(5, 12),  # The fewest and the most.
    state=Inn,
    scenes=[arrival, search],  # The first one opens the game.
    outcomes=["guests", "thieves"],
    recap=recap,
    secrets=tell_roles,  # For "Show my secret again", in the stop menu.
    lines=LINES,
)
