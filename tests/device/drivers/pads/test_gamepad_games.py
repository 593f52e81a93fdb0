"""Whole games on gamepads, through SDL's virtual joysticks."""

import json
import os
import subprocess
import sys

import pytest

from device.box.loop import LoopPart
from device.settings.values import reference_wiring
from engine.cues import Lights, LightSign
from engine.reports import Asked
from tests.support.pads import PadPlayers, VirtualPad, plugged


class Midway(Exception):
    pass


class Interrupter(LoopPart):
    """Breaks off the bots' play once a few questions have been asked."""

    def __init__(self, questions):
        self._left = questions

    def observe(self, now, output):
        self._left -= isinstance(output, Asked)

    def poll(self, now):
        if self._left == 0:
            self._left = -1
            raise Midway


def feel(table):
    """What each pad does over the next second, once the cover is up."""
    seen = {seat: set() for seat in table.pads}
    for tenth in range(5, 15):
        table.lighting.refresh(table.now + tenth / 10 + 0.01)
        for seat, pad in table.pads.items():
            seen[seat].add(pad.rumbling)
    signs = {frozenset({True}): LightSign.STEADY, frozenset({True, False}): LightSign.BLINKING}
    return {seat: signs.get(frozenset(states)) for seat, states in seen.items()}


def lights(table):
    shown = [cue.signs for _, cue in table.witness.outputs if isinstance(cue, Lights)]
    return shown[-1] if shown else {}


def test_twelve_pads_play_the_invaders_with_one_unplugged_midway():
    with plugged(*(VirtualPad() for _ in range(12))) as pads:
        table = PadPlayers(pads, "invaders", seed=1)
        while len(set(lights(table).values())) < 2:
            if not table.step():
                table.press(table.accepts[-1])
        assert feel(table) == lights(table)

        table.loop.parts.append(Interrupter(questions=12))
        with pytest.raises(Midway):
            table.let_bots_finish(seed=1)
        assert not table.events("end")
        pads[6].unplug()
        table.read_pads()
        assert table.evening._host.paused
        table.listen()
        assert "lost its connection" in table.heard
        pads[6].plug()
        table.read_pads()
        table.answer("roll-call", "7r")  # A virtual pad has no serial number.
        table.answer("handover", "big")
        table.listen()
        assert "this place. Player 7." in table.heard
        assert not table.evening._host.paused

        assert table.let_bots_finish(seed=1)["players"] == 12
        assert "go on without" not in table.heard
        assert sorted(table.gamepads.seats) == list(range(1, 13))
        assert not any(pad.rumbling for pad in pads)
        table.close()


def test_a_pad_and_a_wired_handset_play_together():
    with plugged(VirtualPad()) as pads:
        table = PadPlayers(pads, "only-ones-left", reference_wiring(1))
        assert table.let_bots_finish()["players"] == 2
        assert "buzz instead" in table.heard
        assert "cannot light up" not in table.heard
        table.close()


def test_a_pad_that_cannot_rumble_is_told_so_before_the_game():
    with plugged(VirtualPad(), VirtualPad(rumbles=False)) as pads:
        table = PadPlayers(pads, "only-ones-left")
        table.listen()
        assert "Player 2. Your handset cannot light up" in table.heard
        table.close()


def test_pads_that_come_after_the_welcome_can_work_the_menu():
    pad = VirtualPad()
    table = PadPlayers([pad])
    table.listen()
    assert "cannot find any handsets" in table.heard
    with plugged(pad):
        table.read_pads(1.1)
        table.answer("lesson.offer", "1l")
        assert table.listen() == "menu"
        table.close()


@pytest.mark.parametrize("table", ["box", "window", "terminal"])
def test_a_pad_alone_works_the_real_loop(tmp_path, table):
    (tmp_path / "settings.toml").write_text('[wiring]\nlayout = "none"\n')
    env = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "none"}
    command = [sys.executable, "-m", "tests.support.pad_player", table, str(tmp_path)]
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE) as box:
        try:
            box.stdin.write(b"big\n")
            box.stdin.flush()
            assert box.wait(timeout=60) == 0
        finally:
            box.kill()
    lines = (tmp_path / "transcript").read_text().splitlines()
    marks = [entry["event"] for entry in map(json.loads, lines)]
    marks = [mark for mark in marks if mark in ("answered", "paused", "resumed")]
    assert marks == ["answered", "paused", "resumed"]
