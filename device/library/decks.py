"""Makes a game of a spreadsheet's rows. docs/writing-a-deck.md gives the format."""

import re
import zlib
from collections import Counter
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from device.errors import UserError
from device.library.game_files import BrokenGame, id_for, title_for
from device.library.sheets import FORMULA_ERROR, Cell, Row, named_rows, read_grid, squashed
from engine.events import MOST_SEATS
from engine.games.deck import ASKS, INSTRUCTIONS, LINES, Card, Deck
from engine.narration.grammar import split_sentences
from engine.narration.script import Script, ScriptError, read_script
from engine.scenes.game import LoadedGame
from sounds.catalogue import BEDS, EFFECTS
from sounds.narrator import slug

LONGEST_CELL = 3000
MOST_OMISSIONS_NAMED = 10
MOST_BRACKETS = 20  # Markdown is slow to parse where there are many.
SHORTEST_TIMER, LONGEST_TIMER = 5, 3600
OPTIONS = ("gameTitle", "byline", "gameBlurb", "cardsDrawnPerDeck", "players", "language")
# The columns that hold a card's further words, and what the game calls each part.
PARTS = {"secret": "secret", "ifyes": "yes", "ifno": "no", "back": "back"}
_TIMER = re.compile(r"(\d+(?:[.,]\d\d?)?(?:e\+\d\d)?) ?([a-z]*)\.?")
_SECONDS_IN = {
    **dict.fromkeys(["", "s", "sec", "secs", "second", "seconds"], 1),
    **dict.fromkeys(["m", "min", "mins", "minute", "minutes"], 60),
    **dict.fromkeys(["h", "hour", "hours"], 3600),
}
_PLAYERS = re.compile(r"(\d\d?)(?:\s*(?:to|-|\u2013)\s*(\d\d?))?(?: players?)?")


class DeckFile(NamedTuple):
    deck: Deck
    loaded: LoadedGame
    omissions: list[str]  # a line for each thing in the file that will not be played


def load_deck(file: Path) -> LoadedGame:
    return read_deck(file).loaded


def read_deck(file: Path) -> DeckFile:
    try:
        return _read(file)
    except UserError as error:
        raise BrokenGame(f"{file}: {str(error).removeprefix(f'{file}: ')}") from None


def deck_id(file: Path) -> str:
    """It comes from the file's name, so a change of title keeps the saves and the history."""
    return id_for(title_for(file.stem))


def _read(file: Path) -> DeckFile:
    omissions: list[str] = []
    options: dict[str, Cell] = {}
    numbered: dict[int, list[Row]] = {}
    for row in named_rows(read_grid(file), omissions):
        kind = squashed(row["deck"].text) if "deck" in row else ""
        if kind == "option":
            options |= _option(row, options)
        elif kind == "extension":
            continue
        elif row.keys() != {"deck"}:
            numbered.setdefault(_deck_number(row), []).append(row)
        elif not kind.isdecimal():
            omissions.append(
                row["deck"].remark("only numbers go in this column, so it is left out")
            )
    piles, lines = _piles(numbered, file, omissions)
    if not lines:
        raise UserError("it has no cards: write one in each row, below the row of headings")
    deck = Deck(piles, _limits(options.get("cardsDrawnPerDeck"), piles, omissions))

    title = " ".join(_words(options.get("gameTitle")).split()) or title_for(file.stem)
    author = re.sub(r"(?i)^by ", "", " ".join(_words(options.get("byline")).split()))
    blurb = split_sentences(_spoken(_words(options.get("gameBlurb"))))
    lines |= {"title": _spoken(title), "menu": " ".join([_spoken(title), *blurb[:1]])}
    lines |= {"about": " ".join(blurb[1:])} if blurb[1:] else {}
    language = options.get("language")
    try:
        own = read_script({**lines, "voice": {"language": language.text} if language else {}})
    except ScriptError as error:
        raise language.mistake(str(error)) if language else error from None
    game = deck.game(deck_id(file), title, author.rstrip("."), _players(options.get("players")))
    loaded = LoadedGame(game, Script({**_shared_lines().lines, **own.lines}))
    if (more := len(omissions) - MOST_OMISSIONS_NAMED) > 1:
        omissions[MOST_OMISSIONS_NAMED:] = [f"{more} more things are left out"]
    return DeckFile(deck, loaded, [f"{file}: {each}" for each in omissions])


@cache
def _shared_lines() -> Script:
    return read_script(LINES)


def _option(row: Row, earlier: Collection[str]) -> dict[str, Cell]:
    """Story Synth has many options that mean nothing to a box. Those give nothing."""
    known = {name.lower().removeprefix("game"): name for name in OPTIONS}
    if not (cell := row.get("heading")):
        return {}
    word = squashed(cell.text).removeprefix("game")
    if word not in known:
        if close := get_close_matches(word, known, 1, 0.8):
            raise cell.mistake(f"did you mean `{known[close[0]]}`? Mend the name")
        return {}
    if known[word] in earlier:
        raise cell.mistake("this option is set twice: take one out")
    if "text" not in row and len(row) > 2:
        raise cell.mistake("its value needs a column of its own: add `heading` before `text`")
    return {known[word]: row["text"]} if "text" in row else {}


def _deck_number(row: Row) -> int:
    if "deck" not in row:
        return 1
    if not (number := re.fullmatch(r"(\d{1,4})([.,]0+)?", row["deck"].text)):
        raise row["deck"].mistake("write 0 for an instruction, a deck's number, or `option`")
    return int(number[1])


def _piles(
    numbered: dict[int, list[Row]], file: Path, omissions: list[str]
) -> tuple[dict[int, dict[str, Card]], dict[str, str]]:
    """The cards, and their lines."""
    folder = file.with_suffix("")
    own_sounds = {_sound_name(path.name) for path in folder.glob("*.*")}
    piles: dict[int, dict[str, Card]] = {}
    lines: dict[str, str] = {}
    copies: Counter[str] = Counter()
    for number, rows in sorted(numbered.items()):
        is_the_ending = number == max(numbered) and len(rows) == 1
        for row in rows:
            for name in ("heading", "text", *PARTS):
                if name in row and not re.search(r"[^\W_]", row[name].text):
                    omissions.append(row[name].remark("it has no words to say, so it is left out"))
            text = _spoken(f"{_words(row.get('heading'))}\n\n{_words(row.get('text'))}")
            if not text:
                if stray := [row[name] for name in row if name not in ("deck", "heading", "text")]:
                    raise stray[0].mistake("this card has nothing to say: give it a text")
                continue  # It holds only a picture.
            copies[text] += 1
            key = f"{zlib.crc32(text.encode()):08x}-{copies[text]}"
            ask = _ask(row, "everyone" if number == INSTRUCTIONS or is_the_ending else "one")
            parts = {part: _spoken(_words(row.get(name))) for name, part in PARTS.items()}
            parts["card"] = "{who:player}. " * (ask == "one") + text
            lines |= {f"{part}.{key}": words for part, words in parts.items() if words}
            piles.setdefault(number, {})[key] = Card(
                key,
                frozenset(part for part, words in parts.items() if words),
                ask,
                *_timer(row.get("timer")),
                _sound(row.get("sound"), {*EFFECTS, *own_sounds}, folder),
                _sound(row.get("ambience"), {*BEDS, *own_sounds, "none"}, folder),
            )
    return piles, lines


def _words(cell: Cell | None) -> str:
    if not cell:
        return ""
    if len(cell.text) > LONGEST_CELL:
        raise cell.mistake(f"it is over {LONGEST_CELL:,} characters: split it into several cards")
    if cell.text.count("[") > MOST_BRACKETS:
        raise cell.mistake(f"it has over {MOST_BRACKETS} square brackets: take some out")
    if FORMULA_ERROR.fullmatch(cell.text):
        raise cell.mistake("the spreadsheet took this for a formula: mend it, or type ' before it")
    if not re.search(r"(?m)[<>&*_`#~\[\\]|^\s*[-+=]", cell.text):
        return cell.text
    from device.library.markup import without_markup  # Slow to import, and most decks need none.

    return without_markup(cell.text)


def _spoken(text: str) -> str:
    """Ends each heading or line as a sentence, and doubles braces so that none is a blank."""
    if not text:
        return ""
    text = re.sub(r"[\0-\t\v-\x1f\x7f-\x9f]", " ", text)
    text = re.sub(r"(?<!\n)\n(?= *[a-z])", " ", text)
    lines = (line.strip() for line in text.split("\n") if re.search(r"[^\W_]", line))
    stopped = (line + "." * (line.rstrip("\"'\u201d\u2019)}")[-1:].isalnum()) for line in lines)
    return " ".join(stopped).replace("{", "{{").replace("}", "}}")


def _ask(row: Row, usual: str) -> str:
    branch = row.get("ifyes") or row.get("ifno")
    ask = squashed(row["ask"].text) if "ask" in row else "vote" if branch else usual
    if ask not in ASKS:
        raise row["ask"].mistake(f"write one of {', '.join(ASKS)}, or leave it empty")
    if branch and ask != "vote":
        raise branch.mistake("only a vote has a yes and a no: write vote under `ask`")
    return ask


def _timer(cell: Cell | None) -> tuple[int, bool]:
    if not cell:
        return 0, False
    text, silent = re.subn(r"silen(t|ce)", "", cell.text.lower())
    # 1:30 is refused, since a spreadsheet stores it as an hour and a half.
    found = _TIMER.fullmatch(" ".join(text.split()).strip(", "))
    seconds = float(found[1].replace(",", ".")) * _SECONDS_IN.get(found[2], 0) if found else 0
    if not SHORTEST_TIMER <= seconds <= LONGEST_TIMER:
        examples = "`90 seconds`, `2 minutes` or `20 seconds silent`"
        raise cell.mistake(f"write a time from {SHORTEST_TIMER} seconds to an hour, as {examples}")
    return round(seconds), bool(silent)


def _sound_name(text: str) -> str:
    return slug(re.sub(r"(\.\w{3,4})+$", "", text))


def _sound(cell: Cell | None, known: Collection[str], folder: Path) -> str:
    name = _sound_name(cell.text) if cell else ""
    if cell and name not in known:
        close = get_close_matches(name, known, 1)
        hint = f"did you mean `{close[0]}`? Mend the name" if close else "mend the name"
        if name in (*EFFECTS, *BEDS):
            hint = f"move it to the column `{'sound' if name in EFFECTS else 'ambience'}`"
        raise cell.mistake(f"this column has no such sound: {hint}, or put a recording in {folder}")
    return name


def _limits(cell: Cell | None, piles: Collection[int], omissions: list[str]) -> dict[int, int]:
    if not cell:
        return {}
    if not re.fullmatch(r"(\d{1,4}\b[,;\s]*)+", cell.text):
        raise cell.mistake("write a whole number for each deck, with spaces between: `3 5 1`")
    shuffled = [number for number in piles if number != INSTRUCTIONS]
    limits = [int(number) for number in re.findall(r"\d+", cell.text)]
    if len(limits) > len(shuffled):
        omissions.append(cell.remark("it has more numbers than decks: give the instructions none"))
    return dict(zip(shuffled, limits, strict=False))


def _players(cell: Cell | None) -> tuple[int, int]:
    if not cell:
        return 1, MOST_SEATS
    found = _PLAYERS.fullmatch(cell.text.lower())
    fewest, most = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not 1 <= fewest <= most <= MOST_SEATS:
        raise cell.mistake(f"write the fewest and the most, up to {MOST_SEATS}, as `2 to 6`")
    return fewest, most
