import pytest

from engine.narration.grammar import capitalised, counted, listed, respelt, split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Voss is here.|Mrs. Ames and Capt. Lee are not.",
        'She calls "Mr. Grey!"|He turns.',
        "Ask Prof. {who:player}.|Then wait.",
        "Go to St. Mary's.|It is on Baker St.|Nobody is there.",
        "J. R. Hartley wrote it.|So did Dr. A. Voss.",
        "Mark an X.|Fold the card.|So will I.|Good.",
        "Bring rope, lamps, etc. and go.|Take food, etc.|Hurry.",
        "At 3 a.m. it wakes.|It sleeps at 9 p.m.|Run.",
        "Name a fear, e.g. The Dark.",
        "Open door No. 7 now.|No.|3 are left.|Say no.|2 agree.",
        "The U.S. Army came.|It is 3.5 miles off.",
        "Wait...|Who is it?|{who:player}.",
    ],
)
def test_only_true_ends_end_a_sentence(marked):
    assert split_sentences(marked.replace("|", " \n")) == marked.split("|")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Alice is Always late.", "Alice is Always late."),
        ("Al, Al's dog and McAl.", "Ahl, Ahl's dog and McAl."),
        ("Don't call Don.", "Don't call Dawn."),
        ("Al Bo met Ahl.", r"\1 met All."),
        ("R&D", "R and D"),
    ],
)
def test_a_respelling_changes_whole_words_once(text, said):
    spellings = {"Al": "Ahl", "Ahl": "All", "Al Bo": r"\1", "Don": "Dawn", "&": " and ", "": "x"}
    assert respelt(text, spellings) == said


def test_a_list_has_commas_and_then_and():
    names = ["Ann", "Bo", "Cy", "Di"]
    lists = [listed(names[:count]) for count in range(5)]
    assert lists == ["nobody", "Ann", "Ann and Bo", "Ann, Bo and Cy", "Ann, Bo, Cy and Di"]


def test_a_count_takes_its_form_and_nobody_is_singular():
    assert [counted(n, "# coin|# coins") for n in (0, 1, 2)] == ["0 coins", "1 coin", "2 coins"]
    assert counted(0, "no coins|# coin|# coins") == "no coins"
    assert [counted(who, "is|are") for who in ((), (4,), (4, 5))] == ["is", "is", "are"]


def test_a_capital_leaves_the_names_after_it_alone():
    assert capitalised("the wolf was McKay") == "The wolf was McKay"
