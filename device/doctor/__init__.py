"""Checks the box, and says how to mend each fault."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """A fault's text gives the cause, and then how to mend it."""

    kind: Literal["ok", "note", "FAULT"]
    text: str
