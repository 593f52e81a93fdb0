"""Template: three rooms of a dark house, and one candle. Change anything you like."""

from dataclasses import dataclass

from engine import Ending, Game, Scene, Table

ROOMS = 3


# The state is all that is saved. Keep to plain data, and give every field a default.
@dataclass
class House:
    rooms: int = 0


# A scene reads from top to bottom, and returns the next scene or an Ending.
async def doorstep(table: Table, house: House) -> Scene:
    table.ambience("wind")
    table.say("intro")  # Says the line with this key. The lines are below.
    return door


async def door(table: Table, house: House) -> Scene:
    # A question is awaited. Its key is also the line that asks it.
    await table.go_on("describe", who=table.seats[house.rooms % table.players])
    votes = await table.vote("enter")  # A seat that did not vote is left out.
    table.play("heartbeat")

    # Whatever gives away a secret vote or roll must be a reveal, before anything else does.
    if sum(votes.values()) * 2 <= len(votes):
        table.reveal("flee")
        return Ending("fled", rooms=house.rooms)
    table.reveal("go-in", sound="creak")

    if table.roll("draught") == 1:  # Use this die, never `random`, so that saves and undo work.
        table.say("dark")
        return Ending("lost", rooms=house.rooms)
    house.rooms += 1
    if house.rooms < ROOMS:
        table.say("candle")
        return door
    table.say("garden")
    return Ending("through", rooms=house.rooms)


# Said when the table asks where the game stands. It must tell nothing secret.
def recap(table: Table, house: House) -> None:
    table.say("recap", count=house.rooms)


LINES = {
    "menu": "Template. A short walk through a dark house.",
    "about": "A ghost story of five minutes. You need nothing.",
    "intro": "The only way home is through this house. It has three rooms. You have one candle.",
    "describe": "{who:player}. Tell us what you hear behind the door. Then tap the big button.",
    "enter": {
        "text": "Everyone, vote in secret. Press right to go in, or left to run away.",
        "short": "Right goes in. Left runs away.",  # From the third time on.
        "answers": ["Go in", "Run away"],  # What a phone's halves say, right first.
    },
    "flee": "The door stays shut. You run, and spend the night in a ditch.",
    "go-in": "Most of you dare. The door swings open.",
    "candle": ["The flame holds. There is another door.", "Still alight. One door is left."],
    "dark": "Something breathes on the candle. Nobody sees you again.",
    "garden": "You step out into the garden. You can see your own window from here.",
    "recap": "You have crossed {count:no rooms|# room|# rooms}.",
    "blanks": {"count": [0, 1, 2]},  # So that `emberbox voice` can render every form.
}

GAME = Game(
    id="template",
    title="Template",
    players=(1, 8),  # The fewest and the most.
    state=House,
    scenes=[doorstep, door],  # The first one opens the game.
    outcomes=["through", "lost", "fled"],
    recap=recap,
    lines=LINES,
)
