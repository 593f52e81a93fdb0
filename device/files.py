"""Writes a file safely, and reads the text and TOML that people write, naming any mistake."""

import json
import os
import re
import unicodedata
from pathlib import Path
from threading import get_native_id
from typing import Any

import tomli

from device.errors import UserError


def write_atomically(path: Path, data: bytes) -> None:
    """After an error or a power cut, the file holds either all of `data` or what it held before."""
    # Named after the thread, so that two writers of one path do not share a temporary file.
    temporary = path.with_name(f".{path.name}.{get_native_id()}.tmp")
    try:
        with temporary.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Makes a rename in this folder outlast a power cut."""
    if os.name == "posix":  # Windows cannot open a folder.
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def drop_least_used(folder: Path, limit: int) -> None:
    """Keeps a cache within `limit` bytes, by deleting the files that were touched longest ago."""
    files = [(path.stat(), path) for path in folder.iterdir()]
    total = 0
    for stat, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
        total += stat.st_size
        if total > limit:
            path.unlink(missing_ok=True)


# How other encodings look when read as Windows-1252: Cyrillic or Greek as a run of accented
# letters, and Polish or a Mac's as a capital or a sign within a word.
_GARBLED = "[À-ÿ]{4}|[a-z][À-ÖØ-ÞŽŸ]|[a-z][³¹¿‡ƒ][a-z]|â€"


def read_text(file: Path, largest: int, refuse_garbled: bool = False) -> str:
    """Reads Unicode or Windows-1252, with any line ends, up to a size of `largest` bytes."""
    try:
        with file.open("rb") as stream:
            data = stream.read(largest + 1)
    except OSError as error:
        raise UserError(f"{file}: {error.strerror}: check its name and who may read it") from None
    if len(data) > largest:
        raise UserError(f"{file}: it is over the limit of {largest:,} bytes: is it the right file?")
    try:
        # Despite its home, this tells UTF-8, 16 and 32 apart in any text, with or without a BOM.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", "surrogateescape")
        if refuse_garbled and re.search(_GARBLED, text):
            remedy = "save it as CSV UTF-8, or as xlsx"
            raise UserError(f"{file}: its letters would be misread: {remedy}") from None
    if re.search("[\0\ud800-\udfff]", text):  # A surrogate marks a byte that did not decode.
        raise UserError(f"{file}: it is not text that I can read: save it as UTF-8")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


CURLY_QUOTES = "\u201c\u201d\u201e\u2018\u2019\u201a\u00ab\u00bb"
CURLY_REMEDY = 'curly quotes do not work here: type straight ones ("), in a plain text editor'
UNSEEN = "<an invisible character>"

_TEXT_OR_COMMENT = r"""(?s:"{3}(?:\\.|.)*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z))"""
_TEXT_OR_COMMENT += r"""|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*'?|#.*"""
_TRUTH = r"(?<![\w.-])(?<!^\[)(?i:true|false)(?![\w.-]|\s*=)"  # true or false as a value
_LOOSE = rf"(?m){_TEXT_OR_COMMENT}|(?P<truth>{_TRUTH})|(?P<odd>[^ -~\n])|(?P<fence>^```.*)"
# Invisible marks that are removed even within quotes. Joiners stay, as some alphabets need them.
INVISIBLE = r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"


def read_toml(file: Path, largest: int, composed: bool = False) -> dict[str, Any]:
    """Forgives the slips of pasted text. `composed` normalises accents to Unicode's NFC."""
    text = re.sub(_LOOSE, _tidied, re.sub(INVISIBLE, "", read_text(file, largest)))
    try:
        return tomli.loads(unicodedata.normalize("NFC", text) if composed else text)
    except tomli.TOMLDecodeError as error:
        raise UserError(f"{file}: {_explained(error)}") from None
    except RecursionError:
        raise UserError(f"{file}: it is nested too deeply: take out brackets or dots") from None
    except ValueError:
        raise UserError(f"{file}: a number in it has too many digits: shorten it") from None


def shortened(text: str, most: int = 50) -> str:
    """Cuts a text and replaces what cannot be printed, for quoting it in a one-line error."""
    cut = text if len(text) <= most else f"{text[:most]}..."
    return "".join(each if each.isprintable() else " " if each == "\t" else UNSEEN for each in cut)


def _tidied(found: re.Match[str]) -> str:
    """Outside quotes, lowers `True` and mends odd spaces and code fences, which TOML refuses."""
    if odd := found["odd"]:
        return " " if odd.isspace() else odd if odd.isprintable() else ""
    return "" if found["fence"] else found[0].lower() if found["truth"] else found[0]


def _explained(error: tomli.TOMLDecodeError) -> str:
    """Turns the parser's error into the line's number, the line, and how to mend it."""
    text, cause = error.doc, error.msg
    # A text in single quotes that is never closed fails at the end of the file.
    lines = text.rstrip().split("\n")
    number = min(error.lineno, len(lines))
    if cause == 'Expected "\'"':
        number = text.count("\n", 0, text.rfind("'")) + 1
    line, culprit = lines[number - 1].strip(), text[error.pos : error.pos + 1]
    unclosed = cause.startswith(("Unterminated", 'Expected "')) or cause.endswith("'\\n'")
    if cause.startswith("Cannot declare"):
        remedy = "this heading is there twice: put all that belongs to it under one"
    elif cause.startswith(("Cannot overwrite", "Duplicate")):
        remedy = "this is set twice: take one out"
    elif set(line if unclosed else culprit) & set(CURLY_QUOTES):
        remedy = CURLY_REMEDY
    elif "\\" in line:
        remedy = "a backslash has a meaning of its own: write / in a path, and otherwise two"
    elif unclosed:
        remedy = "a quote here or above is not closed: end each text as it begins, on the same line"
    elif cause.startswith(("Illegal character", "Found invalid character")):
        remedy = "it holds an invisible character: type the line again"
    elif not culprit.isascii():
        name = unicodedata.name(culprit, "this character").lower()
        remedy = f"{culprit} ({name}) can stand only within quotes: put it in some, or take it out"
    elif cause.startswith("Unclosed array") or (not culprit and text.count("[") > text.count("]")):
        remedy = "a list here or just above is not closed: put commas between items, and ] last"
    elif line.startswith("["):
        remedy = "this is not a heading: write one like [sound], on a line of its own"
    elif cause.startswith("Expected newline") and text[error.pos - 1] in "\"'":
        remedy = "a quote ends the text too soon: put three quotes at each end of the text"
    else:
        remedy = 'I cannot read it: write key = "text", key = 5, key = true or key = ["a", "b"]'
    return f"line {number}, `{shortened(line)}`: {remedy}"
