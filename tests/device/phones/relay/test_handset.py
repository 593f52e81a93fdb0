"""What only a browser can show of the handset: its light, its video, and its last words."""

from io import BytesIO

import pygame
import pytest
from playwright.sync_api import expect

from tests.support.browser import BOX, BrowserPhone, chromium
from tests.support.phone_table import PhoneTable

pytestmark = pytest.mark.xdist_group("chromium")

SECRETS = (
    ["You are the seer."],
    ["You are a villager. Find the wolves, and banish them.", "You saw nothing in the night."],
    ["You are a werewolf, and you hunt with Bartholomew and Wilhelmina. " * 3],
)


def light_with_the_secret_open(phone, notes):
    """The red of the whole screen, summed."""
    with phone.thumbs_on("Secret"):
        phone.page.evaluate("notes => { frame.own.notes = notes; drawHandset(); }", notes)
        expect(phone.page.locator("#secret")).to_contain_text(notes[0])
        shot = pygame.image.load(BytesIO(phone.page.screenshot()))
    return sum(pygame.image.tobytes(shot, "RGB")[::3])


def test_a_phone_stays_awake_hides_its_secret_and_says_when_the_box_is_off(tmp_path):
    with chromium() as browser, PhoneTable(tmp_path, "ballot", 1) as table:
        phone = BrowserPhone(browser, device_scale_factor=2)
        page = phone.page
        page.goto(table.link.replace("127.0.0.1", BOX))
        page.get_by_label("Name").fill("Ann")
        phone.button("Join").tap()
        table.turn_until(lambda: table.listen() and phone.button("A timer").is_visible())

        video = page.locator("video")
        playing = "v => !v.paused && !v.muted && v.srcObject.getAudioTracks().length === 1"
        assert video.evaluate(playing)
        page.evaluate("setAwake(false)")
        assert not video.evaluate(playing)

        lights = [light_with_the_secret_open(phone, notes) for notes in SECRETS]
        assert max(lights) < 1.03 * min(lights)

        table.evening.closed = "off"
        table.phones.close()
        expect(page.get_by_role("alert")).to_contain_text("switched off")
        expect(page.get_by_label("Code")).to_be_empty()
        assert "code" not in page.url and not phone.errors
