"""Checks the box, and says how to mend each fault."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """One line of the doctor's report. A fault's text gives the cause, and then the remedy."""

    kind: Literal["ok", "note", "FAULT"]
    text: str
