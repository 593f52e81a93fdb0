"""Playing a deck."""

import json

import pytest

from device.cli import main
from device.library.catalogue import open_library
from device.library.decks import load_deck, read_deck
from tests.engine.hosting.verbs import button
from tests.support.players import Players

HEADER = "deck,heading,text,ask,timer,secret,if yes,if no,back\n"


@pytest.fixture
def play(tmp_path):
    def play(rows, players=3, save=None):
        (tmp_path / "mine.csv").write_text(HEADER + rows)
        games = {"mine": load_deck(tmp_path / "mine.csv")}
        return Players(None if save else "mine", players, loaded_games=games, save=save)

    return play


def last_said(table):
    table.listen()
    return table.events("say")[-1]["text"]


def test_instructions_come_in_order_then_each_deck_then_the_ending(play):
    table = play("3,,End?\n0,,First.\n0,,Second.\n1,,Who?\n2,,Why?\n")
    heard = []
    for _ in range(5):
        heard.append(last_said(table))
        table.press("big")
    assert heard == ["First.", "Second.", "Player 1. Who?", "Player 2. Why?", "End?"]
    assert table.record["cards"] == 5


def test_a_card_can_be_passed_and_an_undo_brings_it_back(play):
    table = play("".join(f"1,,Card {n}?\n" for n in range(9)))
    first = last_said(table)
    table.press("1l")
    assert last_said(table) == first.replace("Player 1", "Player 2")
    table.press("big")
    assert last_said(table)[-7:] != first[-7:]
    table.choose_in_stop("undo")
    assert last_said(table) == first


@pytest.mark.parametrize(
    ("row", "votes", "result"),
    [
        ("vote", "1r 2r 3l", "2 players voted yes."),
        ("vote,,,In.,Out.", "1r 2r 3l", "In."),
        (",,,In.,Out.", "1l 2r 3l", "Out."),
        ("vote,,,In.", "1l 2l 3l", "The answer is no."),
    ],
)
def test_a_vote_gives_its_count_or_its_branch(play, row, votes, result):
    table = play(f"1,,Go?,{row}\n")
    table.answer(table.listen(), votes)
    assert table.record and table.heard.endswith(f"Go? {result}")


@pytest.mark.parametrize(("timer", "chimes"), [("1.5 min", True), ("90 silent", False)])
def test_a_timer_runs_its_time_and_then_the_back_is_read(play, timer, chimes):
    table = play(f"1,,Wait.,,{timer},,,,Over.\n")
    key, start = table.listen(), table.now
    table.answer(key)
    assert table.now - start == pytest.approx(90, abs=1)
    assert table.record and table.heard.endswith("Over.")
    assert ("chime" in table.sounds) == chimes


def test_a_knock_ends_its_card(play):
    table = play("1,,Knock.,knock\n2,,Who?\n")
    table.press("knock")
    assert last_said(table) == "Who?"


def test_pointing_names_whoever_was_shown_the_secret(play):
    table = play("1,,Hush.,,,You did it.\n2,,Who?,point\n")
    while "You did it." not in table.heard:
        table.step()
    (holder,) = (seat for seat in (1, 2, 3) if table.peek(seat) == "steady")
    table.let_bots_finish()
    assert table.heard.endswith(f"It was player {holder}.")


def test_a_long_deck_offers_to_move_on(play):
    table = play("".join(f"1,,Card {n}?\n" for n in range(30)) + "2,,End?\n")
    table.press("big " * 12)
    table.answer("more", "1l")
    assert last_said(table) == "End?"


@pytest.mark.parametrize("keeps_the_open_card", [True, False])
def test_a_save_outlasts_an_edit(play, keeps_the_open_card):
    table = play("1,,A?\n1,,B?\n1,,C?\n2,,End?\n")
    played = last_said(table)[-2:]
    table.press("big")
    open_card = last_said(table)[-2:]
    texts = [t for t in ("New?", "C?", "B?", "A?") if keeps_the_open_card or t != open_card]
    resumed = play("2,,End?\n" + "".join(f"1,,{text}\n" for text in texts), save=table.save)
    assert last_said(resumed).endswith(open_card) == keeps_the_open_card
    resumed.let_bots_finish()
    assert [resumed.heard.count(text) for text in texts] == [text != played for text in texts]


def evenings(game, count, folder):
    file = folder / "transcript"
    words = ["demo", game, "--players", "4", "--games", str(count), "--json", "--data", str(folder)]
    assert main([*words, "--seed", "1", "--transcript", str(file)]) == 0
    entries = map(json.loads, file.read_text().splitlines())
    return " ".join(entry["text"] for entry in entries if entry["event"] == "say")


def test_no_card_returns_until_its_deck_is_spent(tmp_path):
    rows = "".join(f"1,,Card {n}?\n" for n in range(5))
    (tmp_path / "mine.csv").write_text(f"{HEADER}option,cardsDrawnPerDeck,2\n{rows}")
    heard = evenings(str(tmp_path / "mine.csv"), 5, tmp_path)
    drawn = [word for word in heard.split() if word[:-1].isdigit() and word.endswith("?")]
    assert len(drawn) == 10 and len(set(drawn[:5])) == len(set(drawn[5:])) == 5


@pytest.mark.parametrize("game", ["who-ate-the-cake", "wheelbarrow-moon"])
def test_a_deck_that_ships_has_cards_for_five_plays(game):
    deck = read_deck(open_library().files[game]).deck
    shuffled = {number: len(pile) for number, pile in deck.piles.items() if len(pile) > 1}
    assert shuffled and all(size >= 5 * deck.limits[number] for number, size in shuffled.items())


def test_a_timed_card_can_be_passed_and_the_next_player_gets_all_its_time(play):
    table = play("1,,Why?,one,60\n2,,End?\n")
    table.listen()
    table.pass_time(20)
    table.press("1l")
    assert last_said(table) == "Player 2. Why?"
    assert table.evening.view.seconds_left(table.now) == pytest.approx(60, abs=0.1)


@pytest.mark.parametrize(("lap", "ends"), [(1, True), (2, False)])
def test_only_the_lap_of_the_one_who_is_asked_ends_a_timed_card(play, lap, ends):
    table = play("1,,Why?,one,60\n2,,End?\n")
    table.listen()
    for down, seconds in ((True, 1.1), (False, 0)):
        button(table, lap, "left", down)
        table.pass_time(seconds)
    assert (last_said(table) == "End?") == ends


def test_skipping_one_card_does_not_lose_the_back_of_the_next(play):
    table = play("1,,Who?,,,,,,Unheard.\n2,,Look.,nobody,,,,,Heard.\n3,,End?\n")
    table.listen()
    table.choose_in_stop("skip")
    assert last_said(table) == "End?"
    assert "Look. Heard." in table.heard and "Unheard." not in table.heard


def test_hundreds_of_cards_may_go_by_with_no_question(play):
    table = play("".join(f"0,,Verse {n}.,nobody\n" for n in range(600)) + "1,,End?,nobody\n")
    assert table.record["cards"] == 601
