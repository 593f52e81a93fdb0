"""Finds the part of a game's state that would not come back from a save as it went in."""

import ast
from collections.abc import Iterator
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

import msgspec

PLAIN_DATA = "keep to numbers, text, lists, dicts and dataclasses, of the types declared"


class UnsavableState(NamedTuple):
    """A field of a game's state that a save would lose or change, and why."""

    name: str
    why: str

    def __str__(self) -> str:
        return f"the state's {self.name!r} {self.why}"


def unsavable_field(state_type: type[Any]) -> UnsavableState | None:
    """Checks the state class's declared fields, and then its default values."""
    hints = get_type_hints(state_type)
    for field in fields(state_type):
        if field.init and field.default is MISSING and field.default_factory is MISSING:
            return UnsavableState(field.name, "has no default: give it one")
        if {set, frozenset} & set(_types_within(hints[field.name], [])):
            return UnsavableState(field.name, "holds a set, whose order a save loses: use a list")
    return unsavable_value(state_type())


def unsavable_value(state: Any) -> UnsavableState | None:
    if _round_trip_error(state, type(state)) is None:
        return None
    hints = get_type_hints(type(state))
    for name, value in _attributes(state).items():
        if name not in hints:
            return UnsavableState(
                name, "is not a field, so it is not saved: declare it, with a type"
            )
        if trouble := _round_trip_error(value, hints[name]):
            return UnsavableState(name, f"does not survive a save ({trouble}): {PLAIN_DATA}")
    return UnsavableState("__post_init__", "changes it each time it is loaded: do that in a scene")


def field_line(file: Path, state_type: type, name: str) -> int:
    """The line of the file that declares this field of the state, or else first sets it."""
    nodes = list(ast.walk(ast.parse(file.read_bytes())))
    classes = [n for n in nodes if isinstance(n, ast.ClassDef) and n.name == state_type.__name__]
    declared = [
        node.lineno
        for found in classes
        for node in found.body
        if isinstance(node, ast.AnnAssign) and ast.unparse(node.target) == name
    ]
    stored = sorted(
        node.lineno
        for node in nodes
        if isinstance(node, ast.Attribute) and node.attr == name and isinstance(node.ctx, ast.Store)
    )
    return [*declared, *stored, *(found.lineno for found in classes), 1][0]


def _round_trip_error(value: object, declared: Any) -> str | None:
    try:
        loaded = msgspec.json.decode(msgspec.json.encode(value), type=declared)
    except (TypeError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        return str(error)
    return None if _comparable(loaded) == _comparable(value) else "it comes back changed"


def _comparable(value: Any) -> object:
    """Spells out types and attributes, as == misses an extra attribute or a Counter made a dict."""
    if isinstance(value, int | str):
        return value
    if isinstance(value, list | tuple):
        return type(value), [_comparable(item) for item in value]
    if isinstance(value, dict):
        return type(value), [(key, _comparable(item)) for key, item in value.items()]
    if is_dataclass(value):
        return type(value), {name: _comparable(v) for name, v in _attributes(value).items()}
    return value


def _attributes(instance: Any) -> dict[str, object]:
    declared = {field.name: getattr(instance, field.name, None) for field in fields(instance)}
    return declared | getattr(instance, "__dict__", {})


def _types_within(hint: Any, seen: list[object]) -> Iterator[object]:
    if hint in seen or isinstance(hint, list):
        return
    seen.append(hint)
    yield get_origin(hint) or hint
    for inner in get_type_hints(hint).values() if is_dataclass(hint) else get_args(hint):
        yield from _types_within(inner, seen)
