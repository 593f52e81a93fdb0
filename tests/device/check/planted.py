"""Small games with a fault planted in them. `# here` marks the line that must be blamed."""

from textwrap import dedent, indent

GAME = """\
from dataclasses import dataclass, field
from engine import *
{top}

@dataclass
class State:
    count: int = 0
    notes: list[int] = field(default_factory=list)


async def first(table, state):
{first}
    return second


async def second(table, state):
    await table.go_on("ask")
{second}
    return Ending("done")


def recap(table, state):
{recap}


def secrets(table, state):
{secrets}


LINES = {{
    "ask": "Press.",
{lines}
}}
GAME = Game(
    id="planted", title="Planted", players=(2, 3), state=State, scenes=[first, second],
    outcomes=["done", "rare"], recap=recap, secrets={again}, lines=LINES, options=[{options}],
    {game}
)
"""
USUAL_LINES = {"one": "One.", "two": "Two.", "number": "It is {n}."}


def plant(folder, first="pass", second="pass", recap="pass", secrets="pass", **parts):
    """Returns the file. Of the usual lines, it has those that its code names."""
    bodies = {"first": first, "second": second, "recap": recap, "secrets": secrets}
    top, code = dedent(parts.get("top", "")), " ".join([*bodies.values(), parts.get("top", "")])
    usual = [f"{key!r}: {text!r}," for key, text in USUAL_LINES.items() if f'"{key}"' in code]
    file = folder / "planted.py"
    file.write_text(
        GAME.format(
            top=top,
            again=None if secrets == "pass" else "secrets",
            lines="\n".join([*usual, parts.get("lines", "")]),
            options=parts.get("options", ""),
            game=parts.get("game", ""),
            **{name: indent(dedent(body), "    ") for name, body in bodies.items()},
        )
    )
    return file


def marked_line(file):
    (line,) = (n for n, text in enumerate(file.read_text().split("\n"), 1) if "# here" in text)
    return line
