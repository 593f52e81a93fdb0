"""What a box and its phones know of each other."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from device.box.hardware import Hardware
from device.box.loop import Loop
from device.library.catalogue import Library
from device.settings.values import Settings
from device.storage.paths import Paths
from device.storage.store import Store
from engine.evening import Evening
from engine.hosting.room import RoomState

if TYPE_CHECKING:
    from device.phones.relay.wire import Listening


class PhoneDependencies(NamedTuple):
    """All of the box that the phones use. `announce` is told each new address."""

    hardware: Hardware
    settings: Settings
    store: Store
    library: Library
    paths: Paths
    announce: Callable[["Listening"], None]


class PhoneService(Protocol):
    @property
    def phones(self) -> object:
        """None until they have been asked for."""

    @property
    def invitation(self) -> "Listening | None": ...

    def task(self, room: RoomState) -> tuple[Any, Any]: ...

    def attach(self, evening: Evening, loop: Loop) -> None: ...
