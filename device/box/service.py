"""What running as a service takes: signals, systemd's watchdog, the voltage and the fault log."""

import logging
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from device.audio.speaker import Speaker
from device.box.loop import LoopPart
from device.drivers.system.pi import VoltageWatch
from device.drivers.system.systemd import Watchdog
from device.library.catalogue import Library
from device.library.game_files import describe_error
from device.storage.fault_log import SafeToLog
from engine.reports import GameBegan, Output, SceneFailed

SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
    if hasattr(signal, name)
]


@contextmanager
def stopping_on_signals(stop: Callable[[], None] | None) -> Iterator[None]:
    """The first signal calls `stop`. A second, or any without a `stop`, acts as Ctrl-C."""

    def handle(number: int, frame: object) -> None:
        nonlocal stop
        gently, stop = stop, None
        if gently is None:
            raise KeyboardInterrupt
        gently()

    on_main_thread = threading.current_thread() is threading.main_thread()
    before = {number: signal.signal(number, handle) for number in SIGNALS if on_main_thread}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


log = logging.getLogger(__name__)


class ServiceMonitor(LoopPart):
    def __init__(self, library: Library, speaker: Speaker) -> None:
        self.watchdog = Watchdog()
        self._voltage = VoltageWatch()
        self._library, self._speaker = library, speaker
        self._game: str | None = None

    def observe(self, now: float, output: Output) -> None:
        if isinstance(output, GameBegan):
            self._game = output.setup.game
            self._speaker.use_sounds(self._library.sounds_folder(self._game))
        elif isinstance(output, SceneFailed):
            described = describe_error(output.error, *self._library.files.values())
            kind = type(output.error).__name__
            place, named, text = described.partition(kind)
            # The exception's own text can hold a secret, so the lasting log goes without it.
            log.error(
                "%s%s: the save is kept; `emberbox check` can find the fault",
                SafeToLog(place + named if named else f"{kind}: "),
                text if named else described,
            )

    def poll(self, now: float) -> None:
        self.watchdog.feed(now)
        self._voltage.poll(now)
        self.deadline = min(self.watchdog.deadline, self._voltage.deadline)
