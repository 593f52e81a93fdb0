from device.check.company import tidy_company
from device.check.leaks import find_leaks
from device.check.mishaps import first_play
from device.check.subject import Subject
from tests.device.check.planted import marked_line, plant


def test_trying_every_secret_finds_the_one_that_leaks(tmp_path):
    rolls = 'state.notes = [table.roll("die", secret=True) for _ in range(40)]'
    file = plant(tmp_path, rolls, "table.pause(state.notes[17])  # here")
    subject = Subject(file)
    trial, faults = first_play(subject, tidy_company(subject.game, 2, seed=1), traced=True)
    assert (len(trial.secrets), faults) == (40, [])
    assert [leak.place.line for leak in find_leaks(trial, most=None)] == [marked_line(file)]
