"""The transcript: what the whole room knows, an entry for each thing as it happens."""

import json
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from device.box.loop import LoopPart
from device.errors import UserError
from engine.cues import Ambience, Sound, Speech
from engine.reports import Answered, Asked, GameEnded, Output, Paused, Resumed
from sounds import catalogue

Entry: TypeAlias = dict[str, Any]
log = logging.getLogger(__name__)


def entries(output: Output) -> list[Entry]:
    match output:
        case Sound(name):
            return [{"event": "sound", "name": name}]
        case Speech():
            said = {"event": "say", "text": output.text} | (
                {"reveal": True} if output.reveal else {}
            )
            return [said, *(entries(Sound(output.lead_in)) if output.lead_in else [])]
        case Ambience(name):
            return [{"event": "ambience", "name": name}]
        case Asked(key, accepts, seconds):
            timed = {} if seconds is None else {"seconds": seconds}
            return [{"event": "ask", "key": key, "accepts": [str(i) for i in accepts], **timed}]
        case Answered(key):
            return [{"event": "answered", "key": key}]
        case Paused():
            return [{"event": "paused"}]
        case Resumed():
            return [{"event": "resumed"}]
        case GameEnded():
            return [{"event": "end", "record": output.record}]
    return []


class Transcript(LoopPart):
    """Hands each entry to `write`, stamped in game seconds."""

    def __init__(self, write: Callable[[Entry], object], speed: float = 1.0) -> None:
        self._write = write
        self._speed = speed
        self._began: float | None = None

    def observe(self, now: float, output: Output) -> None:
        if self._began is None:
            self._began = now
        for entry in entries(output):
            self._write({"t": round((now - self._began) * self._speed, 3), **entry})


class TranscriptFile:
    def __init__(self, path: Path) -> None:
        try:
            self._file = path.open("wb", buffering=0)
        except OSError as error:
            raise UserError(f"{path}: {error.strerror}: give --transcript another path") from None

    def write(self, entry: Entry) -> None:
        if self._file.closed:
            return
        try:
            self._file.write(json.dumps(entry).encode() + b"\n")
        except OSError as error:
            log.warning("the transcript stops here (%s), but the game goes on", error.strerror)
            self.close()

    def close(self) -> None:
        self._file.close()


def caption(entry: Entry) -> str | None:
    """An entry as a line for people to read, or None if it would only be clutter."""
    match entry["event"]:
        case "say":
            return str(entry["text"])
        case "sound" if words := catalogue.caption(entry["name"]):
            return f"({words})"
        case "ambience":
            return f"(ambience: {entry['name']})"
        case "paused" | "resumed":
            return f"({entry['event']})"
        case "end":
            return f"(the end: {entry['record']['outcome']})"
    return None


def describe_open(accepts: list[str], seconds: float | None) -> str:
    """The inputs that a question takes, and its time."""
    timer = [] if seconds is None else [f"{seconds:g} s"]
    return ", ".join([" ".join(accepts)] * bool(accepts) + timer)
