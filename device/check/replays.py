"""Plays a game again with the same answers: as it was, and from a save after a restart."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from device.check.faults import Fault
from device.check.heard import Difference, Heard, Mood, Passage, Put, first_difference
from device.check.mishaps import GAME_ERRORS, fault_for, fixed_chance
from device.check.trial import Bookmark, Sitting, Trial
from engine.events import Input
from engine.scenes.dice import Dice


class Twin:
    """Another play with the same answers and dice, but for whatever is given."""

    def __init__(
        self,
        trial: Trial,
        sitting: Sitting | None = None,
        start: Bookmark | None = None,
        answers: list[list[Input]] | None = None,
        dice: Dice | None = None,
    ) -> None:
        self._given = iter((answers or trial.answers)[start.questions if start else 0 :])
        checkpoint = start.checkpoint if start else None
        self._play = Trial(sitting or trial.sitting, self._answer, dice, checkpoint)
        self._ours, self._theirs = iter(_passages_from(start, trial)), self._play.run()
        self._trial = trial
        self.alike: list[tuple[Passage, Passage]] = []  # those before the first difference

    def pairs(self) -> Iterator[tuple[Passage, Passage]]:
        """Raises the twin's own mishaps."""
        for pair in zip(self._ours, self._theirs, strict=False):
            self._trial.work += 1
            yield pair

    def difference(self, private_too: bool) -> Difference | Fault | None:
        """The first. A Fault is the twin's own mishap."""
        try:
            for pair in self.pairs():
                if found := first_difference(*pair, private_too):
                    return found
                self.alike.append(pair)
        except GAME_ERRORS as error:
            return fault_for(error, self._play)
        return None

    def next_passages(self) -> tuple[list[Heard], list[Heard]]:
        """What follows each play's next answer, now that they have parted. The twin skips."""
        self._given = iter(())
        with suppress(*GAME_ERRORS):
            ours, theirs = (
                next((passage.public for passage in rest if not passage.aside), [])
                for rest in (self._ours, self._theirs)
            )
            return ours, theirs
        return [], []

    def _answer(self, _: object) -> list[Input]:
        return next(self._given, [])


def replay_fault(trial: Trial) -> Fault | None:
    """Undo depends on this. The file's globals are as the first play left them."""
    with fixed_chance(f"again {trial.sitting.company.setup.seed}"):
        found = Twin(trial).difference(private_too=True)
    if found is None:
        return None
    text = (
        f"of two plays with the same dice and answers, {_told(found)}: "
        "use table.roll and the state, not `random`, the clock or a global"
    )
    return Fault("differs on replay", found.place, text)


def resume_fault(trial: Trial) -> Fault | None:
    """Pulls the plug at the start of one of the scenes."""
    if not trial.bookmarks:
        return None
    seed = trial.sitting.company.setup.seed
    start = Random(seed).choice(trial.bookmarks)
    with fixed_chance(f"resume {seed}"):
        restarted = trial.sitting._replace(loaded_game=trial.sitting.subject.fresh())
        found = Twin(trial, restarted, start).difference(private_too=True)
    if found is None:
        return None
    text = (
        f"of a play and the same one resumed at scene {start.checkpoint.scene!r}, {_told(found)}: "
        "keep all that lasts in the state, and each thing in one field only"
    )
    return Fault("differs on resume", found.place, text)


def sensor_fault(trial: Trial) -> Fault | None:
    """A save made on a box with a knock sensor must go on without one."""
    sitting, company = trial.sitting, trial.sitting.company
    if not sitting.subject.mentions("feels_knocks"):
        return None
    other = sitting._replace(company=company._replace(feels_knocks=not company.feels_knocks))
    with fixed_chance(company.setup.seed), suppress(*GAME_ERRORS):
        for pair in Twin(trial, other._replace(asides={})).pairs():
            asked = [[h[:3] for h in p.happenings if isinstance(h, Put)] for p in pair]
            if asked[0] != asked[1]:
                ours, theirs = ([h for h in p.heard if isinstance(h.detail, Put)] for p in pair)
                found = Difference(*((ours, theirs) if company.feels_knocks else (theirs, ours)))
                remedy = (
                    "keep the question and its key the same, and vary a blank or an earlier `say`"
                )
                text = f"of two plays with and without a knock sensor, {found}: {remedy}"
                return Fault("needs a sensor", found.place, text)
    return None


def _passages_from(start: Bookmark | None, trial: Trial) -> list[Passage]:
    if start is None:
        return trial.passages
    first, *rest = trial.passages[start.passage :]
    mood, told = Mood(start.checkpoint.ambience, start.checkpoint.glow), start.happenings
    return [Passage(mood, False, first.happenings[told:], first.places[told:]), *rest]


def _told(found: Difference | Fault) -> str:
    return f"only the second fails ({found.text})" if isinstance(found, Fault) else str(found)
