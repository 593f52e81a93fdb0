"""What a motor or a gamepad lets its holder feel, and what it lets the room hear."""

from itertools import groupby, pairwise

import pytest
from msgspec.structs import replace

from device.box.lights import COVER_RISES, HALF_A_BLINK
from device.settings.values import Settings, reference_wiring
from engine.cues import LONGEST_BUZZ, Cover, Lights, LightSign
from tests.support.players import Players

STEADY, BLINKING = LightSign.STEADY, LightSign.BLINKING


class Felt(Players):
    """Runs the signals as a real box does, and notes all that they do, with its time."""

    def __init__(self, motors, game=None, players=3, seats=3, **more):
        wiring = replace(reference_wiring(seats), motors=frozenset(motors))
        super().__init__(game, players, settings=Settings(wiring=wiring), **more)
        self.wakings, self.switchings = [], []
        self.lighting.animated, signal = True, self.panel.signal

        def noted(seat, on):
            signal(seat, on)
            self.switchings.append((self.now, seat, self.board.lit(seat)))

        self.panel.signal = noted

    @property
    def covers(self):
        return [(at, cue.on) for at, cue in self.witness.outputs if isinstance(cue, Cover)]

    def show(self, mood):
        self.evening._room.show(mood)
        self.loop._feed(self.now, None)

    def whisper(self, signs, seconds):
        self.show(Lights(signs))
        until = self.now + seconds
        while self.step(until):
            self.wakings.append(self.now)
        self.now = until
        self.show(Lights({}))
        return self

    def buzzes(self, seat, since=0.0, until=float("inf")):
        """The start and end of each, cut to this span."""
        times = [at for at, switched, _ in self.switchings if switched == seat]
        spans = zip(times[::2], [*times[1::2], self.now], strict=False)
        cut = [(max(start, since), min(end, until)) for start, end in spans]
        return [(start, end) for start, end in cut if end > start]

    def feels(self, seat, *span):
        lengths = [end - start for start, end in self.buzzes(seat, *span)]
        if not lengths:
            return None
        if max(lengths) > 4 * HALF_A_BLINK and len(lengths) == 1:
            return STEADY
        pulses = [length for length in lengths if length == pytest.approx(HALF_A_BLINK, abs=0.01)]
        return BLINKING if len(pulses) >= 2 else "flutter" if max(lengths) < 0.06 else "unclear"


def test_every_motor_runs_for_the_same_time_and_only_under_cover():
    box = Felt({1, 2, 3}).whisper({1: STEADY, 2: BLINKING}, 4.0)
    assert [box.feels(seat) for seat in (1, 2, 3)] == [STEADY, BLINKING, "flutter"]
    assert box.covers == [(0.0, True), (4.0, False)]
    for seat in (1, 2, 3):
        buzzes = box.buzzes(seat)
        assert COVER_RISES <= buzzes[0][0] < COVER_RISES + 0.06
        assert 4.0 - HALF_A_BLINK <= buzzes[-1][1] <= 4.0


@pytest.mark.parametrize(
    "other", [{1: BLINKING}, {2: STEADY}, {3: BLINKING}, {1: BLINKING, 2: STEADY, 3: STEADY}]
)
def test_neither_the_sign_nor_who_gets_one_changes_the_cover_or_the_pace(other):
    one, another = (Felt({1, 2}).whisper(signs, 12.0) for signs in ({1: STEADY}, other))
    assert one.covers == another.covers != []
    assert one.wakings == another.wakings
    assert all(another.buzzes(seat) for seat in (1, 2))


def test_a_decoy_is_the_same_whatever_another_seat_is_told():
    one, another = (Felt({1, 2}).whisper({1: sign}, 4.0) for sign in LightSign)
    assert one.buzzes(2) == another.buzzes(2) != []


def test_a_motor_stops_in_a_long_whisper_and_a_light_stays_on():
    box = Felt({1}).whisper({1: STEADY, 2: STEADY}, 30.0)
    assert box.buzzes(1)[-1][1] == pytest.approx(LONGEST_BUZZ, abs=0.01)
    assert box.covers[-1] == (box.buzzes(1)[-1][1], False)
    assert box.buzzes(2) == [(0.0, 30.0)]


def test_a_motor_whose_seat_is_not_playing_stays_still_and_needs_no_cover():
    box = Felt({3}, "only-ones-left", players=2).whisper({1: STEADY}, 3.0)
    assert box.buzzes(1)
    assert not box.buzzes(3)
    assert not box.covers


def test_the_end_of_a_whisper_leaves_a_votes_cover_up():
    box = Felt({1})
    box.show(Cover(True))
    assert box.whisper({1: STEADY}, 2.0).covers == [(0.0, True)]


def test_a_stop_stills_every_motor():
    box = Felt({1, 2})
    box.evening._room.show(Lights({1: STEADY, 2: STEADY}))
    box.evening.notify("welcome")
    box.pass_time(1.0)
    assert box.board.lit(1)
    box.interrupt("2stop")
    assert not box.board.lit(1)
    assert not box.board.lit(2)


@pytest.mark.parametrize(("game", "players"), [("only-ones-left", 2), ("invaders", 5)])
def test_a_motor_tells_steady_from_blinking_in_every_whisper_of_a_game(game, players):
    box = Felt(range(1, players + 1), game, players, players, seed=3)
    box.let_bots_finish(seed=3)
    lights = [(at, cue.signs) for at, cue in box.witness.outputs if isinstance(cue, Lights)]
    whispers = [list(same)[-1] for _, same in groupby(lights, key=lambda light: light[0])]
    told = [
        (sign, box.feels(seat, since + 0.001, until))
        for (since, signs), (until, _) in pairwise(whispers)
        for seat, sign in signs.items()
    ]
    assert set(told) == {(STEADY, STEADY), (BLINKING, BLINKING)}
