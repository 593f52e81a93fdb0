"""Phones in headless Chromium, worked only by what a guest or a screen reader can see."""

import os
import re
import shutil
from contextlib import contextmanager
from random import Random

from playwright.sync_api import expect, sync_playwright

from device.phones.relay.guards import machine_name
from tests.support.waiting import until

PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# Unlike 127.0.0.1, and like every address that a real phone uses, it is no secure context.
BOX = f"{machine_name()}.local"
FLAGS = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--no-proxy-server"),
    *("--disable-background-networking", "--disable-component-update"),
    f"--host-resolver-rules=MAP {BOX} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
A_PHONE = {"viewport": {"width": 390, "height": 720}, "is_mobile": True, "has_touch": True}
LABELS = {"l": "Left", "r": "Right", "big": "Go on", "knock": "Knock"}

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    assert program, "install Chromium, or run `make test`"
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=FLAGS, chromium_sandbox=not as_root
        )


class BrowserPhone:
    def __init__(self, browser, **options):
        self.context = browser.new_context(**A_PHONE | options)
        self.errors = []
        self.context.on("weberror", lambda error: self.errors.append(error.error))
        self.page = self.context.new_page()
        self._touches = self.context.new_cdp_session(self.page)

    def join(self, link, name):
        self.page.goto(link.replace("127.0.0.1", BOX))
        self.page.get_by_label("Name").fill(name)
        self.button("Join").tap()
        expect(self.page.get_by_role("heading")).to_contain_text(name)
        return self

    def button(self, name):
        """The name of a half goes on to say what it does."""
        whole = re.compile(f"^{name}") if name in ("Left", "Right") else name
        return self.page.get_by_role("button", name=whole, exact=True)

    @contextmanager
    def thumbs_on(self, *names):
        boxes = [self.button(name).bounding_box() for name in names]
        points = [{"x": b["x"] + 20, "y": b["y"] + 20, "id": n} for n, b in enumerate(boxes)]
        self.touch("touchStart", points)
        yield
        self.touch("touchEnd", [])

    def touch(self, kind, points):
        self._touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def make(self, gesture):
        if gesture == "hold":
            self.button("Long press").press("Enter")
        elif gesture in ("l", "r") and (listed := self.page.locator("#choices button")).count():
            listed.first.dispatch_event("click")
        else:
            with self.thumbs_on(LABELS[gesture]):
                pass


def play(box, phones, seed=0):
    """Answers each question of the transcript. Seats with no phone are typed at the terminal."""
    chance = Random(seed)

    def open_question():
        box.read()
        turns = (e for e in reversed(box.entries) if e["event"] in ("ask", "answered", "end"))
        return next(turns, {"event": "answered"})

    while (entry := until(lambda: (e := open_question())["event"] != "answered" and e)).get("key"):
        for word in _presses(entry, chance):
            if open_question() is not entry:
                break
            seat, gesture = word.rstrip("abcdefghijklmnopqrstuvwxyz"), word.lstrip("0123456789")
            phone = phones.get(int(seat)) if seat else chance.choice([*phones.values()])
            phone.make(gesture) if phone else box.type(word)
        # A list or a group may want more presses.
        waits = iter(range(60))
        until(lambda: open_question() is not entry or next(waits, None) is None)  # noqa: B023
    return entry["record"]


def _presses(entry, chance):
    accepts = [word for word in entry["accepts"] if word != "knock"]
    taps = [word for word in accepts if word[-1] in "lr"]
    if "big" in accepts:
        joining = [word for word in taps if word[-1] == "r"] or accepts[:-1] * bool(taps)
        return [*(word for word in joining if chance.random() < 0.5), "big"]
    chance.shuffle(taps)
    one_each = {word[:-1]: word for word in taps}
    return [*one_each.values()] or accepts[:1]
