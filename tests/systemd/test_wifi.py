import pytest

from systemd.card.wifi import PROBLEM, keyfile, main, read_network

HOME = {"name": "Zoë's: Café", "password": "a=b: c#d!"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize(
    "text",
    [
        "name: {name}\npassword: {password}",
        "\r\nSSID={name}\r\nPSK={password}\r\n\r\n",
        'Wi-Fi name = "{name}"\rWiFi Password = \u201c{password}\u201d  \r',
        "# A note.\n{name}\n{password}\n",
        "password:{password}\nnetwork:{name}\n",
    ],
)
def test_it_is_read_however_it_was_typed_and_saved(text, encoding):
    assert read_network(text.format(**HOME).encode(encoding)) == HOME


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("password: hunter222", "needs the network's name"),
        ("name: Home\npassword: hunter2", "8 to 63"),
        ("name: Home\npassword: hunter\u2019222", "curly quote"),
        ("name: A\npassword: hunter222\nname: B", "twice"),
        ("name: Home\nhunter222", "not a name"),
        ("Home hunter222", "not a name"),
        ("name: Home\npassword: hunter222\ncountry: Peru", "two letters"),
        ("{\\rtf1 hunter222}", "Make Plain Text"),
    ],
)
def test_a_mistake_is_named_without_the_password_and_changes_nothing(tmp_path, text, cause):
    (file := tmp_path / "wifi.txt").write_text(text, "utf-8")
    main(tmp_path, tmp_path / "absent")
    problem = (tmp_path / PROBLEM).read_text()
    assert cause in problem and "hunter" not in problem and file.read_text("utf-8") == text


def test_the_name_and_the_password_stay_text_in_the_keyfile():
    text = keyfile("a;\n", " b\\n c", "id")
    assert "ssid=97;59;10;\n" in text and "psk=\\sb\\\\n\\sc\n" in text
    assert "security" not in keyfile("Open", "", "id")
