import pytest

from device.audio.voices.clips import file_name, text_to_say
from engine.cues import Sentence


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("It is *very* dark.", "It is very dark."),
        ("# **Ann**'s _own_ ~~old~~ `lamp`", "Ann's own old lamp"),
        ("Tavish 🐺.", "Tavish ."),
        ("Bo👍🏽Li ❤️ 👨‍👩‍👧 🇬🇧 ★ → ™", "Bo Li"),
        ("Act II begins.", "Act 2 begins."),
        ("ACT I, Scene V, part XIV, act iii, Book Ⅸ", "ACT 1, Scene 5, part 14, act 3, Book 9"),
        ("Henry VIII met Queen Mary II.", "Henry the 8th met Queen Mary the 2nd."),
        ("Louis XIV, act iv, Night V, Day I: dawn", "Louis the 14th, act 4, Night 5, Day 1: dawn"),
        ("=== <i>Hush</i><br>now :D <3 \u203c\ufe0f ===", "Hush now"),
        ("Add 2½ cups, then ¾.", "Add 2 and one half cups, then three quarters."),
        ("Room #3 has 3 * 4 ____.", "Room number 3 has 3 times 4 blank."),
    ],
)
def test_text_is_read_as_a_person_would(written, said):
    assert text_to_say(written) == said


@pytest.mark.parametrize(
    "text",
    [
        *("The part I like.", "The Book I Read", "That night I...", "One day I, too, ran."),
        *("Henry I told you.", "LIV, Xi and Vi MIX an XL.", "£5, 5%, 5° & 2+2."),
    ],
)
def test_other_text_is_left_alone(text):
    assert text_to_say(text) == text


def test_numerals_are_numbers_in_other_languages_too():
    assert text_to_say("Acte II, I natt", "fr") == "Acte 2, I natt"
    assert text_to_say("Enrico IV", "it") == "Enrico IV"


def test_a_name_keeps_its_file():
    assert file_name(Sentence("", "Henry VIII.", is_name=True)) == "name-henry-viii.opus"
