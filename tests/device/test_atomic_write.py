import pytest

from device.files import write_atomically


def test_a_file_is_replaced_and_nothing_else_is_left(tmp_path):
    file = tmp_path / "note"
    write_atomically(file, b"a long first text")
    write_atomically(file, b"second")
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {file: b"second"}


def test_a_write_that_fails_leaves_the_old_file(tmp_path, mocker):
    file = tmp_path / "note"
    file.write_bytes(b"old")
    mocker.patch("os.fsync", side_effect=OSError("full"))
    with pytest.raises(OSError, match="full"):
        write_atomically(file, b"new")
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {file: b"old"}
