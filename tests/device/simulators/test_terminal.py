import os
import pty
import sys
import time

import pytest

from tests.support.processes import Process

HORROR = ("--table", "terminal", "--game", "only-ones-left", "--players", "2", "--seed", "1")
ON_A_SLOW_CARD = """
import sys, time
from device.cli import main
from device.box.transcript import TranscriptFile as File
write = File.write
File.write = lambda to, entry: (time.sleep(0.06 * (entry["event"] == "ask")), write(to, entry))
sys.exit(main())
"""


def test_a_piped_game_plays_with_no_sound_device_and_says_so_once(tmp_path):
    with Process(tmp_path, *HORROR, "--speed", "40") as box:
        box.type("big\nBIG\nknock 7r hello\r\nbig\nknock\n1peek 2peek\nbig\n1r 2l 1r 2r 1l")
        assert box.finish() == 0
    assert box.entries[-1]["record"]["outcome"] == "shot"
    assert box.err.count("\n") == box.err.count("no sound device") == 1
    for shown in ("The gate squeaks.", "> 1r 2r, 10 s", "  30 s", "no seat 7", "'hello' is not"):
        assert shown in box.out
    assert box.out.count("light is dark") == 1


def test_when_the_pipe_runs_dry_the_game_is_kept_for_later(tmp_path):
    with Process(tmp_path, *HORROR, "--speed", "200") as box:
        box.type("big")
        assert box.finish() == 0
    assert "no more input" in box.out
    with Process(tmp_path, "--table", "terminal", "--resume", "--speed", "200") as box:
        assert box.wait_for(event="ask")["key"] == "setup.pen"


def test_at_a_real_terminal_inputs_act_at_once_and_the_stop_menu_is_shown(tmp_path):
    keyboard, terminal = pty.openpty()
    with Process(tmp_path, *HORROR, stdin=terminal) as box:
        box.wait_for(event="say")
        os.write(keyboard, b"2stop\n")
        box.wait_for(event="paused")
        os.write(keyboard, b"quit\n")
        assert box.finish() == 0
    assert "> 1l 2l big" in box.out
    assert not any(entry["event"] == "ask" for entry in box.entries)
    os.close(keyboard)
    os.close(terminal)


def test_twelve_seats_are_played_through_the_expanders(tmp_path):
    with Process(tmp_path, "--table", "terminal", "--seats", "12", "--speed", "200") as box:
        assert len(box.wait_for(event="ask")["accepts"]) == 24
        box.type("12l")
        assert box.wait_for(key="menu")


def test_a_hold_up_loses_no_piped_input(tmp_path):
    words = "--table", "terminal", "--game", "winter-hunt", "--players", "1", "--speed", "10000"
    with Process(tmp_path, *words, command=[sys.executable, "-c", ON_A_SLOW_CARD]) as box:
        box.type("big 1r 1r 1r 1r big")
        assert box.finish() == 0
    answered = [entry["key"] for entry in box.entries if entry["event"] == "answered"]
    assert answered == ["begin", "choose.first", "choose.second", "circle"]


def test_a_program_on_the_pipe_can_peek_and_stop_while_the_box_speaks(tmp_path):
    with Process(tmp_path, *HORROR, "--speed", "200") as setting_up:
        setting_up.type("big big")
        assert setting_up.finish() == 0
    with Process(tmp_path, "--table", "terminal", "--resume", "--speed", "4") as box:
        box.wait_for(text="Steady is heads.")
        box.type("1peek 2peek 1stop")
        box.wait_for(event="paused")
    assert box.out.count("light is steady") == 2


def test_an_endless_pipe_is_read_only_as_it_is_needed(tmp_path):
    with Process(tmp_path, *HORROR) as box:
        box.wait_for(event="say")
        pipe, written = box.child.stdin.fileno(), 0
        os.set_blocking(pipe, False)
        with pytest.raises(BlockingIOError):
            while written < 1_000_000:
                written += os.write(pipe, b"big\n" * 1024)
                time.sleep(0.002)


def test_a_pass_is_offered_and_not_called_useless(tmp_path):
    (deck := tmp_path / "fire.csv").write_text("What did you see?\nWho was there?\n")
    words = "--table", "terminal", "--game", str(deck), "--players", "2", "--seed", "1"
    with Process(tmp_path, *words, "--speed", "200") as box:
        box.type("1l 2l")
        assert box.finish() == 0
    assert "> big, or 1l to pass" in box.out and "> big, or 2l to pass" in box.out
    assert "does nothing" not in box.out
