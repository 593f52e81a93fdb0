"""A game's lines by key, read from the tables of a TOML file or a dict."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import Formatter
from typing import Any, Literal, NamedTuple, TypeAlias

from engine.cues import ENGLISH, Manner
from engine.narration.grammar import split_sentences

Variants: TypeAlias = tuple[tuple["Template", ...], ...]

NAME_FORMATS = ("player", "players", "name")
LONGEST_PAUSE = 5
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*")
_FORMS = ("text", "short", "help")


class ScriptError(Exception):
    """A line is missing or malformed."""


class Template(NamedTuple):
    """One sentence with blanks. Each part is (plain text, a blank's name or '', its format)."""

    parts: tuple[tuple[str, str, str], ...]
    blanks: tuple[str, ...]

    def blanks_in(self, *formats: str) -> set[str]:
        return {name for _, name, spec in self.parts if spec in formats}


@dataclass(frozen=True)
class VoiceSettings:
    """How a script's lines are spoken, and what its blanks can hold."""

    manner: Manner = "plain"
    respell: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, Sequence[int | str]] = field(default_factory=dict)
    pause: float | None = None
    language: str = ENGLISH  # a lower-case tag, such as "es" or "pt-br"


@dataclass(frozen=True, eq=False)
class Line:
    key: str
    voice: VoiceSettings
    text: Variants
    short: Variants = ()
    help: Variants = ()
    answers: tuple[str, ...] = ()  # what a phone's halves say, right first; never spoken
    screen: str = ""  # the question as a phone shows it, if not as it is spoken

    @property
    def templates(self) -> list[Template]:
        return [template for variant in self.text + self.short + self.help for template in variant]

    @property
    def is_a_pool(self) -> bool:
        """Whether it has variants, in which the box keeps its place from game to game."""
        return len(self.short or self.text) > 1

    @cached_property
    def blanks(self) -> frozenset[str]:
        return frozenset(name for template in self.templates for name in template.blanks)


@dataclass(frozen=True)
class Script:
    lines: Mapping[str, Line]

    def find(self, key: str) -> Line | None:
        return self.lines.get(key)

    def line(self, key: str) -> Line:
        line = self.find(key)
        if line is None:
            raise ScriptError(f"there is no line {key!r}: add it to the game's lines")
        return line


def read_script(tables: Mapping[str, Any]) -> Script:
    """`voice` and `blanks` describe the script. Every other key is a line, or a group of them."""
    voice = _read_voice(tables.get("voice", {}), tables.get("blanks", {}))
    entries = {key: entry for key, entry in tables.items() if key not in ("voice", "blanks")}
    return Script({line.key: line for line in _read_lines("", entries, voice)})


def _read_voice(voice: Any, blanks: Any) -> VoiceSettings:
    manner = isinstance(voice, Mapping) and str(voice.get("manner", "plain")).strip().lower()
    if manner not in ("plain", "hushed"):
        raise ScriptError('[voice] must be a table, with manner "plain" or "hushed"')
    try:
        respell = {str(word): str(sound) for word, sound in voice.get("respell", {}).items()}
        values = {
            name: range(held["from"], held["to"] + 1) if isinstance(held, Mapping) else tuple(held)
            for name, held in blanks.items()
        }
    except (AttributeError, KeyError, TypeError):
        raise ScriptError(
            "voice.respell must be a table, and each of [blanks] a list or {from = 1, to = 6}"
        ) from None
    pause = voice.get("pause")
    if pause is not None and not (type(pause) in (int, float) and 0 <= pause <= LONGEST_PAUSE):
        raise ScriptError(f"voice.pause must be a number of seconds, from 0 to {LONGEST_PAUSE}")
    language = str(voice.get("language", ENGLISH)).strip().lower().replace("_", "-")
    if not _LANGUAGE_TAG.fullmatch(language):
        raise ScriptError(f'the language must be a code such as "es" or "pt-BR", not {language!r}')
    if language.startswith("en-"):  # There is one English narrator.
        language = ENGLISH
    return VoiceSettings(manner, respell, values, pause, language)


def _read_lines(prefix: str, entries: Mapping[str, Any], voice: VoiceSettings) -> Iterator[Line]:
    for name, entry in entries.items():
        key = f"{prefix}{name}"
        if not isinstance(entry, Mapping):
            yield Line(key, voice, _read_variants(key, entry))
            continue
        forms = {form: _read_variants(key, entry[form]) for form in _FORMS if form in entry}
        if "text" in forms:
            answers = _read_answers(key, entry.get("answers"))
            yield Line(key, voice, **forms, answers=answers, screen=str(entry.get("screen", "")))
        elif forms:
            raise ScriptError(f"line {key!r} has no `text`: add one")
        own = (*_FORMS, "answers", "screen") if forms else ()
        others = {name: inner for name, inner in entry.items() if name not in own}
        yield from _read_lines(f"{key}.", others, voice)


def _read_answers(key: str, entry: Any) -> tuple[str, ...]:
    match entry:
        case None:
            return ()
        case [str(right), str(left)]:
            return right, left
    raise ScriptError(f'the answers of line {key!r} must be two texts, such as ["Hunt", "Dream"]')


def _read_variants(key: str, entry: Any) -> Variants:
    texts = [entry] if isinstance(entry, str) else entry
    if not (isinstance(texts, list | tuple) and texts and all(isinstance(t, str) for t in texts)):
        raise ScriptError(f"line {key!r} must be text, or a list of texts")
    return tuple(tuple(_read_template(key, s) for s in split_sentences(text)) for text in texts)


def _read_template(key: str, sentence: str) -> Template:
    try:
        parsed = list(Formatter().parse(sentence))
    except ValueError:
        raise ScriptError(f"line {key!r} has a brace with no partner: close or double it") from None
    for _, name, spec, _ in parsed:
        known_format = not spec or spec in NAME_FORMATS or spec.count("|") in (1, 2)
        if name is not None and not (name.isidentifier() and known_format):
            raise ScriptError(
                f"line {key!r} has a bad blank: write {{n}}, {{n:# coin|# coins}}, {{who:player}}, "
                "{who:players} or {friend:name}"
            )
    parts = tuple((words, name or "", spec or "") for words, name, spec, _ in parsed)
    return Template(parts, tuple(dict.fromkeys(name for _, name, _ in parts if name)))


Blank: TypeAlias = int | str | Iterable[int | str]


class Say(NamedTuple):
    """A request to say a line with these values. The narrator picks the words later."""

    line: Line
    blanks: Mapping[str, int | str | tuple[int | str, ...]]
    reveal: bool = False
    lead_in: str | None = None
    protected: bool = False
    form: Literal["usual", "full", "help"] = "usual"
    variant: int | None = None  # its place in the line's pool, if the scene has settled that


def saying(line: Line, blanks: Mapping[str, Blank]) -> Say:
    """Checks and copies the blanks at once, so that an error points at the calling scene."""
    if not line.blanks <= blanks.keys():
        missing = ", ".join(sorted(line.blanks - blanks.keys()))
        raise ScriptError(f"line {line.key!r} needs a value for {missing}")
    return Say(
        line,
        {name: v if isinstance(v, int | str) else tuple(v) for name, v in blanks.items()},
    )
