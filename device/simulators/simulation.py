"""The whole box on mock pins and simulated time, where an evening takes milliseconds."""

from collections.abc import Mapping, Sequence
from math import inf

from device.audio.speaker import SilentSpeaker, Speaker
from device.box.assembly import Box
from device.box.hardware import Hardware
from device.box.loop import LoopPart
from device.box.panel import HandsetPanel
from device.sensing.edges import Inbox
from device.settings.values import Settings, Wiring
from device.simulators.board import MockBoard, moves
from device.storage.store import Store
from engine import Input
from engine.saves import HouseholdMemory
from engine.scenes.dice import Dice, fair_dice
from engine.scenes.game import LoadedGame
from engine.startup import Opening


class Simulation(Box):
    def __init__(
        self,
        loaded_games: Mapping[str, LoadedGame],
        settings: Settings,
        opening: Opening,
        seed: int = 0,
        parts: Sequence[LoopPart] = (),
        speaker: Speaker | None = None,
        dice: Dice = fair_dice,
        now: float = 0.0,
        store: Store | None = None,
        speed: float = 1.0,
        memory: HouseholdMemory | None = None,
    ) -> None:
        self.now = now
        hardware = self._mock_hardware(settings.wiring, speaker or SilentSpeaker(speed))
        super().__init__(
            hardware,
            settings,
            loaded_games,
            store=store,
            parts=parts,
            speed=speed,
            seed=seed,
            dice=dice,
            memory=memory,
        )
        self.lighting.animated = False
        self.open(opening)

    def _mock_hardware(self, wiring: Wiring, speaker: Speaker) -> Hardware:
        def clock() -> float:
            return self.now

        self.board, inbox = MockBoard(wiring, clock), Inbox()
        panel = HandsetPanel(wiring, inbox, clock, self.board.factory, self.board.bus)
        return Hardware(clock, inbox, panel, speaker)

    def _new_game(self) -> tuple[str, int]:
        _, seed = super()._new_game()
        return f"game-{seed}", seed

    def step(self, until: float = inf) -> bool:
        """Advances to the loop's next deadline. Returns False if there is none up to `until`."""
        deadline = self.loop.deadline
        if deadline > until or deadline == inf:
            return False
        self.now = max(self.now, deadline)
        self.loop.turn()
        return True

    def pass_time(self, seconds: float) -> None:
        until = self.now + seconds
        while self.step(until):
            pass
        self.now = until

    def sense(self) -> None:
        """Lets the box notice what has just been done to the board."""
        if self.panel.expanders:
            self.panel.expanders.sweep()
        self.loop.turn()

    def make(self, *inputs: Input) -> None:
        """Performs inputs on the mock pins. Several are made at once, and must all be taps."""
        wiring = self.board.wiring
        in_a_talk = wiring.big is None and self.evening.view.in_a_talk
        for together in zip(*(moves(each, wiring, in_a_talk) for each in inputs), strict=True):
            for contacts, closed, _ in together:
                for seat, control in contacts:
                    self.board.set(seat, control, closed)
            self.sense()
            self.pass_time(together[0].then)

    def close(self) -> None:
        self.panel.close()
