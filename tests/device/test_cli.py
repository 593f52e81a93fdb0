import json

import pytest

from device.cli import main
from device.library.catalogue import open_library

GAMES = open_library().loaded_games


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--loud", "unrecognized arguments: --loud: see `emberbox --help`"),
        ("dance", "invalid choice: 'dance'"),
        ("run --table kitchen", "choose from"),
        ("run --speed 0", "'0' is not a number from"),
        ("run --speed nan", "'nan' is not a number from"),
        ("run --players 2", "--players goes with --game"),
        ("run --game only-ones-left --resume", "not allowed with"),
        ("run --game only-one-left", "did you mean only-ones-left?"),
        ("run --game only-ones-left --players 3", "is for 2 players, not 3: use --players 2"),
        ("run --table terminal --resume", "holds no unfinished game"),
        ("run --table terminal --config nowhere.toml", "nowhere.toml"),
        ("demo chess", "there is no game 'chess': choose one of"),
        ("demo only-ones-left --players -1", "not -1"),
        ("demo only-ones-left --games 0", "'0' is not a whole number, 1 or more"),
        ("demo only-ones-left --transcript /nowhere/t.jsonl", "give --transcript another path"),
        ("demo nowhere.py", "there is no such file"),
        ("trace nowhere.csv", "required: --as"),
        ("trace --as knock nowhere.csv", "No such file"),
    ],
)
def test_a_mistake_gets_one_line_and_a_failing_status(words, cause, capsys):
    assert main(words.split()) == 2
    out, err = capsys.readouterr()
    assert cause in err
    assert (out, err.count("\n")) == ("", 1)


def test_games_lists_each_with_its_players_and_needs(capsys):
    assert main(["games"]) == 0
    lines = {line.split()[0]: line for line in capsys.readouterr().out.splitlines()}
    assert GAMES.keys() <= lines.keys()
    assert " 2 " in lines["only-ones-left"]
    assert lines["only-ones-left"].endswith("six slips, a pen and a little light")


@pytest.mark.parametrize("game", GAMES)
def test_demo_prints_a_record_a_game_at_small_and_large_tables(game, capsys):
    fewest, most = GAMES[game].game.players
    for players in sorted({*range(fewest, most + 1)[:6], most}):
        assert (
            main(["demo", game, "--players", str(players), "--seed", str(players), "--json"]) == 0
        )
        record = json.loads(capsys.readouterr().out)
        assert (record["game"], record["players"]) == (game, players)


def test_a_seed_repeats_a_demo_and_each_game_has_its_own(capsys):
    def demo(*words):
        assert main(["demo", "only-ones-left", "--json", *words]) == 0
        return capsys.readouterr().out.splitlines()

    several = demo("--seed", "5", "--games", "6")
    assert len(several) == 6
    assert len(set(several)) > 1
    assert demo("--seed", "8") == [several[3]]


def test_the_transcript_has_the_fields_that_other_programs_rely_on(tmp_path, capsys):
    file = tmp_path / "transcript.jsonl"
    assert main(["demo", "only-ones-left", "--seed", "3", "--transcript", str(file)]) == 0
    entries = [json.loads(line) for line in file.read_text().splitlines()]
    assert {(entry["event"], *sorted(entry.keys() - {"t", "event"})) for entry in entries} == {
        ("say", "text"),
        ("say", "reveal", "text"),
        ("sound", "name"),
        ("ambience", "name"),
        ("ask", "accepts", "key"),
        ("ask", "accepts", "key", "seconds"),
        ("answered", "key"),
        ("end", "record"),
    }
    times = [entry["t"] for entry in entries]
    assert times == sorted(times)
    printed = capsys.readouterr().out
    assert all(entry["text"] in printed for entry in entries if entry["event"] == "say")


def test_resuming_from_a_damaged_file_says_where_the_file_went(tmp_path, capsys):
    (tmp_path / "saves.sqlite").write_text("This is no database. " * 100)
    assert main(["run", "--table", "terminal", "--resume", "--data", str(tmp_path)]) == 2
    err = capsys.readouterr().err
    assert "is kept: see `emberbox doctor`" in err and (tmp_path / "saves.sqlite.spoilt-1").exists()
    assert err.count("\n") == 1
