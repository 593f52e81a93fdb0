"""What players do in The Invaders."""

from device.settings.values import Settings, reference_wiring
from engine.cues import Speech
from engine.events import Input
from engine.startup import NewGame
from tests.support.players import Players

GAME = "invaders"
# Six players meet as 1-6 2-5 3-4, then 1-3 2-6 4-5, then 1-5 2-4 3-6, then 1-2 3-5 4-6.
SIX = range(1, 7)


def tap_until(table, key):
    while (asked := table.listen()) != key:
        assert asked, f"the game ended before {key}"
        table.answer(asked, "big" if "big" in table.accepts else "")


def sit_down(players=6, first=1, **extras):
    table = Players(GAME, players, dice={"first": [first]}, **extras)
    tap_until(table, "pair")
    return table


def by_cards(players=8, **options):
    table = Players(
        seats=2,
        settings=Settings(wiring=reference_wiring(2), options={GAME: options}),
        opening=NewGame(GAME, players, (1, 2)),
    )
    tap_until(table, "pair")
    return table


def vote(table, key, right, silent=()):
    assert table.listen() == key
    voters = sorted({int(word[:-1]) for word in table.accepts} - set(silent))
    table.make(*(Input("right" if seat in right else "left", seat) for seat in voters))
    table.answer(key)


def report(table, pointing=(), lines=None, silent=()):
    tap_until(table, "report.pointed")
    vote(table, "report.pointed", pointing, silent)
    for line in (1, 2, 3):
        mine = [seat for seat, came_up in (lines or {}).items() if came_up == line]
        vote(table, f"report.{line}", mine, silent)


def play_round(table, pointing=(), lines=None, silent=()):
    report(table, pointing, lines, silent)
    table.listen()


def sit_out(table, seat):
    table.choose_in_stop("sit-out", seat=seat)
    table.press(f"{seat}r")
    table.listen()
    if table.evening._host.paused:
        table.press("big")


def watch(table, seats=SIX):
    """The lines during which each light held steady, from now until the box is quiet."""
    steady, seen = {seat: [] for seat in seats}, None
    while table.evening._host.front.cue_queue.busy:
        speech = table.evening._host.front.cue_queue.current
        if isinstance(speech, Speech) and speech.protected and speech is not seen:
            seen = speech
            for seat in seats:
                light = table.peek(seat)
                assert light != "dark"
                steady[seat] += [speech.sentences[0].text] if light == "steady" else []
        table.step()
    return steady


def finish(table):
    while not table.events("end") and (asked := table.listen()):
        table.answer(asked, "big")
    return table.record


def times(table, event, key):
    field = "text" if event == "say" else "key"
    return [entry["t"] for entry in table.events(event) if entry.get(field, "").startswith(key)]


def hold_big_twice(table):
    table.listen()
    before = len(table.heard)
    table.press("repeat repeat")
    table.listen()
    return table.heard[before:]


def all_on(line):
    return dict.fromkeys(SIX, line)
