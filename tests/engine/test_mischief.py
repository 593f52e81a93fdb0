"""Throws any sequence of gestures, stops, unpluggings and restarts at the lobby and every game."""

from itertools import takewhile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device.library.catalogue import open_library
from device.simulators.bots import Bots
from engine.events import parse_input
from engine.startup import Welcome
from tests.engine.hosting.verbs import plug_in, unplug
from tests.support.players import Players

PLAYBOOKS = open_library().loaded_games
SIZES = {
    game: min(book.game.players[0] + 2, book.game.players[1]) for game, book in PLAYBOOKS.items()
}
NO_SECRET_QUESTIONS = {"first-winter", "only-ones-left"}
IN_THE_STOP_MENU = ["undo", "skip", "sit-out", "where", "secret"]
PRESS_LENGTHS = [0.05, 0.6, 0.99, 1.3, 2.3, 4.0, 16.0]

seats = st.integers(1, 8)
mischief = st.one_of(
    st.tuples(st.sampled_from(["r", "r", "l", "l", "hold", "stop"]), seats),
    st.tuples(st.sampled_from(["big", "big", "knock", "repeat", "listen", "restart"]), st.just(0)),
    st.tuples(st.just("wait"), st.sampled_from([1, 7, 70, 700])),
    st.tuples(st.sampled_from([*IN_THE_STOP_MENU, "unplug", "drop", "name"]), seats),
    st.tuples(st.just("bot"), st.integers(0, 30)),
    st.tuples(st.just("vote"), st.integers(0, 1000)),
)


class Rascals:
    """With `secret_button`, they press only that one in a secret question."""

    def __init__(self, game, seed, secret_button=None):
        self.size = SIZES.get(game, 8)
        self.table = Players(game, self.size, seed=seed)
        self.bots, self.game, self.secret_button = Bots(seed), game, secret_button
        self.transcript, self.unplugged, self.secret_presses = [], set(), 0

    @property
    def view(self):
        return self.table.evening.view

    @property
    def in_secret(self):
        return bool(self.view.question and self.view.question.secret)

    def do(self, actions):
        for action, number in actions:
            if not (self.table.evening.closed or self.table.events("end")):
                self.one(action, number, number % self.size + 1)
        for seat in self.unplugged:
            plug_in(self.table, seat)
        self.table.sense()
        self.table.pass_time(2)
        if self.view.paused:
            self.table.interrupt("big")
        self.transcript += self.table.transcript
        return self

    def one(self, action, number, seat):
        table = self.table
        if action == "wait":
            table.pass_time(number)
        elif action == "listen":
            table.listen()
        elif action == "restart":
            self.restart()
        elif action in ("unplug", "drop"):
            self.unplugged ^= {seat}
            (unplug if seat in self.unplugged else plug_in)(table, seat, wireless=action == "drop")
        elif action == "name":
            table.evening.change_household(f"Name {number}")
        elif action == "bot":
            for _ in range(number + 1):
                self.answer()
        elif action == "vote":
            self.vote(seat, PRESS_LENGTHS[number // 8 % len(PRESS_LENGTHS)])
        elif action in IN_THE_STOP_MENU:
            self.choose_in_stop(action, seat)
        elif self.secret_button and action in ("r", "l", "hold"):
            # Begun before a vote, it could end as a press that the two tables share.
            self.vote(seat, 0.05) if self.in_secret else table.interrupt(f"{seat}{action}")
        else:
            table.make(parse_input(f"{seat if number else ''}{action}"))

    def answer(self):
        if self.table.listen() and not self.view.paused:
            for together in self.bots.decide(self.view.question):
                if self.in_secret and self.secret_button:
                    self.secret_presses += 1
                    together = [one._replace(gesture=self.secret_button) for one in together]
                self.table.make(*together)
            self.table.pass_time(0.2 if self.in_secret and self.view.question.on_a_beat else 2)

    def vote(self, seat, seconds):
        for _ in range(15):
            if self.table.listen() and not self.in_secret:
                self.answer()
        if self.in_secret:
            self.secret_presses += 1
            for down, then in ((True, seconds), (False, 0.05)):
                self.table.board.set(seat, self.secret_button or "left", down)
                self.table.sense()
                self.table.pass_time(then)

    def choose_in_stop(self, item, seat):
        table = self.table
        table.interrupt(f"{seat}stop")
        if table.listen() == "stop.offer":
            table.press(f"{seat}l")
            if table.listen() == "stop.menu" and item in self.view.question.offered:
                table.choose(item, seat)
                table.press(f"{seat}r" if item == "sit-out" else "")
                table.pass_time(1)
                table.interrupt("big" if self.view.paused else "")

    def restart(self):
        saves = [self.table.save] if self.table.save else []
        self.transcript += self.table.transcript
        self.unplugged = set()
        if self.game:
            self.table = Players(save=saves[0], seats=self.size)
        else:
            self.table = Players(seats=self.size, opening=Welcome(saves, saves))


@pytest.mark.parametrize("game", PLAYBOOKS)
@settings(max_examples=20)
@given(actions=st.lists(mischief, min_size=10, max_size=50), seed=st.integers(0, 999))
def test_no_mischief_crashes_a_game_or_leaves_it_with_no_way_on(game, actions, seed):
    rascals = Rascals(game, seed).do(actions)
    table = rascals.table
    rascals.bots.play(table)
    assert table.evening.closed == "done"
    assert len(table.events("ask")) == len(table.events("answered"))
    assert len(table.events("paused")) == len(table.events("resumed"))


@settings(max_examples=40)
@given(actions=st.lists(mischief, min_size=10, max_size=80), seed=st.integers(0, 999))
def test_no_mischief_crashes_the_lobby_or_leaves_it_deaf(actions, seed):
    table = Rascals(None, seed).do(actions).table
    while table.listen() and not table.accepts:
        table.step()
    assert table.evening.closed == "off" or table.accepts


def before_any_reveal(transcript):
    def public(entry):
        return not entry.get("reveal") and entry["event"] != "end"

    return list(takewhile(public, transcript))


@pytest.mark.parametrize("game", sorted(PLAYBOOKS.keys() - NO_SECRET_QUESTIONS))
def test_tables_that_differ_only_in_their_secret_buttons_are_the_same_in_public(game):
    secret_presses = []

    @settings(max_examples=15)
    @given(actions=st.lists(mischief, min_size=8, max_size=25), seed=st.integers(0, 999))
    def compare(actions, seed):
        left, right = (Rascals(game, seed, button).do(actions) for button in ("left", "right"))
        one, other = before_any_reveal(left.transcript), before_any_reveal(right.transcript)
        # One table may come to a reveal, such as that a player is out, where the other has none.
        shared = min(len(one), len(other))
        assert one[:shared] == other[:shared]
        shorter = left if len(one) < len(other) else right
        assert len(one) == len(other) or len(shorter.transcript) > shared
        secret_presses.append(left.secret_presses)

    compare()
    assert sum(secret_presses) > 5
