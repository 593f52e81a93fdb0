"""A game that says what language it is in."""

import pytest

from device.audio.children import ChildProcesses
from device.audio.voices.clips import file_name, text_to_say
from device.doctor.voices import language_faults
from device.settings.values import SoundSettings
from engine.cues import Sentence
from engine.narration.filling import fill
from engine.narration.script import ScriptError, read_script
from tests.device.audio.voices.test_voice import say


def sentence(text, language, **values):
    line = read_script({"voice": {"language": language}, "a": text}).line("a")
    return fill(line.text[0][0], values, line.voice, {1: "Ann"})


@pytest.mark.parametrize(
    ("language", "number", "joint", "tag"),
    [("ES_mx", "Jugador 3.", "y", "es-mx"), ("en-GB", "Player 3.", "and", "en")],
)
def test_a_players_number_is_in_the_language_and_a_name_keeps_its_clip(
    language, number, joint, tag
):
    clips = sentence("{who:players}.", language, who=(1, 3)).clips
    assert [(c.spoken, c.language) for c in clips] == [("Ann.", "en"), (joint, tag), (number, tag)]


def test_a_language_with_no_word_for_a_player_has_the_bare_number():
    assert sentence("{who:players}.", "fi", who=(2, 3)).text == "2, 3."


def test_a_language_that_is_no_code_is_refused():
    with pytest.raises(ScriptError, match=r"a code such as .* not 'spanish'"):
        sentence("Hola.", "Spanish")


def test_letters_are_kept_and_markup_is_still_disarmed():
    assert text_to_say("¿Un *an\u0303o*? <x>[[a]]\x01 Да", "es") == "¿Un año? x a Да"


def test_the_same_words_have_a_file_for_each_language_and_english_keeps_its_name():
    names = [file_name(sentence("One knock.", language)) for language in ("en", "es", "fr")]
    assert names[0] == "one-knock-7fb50672.opus"
    assert len(set(names)) == 3


def test_the_live_voice_speaks_the_language_even_where_piper_is_set(tmp_path, mocker):
    runs = mocker.spy(ChildProcesses, "run")
    spanish = say(tmp_path, Sentence("", "Son 3 años.", language="es"), voice="piper")
    assert (runs.call_count, runs.call_args.args[2][0]) == (1, "Son 3 años.")
    assert spanish.pcm != say(tmp_path, Sentence("", "Son 3 años.", language="it")).pcm


def test_a_language_that_espeak_lacks_is_named_and_read_as_english(tmp_path, caplog):
    assert say(tmp_path, Sentence("", "Hola.", language="xx")).loudness > 0.05
    [fault] = language_faults(SoundSettings(), ["xx", "zh"])
    assert "'xx'" in fault
    assert fault in caplog.text


def test_sentences_that_differ_only_by_an_accent_are_cached_apart(tmp_path):
    said = [say(tmp_path, Sentence("", text, language="es")).pcm for text in ("Papá.", "Papa.")]
    assert said[0] != said[1]
