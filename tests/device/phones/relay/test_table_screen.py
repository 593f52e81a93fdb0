"""The Table page, and the page's connection, in Chromium against the real command."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import BrowserPhone, chromium
from tests.support.phone_client import Phone
from tests.support.processes import Process

pytestmark = pytest.mark.xdist_group("chromium")

SOCKETS_FAIL = """window.WebSocket = class {
    constructor() { setTimeout(() => this.onclose?.({})); }
    close() {}
}"""
TAP_AND_TAP_THE_NEXT = """async (button) => {
    button.click();
    while (button.isConnected) await new Promise(requestAnimationFrame);
    document.getElementById("Free the seat of Dan").click();
}"""
OVERFLOWING = """() => [...document.querySelectorAll("#table *")]
    .filter((each) => each.getBoundingClientRect().right > innerWidth).map((each) => each.id)"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def box(tmp_path):
    words = ("--table", "terminal", "--phones", "127.0.0.1:0", "--seats", "1", "--speed", "2")
    with Process(tmp_path, *words) as box:
        yield box


def open_table(phone):
    phone.button("Table").press("Enter")
    expect(phone.page.get_by_text("Household", exact=True)).to_be_visible()
    phone.page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")


def typing_is_undisturbed_by_news(phone, bob):
    field, number = phone.page.get_by_label("Someone new"), phone.page.get_by_label("each day's")
    for step, (typed_in, start, rest, whole) in enumerate(
        [(number, "20", "1", "120"), (field, "Jones", "Mr ", "Mr Jones")], 2
    ):
        typed_in.fill(start)
        typed_in.press("Home")
        bob.send("volume", step=step)
        expect(phone.page.get_by_label("Volume")).to_have_value(str(step))
        phone.page.keyboard.type(rest)
        expect(typed_in).to_have_value(whole)
    expect(phone.page.get_by_role("status")).to_contain_text("120, for tonight")


def a_name_is_added_and_forgotten(phone, box):
    notice = phone.page.get_by_role("status")
    phone.page.keyboard.press("Enter")
    box.wait_for(event="ask", key="phones.confirm.remember")
    box.type("big")
    expect(notice).to_have_text("The box has added Mr Jones.")
    expect(phone.page.get_by_label("Someone new")).to_have_value("")
    phone.button("Forget Mr Jones").press("Enter")
    box.wait_for(event="ask", key="phones.confirm.forget")
    box.type("big")
    expect(notice).to_have_text("The box has forgotten Mr Jones.")
    expect(phone.page.get_by_text("Household", exact=True)).to_be_focused()


def a_double_tap_frees_one_seat(phone, link):
    for name in ("Cat", "Dan"):
        Phone(link, name).join().wait_until().close()
    expect(phone.button("Free the seat of Dan")).to_be_visible()
    phone.page.wait_for_timeout(700)  # A row has only just gone.
    phone.button("Free the seat of Cat").evaluate(TAP_AND_TAP_THE_NEXT)
    phone.page.get_by_label("Pace").select_option("Relaxed")
    expect(phone.page.get_by_role("status")).to_contain_text("pace is relaxed")
    expect(phone.button("Free the seat of Dan")).to_be_visible()


def nothing_changes_offline(phone):
    volume = phone.page.get_by_label("Volume")
    volume.focus()
    phone.context.set_offline(True)
    expect(phone.page.get_by_role("status")).to_contain_text("Reconnecting")
    expect(phone.page.locator("#sections :is(button, input):enabled")).to_have_count(0)
    expect(volume).to_be_disabled()
    phone.context.set_offline(False)
    expect(volume).to_be_enabled()
    expect(volume).to_be_focused()


def test_the_table_page_is_live_and_keeps_its_users_place(browser, box):
    ann = BrowserPhone(browser, viewport={"width": 320, "height": 568}).join(box.link, "Ann")
    open_table(ann)
    ann.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert ann.page.evaluate(OVERFLOWING) == []
    with closing(Phone(box.link, "Bob").join().wait_until()) as bob:
        typing_is_undisturbed_by_news(ann, bob)
        a_name_is_added_and_forgotten(ann, box)
        a_double_tap_frees_one_seat(ann, box.link)
    nothing_changes_offline(ann)
    back = ann.button("Back").bounding_box()
    ann.page.go_back()
    for name in ("Stop", "Table"):  # A second tap on Back must land on neither.
        other = ann.button(name).bounding_box()
        assert other["x"] > back["x"] + back["width"] or other["x"] + other["width"] < back["x"]
    expect(ann.button("Table")).to_be_focused()
    open_table(ann)
    ann.button("Leave the table").press("Enter")
    expect(ann.button("Join")).to_be_focused()
    assert ann.errors == []


def test_the_page_refuses_a_replayed_frame_and_advises_when_no_socket_opens(browser, box):
    ann, sockets = BrowserPhone(browser), []

    def replaying(socket):
        sockets.append(server := socket.connect_to_server())

        def from_the_box(message):
            for _ in range(2 if len(sockets) == 1 and len(message) > 32 else 1):
                socket.send(message)

        server.on_message(from_the_box)

    ann.page.route_web_socket("**/socket", replaying)
    ann.join(box.link, "Ann")
    open_table(ann)
    assert len(sockets) == 2 and ann.errors == []

    bob = BrowserPhone(browser)
    bob.page.add_init_script(SOCKETS_FAIL)
    bob.page.goto(box.link)
    bob.page.get_by_label("Name").fill("Bob")
    bob.button("Join").tap()
    expect(bob.page.get_by_text("turn off mobile data")).to_contain_text("Private Relay")
    assert ".local:" in bob.page.get_by_role("link").get_attribute("href")
