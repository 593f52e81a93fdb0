"""A secret ballot and a timer, for use beside any other game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine import Ending, Game, Scene, Switch, Table

MINUTE = 60
FEWEST_TO_HIDE_AMONG = 3
LENGTHS = [1, 2, 3, 5, 10, 15, 20, 30]  # in minutes
# The seconds left at each warning, and its line.
WARNINGS = {300: "warning.five-minutes", 60: "warning.one-minute", 10: "warning.ten-seconds"}

# With one or two players the verdict reveals the counts anyway, so the lobby does not ask.
COUNTS = Switch(
    "counts",
    default=True,
    label="Read out the numbers after a vote",
    ask_if=lambda table: table.players >= FEWEST_TO_HIDE_AMONG,
)


@dataclass
class Notes:
    verdicts: list[str] = field(default_factory=list)
    timers: int = 0


async def choosing(table: Table, notes: Notes) -> Scene:
    tools = {"ballot": ballot, "silence": silence, "timer": timer}
    return tools[await table.choose("tool", list(tools))]


async def ballot(table: Table, notes: Notes) -> Scene:
    await table.go_on("motion")
    votes = await table.vote("vote")
    yes = sum(votes.values())
    no = len(votes) - yes
    verdict = "yes" if yes > no else "no" if no > yes else "tie"

    if not votes:
        return resting
    table.play("drum")
    if len(votes) < table.players:
        table.say("some-missing")
    if table.option(COUNTS):
        table.reveal("count", yes=yes, no=no)
    table.reveal(f"verdict.{verdict}")
    notes.verdicts.append(verdict)
    return resting


async def silence(table: Table, notes: Notes) -> Scene:
    explain_stopping(table, notes)
    table.glow(0.15)
    ended = await table.talk("silence", MINUTE)
    table.play("chime")
    table.say("ended-early" if ended or table.skipped else "silence.over")
    table.glow(0.5)
    notes.timers += 1
    return resting


async def timer(table: Table, notes: Notes) -> Scene:
    minutes = await table.choose("length", LENGTHS)
    explain_stopping(table, notes)
    table.say("start", minutes=minutes)
    ended = await table.talk("running", minutes * MINUTE, warnings=WARNINGS, quiet=True)
    if ended or table.skipped:
        table.say("ended-early")
    else:
        table.play("bell")
        table.say("time-up")
    notes.timers += 1
    return resting


async def resting(table: Table, notes: Notes) -> Scene:
    table.pause(2)
    if await table.yes_no("more"):
        return choosing
    table.say("goodbye")
    return Ending("done", verdicts=notes.verdicts, timers=notes.timers)


def explain_stopping(table: Table, notes: Notes) -> None:
    if not notes.timers:
        table.say("stopping.knock" if table.feels_knocks else "stopping.big")


def recap(table: Table, notes: Notes) -> None:
    table.say(f"recap.{notes.verdicts[-1]}" if notes.verdicts else "recap.none")


def summary(record: Mapping[str, Any], who: Callable[..., str]) -> str:
    votes, timers = len(record["verdicts"]), record["timers"]
    return (
        f"The box counted {votes or 'no'} vote{'s' * (votes != 1)}"
        f" and ran {timers or 'no'} timer{'s' * (timers != 1)}."
    )


GAME = Game(
    id="ballot",
    title="Ballot and Timer",
    players=(1, 32),
    needs="another game to play",
    state=Notes,
    scenes=[choosing, ballot, silence, timer, resting],
    outcomes=["done"],
    summary=summary,
    options=[COUNTS],
    recap=recap,
)
