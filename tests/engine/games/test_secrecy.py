"""Two plays that differ only in their secrets look and sound the same until a reveal."""

import logging
from itertools import zip_longest

import pytest

from device.box.loop import LoopPart
from device.simulators.bots import Bots
from engine.cues import Lights, PreloadSpeech, PrivateScreens, Speech
from engine.events import Input
from engine.reports import GameBegan, GameEnded, Saved
from engine.scenes.dice import fair_dice
from engine.scenes.table import Table
from tests.benchmarks.pace_werewolf import point
from tests.engine.hosting.verbs import plug_in
from tests.support.players import Players

GAMES = {
    "only-ones-left": 2,
    "winter-hunt": 6,
    "first-winter": 4,
    "invaders": 7,
    "werewolf": 7,
    "ballot": 3,
    "who-ate-the-cake": 4,
}
SEEDS = range(6)


class Onlooker(LoopPart):
    """Notes all that the room could notice, with its time: cues, questions, the glow, the log."""

    def __init__(self, caplog):
        self.noticed = []
        self.table = None
        self._caplog = caplog

    def observe(self, now, output):
        if isinstance(output, Lights):
            output = ("lit", sorted(output.signs))
        if isinstance(output, PrivateScreens):
            output = "screens"
        if not isinstance(output, Saved | GameBegan | PreloadSpeech):
            glow = self.table and self.table.board.glow
            self.noticed.append((round(now, 6), output, glow, self._caplog.text))


class Contrary(Bots):
    """Makes the same presses as the bots of its seed, but seat 1 turns one secret vote around."""

    def __init__(self, seed, nth):
        super().__init__(seed)
        self._votes_to_go = nth

    def decide(self, question):
        presses = super().decide(question)
        if question.secret:
            self._votes_to_go -= 1
            if self._votes_to_go == -1:
                [[(gesture, seat), *others]] = presses
                return [[Input("left" if gesture == "right" else "right", seat), *others]]
        return presses


def watch(game, seed, caplog, changed_scenes=(), changed_vote=-1):
    """Returns what was noticed, the scenes with secret rolls, and the number of secret votes."""
    scenes = set()

    def dice(throw):
        scenes.update([throw.scene] * throw.secret)
        shift = throw.secret and throw.scene in changed_scenes
        return (fair_dice(throw) - 1 + shift) % throw.sides + 1

    caplog.clear()
    onlooker, bots = Onlooker(caplog), Contrary(seed, changed_vote)
    onlooker.table = Players(game, GAMES[game], seed=seed, dice=dice, parts=[onlooker])
    bots.play(onlooker.table)
    return onlooker.noticed, sorted(scenes), changed_vote - bots._votes_to_go


def is_reveal(noticed):
    return isinstance(noticed[1], Speech) and noticed[1].reveal


def leak(one, other):
    """The first difference, unless it is a reveal, or the record of a game that had a reveal."""
    for a, b in zip_longest(one, other):
        if a != b:
            if not (a and b and a[0] == b[0]):
                return a, b
            record = isinstance(a[1], GameEnded) and any(map(is_reveal, one))
            return None if is_reveal(a) or is_reveal(b) or record else (a, b)
    return None


def leaks(game, caplog):
    caplog.set_level(logging.DEBUG)
    found = []
    for seed in SEEDS[:1] if game == "werewolf" else SEEDS:  # Its games are long.
        first, scenes, votes = watch(game, seed, caplog)
        changes = [{"changed_scenes": [scene]} for scene in scenes]
        changes += [
            {"changed_vote": nth} for nth in sorted({*range(votes)[:5], *range(votes)[-2:]})
        ]
        found += [leak(first, watch(game, seed, caplog, **change)[0]) for change in changes]
    assert found, "no secret was varied"
    return [each for each in found if each]


@pytest.mark.parametrize("game", GAMES)
def test_nothing_public_depends_on_a_secret(game, caplog):
    assert leaks(game, caplog) == []


@pytest.mark.parametrize(("players", "phones"), [(5, 0), (7, 7), (12, 4)])
def test_werewolf_is_the_same_under_any_deal_until_the_first_day_is_over(players, phones, caplog):
    def first_day(deal):
        onlooker = Onlooker(caplog)
        onlooker.table = table = Players("werewolf", players, seed=deal, parts=[onlooker])
        for seat in range(1, phones + 1):
            plug_in(table, seat, screen=True)
        table.press("big big")
        for _ in ("night", "vote"):
            table.listen()
            point(table, phones == players, at=lambda seat: 1 + seat % players)
            table.press("big")
        return onlooker.noticed, table.save.checkpoint.state

    (one, its_secrets), *others = map(first_day, range(3))
    assert all(noticed == one and secrets != its_secrets for noticed, secrets in others)


LEAKS = {
    "word": lambda table: table.say("title"),
    "sound": lambda table: table.play("chime", wait=False),
    "timing": lambda table: table.pause(0.01),
    "glow": lambda table: table.glow(0.93),
    "log": lambda table: logging.getLogger("game").debug("heads"),
}


@pytest.mark.parametrize(
    ("game", "kind"),
    [
        *(("only-ones-left", kind) for kind in LEAKS),
        ("first-winter", "sound"),
        ("invaders", "word"),
    ],
)
def test_a_leak_planted_in_a_secret_roll_is_caught(game, kind, caplog, mocker):
    roll = Table.roll

    def leaky_roll(table, key, sides=6, *, secret=False):
        face = roll(table, key, sides, secret=secret)
        if secret and face % 2:
            LEAKS[kind](table)
        return face

    mocker.patch.object(Table, "roll", leaky_roll)
    assert leaks(game, caplog)


def test_a_leak_planted_in_a_vote_is_caught(caplog, mocker):
    vote = Table.vote

    async def leaky_vote(table, key, **extras):
        votes = await vote(table, key, **extras)
        table.pause(sum(votes.values()) / 100)
        return votes

    mocker.patch.object(Table, "vote", leaky_vote)
    assert leaks("winter-hunt", caplog)
