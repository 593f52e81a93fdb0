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
    ],
)
def test_text_is_read_as_a_person_would(written, said):
    assert text_to_say(written) == said


@pytest.mark.parametrize(
    "text",
    ["The part I like.", "Henry I told you.", "LIV, Xi and Vi MIX an XL.", "£5, 5%, 5° & 2+2."],
)
def test_other_text_is_left_alone(text):
    assert text_to_say(text) == text


def test_a_name_keeps_its_file():
    assert file_name(Sentence("", "Henry VIII.", is_name=True)) == "name-henry-viii.opus"
