"""The faults that show in a game's files, whether or not the bots ever get that far."""

import ast
import re
from collections.abc import Collection, Iterator

from device.check.faults import Fault
from device.check.source import REMARKS, inline_lines, nameable, table_uses
from device.check.subject import Subject
from device.files import read_text
from device.library.game_files import LARGEST_LINES_FILE, lines_file
from device.library.tracer import Place
from engine.events import MOST_SEATS
from engine.narration.forms import all_forms
from engine.narration.script import ScriptError
from sounds.catalogue import BEDS, EFFECTS
from sounds.narrator import slug


def missing_names(subject: Subject) -> Iterator[Fault]:
    for kind, name, place in table_uses(subject):
        if name and kind in ("sound", "bed"):
            if fault := subject.missing_sound(name, kind == "bed", place):
                yield fault
        elif name:
            try:
                subject.script.line(name)
            except ScriptError as error:
                yield Fault("missing line", place, str(error))


def lobby_lines(subject: Subject) -> set[str]:
    names = [option.name for option in subject.game.options]
    return {"title", "menu", "about", *(f"{k}.{n}" for k in ("about", "option") for n in names)}


def unused_lines(subject: Subject, unsaid: Collection[str]) -> dict[str, Fault]:
    """Those of the lines that nothing in the source can name, by key."""
    can_name = nameable(subject).fullmatch
    lists = {use.name for use in table_uses(subject) if use.kind == "list"}

    def belongs(key: str, question: str) -> bool:
        is_list = question in lists or None in lists
        return is_list or key.removeprefix(f"{question}.") in REMARKS

    def sayable(key: str) -> bool:
        questions = (key[: dot.start()] for dot in re.finditer(r"\.", key))
        return bool(can_name(key)) or any(can_name(q) and belongs(key, q) for q in questions)

    remedy = "say it, or delete it"
    return {
        key: Fault("unused line", _written_at(subject, key), f"nothing says {key!r}: {remedy}")
        for key in unsaid
        if not sayable(key)
    }


def unused_sounds(subject: Subject, played: Collection[str]) -> Iterator[Fault]:
    """A file may also stand in for one of the box's sounds, or be a recording of a sentence."""
    if not subject.own_sounds:
        return
    seats, can_name = range(1, MOST_SEATS + 1), nameable(subject).fullmatch
    sentences = (s.text for line in subject.script.lines.values() for s in all_forms(line, seats))
    named = (use.name for use in table_uses(subject) if use.name)
    wanted = set(map(slug, [*played, *named, *EFFECTS, *BEDS, *sentences]))
    for name, file in subject.own_sounds.items():
        if name not in wanted and not can_name(name) and not can_name(file.stem):
            text = f"nothing plays {file}: play it, or delete it"
            yield Fault("unused sound", subject.at(1), text)


def _written_at(subject: Subject, key: str) -> Place:
    if subject.game.lines is not None:
        written = inline_lines(subject.trees[subject.file])
        found = (line for node in written for k, line in _keys(node) if k == key)
        return subject.at(next(found, 1))
    file, group = lines_file(subject.file), ""
    for number, text in enumerate(read_text(file, LARGEST_LINES_FILE).split("\n"), 1):
        bare = re.sub(r"""["'\s]""", "", text)
        heading = re.match(r"\[([\w.-]+)\](#|$)", bare)
        group = f"{heading[1]}." if heading else group
        name = heading[1] if heading else group + bare.partition("=")[0]
        if name.removesuffix(".text") == key or ("={" in bare and key.startswith(f"{name}.")):
            return Place(str(file), number)
    return Place(str(file), 1)


def _keys(node: ast.expr, group: str = "") -> Iterator[tuple[str, int]]:
    if isinstance(node, ast.Dict):
        for key, value in zip(node.keys, node.values, strict=True):
            if isinstance(key, ast.Constant):
                yield f"{group}{key.value!s}", key.lineno
                yield from _keys(value, f"{group}{key.value!s}.")
