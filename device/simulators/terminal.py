"""Plays in a terminal: prints what the box says, and turns typed words into presses."""

import os
import re
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from math import ceil, inf
from time import monotonic, sleep

from device.box.assembly import Box
from device.box.loop import LoopPart
from device.box.transcript import caption, describe_open, entries
from device.drivers.gpio.expander import QUIET_SWEEP
from device.sensing.edges import Inbox
from device.simulators.board import ContactStep, MockBoard, moves
from engine import Input
from engine.events import MOST_SEATS, parse_input
from engine.reports import Output

HOW_TO_PLAY = """\
Type an input, then Enter. Seat 1 is shown; the others are alike.
  1r  1l   tap right (yes) or left (no)     big     go on
  1hold    hold right                       repeat  hear it again, or an idea
  1stop    squeeze both: stop the game      knock   knock on the table
  1peek    show seat 1's private light      quit    leave; the game is saved
  name Ann, Bob   the box will call them    forget Ann"""
COUNT_DOWN_EVERY = 10
MOST_WORDS_AHEAD = 1000  # limits the reading ahead of an endless pipe
ANSWER = r"\d+(r|l|hold)|big|knock"
AT_ANY_TIME = r"\d+(peek|stop)"
NAMING = re.compile(r"(name|forget)s?(?:\s(.*))?", re.IGNORECASE | re.DOTALL)


def words_in(typed: bytes) -> Iterator[str]:
    """Splits input into lower-case words, but yields a `name` or `forget` line unchanged."""
    for line in map(str.strip, typed.decode("utf-8-sig", "replace").split("\n")):
        yield from [line] if NAMING.fullmatch(line) else line.lower().split()


class Terminal(LoopPart):
    """The terminal simulator. Typed inputs act at once; piped ones wait for their question."""

    def __init__(self, board: MockBoard, box: Box) -> None:
        self._board, self._loop, self._lighting = board, box.loop, box.lighting
        self._evening = box.evening
        self._shown_household: tuple[str, ...] = ()
        self._piped = not (sys.stdin and sys.stdin.isatty())
        self._words: deque[str] = deque()
        self._input_ended = False
        self._queued = False  # whether the next word was already waiting when the last was used
        # The question number and seat of recent presses, to allow each seat one press a beat.
        self._on_the_beat: deque[tuple[int, str]] = deque(maxlen=MOST_SEATS)
        self._moves: deque[ContactStep] = deque()
        self._next_move_at = -inf
        self._shown_open = ""
        self._shown_seconds: float | None = None
        print(HOW_TO_PLAY, flush=True)
        threading.Thread(target=self._read, args=[box.inbox], name="terminal", daemon=True).start()

    def observe(self, now: float, output: Output) -> None:
        for entry in entries(output):
            if text := caption(entry):
                print(text, flush=True)
            elif entry["event"] == "ask":
                asked = describe_open(entry["accepts"], entry.get("seconds"))
                print(f"  > {asked}{self._passing()}", flush=True)
                self._shown_open, self._shown_seconds = self._open(), None

    def poll(self, now: float) -> None:
        self._show_household()
        self._show_what_is_open()
        self.deadline = self._count_down(now)
        while now >= self._next_move_at and not self._evening.closed:
            if self._moves:
                contacts, closed, seconds = self._moves.popleft()
                for seat, control in contacts:
                    self._board.set(seat, control, closed)
                # Read the clock again: a stale `now` would make the tap too short to count.
                self._next_move_at = monotonic() + seconds
                if closed and self._board.wiring.expander_seats:
                    self._next_move_at += QUIET_SWEEP  # It may be this long before it is seen.
            elif self._words and (naming := NAMING.fullmatch(self._words[0])):
                self._words.popleft()
                forget = naming[1].lower() == "forget"
                if fault := self._evening.change_household(naming[2] or "", forget):
                    print(f"  ! {fault}", flush=True)
                self.deadline = now  # Let the box apply the names before the next word.
                return
            elif self._words and (not self._piped or self._is_due(self._words[0])):
                word = self._words.popleft()
                self._queued = bool(self._words) and not self._skips_the_queue(word)
                self._obey(word)
            else:
                if self._input_ended and not self._words and self._evening.view.waits_for_people:
                    print("There is no more input.")
                    if self._evening.view.in_game:
                        print("Go on later with `emberbox run --resume`.")
                    self._loop.stop()
                return
        self.deadline = min(self.deadline, self._next_move_at)

    def _read(self, inbox: Inbox) -> None:
        # Use os.read: Python aborts at exit if this thread still holds the lock of sys.stdin.
        pending = b""
        with suppress(OSError, ValueError, AttributeError):  # stdin is closed or missing
            while chunk := os.read(sys.stdin.fileno(), 4096):
                *lines, pending = (pending + chunk).split(b"\n")
                self._words += list(words_in(b"\n".join(lines)))
                inbox.wake()
                while len(self._words) > MOST_WORDS_AHEAD:
                    sleep(0.1)
        self._words += list(words_in(pending))
        self._input_ended = True
        inbox.wake()

    def _skips_the_queue(self, word: str) -> bool:
        """A piped peek or stop acts at once, unless it had to queue behind other words."""
        return not self._queued and bool(re.fullmatch(AT_ANY_TIME, word))

    def _is_due(self, word: str) -> bool:
        """Whether a piped word should be used now, or kept for a later question."""
        if self._skips_the_queue(word):
            return True
        view = self._evening.view
        if not (question := view.question) or not view.listening:
            return False
        if view.waits_for_people:
            return True
        # The question will close by itself, so a word that it has no use for is for a later one.
        if question.on_a_beat:
            return (view.question_number, word[:-1]) not in self._on_the_beat
        if question.seconds is None:
            return not question.secret and word != "knock" and word in map(str, view.accepts)
        return word in map(str, view.accepts) or not re.fullmatch(ANSWER, word)

    def _obey(self, word: str) -> None:
        if word in ("quit", "exit"):
            self._loop.stop()
            self._words.clear()
            self._input_ended = False
            return
        if word in ("help", "?"):
            print(HOW_TO_PLAY, flush=True)
            return
        peek = re.fullmatch(r"([1-9][0-9]?)peek", word)
        try:
            pressed = Input("right", int(peek[1])) if peek else parse_input(word)
        except ValueError as error:
            print(f"  ! {error}, 1peek", flush=True)
            return
        seats, view = self._board.wiring.seats, self._evening.view
        if pressed.seat and pressed.seat not in seats:
            print(f"  ! there is no seat {pressed.seat}: this table has {len(seats)}", flush=True)
        elif pressed.gesture == "big" and not seats and self._board.wiring.big is None:
            print("  ! this table has no big button: hold left on a gamepad", flush=True)
        elif peek:
            print(
                f"  seat {pressed.seat}'s light is {self._lighting.sign(pressed.seat)}", flush=True
            )
        else:
            useful = pressed in (*view.accepts, Input("left", view.may_pass))
            if not useful and pressed.gesture not in ("stop", "repeat") and view.waits_for_people:
                print(f"  ! {word} does nothing now: try {self._open()}", flush=True)
            self._on_the_beat.append((view.question_number, str(pressed.seat)))
            self._moves += moves(pressed, self._board.wiring, view.in_a_talk)

    def _open(self) -> str:
        return " ".join(map(str, self._evening.view.accepts)) + self._passing()

    def _passing(self) -> str:
        teller = self._evening.view.may_pass
        return f", or {teller}l to pass" if teller else ""

    def _show_household(self) -> None:
        household = tuple(sorted(self._evening.view.household))
        if household != self._shown_household:
            self._shown_household = household
            print(f"  names: {', '.join(household) or 'none'}", flush=True)

    def _show_what_is_open(self) -> None:
        """Prints the accepted inputs when they change with no new question, as in the stop menu."""
        open_now = self._open()
        if open_now and open_now != self._shown_open:
            self._shown_open = open_now
            print(f"  > {open_now}", flush=True)

    def _count_down(self, now: float) -> float:
        """Prints the time left at every round ten seconds, and returns when that next is."""
        view = self._evening.view
        left = view.seconds_left(now)
        if not left or not view.timer or view.timer.since is None:
            return inf
        mark = ceil(left / COUNT_DOWN_EVERY) * COUNT_DOWN_EVERY
        if self._shown_seconds not in (None, mark):
            print(f"  {mark} s", flush=True)
        self._shown_seconds = mark
        return now + (left - mark + COUNT_DOWN_EVERY) / view.speed + 0.001
