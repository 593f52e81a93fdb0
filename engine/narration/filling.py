"""Fills a sentence's blanks, and splits it into clips so that each name is a clip of its own."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple, TypeAlias

from engine.cues import ENGLISH, Sentence
from engine.events import Seat
from engine.narration.grammar import capitalised, counted, joints, respelt
from engine.narration.languages import filler_words
from engine.narration.script import Template, VoiceSettings

Value: TypeAlias = int | str | tuple[int | str, ...]

# Splits the text after a name into a possessive 's, punctuation, and the rest.
_AFTER_A_NAME = re.compile(r"(['\u2019]s\b)?([^\w\s]*)(.*)")


class _TextRun(NamedTuple):
    text: str
    name: str = ""  # if the text is a person's name, how it is spoken
    language: str = ENGLISH  # of that name. People's own names have one clip, in any game.


def name_clip(name: str, language: str = ENGLISH) -> Sentence:
    """The clip of a name alone, which every sentence with that name reuses."""
    called = capitalised(f"{name}.")
    return Sentence(called, called, is_name=True, language=language)


def fill(
    template: Template, values: Mapping[str, Value], voice: VoiceSettings, names: Mapping[Seat, str]
) -> Sentence:
    stretches: list[_TextRun] = []
    for words, blank, spec in template.parts:
        stretches.append(_TextRun(words))
        if blank:
            stretches += _filled(values[blank], spec, names, voice.language)
    text = capitalised("".join(stretch.text for stretch in stretches))
    for name in {stretch.text for stretch in stretches if stretch.name.endswith(".")}:
        text = text.replace(f"{name}.", name)  # One full stop serves both "J.R." and the sentence.
    spoken = respelt(text, voice.respell)
    whole = Sentence(text, spoken, voice.manner, voice.pause, language=voice.language)
    if not any(stretch.name for stretch in stretches):
        return whole
    pieces = tuple(
        piece._replace(spoken=respelt(piece.spoken, voice.respell), manner=voice.manner)
        for piece in _pieces(stretches, voice.language)
    )
    if len(pieces) == 1:
        return pieces[0]._replace(text=text, pause=voice.pause)
    return whole._replace(pieces=pieces)


def _filled(
    value: Value, spec: str, names: Mapping[Seat, str], language: str
) -> Iterator[_TextRun]:
    if spec in ("player", "players"):
        seats, words = value if isinstance(value, tuple) else (value,), filler_words(language)
        if not seats:
            yield _TextRun(words.nobody)
        for joint, seat in zip(joints(len(seats), words.last_joint), seats, strict=True):
            if joint:
                yield _TextRun(joint)
            name, number = names.get(int(seat), ""), f"{words.player} {seat}".strip()
            if _has_words(name):
                yield _TextRun(name, name)
            else:
                yield _TextRun(name or number, number, language)
    elif spec == "name":
        yield _TextRun(str(value), str(value))
    else:
        yield _TextRun(counted(value, spec or "#|#"))


def _pieces(stretches: list[_TextRun], language: str) -> list[Sentence]:
    pieces: list[Sentence] = []
    for named, group in groupby(stretches, key=lambda stretch: bool(stretch.name)):
        if named:
            pieces += (name_clip(n.name, n.language)._replace(text=n.text) for n in group)
            continue
        words = "".join(stretch.text for stretch in group)
        if pieces and (found := _AFTER_A_NAME.match(words)):
            possessive, marks, words = found.groups("")
            name = pieces[-1]
            spoken = f"{name.spoken[:-1]}{possessive}."
            pieces[-1] = name._replace(text=name.text + possessive + marks, spoken=spoken)
        if _has_words(words) or "&" in words:
            words = words.strip() if pieces else capitalised(words.strip())
            pieces.append(Sentence(words, words, language=language))
    return pieces


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
