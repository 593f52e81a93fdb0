"""Writes a file safely, and reads the text and TOML that people write, naming any mistake."""

import os
import re
import unicodedata
from pathlib import Path
from threading import get_native_id
from typing import Any

import tomli

from device.errors import UserError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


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
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)  # Makes the rename itself durable.
    finally:
        os.close(folder)


def read_text(file: Path, largest: int) -> str:
    """With plain newlines, whatever the encoding. Refuses a file of more than `largest` bytes."""
    from charset_normalizer import from_bytes  # Slow to import, and most starts read no such file.

    try:
        with file.open("rb") as stream:
            data = stream.read(largest + 1)
    except OSError as error:
        raise UserError(f"{file}: {error.strerror}: check its name and who may read it") from None
    if len(data) > largest:
        raise UserError(f"{file}: it is over the limit of {largest:,} bytes: is it the right file?")
    # The library ranks readings as prose, and so garbles short files of names. Ours are code.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=99, preemptive_behaviour=False)
    text = max(map(str, readings), key=_likeness_to_code, default="\0")
    if "\0" in text:
        raise UserError(f"{file}: it is not text that I can read: save it as UTF-8")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _likeness_to_code(text: str) -> float:
    return (len(text.encode("ascii", "ignore")) - 2 * text.count("\0")) / (len(text) + 1)


CURLY_QUOTES = "\u201c\u201d\u201e\u2018\u2019\u201a\u00ab\u00bb"
CURLY_REMEDY = 'curly quotes do not work here: type straight ones ("), in a plain text editor'
UNSEEN = "<an invisible character>"

_TEXT_OR_COMMENT = r"""(?s:"{3}(?:\\.|.)*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z))"""
_TEXT_OR_COMMENT += r"""|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*'?|#.*"""
_TRUTH = r"(?<![\w.-])(?<!^\[)(?i:true|false)(?![\w.-]|\s*=)"  # as a value, not in a key
_LOOSE = rf"(?m){_TEXT_OR_COMMENT}|(?P<truth>{_TRUTH})|(?P<odd>[^ -~\n])|(?P<fence>^```.*)"
# These mean nothing even within quotes. Joiners are not among them, as some scripts need those.
_INVISIBLE = r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"


def read_toml(file: Path, largest: int, composed: bool = False) -> dict[str, Any]:
    """`composed` joins each accent to its letter, which a Mac may have typed apart."""
    text = re.sub(_LOOSE, _tidied, re.sub(_INVISIBLE, "", read_text(file, largest)))
    try:
        return tomli.loads(unicodedata.normalize("NFC", text) if composed else text)
    except tomli.TOMLDecodeError as error:
        raise UserError(f"{file}: {_explained(error)}") from None
    except RecursionError:
        raise UserError(f"{file}: it is nested too deeply: take out brackets or dots") from None
    except ValueError:
        raise UserError(f"{file}: a number in it has too many digits: shorten it") from None


def shortened(text: str, most: int = 50) -> str:
    """Fit to print within one line."""
    cut = text if len(text) <= most else f"{text[:most]}..."
    return "".join(each if each.isprintable() else " " if each == "\t" else UNSEEN for each in cut)


def _tidied(found: re.Match[str]) -> str:
    """TOML refuses `True`, and the spaces, marks and fences that come with pasted text."""
    if odd := found["odd"]:
        return " " if odd.isspace() else odd if odd.isprintable() else ""
    return "" if found["fence"] else found[0].lower() if found["truth"] else found[0]


def _explained(error: tomli.TOMLDecodeError) -> str:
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
