"""Opens the phones when they are asked for. Until then none of their code is imported."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from device.box.premises import PhoneDependencies
from device.settings.values import PhoneSettings
from engine.evening import Evening
from engine.hosting.room import RoomState
from engine.saves import Save

if TYPE_CHECKING:
    from device.box.loop import Loop
    from device.phones.part import Phones
    from device.phones.relay.wire import Listening


class PhoneSwitch:
    def __init__(self, dependencies: PhoneDependencies) -> None:
        self.phones: Phones | None = None
        self._dependencies = dependencies
        self._box: tuple[Evening, Loop] | None = None
        self._were_playing = False

    @property
    def invitation(self) -> "Listening | None":
        return self.phones.invitation if self.phones else None

    def start(self, address: PhoneSettings | None, going_on: Sequence[Save]) -> None:
        """Opens them at the `address` of the command line, or as the settings say, or else if
        they were playing a game that is `going_on`: after a power cut, nobody else could ask."""
        self._were_playing = any(held.kind == "phone" for s in going_on for held in s.holdings)
        if not (address or self._were_playing or self._dependencies.settings.phones.open):
            return
        phones = self._made()
        phones.address = address or phones.address
        before = self._dependencies.store.preference("phones")
        if self._were_playing and before and not (address and address.port):
            host = address.host if address else before["host"]
            phones.address = PhoneSettings(True, host, before["port"])
        phones.open()
        if address:
            phones.wait_until_open()

    def _made(self) -> "Phones":
        if self.phones is None:
            from device.phones.part import Phones

            self.phones = Phones(self._dependencies)
            if self._box:
                self.attach(*self._box)
        return self.phones

    def attach(self, evening: Evening, loop: "Loop") -> None:
        self._box = evening, loop
        if self.phones:
            self.phones.attach(evening, loop)

    def task(self, room: RoomState) -> tuple[Any, Any]:
        from device.phones import scenes

        phones = self._made()
        if phones.link:
            first = scenes.already_open if self._box else scenes.at_the_start
        else:
            first = scenes.invite
        phones.open()
        return first, scenes.Inviting(room, phones, self._were_playing)

    def close(self) -> None:
        if self.phones:
            self.phones.close()
