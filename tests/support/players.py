"""A box on mock pins and simulated time, worked in the players' own verbs."""

from collections import defaultdict, deque

from msgspec.structs import replace

from device.box.loop import LoopPart
from device.box.transcript import Transcript
from device.library.catalogue import open_library
from device.settings.values import Settings, reference_wiring
from device.simulators.bots import Bots
from device.simulators.simulation import Simulation
from engine.events import parse_input
from engine.reports import Saved, SceneFailed
from engine.scenes.dice import fair_dice
from engine.startup import NewGame, ResumeGame, Welcome

HEADS, TAILS = 1, 2


class LoadedDice:
    """Gives each key its listed results in turn, then fair ones. A replay falls the same."""

    def __init__(self, results):
        self._results = defaultdict(deque, {key: deque(faces) for key, faces in results.items()})
        self._fallen = {}

    def __call__(self, throw):
        if throw not in self._fallen:
            waiting = self._results[throw.key]
            self._fallen[throw] = waiting.popleft() if waiting else fair_dice(throw)
        return self._fallen[throw]


class Witness(LoopPart):
    def __init__(self, forgiving):
        self.outputs = []
        self.save = None
        self._forgiving = forgiving

    def observe(self, now, output):
        self.outputs.append((now, output))
        if isinstance(output, Saved):
            self.save = output.save
        if isinstance(output, SceneFailed) and not self._forgiving:
            raise output.error


class Players(Simulation):
    """With a `game` they start it at once, with a `save` they resume, and else meet the lobby."""

    def __init__(
        self,
        game=None,
        players=2,
        *,
        seats=None,
        options=None,
        dice=None,
        seed=0,
        save=None,
        settings=None,
        loaded_games=None,
        opening=None,
        parts=(),
        forgiving=False,
        store=None,
        speed=1.0,
    ):
        """`seats` is how many the box has. `dice` is a function, or results by key."""
        if save:
            players = max(save.setup.seats)
        settings = settings or Settings(wiring=reference_wiring(seats or players))
        if options:
            settings = replace(settings, options={game: options})

        if game and not opening:
            opening = NewGame(game, players, settings.wiring.seats[:players])
        self.transcript = []
        self.witness = Witness(forgiving)
        super().__init__(
            open_library().loaded_games if loaded_games is None else loaded_games,
            settings,
            opening or (ResumeGame(save) if save else Welcome()),
            seed,
            [*parts, self.witness, Transcript(self.transcript.append)],
            dice=dice if callable(dice) else LoadedDice(dice or {}),
            store=store,
            speed=speed,
        )
        self.loop.turn()

    def open(self, opening, *others):
        """A function may first change the evening, and then give the opening."""
        super().open(opening(self.evening) if callable(opening) else opening, *others)

    def listen(self):
        """Lets the box finish talking. Returns the open question's key, or None at the end."""
        while not self.evening.closed:
            runner = self.evening._host.front
            if runner.pending and runner.pending.running and not runner.cue_queue.busy:
                return runner.pending.question.key
            assert self.step(), "the box has stalled"
        return None

    def press(self, inputs):
        """Hears the box out before each input in turn, as in press("1r 2r big")."""
        for word in inputs.split():
            self.listen()
            if word == "knock":
                self.pass_time(max(0.0, self.speaker.loud_until + 0.3 - self.now))
            self.make(parse_input(word))

    def interrupt(self, inputs):
        """Makes the inputs at once, whatever the box is doing."""
        for word in inputs.split():
            self.make(parse_input(word))

    def blow(self):
        """One blow on the table."""
        for closed in (True, False):
            self.board.set(0, "knock", closed)
        self.sense()

    def answer(self, key, inputs=""):
        """Expects this question, makes the inputs, and lets it close."""
        assert self.listen() == key
        pending = self.evening._host.front.pending
        self.press(inputs)
        while self.evening._host.front.pending is pending and not self.evening.closed:
            assert self.evening._host.front.closes_at < float("inf"), f"{key} is still open"
            self.step()

    def wait_for(self, key):
        """Lets timers run out until this question is open."""
        while (open_key := self.listen()) != key:
            assert open_key, f"the evening closed before {key}"
            self.answer(open_key)

    def choose_in_stop(self, item, seat=1):
        self.interrupt(f"{seat}stop")
        self.press(f"{seat}l")
        self.choose(item, seat)

    def choose(self, item, seat=1):
        self.listen()
        question = self.evening._host.front.pending.question
        assert item in question.offered
        while question.value != item:
            self.press(f"{seat}l")
        self.press(f"{seat}r")

    def peek(self, seat):
        """Watches the seat's light pin for half a second."""
        seen = set()
        for tenth in range(5):
            self.lighting.refresh(self.now + tenth / 10)
            if self.panel.expanders:
                self.panel.expanders.sweep()
            seen.add(self.board.lit(seat))
        return "blinking" if len(seen) == 2 else "steady" if True in seen else "dark"

    def let_bots_finish(self, seed=0):
        Bots(seed).play(self)
        return self.record

    def events(self, kind):
        return [entry for entry in self.transcript if entry["event"] == kind]

    @property
    def heard(self):
        return " ".join(entry["text"] for entry in self.events("say"))

    @property
    def sounds(self):
        """All but the sound that follows nearly every question."""
        return [entry["name"] for entry in self.events("sound") if entry["name"] != "your-move"]

    @property
    def accepts(self):
        self.listen()
        return [str(pressed) for pressed in self.evening.view.accepts]

    @property
    def save(self):
        return self.witness.save

    @property
    def record(self):
        while not self.events("end"):
            assert self.step(), f"the game is waiting at {self.listen()}"
        return self.events("end")[-1]["record"]
