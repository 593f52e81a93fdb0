"""Reading a deck, however it was saved."""

import csv
import re
import subprocess
import sys
import zipfile
from io import StringIO
from pathlib import Path

import pytest
from openpyxl import Workbook

from device.cli import main
from device.doctor.checks import check_games
from device.errors import UserError
from device.library.catalogue import open_library
from device.library.decks import read_deck
from device.settings.values import Settings
from engine.narration.forms import all_forms
from sounds.catalogue import BEDS, EFFECTS

PAGE = (Path(__file__).parents[3] / "docs/writing-a-deck.md").read_text()
ROWS = [
    ["deck", "heading", "text", "timer"],
    ["option", "gameTitle", "Café", ""],
    [0, "Welcome", "Sit down; be still.", ""],
    [1, "", "Well, Zoë?", 45],
    [2, "The end", "", ""],
]
CARDS = [
    (0, "Welcome. Sit down; be still.", 0),
    (1, "Player 1. Well, Zoë?", 45),
    (2, "The end.", 0),
]


def as_text(rows, **dialect):
    stream = StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def cards(file):
    deck, loaded, _ = read_deck(file)
    return [
        (n, " ".join(s.text for s in all_forms(loaded.script.line(f"card.{key}"), [1])), c.seconds)
        for n, pile in deck.piles.items()
        for key, c in pile.items()
    ]


@pytest.fixture
def write(tmp_path):
    def write(text, name="mine.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write


def workbook(file, *sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file


SAVED = {
    "plain": as_text(ROWS),
    "semicolons on Windows": ("sep=;\n" + as_text(ROWS, delimiter=";")).encode("cp1252"),
    "tabs in UTF-16": as_text(ROWS, delimiter="\t").encode("utf-16"),
    "a title, gaps and a margin": as_text([["Mine"], *(x for r in ROWS for x in ([], ["", *r]))]),
    "capitals": as_text([[" DECK", "Heading ", "Text", "Timer (s)"], *ROWS[1:]]),
    "other headings": as_text([["Nr", "Oben", "Unten", "timer"], *ROWS[1:]]),
    "columns moved": as_text([row[::-1] for row in ROWS]),
    "decimals": as_text([[float(c) if type(c) is int else c for c in row] for row in ROWS]),
    "rows moved": as_text([ROWS[0], *ROWS[:0:-1]]),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_deck_reads_the_same_however_it_was_saved(write, how):
    assert cards(write(SAVED[how], "MINE.CSV")) == CARDS


def test_a_workbook_gives_the_first_sheet_that_looks_like_a_deck(tmp_path):
    assert cards(workbook(tmp_path / "mine.xlsx", [["Read me"]], ROWS, ROWS[:3])) == CARDS


def ods(file, rows):
    def cell(value):
        if type(value) is int:
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        failed = ' office:string-value=""' * value.startswith("#")  # as LibreOffice saves an error
        words = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="string"{failed}>{words}</table:table-cell>'

    xml = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{xml}</table:table>')
    return file


def test_an_ods_file_is_read(tmp_path):
    assert cards(ods(tmp_path / "mine.ods", ROWS)) == CARDS


def test_a_failed_formula_counts_only_in_a_card(tmp_path):
    assert cards(workbook(tmp_path / "mine.xlsx", ROWS, [["#DIV/0!"]])) == CARDS
    for file in (
        ods(tmp_path / "failed.ods", [*ROWS, [1, "", "#NAME?"]]),
        workbook(tmp_path / "failed.xlsx", [*ROWS, [1, "", "#NAME?"]]),
        workbook(tmp_path / "not worked out.xlsx", [*ROWS, [1, "", "=C3"]]),
    ):
        with pytest.raises(UserError, match=r"row 6, column C, .*formula"):
            read_deck(file)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Кто стучит?", "cp1251"), ("Może ty?", "cp1250"), ("Don\u2019t go.", "mac_roman")],
)
def test_letters_that_would_be_misread_are_refused(write, text, encoding):
    with pytest.raises(UserError, match="save it as CSV UTF-8"):
        read_deck(write(text.encode(encoding)))
    assert cards(write("¿Quién está ahí, señor Müßig?".encode("cp1252")))[0][1].startswith("¿Quién")


def test_the_text_may_come_before_the_decks_number(write):
    file = write("timer,text,deck,remark\n1 hour,Who?,0,weak\n,Why?,0,\n")
    assert cards(file) == [(0, "Who?", 3600), (0, "Why?", 0)]


@pytest.mark.parametrize(
    ("row", "place"),
    [
        ("Typed in the wrong column", "row 3, column A"),
        ("1,,Why?,🐺", "row 3, column D"),
        ("option,cardsDrawnPerDeck,1 5", "row 3, column C"),
    ],
)
def test_what_is_left_out_is_named_by_the_demo_and_the_doctor(write, caplog, row, place):
    file = write(f"deck,heading,text,secret\n1,,Who?\n{row}\n")
    [note] = [
        text for kind, text in check_games(open_library(file.parent), Settings()) if kind == "note"
    ]
    assert note.startswith(f"{file}: {place}")
    assert main(["demo", str(file)]) == 0
    assert note in caplog.text


@pytest.mark.parametrize("name", ["Ferry.xls", "Ferry.numbers", "Ferry.csv.txt"])
def test_a_kind_of_sheet_that_cannot_be_read_is_named_unless_it_was_exported(write, name):
    file = write("Who?", name)
    with pytest.raises(UserError, match="save it as") as refusal:
        open_library().find(str(file))
    assert open_library(file.parent).faults == [str(refusal.value)]
    assert open_library(write("Who?", "ferry.csv").parent).faults == []


@pytest.mark.parametrize(
    "text",
    [
        "1, 2 or 3?\nWell, who?\nWhy; and when?\n",
        'Prompts\n"1, 2 or 3?",,\n,,\n"Well, who?",,\nWhy; and when?,,\n',
        'Question,Remarks\n"1, 2 or 3?",weak\n"Well, who?",\nWhy; and when?,\n',
    ],
)
def test_a_plain_list_is_a_deck(write, text):
    prompts = ["1, 2 or 3?", "Well, who?", "Why; and when?"]
    assert cards(write(text)) == [(1, f"Player 1. {each}", 0) for each in prompts]


def test_a_prompt_is_not_taken_for_a_header(write):
    assert len(cards(write("Who?\nSecret, or dare?\nQuestions?\nCards\n"))) == 4


def test_a_story_synth_sheet_plays_unchanged(write):
    rows = [
        ["Deck (0 is in order)", "Top of card", "Bottom of card", "Ideas"],
        ["option", "gameTitle", "The Pass", ""],
        ["option", "byline", "By the club", ""],
        ["option", "gameBlurb", "<p>Cross the <b>pass</b></p><p>Bring a coat</p>", ""],
        ["option", "style", f"<style>{'p {color: red}' * 400}</style>", ""],
        ["option", "cardsDrawnPerDeck", "1,1", ""],
        ["extension", "diceRoller", "TRUE", ""],
        [0, "", '<img src="cover.png">', ""],
        [0, "Rules", "- Take **turns**\n- See [the map](map.png)", "shorten"],
        ["", "", "A draft", ""],
        [1, "", "Who fell?", ""],
        [2, "", "Do you go on?", ""],
    ]
    file = write(as_text(rows))
    deck, (game, script), omissions = read_deck(file)
    assert (game.title, game.author, deck.limits) == ("The Pass", "the club", {1: 1, 2: 1})
    assert [each.text for each in all_forms(script.line("about"), [])] == ["Bring a coat."]
    said = ["Rules. Take turns. See the map.", "Player 1. Who fell?", "Do you go on?"]
    assert [text for _, text, _ in cards(file)] == said
    assert re.findall(r"row \d+, column .", str(omissions)) == [
        "row 10, column A",
        "row 9, column D",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Say {who:player} and {0} and { alone.",
        "Is 2*3*4 < 25 & > 5?",
        "I am <your name>, of ____ Street.",
        "1914. You are #1.",
        "[Ann]: hello.",
        "=SUM(A1:A9) is __import__x.",
    ],
)
def test_words_are_not_taken_for_blanks_or_markup(write, text):
    assert cards(write(as_text([ROWS[0], [0, "", text, ""]]))) == [(0, text, 0)]


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("timer\none,,Who?,", "row 2, column A, `one`: write 0"),
        ("timer\n1,,Who?,1:30", "row 2, column D, `1:30`: write a time"),
        ("timer\n1,,Who?,2", "row 2, column D, `2`: write a time"),
        ("timer\n1,,Who?,\n,,Why?,", "row 3, column A: give this card"),
        ("timer\n1,,Well, who, then?", "row 2, column E, `then?`: this is past the last"),
        ('timer\n1,,"Who?,\n1,,Why?,', "row 2: a quote"),
        ("timer\n1,,#NAME?,", "row 2, column C, `#NAME?`: the spreadsheet took"),
        (f"timer\n1,,{'a' * 3001},", "over 3,000 characters"),
        ("timmer\n1,,Who?,30", "row 1, column D, `timmer`: did you mean `timer`"),
        ("timer (minutes)\n1,,Who?,5", "row 1, column D, `timer (minutes)`: head the column"),
        ("timer\n1,,Who?,5 days", "row 2, column D, `5 days`: write a time"),
        ("timer\n#REF!,,Who?,", "row 2, column A, `#REF!`: write 0"),
        ("vote\n1,,Who?,yes", "row 1, column D, `vote`: head the column `ask`"),
        ("ask\n1,,Who?,all", "row 2, column D, `all`: write one of one, everyone"),
        ("ask,if yes\n1,,Who?,point,Good", "row 2, column E, `Good`: only a vote"),
        ("sound\n1,,Who?,bel", "did you mean `bell`"),
        ("sound\n1,,Who?,wind", "move it to the column `ambience`"),
        ("ask\noption,players,12-Feb,\n1,,Who?,", "row 2, column C, `12-Feb`: write the fewest"),
        ("ask\noption,cardsDrawnPerDeck,3.1,\n1,,Who?,", "with spaces between"),
        ("ask\noption,langauge,es,\n1,,Who?,", "did you mean `language`"),
        ("ask\noption,language,Not known,\n1,,Who?,", "row 2, column C"),
        ("ask\n", "it has no cards"),
        ("ask\n" + "1,,Who?,\n" * 2500, "over 2,500 rows"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_by_its_place(write, lines, complaint):
    with pytest.raises(UserError, match=rf"^\S+mine.csv: .*{re.escape(complaint)}"):
        read_deck(write(f"deck,heading,text,{lines}"))


def test_a_workbook_that_is_broken_or_vast_is_refused(write, tmp_path):
    with zipfile.ZipFile(
        tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as bomb:
        bomb.writestr("xl/sharedStrings.xml", bytes(31_000_000))
    book = Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "Who?"
    book.save(tmp_path / "far.xlsx")
    for file, complaint in {
        tmp_path / "bomb.xlsx": "unpacks to over 30 MB",
        tmp_path / "far.xlsx": "over 500,000 cells",
        write("Who?", "text.ods"): "no spreadsheet",
    }.items():
        with pytest.raises(UserError, match=complaint):
            read_deck(file)


def test_the_games_folder_takes_decks_and_an_owners_wins(write, tmp_path):
    write("Who?\nWhy?", "Wheelbarrow Moon.csv")
    write("", "~$open.xlsx")
    write("", "empty.tsv")
    library = open_library(tmp_path)
    assert not library.ships("wheelbarrow-moon")
    assert [fault.split(": ")[1] for fault in library.faults] == ["it has no cards"]


def test_the_decks_that_ship_need_no_library():
    code = "import sys, device.library.catalogue as c; c.open_library(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "engine.games.deck" in loaded
    assert not {"python_calamine", "markdown_it", "device.library.workbooks"} & set(loaded)


def test_the_manuals_deck_and_a_new_one_play(write, tmp_path, capsys):
    table = re.search(r"\| deck \|.*?\n\n", PAGE, re.DOTALL)[0].strip().splitlines()
    rows = [line.split("|")[1:-1] for line in table if "---" not in line]
    data = ["--data", str(tmp_path / "data")]
    assert main(["check", str(write(as_text(rows))), "--players", "3", "--games", "1", *data]) == 0
    assert main(["new", str(tmp_path / "light.csv"), *data]) == 0
    assert main(["demo", str(tmp_path / "light.csv"), *data]) == 0
    assert "Morning. What do you write in the log?" in capsys.readouterr().out


def test_the_manuals_sounds_exist():
    for column, known in (("sound", EFFECTS), ("ambience", BEDS)):
        listed = re.search(rf"For `{column}`, choose from(.*?)\n\n", PAGE, re.DOTALL)[1]
        assert set(re.findall(r"`([a-z-]+)`", listed)) <= known.keys()
