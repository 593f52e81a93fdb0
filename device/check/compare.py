"""The comparisons of a play's trace with a replay's. Each returns the first fault, or None."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import inf
from typing import NamedTuple, TypeAlias

from device.check.subject import Fault
from device.check.trace import Trace, TraceEntry, seen_by

Comparison: TypeAlias = Callable[[Trace, Trace], Fault | None]
Entries: TypeAlias = list[TraceEntry]
ENDS = ("record", "failure")
LEAK_REMEDIES = {
    "record": "reveal it first, leave it out, or list its field in the game's `disclosed`",
    "question": "ask everyone the same question, for as long, and count a group with table.only",
    "lights": "light the same seats whatever the secret, some steady and the rest blinking",
}


class Difference(NamedTuple):
    """The rest of two lists of entries, from the first pair that differs. One may be empty."""

    ours: Entries
    theirs: Entries

    @property
    def turn(self) -> int:
        return min(rest[0].turn for rest in self if rest)

    @property
    def culprit(self) -> TraceEntry:
        """Our first entry, unless the other play only does something extra before it."""
        ours, theirs = (_this_turn(rest) for rest in self)
        if not (ours and theirs):
            return (ours or theirs)[0]
        we_are_behind = any(entry.line == theirs[0].line for entry in ours[1:])
        they_are_behind = any(entry.line == ours[0].line for entry in theirs[1:])
        return theirs[0] if they_are_behind and not we_are_behind else ours[0]

    def fault(self, kind: str, remedy: str) -> Fault:
        ours, theirs = (rest[0].text if rest else "nothing" for rest in self)
        text = f"one has {ours} where the other has {theirs}"
        if ours == theirs:
            text = f"{ours} is not the same in both"
        return Fault(kind, self.culprit.line, f"{text}: {remedy}")


def difference(ours: Entries, theirs: Entries, whole: bool = False) -> Difference | None:
    """Unless `whole`, one list may stop short of the other, as a replay does."""
    for index, (one, other) in enumerate(zip(ours, theirs, strict=False)):
        if not one.matches(other):
            return Difference(ours[index:], theirs[index:])
    shared = min(len(ours), len(theirs))
    return (
        Difference(ours[shared:], theirs[shared:]) if whole and len(ours) != len(theirs) else None
    )


def _all_must_match(kind: str, remedy: str, ours: Trace, theirs: Trace) -> Fault | None:
    found = difference(ours.public, theirs.public)
    found = found or difference(ours.private, theirs.private, whole=True)
    for _, one, other in _asides(ours, theirs):
        found = found or difference(one.public + one.private, other.public + other.private, True)
    return found.fault(kind, remedy) if found else None


differs_on_replay = partial(
    _all_must_match,
    "differs on replay",
    "use table.roll and the state, not `random`, the clock or a global",
)
differs_on_resume = partial(
    _all_must_match,
    "differs on resume",
    "keep all that lasts in the state, and each thing in one field only",
)
differs_in_a_new_process = partial(
    _all_must_match,
    "differs on resume",
    "a set's order changes at each start, so use sorted() or a list, and do not read the clock",
)


def needs_a_sensor(ours: Trace, theirs: Trace) -> Fault | None:
    """A game must ask the same questions with or without a knock sensor, or its saves would not
    replay on another box. Only the wording, and whether it is spoken, may differ.
    """
    mine, yours = (
        [e._replace(detail=e.detail[:3]) for e in trace.public if e.kind == "question"]
        for trace in (ours, theirs)
    )
    found = difference(mine, yours, whole=theirs.record is not None)
    remedy = "keep the question and its key the same, and vary a blank or an earlier `say`"
    return found.fault("needs a sensor", remedy) if found else None


def unheard_with_screens(ours: Trace, theirs: Trace) -> Fault | None:
    kinds = ("reveal", "question", *ENDS)
    found = difference(_of_kind(ours.public, *kinds), _of_kind(theirs.public, *kinds))
    return found.fault("unheard with screens", "move it out of for_lights()") if found else None


def open_secret(ours: Trace, theirs: Trace) -> Fault | None:
    """A roll that is not marked secret must show in public no later than it does in private."""
    found = difference(ours.private, theirs.private)
    if found and found.turn < _parting_turn(ours, theirs):
        text = "a whisper differs though nothing is announced: add secret=True"
        return Fault("open secret", found.culprit.line, text)
    return None


def leak(ours: Trace, theirs: Trace) -> Fault | None:
    """With one secret changed, the first thing to differ in public must be a reveal."""
    remedy = "say it with table.reveal, or do the same whatever the secret"
    for _, one, other in _asides(ours, theirs):
        if found := difference(one.public, other.public, whole=True):
            return found.fault("leak", "`recap` and `secrets` must sound the same whatever it is")
    found = difference(ours.public, theirs.public)
    if not found or "failure" in (rest[0].kind for rest in found):
        return None
    revealing, other_play = sorted(found, key=lambda rest: rest[0].kind != "reveal")
    if revealing[0].kind != "reveal":
        return found.fault("leak", LEAK_REMEDIES.get(found.culprit.kind, remedy))
    whole = (ours if revealing is found.ours else theirs).public
    if other_play[0].kind != "reveal" and _heralds_a_reveal(other_play, revealing, whole):
        return found.fault("leak", remedy)._replace(line=other_play[0].line)
    return None


def _heralds_a_reveal(rest: Entries, revealing: Entries, whole: Entries) -> bool:
    """Whether `rest` does something of its own and then reveals too, rather than just going on.

    `revealing` is the rest of the other play, which has come to a reveal. `whole` is all of it.
    """
    now, theirs_now = _this_turn(rest), _this_turn(revealing)
    if any(entry.text == rest[0].text or entry.line == rest[0].line for entry in theirs_now):
        return False
    if any(entry.kind == "reveal" for entry in now):
        return True
    # A question counts if only this play asks it, a reveal follows, and the plays then meet again.
    if any(entry.text == _stop(now) for entry in whole):
        return False
    later = _this_turn(rest[len(now) :])
    first_words = next((e.kind for e in later if e.kind in ("speech", "reveal")), None)
    return first_words == "reveal" and _stop(later) == _stop(theirs_now)


def left_out_of_secrets(ours: Trace, theirs: Trace) -> Fault | None:
    """If a seat is told different things in two plays, `secrets` must then differ for it too."""
    for turn, one, other in _asides(ours, theirs) if ours.repeats_secrets else ():
        mine, yours = ([e for e in trace.private if e.turn == turn] for trace in (ours, theirs))
        seats = sorted({seat for e in mine + yours for seat in e.detail}) if mine != yours else []
        for seat, kinds in product(seats, (["light"], ["light", "screen"])):
            seen = partial(seen_by, seat, kinds)
            found = difference(seen(mine), seen(yours), whole=True)
            if found and not difference(seen(one.private), seen(other.private), whole=True):
                text = f"seat {seat} is told different things here, but the same by `secrets`"
                remedy = "tell this there too, so that a player who missed it can ask again"
                return Fault("unfaithful aside", found.culprit.line, f"{text}: {remedy}")
    return None


def told_to_screens_only(ours: Trace, theirs: Trace) -> Fault | None:
    """A secret that changes the game, and that a screen is told first, must reach a light too."""
    parting = _parting_turn(ours, theirs)
    if parting == inf:
        return None
    mine, yours = ([e for e in trace.private if e.turn <= parting] for trace in (ours, theirs))
    if difference(_of_kind(mine, "light"), _of_kind(yours, "light")):
        return None
    found = difference(mine, yours)
    if not found or found.turn == parting:
        return None
    text = "only a screen learns the secret: tell it by `light` too, or by a whisper"
    return Fault("needs a screen", found.culprit.line, text)


def _parting_turn(ours: Trace, theirs: Trace) -> float:
    found = difference(ours.public, theirs.public)
    return found.turn if found else inf


def _asides(ours: Trace, theirs: Trace) -> Iterator[tuple[int, Trace, Trace]]:
    """Each turn, with both plays' asides at its question, until the plays differ in public."""
    parting = _parting_turn(ours, theirs)
    for turn, (one, other) in enumerate(zip(ours.asides, theirs.asides, strict=False)):
        if turn < parting:
            yield turn, one, other


def _of_kind(entries: Entries, *kinds: str) -> Entries:
    return [entry for entry in entries if entry.kind in kinds]


def _this_turn(entries: Entries) -> Entries:
    return [entry for entry in entries if entry.turn == entries[0].turn]


def _stop(entries: Entries) -> str | None:
    """The question or the ending that these entries lead to."""
    return next((entry.text for entry in entries if entry.kind in ("question", *ENDS)), None)
