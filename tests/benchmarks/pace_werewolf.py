"""How long Werewolf keeps ten first-timers waiting, with lights and with phones."""

from engine.events import Input, ListChoice
from tests.engine.hosting.verbs import plug_in, report
from tests.support.players import Players

PLAYERS = 10
SECONDS_TO_CHOOSE_ON_A_PHONE = 3
# With lights. With phones it is half.
BUDGET = {
    "the deal": 60,
    "the longest night": 35,
    "the longest day's vote": 30,
    "that vote and its verdict": None,
}


def point(table, phones, at):
    """Everyone answers the open pick. `at` gives a voter's choice."""
    question = table.evening.view.question
    living = list(question.among)
    if phones:
        table.pass_time(SECONDS_TO_CHOOSE_ON_A_PHONE)
        for seat in living:
            report(table, ListChoice(seat, (living.index(at(seat)),), table.now))
        table.answer(question.key)
        return
    for called in living:
        key = table.listen()
        table.make(*(Input("right" if at(seat) == called else "left", seat) for seat in living))
        while table.evening.view.question and table.evening.view.question.key == key:
            table.step()


def times(phones):
    """A tied vote keeps all ten alive, so the second night and day are as long as any can be."""
    table = Players("werewolf", PLAYERS)
    for seat in range(1, PLAYERS + 1) if phones else ():
        plug_in(table, seat, screen=True)
    table.press("big")
    began = table.now
    table.listen()
    deal, nights, votes, verdicts = table.now - began, [], [], []
    for _ in range(2):
        table.press("big")
        began = table.now
        table.listen()
        point(table, phones, at=lambda seat: seat)
        table.listen()
        dawn = [entry["t"] for entry in table.events("sound") if entry["name"] == "cockcrow"]
        nights.append(dawn[-1] - began)
        table.press("big")
        began = table.now
        table.listen()
        point(table, phones, at=lambda seat: 1 + seat % 2)
        votes.append(table.events("answered")[-1]["t"] - began)
        assert table.listen() == "dusk"
        verdicts.append(table.events("say")[-1]["t"] - began)
    return deal, max(nights), max(votes), max(verdicts)


def figures():
    return [
        (f"Werewolf for ten, {handsets}: {what}, s", seconds, most and most * share)
        for handsets, share in (("lights", 1), ("phones", 0.5))
        for (what, most), seconds in zip(BUDGET.items(), times(handsets == "phones"), strict=True)
    ]
