"""Reads a game for where it reaches past its table: to the clock, to chance, or to a global."""

import ast
import re
from collections.abc import Iterator

from device.check.faults import Fault
from device.check.subject import Subject
from device.library.tracer import Place

CLOCK = re.compile(
    r"time\.(time|monotonic|perf_counter|process_time|(local|gm|c|asc)time|strftime)(_ns)?"
    r"|datetime\.(datetime|date)\.((utc)?now|today)"
)
CHANCE = re.compile(r"random\.(?!Random$)\w+|secrets\.\w+|uuid\.uuid[14]|os\.urandom")
CHANGING = re.compile(r"add|append|clear|discard|extend|insert|pop\w*|remove|reverse|sort|update")


def waits(subject: Subject) -> Iterator[Fault]:
    for name, _, place in _calls(subject):
        if name == "time.sleep":
            text = "the box hears and says nothing while this sleeps: use table.pause or table.wait"
            yield Fault("holds up the box", place, text)


def clock_readings(subject: Subject) -> Iterator[Fault]:
    """A replay comes too soon after the play for the clock to have moved much."""
    for name, call, place in _calls(subject):
        # Given a time, these only convert it.
        converts = len(call.args) > name.endswith("strftime") and "now" not in name
        if CLOCK.fullmatch(name) and not converts:
            text = "this reads the clock: use table.elapsed, or a question's `seconds`"
            yield Fault("differs on replay", place, text)


def own_dice(subject: Subject) -> Iterator[Fault]:
    """Seeded, `random` repeats itself, so then only a replay can tell."""
    calls = list(_calls(subject))
    seeded = any(name == "random.seed" and call.args for name, call, _ in calls)
    for name, call, place in calls:
        unseeded = name == "random.Random" and not call.args
        if unseeded or (CHANCE.fullmatch(name) and not seeded):
            text = f"{name} gives another result after a resume or an undo"
            yield Fault("differs on replay", place, f"{text}: use table.roll or table.shuffle")


def changed_globals(subject: Subject) -> Iterator[tuple[str, Place]]:
    """Each line of a function that changes a global. That alone is no fault: it may be a cache."""
    for file, tree in subject.trees.items():
        assigned = (s for s in tree.body if isinstance(s, ast.Assign | ast.AnnAssign))
        globals_ = {name for statement in assigned for name in _stored(statement)}
        for function in tree.body:
            if not isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
                continue
            nodes = list(ast.walk(function))
            declared = {name for n in nodes if isinstance(n, ast.Global) for name in n.names}
            own = {*_stored(function), *(n.arg for n in nodes if isinstance(n, ast.arg))}
            for node in nodes:
                if (name := _changed_by(node)) in (globals_ - own) | declared:
                    yield name, Place(str(file), getattr(node, "lineno", 1))


def _stored(tree: ast.AST) -> list[str]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]


def _changed_by(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Attribute(target, method)) if CHANGING.fullmatch(method):
            pass
        case ast.Name(ctx=ctx) | ast.Attribute(ctx=ctx) | ast.Subscript(ctx=ctx):
            if isinstance(ctx, ast.Load):
                return ""
            target = node
        case _:
            return ""
    return re.split(r"\W", ast.unparse(target))[0]


def _calls(subject: Subject) -> Iterator[tuple[str, ast.Call, Place]]:
    """Those of anything imported, each by its full name."""
    imported = {
        alias.asname or alias.name: f"{getattr(node, 'module', '')}.{alias.name}"
        for _, node in subject.nodes()
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0)
        for alias in node.names
    }
    for file, node in subject.nodes():
        if isinstance(node, ast.Call):
            first, dot, rest = ast.unparse(node.func).partition(".")
            if first in imported:
                yield imported[first].lstrip(".") + dot + rest, node, Place(file, node.lineno)
