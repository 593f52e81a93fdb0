"""What the box remembers of people from one evening to the next, as plain data."""

from msgspec import Struct, field


class Person(Struct, frozen=True):
    """Someone who has given a name."""

    name: str
    listed: bool = False  # the name was typed into the household's list, so the box calls it
    played_last: bool = False
    knows: tuple[str, ...] = ()  # the ids of the games that they have played, and "_buttons"


class Memory(Struct, frozen=True):
    people: tuple[Person, ...] = ()
    # Of people with no name, the box knows only how many have learnt each subject.
    unnamed: dict[str, int] = field(default_factory=dict)
    phones: dict[str, str] = field(default_factory=dict)  # each owner's name, by the phone's token
