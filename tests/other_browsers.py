"""Plays a game on the phones' page in WebKit, and another in Firefox: `make browsers`."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from itertools import count
from pathlib import Path
from time import monotonic
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from device.phones.relay.guards import machine_name
from tests.support.browser import play
from tests.support.processes import Process
from tests.support.waiting import until

GAME = ("--table", "terminal", "--seats", "2", "--game", "winter-hunt", "--players", "3")
IDS = {"l": "left", "r": "right"}
NOTE_ERRORS = "window.errors = [], addEventListener('error', (e) => errors.push(e.message))"
CENTRE = """((element) => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
})"""


@contextmanager
def listening(command):
    """Runs a command in which PORT stands for a free port, and gives that port once it answers."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def answers():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    words = [str(word).replace("PORT", str(port)) for word in command]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(words, process_group=0, **quiet) as child:
        try:
            until(answers)
            yield port
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGTERM)


class DrivenPhone:
    """The page under a mouse. A subclass gives `visit`, `evaluate` and `perform`."""

    def read(self, expression):
        return json.loads(self.evaluate(f"JSON.stringify(({expression}) ?? null)"))

    def text(self, selector):
        return self.read(f"document.querySelector({selector!r}).textContent")

    def mouse(self, *actions):
        self.perform([{"type": "pointer", "id": "mouse", "actions": actions}])

    @contextmanager
    def holding(self, selector):
        x, y = self.read(f"{CENTRE}(document.querySelector({selector!r}) ?? byId('who'))")
        self.mouse({"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0})
        yield
        self.mouse({"type": "pointerUp", "button": 0})

    def tap(self, selector):
        with self.holding(selector):
            pass

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.perform([{"type": "key", "id": "keys", "actions": keys}])

    def make(self, gesture):
        if gesture == "hold":
            self.read("byId('hold').click()")
        elif gesture in IDS and self.text("#choices"):
            self.tap("#choices button")
        else:
            self.tap(f"#{IDS.get(gesture, gesture)}")


class WebKit(DrivenPhone):
    """WebKitGTK, through WebDriver."""

    @contextmanager
    def running(self, _):
        with listening(["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--port=PORT"]) as port:
            self._url = f"http://127.0.0.1:{port}/session"
            session = self._ask("", capabilities={})
            self._url += f"/{session['sessionId']}"
            yield session["capabilities"]["browserVersion"]

    def _ask(self, path, **body):
        request = Request(self._url + path, json.dumps(body).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def visit(self, link):
        self._ask("/url", url=link)

    def evaluate(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions):
        self._ask("/actions", actions=actions)


class Firefox(DrivenPhone):
    """Through WebDriver BiDi, which needs no separate driver."""

    @contextmanager
    def running(self, folder):
        (profile := folder / "profile").mkdir()
        command = ["firefox-esr", "--headless", "--no-remote", "--profile", profile]
        with (
            listening([*command, "--remote-debugging-port", "PORT"]) as port,
            connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=120) as self._socket,
        ):
            self._numbers = count(1)
            session = self._ask("session.new", capabilities={})
            self._tab = {"context": self._ask("browsingContext.create", type="tab")["context"]}
            yield session["capabilities"]["browserVersion"]

    def _ask(self, method, **params):
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        reply = json.loads(self._socket.recv(120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self, link):
        self._ask("browsingContext.navigate", url=link, wait="complete", **self._tab)

    def evaluate(self, expression):
        ask = {"expression": expression, "target": self._tab, "awaitPromise": False}
        outcome = self._ask("script.evaluate", **ask)
        assert outcome["type"] == "success", outcome
        return outcome["result"]["value"]

    def perform(self, actions):
        self._ask("input.performActions", actions=actions, **self._tab)


def play_in(phone, folder):
    # By its name the box is no secure context, just as it is not to a real phone.
    address = socket.gethostbyname(machine_name())
    assert ip_address(address).is_loopback, (
        f"give {machine_name()} a loopback address in /etc/hosts"
    )
    words = (*GAME, "--phones", f"{address}:0", "--speed", "100", "--seed", "1")
    with phone.running(folder) as version, Process(folder, *words) as box:
        phone.visit(box.link.replace(address, machine_name()))
        assert phone.read("isSecureContext") is False
        phone.read(NOTE_ERRORS)
        phone.tap("#name")
        phone.type("Ann")
        phone.tap("#join")
        until(lambda: phone.text("#who") == "Ann")
        with phone.holding("#peek"):
            until(lambda: "Your light is" in phone.text("#secret"))
        until(lambda: not phone.text("#secret"))
        phone.tap("#open-table")
        until(lambda: "Invite a guest" in phone.text("#table"))
        phone.read("history.back()")
        until(lambda: phone.read("byId('table').hidden"))
        # Only the phone taps Go on, and each vote waits for it.
        outcome = play(box, {3: phone})["outcome"]
        until(lambda: "The game is over" in phone.text("#refusal"))
        assert box.finish() == 0 and phone.read("errors") == []
        answers = sum(entry["event"] == "answered" for entry in box.entries)
        return f"{version}: {answers} questions, to the ending {outcome!r}"


if __name__ == "__main__":
    for browser in (WebKit, Firefox):
        if browser.__name__.lower() in (sys.argv[1:] or ["webkit", "firefox"]):
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                began = monotonic()
                result = play_in(browser(), Path(folder))
            print(f"{browser.__name__} {result}, in {monotonic() - began:.0f} s", flush=True)
