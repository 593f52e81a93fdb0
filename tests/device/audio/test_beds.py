"""Beds as the box mixes them: their slices, their stages and their covers."""

from math import inf
from unittest.mock import Mock

import numpy as np
import pytest

from device.audio.loader import ClipSource, InstantLoader
from device.audio.mix import Mix
from device.settings.values import SoundSettings
from engine.cues import SILENCE, Ambience, Cover, Sentence, Speech, StopSpeech
from sounds.catalogue import BEDS
from sounds.kinds import RATE
from tests.benchmarks.listen_beds import RECOGNISABLE, record, repetition
from tests.benchmarks.listen_cover import QUIET_KEY_SPL, masked_up_to
from tests.engine.hosting.verbs import afresh, cues
from tests.support.parlour import parlour
from tests.support.recordings import save

STOP = [StopSpeech(effects=True), Ambience(SILENCE, 0.2), Cover(False)]


def levels(sound, seconds):
    return 10 * np.log10(np.square(sound).reshape(-1, int(seconds * RATE)).mean(axis=1) + 1e-12)


@pytest.fixture
def beds_shown(tmp_path, mocker):
    def beds_shown(cues, until, speed=1, recordings=None):
        """When each bed was first put on. Every sentence takes three seconds."""
        sources = ClipSource(SoundSettings(recordings=recordings), tmp_path)
        loader = Mock(InstantLoader, get=lambda want: Mock(pcm=b"", seconds=3, **measures))
        measures = {"peaks": [0.1], "loudness": 0.1}
        mix = Mix(Mock(deadline=inf, is_working=lambda now: True), sources, loader, speed)
        asked, shown = mocker.spy(sources, "bed"), {}
        for now in np.arange(0, until, 0.25):
            for cue in cues.get(now, ()):
                mix.perform(now, cue)
            mix.poll(now)
            shown = {call.args[0]: now for call in asked.call_args_list} | shown
        return shown

    return beds_shown


def test_a_bed_does_not_repeat_as_its_loop_would():
    sound = record([(0, Ambience("wind", 0))], 60)
    assert max(repetition(sound)) < RECOGNISABLE
    assert min(repetition(np.resize(sound[: 14 * RATE], len(sound)))) > 0.9


def test_a_cover_has_no_gap_and_hides_a_key_that_its_bed_does_not():
    bare, covered = (record([(0, Ambience("hum", 0)), (0, Cover(on))], 11) for on in (False, True))
    assert np.ptp(levels(covered[RATE:], 0.25)) < 6
    assert masked_up_to(bare[RATE:]) < QUIET_KEY_SPL < masked_up_to(covered[RATE:])


def test_the_silent_minute_comes_nearer_and_then_falls_still():
    seconds = levels(record([(0, Ambience("vigil", 0))], 60), 1)
    assert seconds[36:46].max() > seconds[:18].max() + 2
    assert -55 < seconds[52:].min() <= seconds[52:].max() < seconds[:18].min() - 4


@pytest.mark.parametrize("speed", [1, 4])
def test_a_beds_stages_keep_the_games_speed(beds_shown, speed):
    shown = beds_shown({0: [Ambience("vigil")]}, 60 / speed, speed)
    assert shown["vigil-near"] == pytest.approx(20 / speed, abs=0.25)
    assert shown["vigil-still"] == pytest.approx(45 / speed, abs=0.75)


def test_a_stage_waits_for_the_narrator_and_for_a_stop(beds_shown):
    hush = Speech((Sentence("Hush.", "Hush."),))
    cues = {0: [Ambience("vigil"), hush], 13.5: STOP, 43.5: [Ambience("vigil")]}
    assert beds_shown(cues, 60)["vigil-near"] == pytest.approx(3.5 + 30 + 20, abs=0.25)


@pytest.mark.parametrize("between", [[Ambience(SILENCE)], [*STOP, Ambience("hearth")]])
def test_a_bed_that_was_ended_starts_again(beds_shown, between):
    cues = {0: [Ambience("vigil")], 10: between, 15: [Ambience("vigil")]}
    assert beds_shown(cues, 40)["vigil-near"] == pytest.approx(35)


@pytest.mark.parametrize("bed", ["hum", "campfire-1", "island-7", "no-such-bed"])
def test_a_vote_has_the_cover_of_its_scene(beds_shown, bed):
    cover = BEDS[bed].cover if bed in BEDS else "cover"
    assert set(beds_shown({0: [Ambience(bed), Cover(True)]}, 1)) == {bed, cover}


@pytest.mark.parametrize(
    ("file", "bed"), [("hearth", "fireside"), ("street", "vigil"), ("cover", "cover-sea")]
)
def test_a_recording_replaces_the_beds_that_go_under_its_name(tmp_path, file, bed):
    path = save(tmp_path / f"{file}.wav")
    (want,), events = ClipSource(SoundSettings(recordings=tmp_path), tmp_path).bed(bed)
    assert (want.own, events) == (path, ())


def test_two_evenings_differ(tmp_path):
    def first_slice():
        sources, output = ClipSource(SoundSettings(), tmp_path), Mock()
        Mix(output, sources, InstantLoader(sources)).perform(0, Ambience("hearth"))
        return output.play.call_args.args[1]

    assert first_slice() != first_slice()


def test_a_loop_that_arrives_after_its_bed_has_gone_is_not_left_with_the_loader(tmp_path):
    arrived = {}
    loader = Mock(InstantLoader, get=lambda want: arrived.pop(want, None))
    sources, output = ClipSource(SoundSettings(), tmp_path), Mock(is_working=lambda now: True)
    mix = Mix(output, sources, loader)
    mix.perform(0, Ambience("hum"))
    mix.perform(0, Ambience(SILENCE))
    arrived |= dict.fromkeys(sources.bed("hum")[0], Mock())
    mix.poll(1)
    assert not arrived


def test_the_hosts_own_stop_keeps_the_place(beds_shown):
    async def scene(table, state):
        table.ambience("vigil")
        await table.wait("first", 60)

    table = afresh(parlour(scene))
    table.interrupt("1stop")
    stop = cues(table, StopSpeech | Ambience)
    table.interrupt("big")
    shown = beds_shown({0: [Ambience("vigil")], 10: stop, 30: cues(table, Ambience)[-1:]}, 45)
    assert shown["vigil-near"] == pytest.approx(40, abs=0.25)
