"""The page in Chromium, against the real command."""

import os
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import BrowserPhone, chromium, play
from tests.support.processes import Process

pytestmark = pytest.mark.xdist_group("chromium")

TERMINAL = ("--table", "terminal", "--phones", "127.0.0.1:0")
MARKUP = "<img src=x>Bo"
LARDER = """
from dataclasses import dataclass
from engine import Ending, Game

@dataclass
class State:
    pass

async def raid(table, state):
    table.tell(1, "key", light=True, who=2)
    await table.press("grave", "hold")
    taken = await table.pick_several("take", ["ham", "jam", "tea"])
    return Ending("fed", taken=[list(taken.get(seat, ())) for seat in table.seats])

TAKE = {"text": "Take.", "ham": "Ham.", "jam": "Jam.", "tea": "Tea."}
LINES = {"menu": "Larder.", "about": "Food.", "key": "Trust {who:player}.", "grave": "Hold it."}
GAME = Game(
    id="larder", title="Larder", players=(2, 2), state=State, scenes=[raid], outcomes=["fed"],
    lines={**LINES, "take": TAKE},
)
"""


def a_wrong_code_is_explained(phone, link):
    phone.page.goto(link.partition("#")[0])
    phone.page.get_by_label("Code").fill("1")
    phone.page.get_by_label("Name").fill("Ann")
    phone.button("Join").tap()
    expect(phone.page.get_by_role("alert")).to_contain_text("not tonight's code")


def secret_of(phone):
    panel = phone.page.locator("#secret")
    expect(panel).to_be_empty()
    with phone.thumbs_on("Secret"):
        expect(panel).not_to_be_empty()
        expect(panel).not_to_contain_text("Reconnecting")
        secret = panel.inner_text()
    expect(panel).to_be_empty()
    return secret


def the_seat_follows_its_owner(phone):
    secret = secret_of(phone)
    assert secret.startswith(f"Trust {MARKUP}.")
    phone.page.reload()
    assert secret_of(phone) == secret
    tab = phone.context.new_page()
    tab.goto(phone.page.url)
    expect(tab.get_by_role("heading")).to_contain_text("Ann")
    phone.button("Play in this one").tap()
    expect(tab.get_by_role("button", name="Play in this one")).to_be_visible()
    tab.close()
    assert secret_of(phone) == secret


def the_page_comes_back_by_itself(phone, box):
    secret = secret_of(phone)
    (relay,) = (pid for pid in box.children() if b"relay" in command_of(pid))
    with phone.page.expect_websocket():
        os.kill(relay, signal.SIGKILL)
    assert secret_of(phone) == secret


def command_of(pid):
    return Path(f"/proc/{pid}/cmdline").read_bytes()


def two_thumbs_stop_and_a_held_left_goes_on(phone, box):
    with phone.thumbs_on("Left", "Right"):
        box.wait_for(event="paused")
        expect(phone.page.get_by_role("status")).to_contain_text("Stopped.")
    with phone.thumbs_on("Left"):
        box.wait_for(event="resumed")
    expect(phone.page.get_by_role("status")).not_to_contain_text("Stopped.")


def a_list_takes_several_and_then_shows_none(ann, bob):
    ann.page.set_viewport_size({"width": 375, "height": 553})
    ann.page.reload()
    expect(ann.button("Send")).to_be_in_viewport(ratio=1)
    for name in ("Ham", "Tea"):
        ann.button(name).tap()
    ann.button("Send").tap()
    expect(ann.page.get_by_role("status")).to_contain_text("Your answer is in.")
    expect(ann.page.get_by_role("button", pressed=True)).to_have_count(0)
    bob.button("Jam").tap()
    bob.button("Send").evaluate("button => button.click()")  # as a screen reader does


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def test_the_page_keeps_a_secret_and_has_every_gesture(tmp_path, browser):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "larder.py").write_text(LARDER)
    words = ("--seats", "0", "--game", "larder", "--players", "2", "--speed", "50")
    with Process(tmp_path, *TERMINAL, *words) as box:
        ann, bob = BrowserPhone(browser), BrowserPhone(browser)
        a_wrong_code_is_explained(ann, box.link)
        ann.join(box.link, "Ann")
        bob.join(box.link, MARKUP)
        expect(bob.page.get_by_text("Hold it.")).to_be_visible()
        expect(bob.page.locator("img")).to_have_count(0)
        assert secret_of(bob) == "Your light is blinking."
        the_seat_follows_its_owner(ann)
        the_page_comes_back_by_itself(bob, box)
        two_thumbs_stop_and_a_held_left_goes_on(bob, box)
        with bob.thumbs_on("Right"):
            box.wait_for(event="answered", key="grave")
        box.wait_for(event="ask", key="take.ham")
        a_list_takes_several_and_then_shows_none(ann, bob)
        assert box.wait_for(event="end")["record"]["taken"] == [["ham", "tea"], ["jam"]]
        expect(ann.page.get_by_role("alert")).to_contain_text("The game is over")
        assert ann.errors + bob.errors == []


def test_phones_play_a_whole_game_beside_wired_seats(tmp_path, browser):
    words = ("--seats", "3", "--game", "winter-hunt", "--players", "5", "--speed", "300")
    with Process(tmp_path, *TERMINAL, *words, "--seed", "1") as box:
        phones = {seat: BrowserPhone(browser).join(box.link, f"Guest {seat}") for seat in (4, 5)}
        assert play(box, phones)["weeks"] and box.finish() == 0
        assert not any(phone.errors for phone in phones.values())


def test_a_phone_that_has_voted_can_hold_left_to_go_on_without_someone(tmp_path, browser):
    words = ("--seats", "0", "--game", "ballot", "--players", "2", "--speed", "50")
    with Process(tmp_path, *TERMINAL, *words) as box:
        ann, _ = (BrowserPhone(browser).join(box.link, name) for name in ("Ann", "Bob"))
        ann.button("A secret vote").tap()
        box.wait_for(event="ask", key="motion")
        ann.make("big")
        expect(ann.page.get_by_role("status")).to_contain_text("in secret")
        ann.make("r")
        expect(ann.page.get_by_text("To go on without them")).to_be_visible(timeout=20_000)
        with ann.thumbs_on("Left"):
            ann.page.wait_for_timeout(1300)
        box.wait_for(event="answered", key="vote")
