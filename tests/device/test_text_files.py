import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device.files import read_text

WESTERN = ["Zoë", "ÉÈÀ", "Œil", "Müller", "D\u2019Or", "é", "ß", "…", "\u00a0"]
OTHERS = ["Дуб", "楓", "李明", "نخل", "Hiền", "a\u200bb", "🙂", "Łukasz"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@settings(max_examples=30)
@given(st.data(), st.sampled_from(["name = [{}]\n", "[names]\nplayers = [{}]\n"]))
def test_even_a_short_file_of_odd_names_comes_back_exactly(tmp_path, encoding, data, form):
    names = st.sampled_from(WESTERN if encoding == "cp1252" else WESTERN + OTHERS)
    text = form.format(", ".join(data.draw(st.lists(names, min_size=1, max_size=4))))
    (tmp_path / "file").write_text(text, encoding=encoding)
    assert read_text(tmp_path / "file", 1000) == text
