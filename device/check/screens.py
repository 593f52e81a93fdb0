"""A table of lights and a table of screens must learn the same things."""

from collections.abc import Iterator

from device.check.faults import Fault
from device.check.heard import Passage
from device.check.replays import Twin
from device.library.tracer import Place
from engine.cues import Lights
from engine.events import Seat
from engine.narration.script import Say
from engine.scenes.directions import LightsOnlyMarker, PrivateNote


def is_for_screens_alone(passage: Passage) -> bool:
    lit = any(isinstance(one, Lights) and one.signs for one in passage.happenings)
    return not (passage.aside or lit) and any(
        isinstance(one, PrivateNote) for one in passage.happenings
    )


def on_screens_only(twin: Twin, matters: bool) -> Fault | None:
    """Of a twin with another roll. Words that it changes, when nothing else does, may be decoys."""
    lit: set[Seat] = set()
    written: dict[Seat, Place] = {}
    for ours, theirs in twin.alike:
        if ours.aside or ours.happenings == theirs.happenings:
            continue
        (our_signs, our_words), (their_signs, their_words) = _private(ours), _private(theirs)
        lit.update(seat for seat, signs in our_signs.items() if their_signs.get(seat) != signs)
        for seat, words in our_words.items():
            for (one, place), (other, _) in zip(words, their_words.get(seat, ()), strict=False):
                if _news_in(one, bool(our_signs)) != _news_in(other, bool(our_signs)):
                    written.setdefault(seat, place)
    unlit = [place for seat, place in written.items() if seat not in lit]
    if unlit and (matters or lit):
        text = "only a screen learns this secret: tell it by `light` too, or by a whisper"
        return Fault("needs a screen", unlit[0], text)
    return None


def _private(
    passage: Passage,
) -> tuple[dict[Seat, list[object]], dict[Seat, list[tuple[Say | None, Place]]]]:
    signs: dict[Seat, list[object]] = {}
    words: dict[Seat, list[tuple[Say | None, Place]]] = {}
    for happening, place in zip(passage.happenings, passage.places, strict=True):
        if isinstance(happening, Lights):
            for seat, sign in happening.signs.items():
                signs.setdefault(seat, []).append(sign)
        elif isinstance(happening, PrivateNote):
            for seat, say in happening.each.items():
                words.setdefault(seat, []).append((say, place))
    return signs, words


def _news_in(say: Say | None, beside_lights: bool) -> object:
    """Beside a whisper, a number may be a tally that those with lights keep for themselves."""
    if say is None:
        return None
    players = {b for one in say.line.templates for b in one.blanks_in("player", "players")}
    return say.line.key, {
        blank: say.blanks[blank]
        for blank in say.line.blanks
        if blank in players or not (beside_lights and isinstance(say.blanks[blank], int))
    }


def unheard_with_screens(passage: Passage) -> Iterator[Fault]:
    """What is inside for_lights() is dropped, so it must not be news."""
    depth, whispered, lines = 0, False, list[tuple[Say, Place]]()
    for happening, place in zip(passage.happenings, passage.places, strict=True):
        if isinstance(happening, LightsOnlyMarker):
            depth += 1 if happening.begins else -1
        elif depth > 0 and isinstance(happening, Say):
            lines.append((happening, place))
        elif depth > 0 and isinstance(happening, PrivateNote | Lights):
            whispered = True
        if depth > 0:
            continue
        for say, at in lines:
            is_news = say.line.blanks and not whispered and not say.line.key.endswith(".how")
            if say.reveal or is_news:
                text = (
                    f"a table of phones never hears {say.line.key!r}: move it out of for_lights()"
                )
                yield Fault("unheard with screens", at, text)
        depth, whispered, lines = 0, False, []
