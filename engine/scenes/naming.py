"""Marks the verbs' arguments that name a line or a sound, so the checker can see that it exists."""

from typing import Annotated, Literal, NamedTuple


class Naming(NamedTuple):
    """What an argument names. A `list` is a line plus a line `KEY.OPTION` for each option."""

    kind: Literal["line", "list", "sound", "bed"]
    remarks: tuple[str, ...] = ()  # suffixes of optional lines: "full" means `KEY.full`


LineKey = Annotated[str, Naming("line")]
ListKey = Annotated[str, Naming("list")]
SoundName = Annotated[str, Naming("sound")]
BedName = Annotated[str, Naming("bed")]
