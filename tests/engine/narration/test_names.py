import pytest

from engine.narration.names import LONGEST_NAME, fault_in_name, fault_in_player, sound_alike


@pytest.mark.parametrize(
    ("name", "other"),
    [
        *(
            (name, "Zoe")
            for name in ["zoe", "Zoë", "Zoe.", "Zoe 🐺", "Zo\u200be", "\uff3aoe", "Z-o-e"]
        ),
        *[
            ("Anne", "Ann"),
            ("Kat", "Cat"),
            ("Jon", "John"),
            ("Sara", "Sarah"),
            ("Stefan", "Stephan"),
        ],
        *[("Billie", "Billy"), ("Анна", "Anna"), ("Mum Dad", "Mum, Dad"), ("Nik", "Nick")],
    ],
)
def test_a_name_that_sounds_like_another_is_refused_and_the_other_named(name, other):
    assert other in fault_in_player(name, ["Bob", other])


def test_names_that_sound_different_are_all_taken():
    names = [
        "Ann",
        "Anna",
        "Dan",
        "Dane",
        "Cy",
        "Kai",
        "Tom",
        "Tim",
        "Chris",
        "李明",
        "美咲",
        "Ольга",
        "Tenzin",
        "Nine",
        "R2",
        "R22",
        "Playa",
    ]
    assert [fault_in_player(name, names[:at]) for at, name in enumerate(names)] == [None] * 17


@pytest.mark.parametrize(
    ("name", "why"),
    [
        *((name, "number") for name in ["Player 2", "player twenty-one", "7", "Player \u0663"]),
        *((name, "no player") for name in ["None of these", "Nobody!", "no one"]),
        *((name, "said aloud") for name in ["", "\u3164", "🐺", "\u200b"]),
    ],
)
def test_a_name_that_the_box_would_be_taken_to_mean_otherwise_is_refused(name, why):
    assert why in fault_in_player(name)


@pytest.mark.parametrize(
    ("name", "why"),
    [("a" * (LONGEST_NAME + 1), "shorten"), ("A\x07nn", "control"), ("?!", "aloud")],
)
def test_a_name_of_any_kind_must_be_short_and_fit_to_say(name, why):
    assert why in fault_in_name(name) and why in fault_in_player(name)
    assert fault_in_name("a" * LONGEST_NAME) is fault_in_name("") is None


def test_having_no_name_is_not_being_called_alike():
    assert not sound_alike("", "") and not sound_alike("", "🐺")


def test_an_apostrophe_that_comes_from_another_alphabet_is_not_heard():
    assert sound_alike("Ольга", "Olga")
