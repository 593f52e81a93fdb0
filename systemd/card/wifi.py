"""Gives NetworkManager the network in the card's wifi.txt, and takes its password off the card.

Usage: wifi.py CARD CONNECTIONS. It runs as root before Emberbox is installed, so it imports none of
it. It prints the country's code, if the file gives one, and never the password.
"""

import hashlib
import json
import os
import re
import sys
from pathlib import Path

FILE_NAME = re.compile(r"wi-?fi(\.txt|\.rtf)+", re.IGNORECASE)
PROBLEM = "wifi-problem.txt"
LARGEST_FILE = 10_000
LABELS = {
    "name": r"(wi-?fi|network)( ?name)?|name|ssid",
    "password": r"(wi-?fi |network )?(pass ?(word|phrase)?|psk|key|pwd?)",
    "country": r"country( ?code)?",
}
QUOTES = ('""', "''", "\u201c\u201d", "\u2018\u2019")
HOW = "Write two lines, such as these.\nname: Our House\npassword: correct horse\n"


def read_network(data: bytes) -> dict[str, str]:
    """Empty if the file has only comments. Raises ValueError, quoting nothing of the file."""
    if len(data) > LARGEST_FILE:
        raise ValueError("It is too long.")
    if data.startswith(b"{\\rtf"):
        raise ValueError("It is rich text. In TextEdit, choose Format, Make Plain Text, and save.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("windows-1252", "replace")
    lines = [line.strip() for line in text.splitlines()]
    network: dict[str, str] = {}
    bare = []
    for line in (line for line in lines if line and not line.startswith("# ")):
        label, value = [*re.split(r"\s*[:=]\s*", line, maxsplit=1), ""][:2]
        key = next((k for k, words in LABELS.items() if re.fullmatch(words, label, re.I)), None)
        if key in network:
            raise ValueError(f"It gives the {key} twice. Keep one network in it.")
        if key and label != line:
            network[key] = unquoted(value)
        else:
            bare.append(unquoted(line))
    if bare and (network or len(bare) != 2):
        raise ValueError("It has a line that is not a name, a password or a country.")
    return checked(network or dict(zip(("name", "password"), bare, strict=False)))


def unquoted(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] + value[-1] in QUOTES else value


def checked(network: dict[str, str]) -> dict[str, str]:
    password = network.get("password", "")
    if network and not 0 < len(network.get("name", "").encode()) <= 32:
        raise ValueError("It needs the network's name, which has at most 32 letters.")
    if password and not (8 <= len(password) <= 63 or re.fullmatch("[0-9a-fA-F]{64}", password)):
        raise ValueError("A Wi-Fi password has 8 to 63 characters. For none, leave that line out.")
    if re.search("[\u2018\u2019\u201c\u201d\u2013\u2014]", password):
        raise ValueError("The password has a curly quote or a long dash. Turn off smart quotes.")
    if not re.fullmatch("[A-Za-z]{2}", network.get("country", "GB")):
        raise ValueError("A country is two letters, such as GB or US.")
    return network


def keyfile(name: str, password: str, connection: str) -> str:
    """The name is written as bytes, so that nothing in it needs escaping."""
    ssid = "".join(f"{byte};" for byte in name.encode())
    text = f"[connection]\nid={connection}\ntype=wifi\n\n[wifi]\nssid={ssid}\n"
    if password:
        psk = password.replace("\\", "\\\\").replace(" ", "\\s")
        text += f"\n[wifi-security]\nkey-mgmt=wpa-psk\npsk={psk}\n"
    return text


def write(file: Path, data: bytes, flags: int) -> None:
    with os.fdopen(os.open(file, os.O_WRONLY | flags, 0o600), "wb") as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def take_in(file: Path, connections: Path) -> None:
    with file.open("rb") as stream:
        data = stream.read(LARGEST_FILE + 1)
    if not (network := read_network(data)):
        return
    name = network["name"]
    connection = f"emberbox-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    text = keyfile(name, network.get("password", ""), connection)
    write(connections / f"{connection}.nmconnection", text.encode(), os.O_CREAT | os.O_TRUNC)
    write(file, b" " * len(data), 0)  # In place, since a new file would leave the old one's blocks.
    note = [f"The box now knows the network {name}.", "Its password is no longer on this card."]
    commented = "".join(f"# {line}\r\n" for line in [*note, "", *HOW.splitlines()])
    write(file, commented.replace("# \r", "\r").encode(), os.O_TRUNC)
    print(network.get("country", "").upper(), end="")


def main(card: Path, connections: Path) -> None:
    (card / PROBLEM).unlink(missing_ok=True)
    for file in sorted(card.iterdir()):
        try:
            if FILE_NAME.fullmatch(file.name):
                take_in(file, connections)
        except ValueError as problem:
            (card / PROBLEM).write_text(f"{file.name} was not used. {problem}\n\n{HOW}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
