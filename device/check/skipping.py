"""Plays a game for a table that skips every question."""

from collections import Counter

from device.check.company import Company
from device.check.faults import Fault
from device.check.heard import Put
from device.check.mishaps import GAME_ERRORS, fault_for, fixed_chance
from device.check.subject import Subject
from device.check.trial import Sitting, Trial

TIMES_ROUND = 40


def skip_everything(subject: Subject, company: Company) -> Fault | str | None:
    """A crash, or else the place of a question that keeps coming round.

    That is no fault. Werewolf goes on for as long as nobody points, and so it should.
    """
    trial = Trial(Sitting(subject, subject.fresh(), company, True, {}), lambda _: [])
    asked = Counter[Put]()
    try:
        with fixed_chance(company.setup.seed):
            for passage in trial.run():
                for put, place in zip(passage.happenings, passage.places, strict=True):
                    if isinstance(put, Put):
                        asked[put] += 1
                        if asked[put] > TIMES_ROUND:
                            return str(place)
    except GAME_ERRORS as error:
        return fault_for(error, trial)
    return None
