"""Phones on the guest's own loopback, with the installed `websockets`. The agent calls this."""

import importlib
import sys
from pathlib import Path
from urllib.request import urlopen

sys.path += map(str, Path("/opt/emberbox/venv/lib").glob("python*/site-packages"))
Phone = importlib.import_module("phone_client").Phone
seated = {}


def page(link):
    with urlopen(link, timeout=60) as reply:
        return reply.read().decode()


def join(link, name):
    phone = Phone(link, name).join().wait_until()
    seated[phone.own["seat"]] = phone
    return phone.own["seat"]


def come_back(seat):
    seated[seat].close()
    return seated[seat].come_back().wait_until().own["seat"]


def press(seat, gesture):
    phone = seated[seat]
    phone.catch_up()
    phone.wait_until(lambda: gesture in phone.own["open"]).press(gesture)
