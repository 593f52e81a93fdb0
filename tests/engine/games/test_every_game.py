"""What must hold for every game that ships."""

import re
from itertools import pairwise

import pytest

from device.library.catalogue import box_lines, open_library
from engine.narration.forms import all_forms
from tests.support.players import Players

PLAYBOOKS = open_library().loaded_games
SIZES = {
    game: min(book.game.players[0] + 2, book.game.players[1]) for game, book in PLAYBOOKS.items()
}


# Werewolf ends only by deaths, and a skip must never cause one.
@pytest.mark.parametrize("game", sorted(set(PLAYBOOKS) - {"werewolf"}))
def test_skipping_everything_reaches_an_ending(game):
    table = Players(game, SIZES[game])
    for _ in range(500):
        if table.listen():
            table.choose_in_stop("skip")
    assert table.events("end")


@pytest.mark.parametrize("game", PLAYBOOKS)
def test_every_ending_is_reached_through_the_pins(game):
    unseen, seeds = set(PLAYBOOKS[game].game.outcomes), iter(range(400))
    while unseen and (seed := next(seeds, None)) is not None:
        unseen.discard(Players(game, SIZES[game], seed=seed).let_bots_finish(seed)["outcome"])
    assert not unseen


@pytest.mark.parametrize("game", PLAYBOOKS)
def test_the_introduction_takes_at_most_45_seconds(game):
    table = Players(game, SIZES[game])
    table.listen()
    assert table.now <= 45


@pytest.mark.parametrize("game", PLAYBOOKS)
def test_prompts_are_about_twenty_words(game):
    prompts = set()
    for seed in range(2 if game == "werewolf" else 10):
        table = Players(game, SIZES[game], seed=seed)
        table.let_bots_finish(seed)
        said = None
        for entry in table.transcript:
            if entry["event"] == "ask" and said:
                prompts.add(said)
            said = entry.get("text") if entry["event"] in ("say", "ask") else said
    lengths = [len(prompt.split()) for prompt in prompts]
    assert sum(lengths) / len(lengths) <= 20
    assert max(lengths) <= 32, max(prompts, key=len)


@pytest.mark.parametrize("game", PLAYBOOKS)
def test_two_lines_in_a_row_are_never_the_same(game):
    for seed in range(6):
        table = Players(game, SIZES[game], seed=seed)
        table.let_bots_finish(seed)
        lines = [entry["text"] for entry in table.events("say") if entry["text"]]
        assert [line for line, following in pairwise(lines) if line == following] == []


@pytest.mark.parametrize("script", [box_lines(), *(book.script for book in PLAYBOOKS.values())])
def test_every_form_of_every_sentence_can_be_listed_ahead(script):
    for line in script.lines.values():
        for template in line.templates:
            assert len(set(template.blanks) - template.blanks_in("players")) <= 1, line.key
        forms = list(all_forms(line, seats=[1]))
        named_by_users = any(template.blanks_in("name") for template in line.templates)
        assert len(forms) >= len(line.templates) or named_by_users, line.key
        assert not any(re.search(r"[{}#|]", form.text) for form in forms), line.key
