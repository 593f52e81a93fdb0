import pytest

from engine.narration.forms import MOST_FORMS, all_clips, all_forms, could_say, open_blanks
from engine.narration.narrator import Narrator
from engine.narration.script import ScriptError, read_script, saying
from sounds.narrator import slug


def spoken(entry, names=None, times=1, tables=None, **blanks):
    line, narrator = (
        read_script({"line": entry, **(tables or {})}).line("line"),
        Narrator(names or {}),
    )
    return [narrator.speech(saying(line, blanks)) for _ in range(times)]


@pytest.mark.parametrize(("n", "text"), [(0, "No eggs."), (1, "1 egg."), (5, "5 eggs.")])
def test_a_number_chooses_its_words(n, text):
    assert spoken("{n:no eggs|# egg|# eggs}.", n=n)[0].text == text


def test_a_list_repeats_its_sentence_and_names_are_only_text():
    [speech] = spoken("Stand. {who:player}.", {2: "Dr. {who}"}, who=[1, 2])
    assert [sentence.text for sentence in speech.sentences] == ["Stand.", "Player 1.", "Dr. {who}."]


def test_variants_come_in_turn():
    assert [speech.text for speech in spoken(["A.", "B."], times=3)] == ["A.", "B.", "A."]


def test_a_respelling_is_for_the_voice_alone():
    [speech] = spoken("Hail, Xy.", tables={"voice": {"respell": {"Xy": "Zye"}}})
    assert (speech.text, speech.sentences[0].spoken) == ("Hail, Xy.", "Hail, Zye.")


def test_every_form_of_a_line_can_be_listed():
    tables = {"line": {"text": "{n} left.", "short": "{who:player}."}, "blanks": {"n": [1, 2]}}
    forms = all_forms(read_script(tables).line("line"), seats=[4])
    assert [sentence.text for sentence in forms] == ["1 left.", "2 left.", "Player 4."]


@pytest.mark.parametrize("entry", [3, [], "a {", "{0}", "{a.b}", "{n:>3}", {"short": "Hm."}])
def test_a_malformed_line_is_named(entry):
    with pytest.raises(ScriptError, match="'line'"):
        read_script({"line": entry})


def test_a_missing_blank_is_named():
    with pytest.raises(ScriptError, match="needs a value for n"):
        spoken("{n} left.")


@pytest.mark.parametrize(
    ("who", "text"),
    [
        ([], "Nobody is out."),
        (4, "Player 4 is out."),
        ([1], "Ann is out."),
        ([1, 2], "Ann and Bob are out."),
        ([1, 2, 4], "Ann, Bob and player 4 are out."),
    ],
)
def test_players_are_listed_in_one_sentence(who, text):
    [speech] = spoken("{who:players} {who:is|are} out.", {1: "Ann", 2: "Bob"}, who=who)
    assert [sentence.text for sentence in speech.sentences] == [text]


@pytest.mark.parametrize(
    ("entry", "clips"),
    [
        ("{a:player}?", ["*Ann."]),
        ("With {b:player}.", ["With", "*Player 4."]),
        ("{a:player}, twice.", ["*Ann.", "twice."]),
        ("It is {a:player}'s turn.", ["It is", "*Ann's.", "turn."]),
        (
            "{all:players} owe {b} coins.",
            ["*Ann.", "*Player 2.", "and", "*Player 4.", "owe 4 coins."],
        ),
        ("It is {friend:name}.", ["It is", "*Jo."]),
    ],
)
def test_a_name_is_a_clip_of_its_own(entry, clips):
    [speech] = spoken(entry, {1: "Ann", 2: "???"}, a=1, b=4, all=[1, 2, 4], friend="Jo")
    [sentence] = speech.sentences
    assert ["*" * clip.is_name + clip.spoken for clip in sentence.clips] == clips


def test_the_listed_clips_are_those_that_any_table_hears():
    entry = "{a:player} and {who:players} {who:has|have} {n} for {friend:name} and {b:player}."
    tables = {"blanks": {"n": [1, 2]}}
    line = read_script({"line": entry, **tables}).line("line")
    listed = {clip.spoken for clip in all_clips(line, range(1, 33))}
    for who in ([], [30], [5, 6, 7, 8]):
        [speech] = spoken(entry, tables=tables, a=32, b=17, who=who, n=2, friend="Jo")
        assert {clip.spoken for clip in speech.sentences[0].clips} - listed == {"Jo."}
    assert len(listed) < 45


def test_wide_blanks_are_not_multiplied_out():
    wide = {"from": 0, "to": 10**30}
    tables = {"line": "{who:player} bets {a} to win {b}.", "blanks": {"a": wide, "b": wide}}
    line = read_script(tables).line("line")
    assert len(list(all_forms(line, range(1, 33)))) == MOST_FORMS
    assert (open_blanks(line, range(1, 33)), [*all_clips(line, range(1, 33))]) == ({"a", "b"}, [])
    assert could_say(line, slug, "ann-bets-9999-to-win-7")
    assert could_say(line, slug, "bets-9999-to-win-7")
    assert not could_say(line, slug, "gunshoot")


@pytest.mark.parametrize("pause", [-1, 6, "long", True, float("nan")])
def test_a_bad_pause_is_named(pause):
    with pytest.raises(ScriptError, match=r"voice\.pause"):
        read_script({"voice": {"pause": pause}})


def test_a_manner_may_be_written_in_any_case():
    script = read_script({"voice": {"manner": " Hushed"}, "line": "Hush."})
    assert script.line("line").voice.manner == "hushed"
