import pytest

from device.errors import UserError
from device.files import read_toml


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "lines.toml").write_text(text, encoding="utf-8")
        return read_toml(tmp_path / "lines.toml", 100_000)

    return read


def test_keys_and_texts_are_left_as_they_are(read):
    text = '[True]\nFALSE = "True \\" False"\nis-True = """\nTrue \\""" \u200c"""\nx = [True]'
    inner = {"FALSE": 'True " False', "is-True": 'True """ \u200c', "x": [True]}
    assert read(text) == {"True": inner}


def test_toml_1_1(read):
    assert read('q = {\n text = "\\x41",\n short = "B",\n}') == {"q": {"text": "A", "short": "B"}}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("q = \u201cYes or no?\u201d", "curly"),
        ('q = "Yes or no?\u201d', "curly"),
        ("q = 'Yes or no?\u2019", "curly"),
        ('q = "It\u2019s "so" late."', "ends the text too soon"),
        ("q = 'It's late.'", "ends the text too soon"),
        ('q = "Yes or no?', "not closed"),
        ("q = 'Yes or no?", "not closed"),
        ('q = "Yes\x07"', "invisible character"),
        ('q = "Yes"\u3164', "hangul filler"),
        ('caf\u00e9 = "Yes"', "only within quotes"),
        ('a = "Again"', "set twice"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(read, line, cause):
    with pytest.raises(UserError, match=f"lines.toml: line 2, .*{cause}"):
        read(f'a = "["\n{line}\nz = "Z"\n')
