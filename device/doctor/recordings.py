"""Checks that the owner's sound files will be played, and that players' names can be said."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from device.audio.children import AudioError, ChildProcesses
from device.audio.files import (
    LONGEST_AMBIENCE,
    LONGEST_SECONDS,
    SUFFIXES,
    own_files,
    read_own,
    seconds_long,
    sound_name,
)
from device.audio.voices.clips import as_said, file_name, hides_its_vowels, plain_text
from device.audio.voices.finder import clip_folders
from device.box.startup import faults_in_names, household_names
from device.doctor import Finding
from device.library.catalogue import Library, box_lines
from device.library.decks import read_deck
from device.library.game_files import source_files
from device.library.sheets import is_a_sheet
from device.settings.values import Settings
from device.storage.paths import Paths
from engine.events import MOST_SEATS
from engine.narration.filling import name_clip
from engine.narration.forms import all_forms, could_say
from sounds.catalogue import BEDS, EFFECTS
from sounds.narrator import FOLDER, slug

WINDOWS_LITTER = ("thumbs.db", "desktop.ini")
# A game's folder may also hold its author's notes and code.
TEXT_SUFFIXES = (".md", ".py", ".toml", ".txt")
SMALLEST_LONG_FILE = 60_000  # bytes; no format fits two minutes in less


class PlayableNames:
    """Every name that a sound file can have for the box, or one of these games, to play it."""

    def __init__(self, library: Library, games: list[str], settings: Settings) -> None:
        scripts = [box_lines(), *(library.loaded_games[game].script for game in games)]
        self._lines = [line for script in scripts for line in script.lines.values()]
        own_games = [library.files[game] for game in games if not library.ships(game)]
        self._programs = [file for file in own_games if not is_a_sheet(file)]
        self._decks = [file for file in own_games if is_a_sheet(file)]
        self._players = settings.names

    def __contains__(self, name: str) -> bool:
        return (
            name in self.listed
            or any(could_say(line, slug, name) for line in self._lines if line.blanks)
            or any(pattern.fullmatch(name) for pattern in self._built_in_code)
        )

    @cached_property
    def listed(self) -> set[str]:
        seats = range(1, MOST_SEATS + 1)
        said = (each for line in self._lines for each in all_forms(line, seats, self._players))
        nodes = self._code
        cards = (card for file in self._decks for card in read_deck(file).deck.cards())
        return {
            *(name for card in cards for name in (card.sound, card.ambience)),
            *map(slug, [*EFFECTS, *BEDS, *self._players.values()]),
            *(slug(each.text) for sentence in said for each in (sentence, *sentence.clips)),
            *(slug(n.value) for n in nodes if isinstance(n, ast.Constant) and type(n.value) is str),
        }

    @cached_property
    def _code(self) -> list[ast.AST]:
        files = (part for game in self._programs for part in source_files(game))
        return [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]

    @cached_property
    def _built_in_code(self) -> list[re.Pattern[str]]:
        """Patterns for the sound names that games build in code, such as f"growl-{n}"."""
        patterns = filter(None, map(_text_pattern, self._code))
        # A pattern that is all gaps would fit any name.
        return [re.compile(pattern) for pattern in patterns if pattern.replace(".*", "")]


def _text_pattern(node: ast.AST) -> str | None:
    """A regular expression for the strings that this expression can give, if it builds one."""
    match node:
        case ast.Constant(str(text)):
            return ".*".join(map(re.escape, re.split(r"%[sd]|\{\d*\}", text)))
        case ast.JoinedStr(parts):
            return "".join(_text_pattern(part) or ".*" for part in parts)
        case ast.BinOp(left, ast.Add(), right):
            return "".join(_text_pattern(part) or ".*" for part in (left, right))
    return None


def check_recordings(library: Library, settings: Settings) -> Iterator[Finding]:
    recordings, usable = settings.sound.recordings, 0
    folders = {recordings: list(library.loaded_games)} if recordings else {}
    for game in library.files:
        is_the_owners = game in library.rewordings or not library.ships(game)
        if (folder := library.sounds_folder(game)) and is_the_owners:
            folders.setdefault(folder, [game])
    for folder, games in folders.items():
        try:
            paths = _candidates(folder, of_a_game=folder != recordings)
        except OSError as error:
            remedy = "check the folder, and `recordings` in the settings"
            yield Finding("FAULT", f"cannot read {folder} ({error.strerror}): {remedy}")
            continue
        names = PlayableNames(library, games, settings)
        chosen = own_files(folder) | own_files(recordings)
        for path in paths:
            if fault := _out_of_reach(path, folder, chosen) or _fault(path, names):
                yield Finding("FAULT", fault)
            else:
                usable += 1
                if note := note_on_length(path):
                    yield Finding("note", note)
    yield Finding("ok", f"files of your own that will be played: {usable}")


def recording_fault(path: Path, library: Library, settings: Settings) -> str | None:
    """Why this file would not be heard from the recordings folder, and the remedy."""
    return _fault(path, PlayableNames(library, list(library.loaded_games), settings))


def note_on_length(path: Path) -> str | None:
    """Says so if the end of a recording will not be heard."""
    if path.stat().st_size < SMALLEST_LONG_FILE:
        return None
    with closing(ChildProcesses()) as children, suppress(AudioError):
        seconds, name = seconds_long(path, children), sound_name(path)
        is_a_bed = any(name in (each, bed.recorded_as) for each, bed in BEDS.items())
        if seconds > (LONGEST_AMBIENCE if is_a_bed else LONGEST_SECONDS):
            return (
                f"{path.name} lasts {seconds / 60:.1f} minutes: only {LONGEST_AMBIENCE // 60} are"
                f" played of an ambience, and {LONGEST_SECONDS // 60} of any other sound"
            )
    return None


def _candidates(folder: Path, of_a_game: bool) -> list[Path]:
    """The files to check. A game's subfolders and text files are not meant as recordings."""
    paths = [path for path in sorted(folder.iterdir()) if not path.name.startswith(".")]
    paths = [path for path in paths if path.name != FOLDER]  # What `emberbox voice` rendered.
    if of_a_game:
        paths = [p for p in paths if not p.is_dir() and p.suffix.lower() not in TEXT_SUFFIXES]
    return [
        file
        for path in paths
        for file in (sorted(filter(sound_name, path.rglob("*"))) if path.is_dir() else [path])
        if file.name.lower() not in WINDOWS_LITTER
    ]


def _out_of_reach(path: Path, folder: Path, chosen: Mapping[str, Path]) -> str | None:
    if path.parent != folder:
        return f"nothing plays {path}, as it is in an inner folder: move it to {folder}"
    if (other := chosen.get(sound_name(path) or "", path)) != path:
        return f"nothing plays {path}, as {other} takes its place: remove one of them"
    return None


def _fault(path: Path, names: PlayableNames) -> str | None:
    name = sound_name(path)
    if name is None:
        endings = " ".join(SUFFIXES)
        return f"nothing plays {path}, because of its ending: use one of {endings}, or remove it"
    try:
        with closing(ChildProcesses()) as children:
            read_own(path, children)
    except AudioError as error:
        return f"{path} cannot be played ({error}): save it again, or remove it"
    if name and name in names:
        return None
    close = get_close_matches(name, names.listed, n=1)
    remedy = f"did you mean {close[0]}{path.suffix}?" if close else "rename it, or remove it"
    return f"nothing plays {path}, as no sound or sentence has that name: {remedy}"


def check_names(settings: Settings, paths: Paths, typed: Iterable[str] = ()) -> Iterator[Finding]:
    """Finds players' names that the box would say badly, or not in the narrator's voice."""
    yield from (Finding("FAULT", fault) for fault in faults_in_names(settings))
    folders, strangers = clip_folders(settings.sound, paths.cache), []
    for name in dict.fromkeys([*household_names(settings), *typed]):
        clip = as_said(name_clip(name), settings.sound.spellings)
        if folders and (folders[0] / file_name(clip)).exists():
            continue
        latin = plain_text(clip.spoken).removesuffix(".")
        unreadable = not clip.spoken.isascii() and not set(latin.lower()) & set("aeiouy")
        if unreadable or hides_its_vowels(clip.spoken):
            remedy = f'spell it by sound under [names], as in respell = {{ "{name}" = "..." }}'
            yield Finding("note", f'{name} is read as "{latin}": {remedy}')
        elif folders and not any((folder / file_name(clip)).exists() for folder in folders):
            strangers.append(name)
    if strangers:
        names = ", ".join(strangers)
        yield Finding("note", f"the narrator has not learnt {names}: see `emberbox voice --help`")
