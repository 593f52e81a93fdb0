"""Reads a game's source for the names that it uses, or could put together."""

import ast
import re
from collections.abc import Iterator
from inspect import getmembers, isfunction, signature
from typing import NamedTuple, get_args

from device.check.subject import Subject
from device.library.tracer import Place
from engine import Table
from engine.scenes.naming import Naming

_PLACEHOLDER = re.compile(r"%[sd]|\{\w*\}")


class Use(NamedTuple):
    """A name given to one of the table's verbs. It is None unless it is written out in the call."""

    kind: str
    name: str | None
    place: Place


def _naming(hint: object) -> Naming | None:
    inner = (_naming(part) for part in get_args(hint))
    return hint if isinstance(hint, Naming) else next(filter(None, inner), None)


# For each verb, what each of its parameters names. A blank may share a positional-only one's name.
VERBS = {
    verb: {
        f"{p.name}/" if p.kind is p.POSITIONAL_ONLY else p.name: _naming(p.annotation)
        for p in [*signature(method).parameters.values()][1:]
    }
    for verb, method in getmembers(Table, isfunction)
}
REMARKS = {r for verb in VERBS.values() for n in verb.values() if n for r in n.remarks}


def table_uses(subject: Subject) -> Iterator[Use]:
    tables = {"table"} | {
        node.arg
        for _, node in subject.nodes()
        if isinstance(node, ast.arg) and node.annotation and ast.unparse(node.annotation) == "Table"
    }
    for file, node in subject.nodes():
        match node:
            case ast.Call(ast.Attribute(ast.Name(table), verb) as method) if table in tables:
                namings, place = VERBS.get(verb, {}), Place(file, method.end_lineno or node.lineno)
                keywords = ((namings.get(k.arg or ""), k.value) for k in node.keywords)
                for naming, value in [*zip(namings.values(), node.args, strict=False), *keywords]:
                    if naming:
                        yield from (Use(naming.kind, name, place) for name in _written_out(value))


def nameable(subject: Subject) -> re.Pattern[str]:
    """Matches all that the source's strings can be. Where one has a gap, anything may fill it."""
    patterns: set[str] = set()
    tree = subject.trees[subject.file]
    written = inline_lines(tree)
    inside = {id(node) for lines in written for node in ast.walk(lines)}
    names = (n for n in ast.walk(tree) if isinstance(n, ast.Name) and id(n) not in inside)
    read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    # Where the code reads a dict of lines too, any of its keys may be drawn from it.
    drawn_from = {id(value) for name, value in _assignments(tree) if name in read}
    narration = {id(node) for node in written} - drawn_from

    def visit(node: ast.AST) -> None:
        if id(node) in narration:
            return
        if isinstance(node, ast.expr) and (pattern := _pattern(node)):
            patterns.add(pattern)
        if isinstance(node, ast.ClassDef) and node.bases:  # An enum's names may be used as text.
            members = (n.id for n in ast.walk(node) if isinstance(n, ast.Name))
            patterns.update(f"(?i:{name.replace('_', '[-_]')})" for name in members)
        for child in ast.iter_child_nodes(node):
            if not (isinstance(node, ast.JoinedStr) and isinstance(child, ast.Constant)):
                visit(child)

    for part in subject.trees.values():
        visit(part)
    return re.compile("|".join(sorted(patterns)))


def inline_lines(tree: ast.Module) -> list[ast.expr]:
    """What is given to the game as `lines=`, directly or by name."""
    given = [
        keyword.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("Game")
        for keyword in node.keywords
        if keyword.arg == "lines"
    ]
    names = {node.id for value in given for node in ast.walk(value) if isinstance(node, ast.Name)}
    return given + [value for name, value in _assignments(tree) if name in names]


def _assignments(tree: ast.Module) -> Iterator[tuple[str, ast.expr]]:
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), value=value):
                if value:
                    yield name, value


def _written_out(node: ast.expr) -> list[str | None]:
    if isinstance(node, ast.IfExp):
        return _written_out(node.body) + _written_out(node.orelse)
    if isinstance(node, ast.List | ast.Tuple):
        return [name for item in node.elts for name in _written_out(item)]
    return [node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None]


def _pattern(node: ast.expr) -> str | None:
    match node:
        case ast.Constant(str(text)):
            return ".*".join(map(re.escape, _PLACEHOLDER.split(text)))
        case ast.JoinedStr(parts):
            return "".join(_pattern(part) or ".*" for part in parts)
        case ast.BinOp(left, ast.Add(), right) if _pattern(left) or _pattern(right):
            return f"{_pattern(left) or '.*'}{_pattern(right) or '.*'}"
    return None
