"""What only a browser can show of the handset: its light, its video, and its last words."""

from io import BytesIO

import pygame
import pytest
from playwright.sync_api import expect

from engine.cues import StopSpeech
from tests.support.browser import BOX, BrowserPhone, chromium
from tests.support.phone_table import PhoneTable

pytestmark = pytest.mark.xdist_group("chromium")

SECRETS = (
    ["You are the seer."],
    ["You are a villager. Find the wolves, and banish them.", "You saw nothing in the night."],
    ["You are a werewolf, and you hunt with Bartholomew and Wilhelmina. " * 3],
)


def light_with_the_secret_open(phone, notes):
    """The red of the whole screen summed, and the height of the lit patch in the panel."""
    with phone.thumbs_on("Secret"):
        phone.page.evaluate("notes => { frame.own.notes = notes; drawHandset(); }", notes)
        expect(phone.page.locator("#secret")).to_contain_text(notes[0])
        shot = pygame.image.load(BytesIO(phone.page.screenshot()))
        panel = pygame.image.load(BytesIO(phone.page.locator("#secret").screenshot()))
    inside = panel.subsurface(panel.get_rect().inflate(-24, -24)).copy()
    inside.set_colorkey("black")
    return sum(pygame.image.tobytes(shot, "RGB")[::3]), inside.get_bounding_rect().height


def seated(browser, table, **options):
    phone = BrowserPhone(browser, **options)
    phone.page.goto(table.link.replace("127.0.0.1", BOX))
    phone.page.get_by_label("Name").fill("Ann")
    phone.button("Join").tap()
    table.turn_until(phone.button("Stop").is_visible)
    return phone


def test_a_phone_stays_awake_hides_its_secret_and_says_when_the_box_is_off(tmp_path):
    with chromium() as browser, PhoneTable(tmp_path, "ballot", 1) as table:
        phone = seated(browser, table, device_scale_factor=2)
        page = phone.page
        table.turn_until(lambda: table.listen() and phone.button("A timer").is_visible())

        video = page.locator("video")
        playing = "v => !v.paused && !v.muted && v.srcObject.getAudioTracks().length === 1"
        assert video.evaluate(playing)
        page.evaluate("setAwake(false)")
        assert not video.evaluate(playing)

        seen = [light_with_the_secret_open(phone, notes) for notes in SECRETS]
        lights, heights = zip(*seen, strict=True)
        assert max(lights) < 1.03 * min(lights) and max(heights) < 1.3 * min(heights)

        with page.expect_websocket():  # Someone who has joined scans the link again.
            page.goto(table.link.replace("127.0.0.1", BOX))
        table.turn_until(phone.button("A timer").is_visible)

        table.evening.closed = "off"
        table.phones.close()
        expect(page.get_by_role("alert")).to_contain_text("switched off")
        expect(page.get_by_label("Code")).to_be_empty()
        assert "code" not in page.url and not phone.errors


def test_a_held_left_cuts_a_line_and_an_idea_comes_into_view_with_large_text(tmp_path):
    with chromium() as browser, PhoneTable(tmp_path, "werewolf", 5, wired=4) as table:
        phone = seated(browser, table, viewport={"width": 320, "height": 568})
        page, outputs = phone.page, table.witness.outputs
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        table.pass_time(1)
        table.turn_until(lambda: "Werewolf" in page.get_by_role("status").inner_text())
        before = len(outputs)
        assert not table.evening.view.question
        with phone.thumbs_on("Left"):
            table.deliver(lambda: 1)
        assert any(isinstance(output, StopSpeech) for _, output in outputs[before:])

        question = "A question that is long enough to fill the whole of this small screen. " * 2
        draw = "words => { Object.assign(frame.table, words); drawHandset(); }"
        page.evaluate(draw, {"asked": question, "captions": ["Before it.", question]})
        expect(page.get_by_text("Before it.")).not_to_be_in_viewport(ratio=0.5)
        page.evaluate(draw, {"captions": [question, "Or try this.", "An idea."]})
        expect(page.get_by_text("An idea.")).to_be_in_viewport(ratio=0.9)
