"""Takes a screenshot of each of the phone's screens, at an ordinary size and with large text.

Usage: python -m tests.phone_screens FOLDER. Games are played to collect the box's real frames,
which the real page then draws. `winter-hunt-vote.png` is the manual's `docs/phone.png`.
"""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import sleep

import pygame

from tests.support.browser import BrowserPhone, chromium
from tests.support.phone_client import Phone, answer
from tests.support.phone_table import NAMES, PhoneTable

SIZES = {"usual": (390, 720, "100%"), "large-text": (320, 568, "200%")}
SHEET_COLUMNS, SHEET_ROWS = 5, 2
SHOW_SECTION = """title => {
  const summaries = [...document.querySelectorAll("summary")];
  const summary = summaries.find((each) => each.textContent.startsWith(title));
  for (const each of document.querySelectorAll("details")) each.open = each.contains(summary);
  summary.scrollIntoView();
}"""


def choose(table, phone, label):
    table.shown()
    place = next(n for n, text in enumerate(phone.table["choices"]) if text.startswith(label))
    table.deliver(lambda: phone.choose(place))
    table.shown()


def press(table, phone, gesture):
    table.pass_time(1)
    table.shown()
    table.deliver(lambda: phone.press(gesture))
    table.pass_time(0.1)
    table.shown()


def lobby(folder):
    with PhoneTable(folder, opens=True) as table:
        ann, bob, *_ = table.seat(*NAMES[:5])
        while table.shown() != "menu":
            if table.listen() == "lesson.offer":
                yield "lesson-offer", ann
            press(table, ann, "big" if "big" in ann.own["open"] else "left")
        yield "menu", ann
        choose(table, ann, "Werewolf")
        press(table, bob, "left")
        yield from (("who-plays-in", ann), ("who-plays-out", bob))
        table.pass_time(700)
        table.shown()
        yield "asleep", ann


def the_end(folder):
    with PhoneTable(folder) as table:
        (ann,) = table.seat("Ann")
        while (key := table.shown()) != "afterwards":
            if key in ("menu", "tool"):
                choose(table, ann, "Ballot" if key == "menu" else "A minute")
            else:
                press(table, ann, "big" if "big" in ann.own["open"] else "left")
        yield "the-end", ann


def mishaps(folder):
    with PhoneTable(folder, "ballot", 3) as table:
        ann, bob, cai = table.seat(*NAMES[:3])
        table.shown()
        press(table, ann, "stop")
        yield "stop", bob
        choose(table, ann, "End")
        yield "hold-to-end", ann
        press(table, ann, "left")
        choose(table, cai, "Sit out")
        press(table, cai, "right")
        choose(table, ann, "A secret vote")
        yield from (("sitting-out", cai), ("go-on", ann))
        (dee,) = table.seat("Dee")
        table.shown()
        yield "watching", dee
        bob.close()
        table.guests.remove(bob)
        table.turn_until(lambda: not table.evening.view.holders[2].awake)
        table.guests.append(table.hear(Phone(table.link, "Bob").join()))
        table.shown()
        yield from (("claiming", table.guests[-1]), ("claim-to-agree", ann))


def playing(folder, game, players):
    """Names each screen after the kind of question, and this player's part in it."""
    with PhoneTable(folder, game, players) as table:
        phones, chance = table.seat(*NAMES[:players]), Random(3)
        for _ in range(40):
            if table.events("end") or not table.shown():
                return
            view = table.evening.view
            question = view.question
            kind = "talk" if question.needed_to_end else question.kind
            kind = "ticks" if question.several else "list" if view.choices else kind
            for seat, phone in enumerate(phones, 1):
                if seat in view.eliminated:
                    yield (
                        f"{game}-out{'-asked' * (seat in question.among and question.secret)}",
                        phone,
                    )
                elif question.teller:
                    yield f"{game}-{'teller' if seat == question.teller else 'listener'}", phone
                else:
                    yield f"{game}-{kind}", phone
            sleep(0.1)  # The relay limits how fast a phone may send.
            goes_on = question.kind == "press" and "big" in question.gestures
            table.deliver(lambda: phones[0].press("big") if goes_on else answer(phones, chance))  # noqa: B023
            if question.secret and table.evening.view.question_number == view.question_number:
                table.pass_time(0.1)
                voter = phones[question.among[0] - 1]
                table.turn_until(lambda voter=voter: voter.catch_up() or voter.own["answered"])
                yield f"{game}-answered", voter
            table.let_it_close(view.question_number)


def collect(folder):
    games = {"werewolf": 7, "winter-hunt": 4, "invaders": 8, "only-ones-left": 2, "first-winter": 3}
    plays = [playing(folder / game, game, players) for game, players in games.items()]
    frames = {}
    others = [scenes(folder / scenes.__name__) for scenes in (lobby, mishaps, the_end)]
    for play in (*others, *plays):
        for name, phone in play:
            if name not in frames:
                while phone.read(0.1):
                    pass
                frames[name] = phone.frame
    return frames


def screens(phone, frames, table_page):
    """Puts each screen on the page in turn, and yields its name."""
    page = phone.page
    yield "joining"
    for name, frame in frames.items():
        page.evaluate("frame => box.on.frame(frame)", frame)
        yield name
        if name == "werewolf-list":
            with phone.thumbs_on("Secret"):
                yield "secret"
    page.evaluate("page => { showTable(); box.on.table(page); }", table_page)
    yield "table"
    for section in ("Invite a guest", "This phone", "Volume", "Phones", "Household", "Werewolf"):
        page.evaluate(SHOW_SECTION, section)
        yield f"table-{section.split()[0].lower()}"
    page.evaluate("closeTable(); box.on.lost()")
    yield "reconnecting"
    for reason in ("code", "off", "elsewhere"):
        page.evaluate("reason => box.on.refused(reason)", reason)
        yield f"refused-{reason}"


def save_sheets(shots, width, height, stem):
    each = SHEET_COLUMNS * SHEET_ROWS
    for first in range(0, len(shots), each):
        sheet = pygame.Surface(((width + 8) * SHEET_COLUMNS, (height + 8) * SHEET_ROWS))
        sheet.fill("#444444")
        for place, shot in enumerate(shots[first : first + each]):
            row, column = divmod(place, SHEET_COLUMNS)
            sheet.blit(pygame.image.load(shot), (column * (width + 8), row * (height + 8)))
        pygame.image.save(sheet, f"{stem}-{first // each + 1}.png")


def main(out):
    with TemporaryDirectory() as temporary, chromium() as browser:
        frames = collect(Path(temporary))
        with PhoneTable(Path(temporary) / "page") as table:
            table.evening.change_household("Kit")
            table_page = table.ask(table.seat("Ann", "Bob")[0], "look")
            for size, (width, height, text) in SIZES.items():
                phone = BrowserPhone(browser, viewport={"width": width, "height": height})
                phone.page.goto(table.link)
                phone.page.evaluate("size => document.documentElement.style.fontSize = size", text)
                shots = []
                for name in screens(phone, frames, table_page):
                    shots.append(out / size / f"{name}.png")
                    phone.page.screenshot(path=shots[-1])
                assert not phone.errors
                save_sheets(shots, width, height, out / size)
    print(f"{len(shots)} screens at each size are in {out}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
