"""Plays a game once, straight on the engine with no pins and no clock, and returns its trace."""

import random
import sys
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from math import inf
from typing import Any

from device.check.recording import Recorder, RecordingRun, UnsavableState
from device.check.scenario import Scenario, ScenarioBots
from device.check.subject import Fault, GameUnderCheck, SourceLine
from device.check.trace import AskedQuestion, SecretBallot, Trace
from device.library.alarm import Alarm, Runaway
from device.simulators.bots import MOST_QUESTIONS, DeadEnd
from engine.events import KNOCK, Input
from engine.narration.script import Say, ScriptError
from engine.saves import AnswerContext, Checkpoint, Save
from engine.scenes.context import SceneError
from engine.scenes.directions import LightsOnlyMarker
from engine.scenes.game import LoadedGame
from engine.scenes.questions import HELD, TAP, Question
from engine.scenes.run import first_save

GAME_ERRORS = (Exception, SystemExit, Runaway)
SECONDS_AN_ANSWER = 20.0
BLOWS = (0.0, 0.25, 0.5)
MOST_SKIPS_OF_A_QUESTION = 40
REMEDIES: dict[type, str] = {
    KeyError: "use .get, since a vote or a pick may lack any seat, and seats have gaps",
    IndexError: "allow for a list that is short or empty, and for a die that counts from 1",
    ZeroDivisionError: "allow for nobody: a group may be empty, and a vote skipped",
    NameError: "mend the name, or import it",
}


def play(
    subject: GameUnderCheck,
    scenario: Scenario,
    original: Trace | None = None,
    answers: list[list[Input]] | None = None,
) -> Trace:
    """Bots answer, unless this is a replay of `original`, with its answers or with `answers`.

    A replay stops one turn after a question or a reveal differs, as the answers no longer fit.
    It keeps the game's globals as they are, whereas a first play loads the game afresh.
    """
    driver = GameDriver(subject, scenario, original, answers)
    with _watching(driver.recorder):
        try:
            driver.run(subject.loaded if original else subject.reloaded())
        except GAME_ERRORS as error:
            driver.fail(error)
            traceback.clear_frames(error.__traceback__)  # Frees coroutines that nothing awaited.
    return driver.trace


class GameDriver:
    """Steps a game from question to question, and fills in its trace."""

    def __init__(
        self,
        subject: GameUnderCheck,
        scenario: Scenario,
        original: Trace | None,
        answers: list[list[Input]] | None,
    ) -> None:
        self.recorder = Recorder(subject, scenario, is_replay=original is not None)
        self.trace = self.recorder.trace
        self.trace.repeats_secrets = subject.game.secrets is not None
        self._subject, self._scenario, self._original = subject, scenario, original
        self._answers = answers or (original.answers if original else [])
        self._bots, self._alarm = ScenarioBots(scenario), Alarm()
        self._asides: dict[bytes, Trace] = {}  # by the state, which is all that they depend on
        self._handling: SourceLine | None = None  # blamed for an error outside the game's code
        self._for_lights = 0  # how many `for_lights` blocks are open

    def run(self, loaded: LoadedGame) -> None:
        trace, scenario = self.trace, self._scenario
        with self._game_code():
            run = RecordingRun(loaded, first_save(loaded, scenario.setup), self.recorder)
        times_asked, parted = Counter[object](), False
        while question := (run := self._tell_scenes(run)).question:
            line = self.recorder.stamp(question)
            asked = self._ask(run, question, line)
            times_asked[asked] += 1
            skips_all = scenario.chance_of_skipping == 1
            if parted or (skips_all and times_asked[asked] > MOST_SKIPS_OF_A_QUESTION):
                return
            turn = len(trace.answers)
            if self._original:
                parted = self._original.milestones[turn : turn + 1] != trace.milestones[turn:]
                presses = [] if parted else self._answers[turn]
            else:
                presses = self._bots.presses(question, may_skip=not run.in_mid_pick)
            if question.secret and run.in_mid_pick and trace.ballots:
                trace.ballots[-1].turns.append(turn)
            elif question.secret:
                trace.ballots.append(SecretBallot(line, question.key, [turn]))
            trace.answers.append(presses)
            value, skipped = self._answer(question, presses, line)
            elapsed = run.context.moment.elapsed + (question.seconds or SECONDS_AN_ANSWER)
            self.recorder.origins.clear()
            with self._game_code():
                run.answer(value, AnswerContext(elapsed, scenario.away, skipped))
        self._finish(run)

    def fail(self, error: BaseException) -> None:
        line = self._subject.failing_line(error) or self._handling or self.recorder.line()
        kind, text = "crash", " ".join(str(error).split())
        if isinstance(error, UnsavableState):
            kind, line, text = error.args[0][:3]
        elif isinstance(error, Runaway):
            kind = "dead end"
            text = "this goes on for ever without asking anything: add a way out, or a question"
        elif isinstance(error, DeadEnd) or "without asking" in text:
            kind = "dead end"
        elif isinstance(error, ScriptError) and text.startswith("there is no line"):
            kind = "missing line"
        elif not isinstance(error, ScriptError | SceneError):
            remedy = "allow here for every size of table, option, roll and missing answer"
            if self.recorder.aside:
                remedy = "`recap` and `secrets` must work even before anything is dealt"
            else:
                remedy = REMEDIES.get(type(error), remedy)
            text = f"{type(error).__name__}: {text}: {remedy}"
        self.trace.failure, self.trace.record = Fault(kind, line, text), None
        self.trace.announce(line, "failure", f"an error ({text})")

    @contextmanager
    def _game_code(self) -> Iterator[None]:
        """Stops the game's code if it hangs, and records what it prints."""
        self._handling = None
        output: Any = self.recorder
        with self._alarm, redirect_stdout(output), redirect_stderr(output):
            yield

    def _tell_scenes(self, run: RecordingRun) -> RecordingRun:
        """Traces all that comes before the next question. After a restart, the run is a new one."""
        if run.question:
            self.recorder.unasked.pop(run.question, None)
        while run.directions:
            direction = run.directions.popleft()
            if not isinstance(direction, Checkpoint):
                self._tell(self.trace, [direction])
                continue
            self.trace.scenes = direction.number
            if direction.number == self._scenario.restart_at:
                save = Save(self._scenario.setup, direction)
                with self._game_code():
                    run = RecordingRun(self._subject.reloaded(), save, self.recorder)
                return self._tell_scenes(run)
        return run

    def _tell(self, trace: Trace, events: Iterable[object], line: SourceLine | None = None) -> None:
        for event in events:
            self._handling = origin = line or self.recorder.stamp(event)
            if isinstance(event, LightsOnlyMarker):
                self._for_lights += 1 if event.begins else -1
            left_out = self._scenario.all_screens and self._for_lights
            if isinstance(event, str):
                trace.announce(origin, "print", f"the print {event!r}")
            elif event is not TAP and not (left_out and isinstance(event, Say | AskedQuestion)):
                trace.add(origin, event)

    def _ask(self, run: RecordingRun, question: Question, line: SourceLine) -> AskedQuestion:
        trace, self._handling = self.trace, line
        if len(trace.answers) >= MOST_QUESTIONS:
            options = self._scenario.setup.options
            under = f", with the options {options}" if options else ""
            raise DeadEnd(f"this still comes round after {MOST_QUESTIONS} questions{under}: end it")
        asked = AskedQuestion(question.key, question.seconds, question.shape, question.quiet)
        self._tell(trace, [*question.wording(), asked], line)
        for warning in question.warnings.values():
            trace.notice(line, warning)
            trace.unspoken.append((line, warning))
        self._scenario.require_answerable(question)
        if not run.in_mid_pick:
            trace.unspoken += [(line, say) for say in question.choices]
        trace.milestones.append((asked, trace.latest_reveals))
        trace.latest_reveals = []
        state = run.snapshot() + bytes(run.context.moment.away)
        if state not in self._asides:
            with self._game_code():
                directions = [*run.recap(still_telling=False), *run.secrets()]
            self._asides[state] = Trace()
            self._tell(self._asides[state], directions)
        trace.asides.append(self._asides[state])
        return asked

    def _answer(
        self, question: Question, presses: list[Input], line: SourceLine
    ) -> tuple[Any, bool]:
        """The value that these presses give the question, and whether they amount to a skip."""
        away, kind = self._scenario.away, question.view().kind
        question.open(away, screens=())
        # The table is always bumped during a timer, so that its `bump` sound is checked.
        for at in BLOWS if KNOCK in presses or kind == "wait" else ():
            self._tell(self.trace, question.feel(at, at), line)
        for pressed in presses:
            if pressed.gesture == "hold" and pressed.seat in question.holders:
                return {HELD: pressed.seat}, False
            self._tell(self.trace, question.take(pressed, 0.0), line)
        if kind == "vote":
            skipped = len(presses) < len(set(question.among) - set(away))
        else:
            skipped = not question.closed and question.due(()) == inf
        return question.outcome(away, skipped), skipped

    def _finish(self, run: RecordingRun) -> None:
        self._handling = line = self.recorder.line()
        self.trace.record = record = run.record()
        for name in ("game", "players", "outcome"):
            if run.ending and run.ending.record.get(name, record[name]) != record[name]:
                self.recorder.fault(
                    "bad record", f"the box sets the record's {name!r}: rename yours"
                )
        undisclosed = {k: v for k, v in record.items() if k not in self._subject.game.disclosed}
        self.trace.announce(line, "record", "the record", undisclosed)
        with self._game_code():
            run.secrets()  # The stop menu still offers them while the last lines are spoken.


@contextmanager
def _watching(recorder: Recorder) -> Iterator[None]:
    """Seeds `random`, and notes any `time.sleep` or forgotten `await` as a fault."""
    scenario, real_sleep = recorder.scenario, time.sleep

    def sleep(seconds: float) -> None:
        if not recorder.subject.running_line(sys._getframe()):
            return real_sleep(seconds)
        text = "the box hears and says nothing while this sleeps: use table.pause or table.wait"
        return recorder.fault("holds up the box", text)

    chance, depth = random.getstate(), sys.get_coroutine_origin_tracking_depth()
    random.seed(f"{scenario.setup.seed} {scenario.random_seed}")
    sys.set_coroutine_origin_tracking_depth(1)
    time.sleep = sleep  # type: ignore[assignment]
    try:
        with warnings.catch_warnings(record=True, action="always") as caught:
            yield
            recorder.scene_frame = None
    finally:
        time.sleep = real_sleep
        random.setstate(chance)
        sys.set_coroutine_origin_tracking_depth(depth)
    for question, line in recorder.unasked.items():
        text = f"{question.key!r} is never asked: put `await` before it"
        recorder.fault("forgotten await", text, line)
    text = "this never runs: await it, or if it is the next scene, return its name with no brackets"
    for warning in caught:
        if origin := getattr(warning.source, "cr_origin", None):
            recorder.fault("forgotten await", text, SourceLine(*origin[0][:2]))
