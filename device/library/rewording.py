"""Replaces lines of a game that ships with those in an owner's lines file."""

from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from device.errors import UserError
from device.files import read_toml
from device.library.game_files import LARGEST_LINES_FILE, parse_lines
from engine.narration.script import Line, Script

# How a blank must be written to get what the game puts in it, by its format.
_KINDS = {"player": ":player", "players": ":player", "name": ":name"}


def reworded(script: Script, file: Path) -> tuple[Script, list[str]]:
    """Also returns a message for each line that cannot be used. Those keep their old words."""
    try:
        tables = read_toml(file, LARGEST_LINES_FILE)
        own = parse_lines(file, tables)
    except UserError as error:
        return script, [str(error)]
    lines, faults = dict(script.lines), []
    for key, line in own.lines.items():
        if fault := _fault(line, script):
            faults.append(f"{file}: {fault}")
        else:
            lines[key] = _in_place_of(lines[key], line, tables.get("voice", {}))
    return Script(lines), faults


def _fault(line: Line, script: Script) -> str | None:
    old = script.find(line.key)
    if old is None:
        # In TOML, a key that is added at the end of the file falls into the last table.
        bare = line.key.rpartition(".")[2]
        if script.find(bare):
            return f"the game has no line {line.key!r}: move {bare!r} above the first [table]"
        close = get_close_matches(line.key, script.lines, 1)
        remedy = f"did you mean {close[0]!r}?" if close else "take it out"
        return f"the game has no line {line.key!r}: {remedy}"
    offered = _blanks(old)
    for written, (name, spec) in _blanks(line).items():
        # Anything can be counted, as in {who:is|are}.
        if written not in offered and not ("|" in spec and name in old.blanks):
            remedy = f"use {' or '.join(offered)}" if offered else "take it out"
            return f"line {line.key!r} has no placeholder {written}: {remedy}"
    return None


def _blanks(line: Line) -> dict[str, tuple[str, str]]:
    parts = (part for template in line.templates for part in template.parts)
    return {f"{{{name}{_KINDS.get(spec, '')}}}": (name, spec) for _, name, spec in parts if name}


def _in_place_of(old: Line, new: Line, given: dict[str, Any]) -> Line:
    """The game's own voice, help and labels for a phone stand, unless the file gives others."""
    changes = {
        key: getattr(new.voice, key) for key in given.keys() & {"manner", "pause", "language"}
    }
    voice = replace(old.voice, respell={**old.voice.respell, **new.voice.respell}, **changes)
    old_help = old.help if voice.language == old.voice.language else ()
    return replace(new, voice=voice, help=new.help or old_help, answers=new.answers or old.answers)
