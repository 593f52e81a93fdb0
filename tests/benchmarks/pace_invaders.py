"""How long The Invaders keeps eight prompt first-timers from talking, on simulated time."""

from statistics import median

from engine.events import Input, ListChoice
from tests.engine.hosting.verbs import plug_in
from tests.support.players import Players

SEATS = range(1, 9)
# Seconds that the players take, after the box has finished speaking.
TO_TAP, ON_A_BEAT, TO_FILL_IN_A_SCREEN = 1.0, 0.3, 3.0


def play(phones=False, cards=False):
    """A whole game. Nobody points, so nobody is out and every round calls four pairs."""
    table = Players("invaders", len(SEATS), options={"cards": cards})
    for seat in SEATS if phones else ():
        plug_in(table, seat, screen=True)
    while not table.events("end") and (key := table.listen()):
        view = table.evening.view
        if view.question.kind == "wait":
            table.answer(key)
            continue
        if view.question.on_a_beat:
            table.pass_time(ON_A_BEAT)
            table.make(*(Input("right" if key == "report.1" else "left", s) for s in SEATS))
        elif view.question.secret:
            table.pass_time(TO_FILL_IN_A_SCREEN)
            for seat in SEATS:
                post(table, ListChoice(seat, (1,), table.now))
        else:
            table.pass_time(TO_TAP)
            table.make(view.accepts[0] if view.question.kind == "yes-no" else Input("big"))
        while table.evening.view.question_number == view.question_number:
            assert table.step(), f"{key} is still open"
    return table


def post(table, event):
    table.inbox.post(event)
    table.loop.turn()


def waits(table):
    """Seconds to the first talk's timer, and the median from a bell to the next talk's."""
    talks = [entry["t"] for entry in table.events("ask") if entry["key"] == "talk.on"]
    bells = [entry["t"] for entry in table.events("sound") if entry["name"] == "bell"]
    assert len(talks) == len(bells) == len(SEATS)
    return talks[0], median(talk - bell for bell, talk in zip(bells, talks[1:], strict=False))


def figures() -> list[tuple[str, float, float | None]]:
    rows = []
    for name, table, most in (
        ("with lights", play(), 50),
        ("with phones", play(phones=True), 30),
        ("by cards", play(cards=True), 50),
    ):
        first, between = waits(table)
        rows.append((f"The Invaders for eight {name}: to the first talk, s", first, 150))
        rows.append((f"The Invaders for eight {name}: bell to next talk, median s", between, most))
    return rows
