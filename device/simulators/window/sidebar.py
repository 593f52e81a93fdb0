"""The text beside the table: captions, countdown, what can be pressed, help and the name form."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from device.box.transcript import entries
from device.drivers.sdl import pygame
from device.phones.relay.wire import Listening
from device.settings.values import Wiring
from device.simulators.window.canvas import ASH, CREAM, EMBER, Pen, Viewport, mix
from device.simulators.window.controls import BANK
from device.simulators.window.fonts import Typeface
from device.simulators.window.room import NIGHT
from engine import Input, Seat
from engine.cues import SILENCE
from engine.events import Gesture
from engine.reports import Output
from sounds.catalogue import caption

LINES_KEPT, NOTES_KEPT = 5, 3
FORM_EVENTS = (pygame.TEXTINPUT, pygame.TEXTEDITING)
FORM_KEY = pygame.KSCAN_F2
LONGEST_ENTRY = 200
FORM_HELP = (
    ("Enter", "adds the name; commas part several"),
    ("Shift + Enter", "forgets it"),
    ("Esc", "goes back to the table"),
)

QR_SIDE = 185

LEFT, RIGHT = 824, 1244
CAPTIONS_TOP, CURRENT_TOP, CAPTIONS_BOTTOM = 84, 276, 470
OPEN_TOP, LEGEND_BOTTOM = 522, 728
NAMES_BUTTON = (LEFT + 140, 32, 104, 28)
LEADING = 1.28
CAPTION_SIZES = (32, 29, 26, 23, 20, 16, 13, 11, 9)
RULE = (46, 37, 34)
DOING: dict[Gesture, str] = {
    "left": "left",
    "right": "right",
    "hold": "hold right",
    "stop": "squeeze both",
}


class NameFormView(NamedTuple):
    household: tuple[str, ...]
    typed: str
    fault: str


class SidebarView(NamedTuple):
    lines: tuple[str, ...]
    notes: tuple[str, ...]
    open: tuple[Input, ...]
    players: int
    seconds: int | None
    paused: bool
    secret: bool
    teller: Seat = 0  # who may pass the open story on
    invitation: Listening | None = None
    offers_names: bool = False
    form: NameFormView | None = None


class Captions:
    """Keeps the last few spoken lines, and captions of the sounds played since the latest."""

    def __init__(self) -> None:
        self.lines: deque[str] = deque(maxlen=LINES_KEPT)
        self.notes: deque[str] = deque(maxlen=NOTES_KEPT)

    def observe(self, output: Output) -> None:
        for entry in entries(output):
            if entry["event"] == "say" and entry["text"]:
                self.lines.append(entry["text"])
                self.notes.clear()
            elif entry["event"] == "sound" and (words := caption(entry["name"])):
                self.notes.append(words)
            elif entry["event"] == "ambience" and entry["name"] != SILENCE:
                self.notes.append(entry["name"].replace("-", " "))


class NameForm:
    """The text box in which players' names are typed. While open, it takes all key presses."""

    def __init__(self, enter: Callable[[str, bool], str | None]) -> None:
        self.is_open = False
        self._enter = enter
        self._text = self._composing = self._fault = ""

    def view(self, household: tuple[str, ...]) -> NameFormView | None:
        typed = self._text + self._composing
        return NameFormView(household, typed, self._fault) if self.is_open else None

    def takes(self, event: pygame.event.Event, viewport: Viewport) -> bool:
        """Returns whether the form used the event. It leaves releases, so no button stays down."""
        if _opens_or_closes(event, viewport):
            self._show(not self.is_open)
        elif not self.is_open:
            return False
        elif event.type == pygame.TEXTINPUT:
            self._text, self._composing = (self._text + event.text)[:LONGEST_ENTRY], ""
        elif event.type == pygame.TEXTEDITING:
            self._composing = event.text
        elif event.type != pygame.KEYDOWN:
            return False
        elif not self._composing:  # While an input method is composing, keys belong to it.
            self._key_down(event)
        return True

    def _key_down(self, event: pygame.event.Event) -> None:
        entering = event.scancode in (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)
        if event.scancode == pygame.KSCAN_BACKSPACE:
            self._text = self._text[:-1]
        elif entering and self._text.strip():
            self._fault = self._enter(self._text, bool(event.mod & pygame.KMOD_SHIFT)) or ""
            self._text = self._text if self._fault else ""
        elif entering or event.scancode == pygame.KSCAN_ESCAPE:
            self._show(False)

    def _show(self, shown: bool) -> None:
        self.is_open, self._composing, self._fault = shown, "", ""
        (pygame.key.start_text_input if shown else pygame.key.stop_text_input)()


def _opens_or_closes(event: pygame.event.Event, viewport: Viewport) -> bool:
    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
        return pygame.Rect(NAMES_BUTTON).collidepoint(viewport.point(event.pos))
    return bool(event.type == pygame.KEYDOWN and event.scancode == FORM_KEY)


def draw_name_form(pen: Pen, form: NameFormView) -> None:
    pen.write("Who plays here?", (LEFT, 110), "story", 32, CREAM)
    pen.write("The box calls these names when people join.", (LEFT, 150), "aside", 17, ASH)
    pen.rectangle(RULE, (LEFT, 180, RIGHT - LEFT, 50), 8)
    typed = form.typed
    while typed and pen.width(typed, "story", 24) > RIGHT - LEFT - 34:
        typed = typed[1:]
    pen.write(typed, (LEFT + 14, 205), "story", 24, CREAM)
    pen.rectangle(EMBER, (LEFT + 15 + pen.width(typed, "story", 24), 191, 2, 28))
    for row, words in enumerate(wrap(pen, form.fault, "aside", 16)[:2]):
        pen.write(words, (LEFT, 250 + 20 * row), "aside", 16, EMBER)
    size, rows = fitted(pen, ", ".join(form.household), (22, 17, 13, 10), 350)
    for row, words in enumerate(rows):
        pen.write(words, (LEFT, 306 + size * LEADING * row), "story", size, CREAM)
    _draw_legend(pen, FORM_HELP)


def draw_invitation(pen: Pen, invitation: Listening, left: float, top: float) -> None:
    rows = invitation.qr
    # Round the QR code's squares to whole pixels, so that all are the same size.
    module = max(1, int(QR_SIDE * pen.scale / len(rows)))
    image = pygame.Surface((module * len(rows),) * 2)
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            if dark == "0":
                image.fill(CREAM, (x * module, y * module, module, module))
    pen.stamp(image, (left + QR_SIDE / 2, top + QR_SIDE / 2))
    across, (address, _, code) = left + QR_SIDE + 16, invitation.link.partition("/#code=")
    pen.write("Phones join at", (across, top + 32), "label", 14, ASH)
    pen.write(address.removeprefix("http://"), (across, top + 60), "story", 19, CREAM)
    pen.write("with the code", (across, top + 110), "label", 14, ASH)
    pen.write(code, (across, top + 144), "story", 32, CREAM)


def draw_heading(pen: Pen, view: SidebarView) -> None:
    pen.write("E M B E R B O X", (LEFT, 46), "label", 13, mix(EMBER, NIGHT, 0.25))
    clock = "" if view.seconds is None else f"{view.seconds // 60}:{view.seconds % 60:02}"
    status = f"Stopped  {clock}".strip() if view.paused else clock
    pen.write(status, (RIGHT, 44), "label", 30, CREAM, align=1)
    if view.offers_names:
        left, top, width, height = NAMES_BUTTON
        pen.rectangle(RULE, NAMES_BUTTON, 8)
        pen.write("F2  Names", (left + width / 2, top + height / 2), "label", 13, CREAM, 0.5)


def draw_sidebar(pen: Pen, view: SidebarView, wiring: Wiring) -> None:
    _captions(pen, view)
    pen.rectangle(RULE, (LEFT, OPEN_TOP, RIGHT - LEFT, 1))
    for row, (what, who) in enumerate(open_rows(view, wiring)[:4]):
        down = OPEN_TOP + 24 + 25 * row
        pen.write(what, (LEFT, down), "label", 16, EMBER)
        pen.write(who, (LEFT + 130, down), "story", 18, CREAM)
    _draw_legend(pen, _legend(wiring, view.secret))


def _draw_legend(pen: Pen, legend: Sequence[tuple[str, str]]) -> None:
    top = LEGEND_BOTTOM - 18 * (len(legend) - 1)
    for row, (what, how) in enumerate(legend):
        pen.write(what, (LEFT, top + 18 * row), "label", 12, ASH)
        pen.write(how, (LEFT + 100, top + 18 * row), "story", 14, ASH)


def open_rows(view: SidebarView, wiring: Wiring) -> list[tuple[str, str]]:
    """Returns a row for each thing that can be pressed now: what it is, and who may press it."""
    doings: dict[tuple[Seat, ...], list[str]] = {}
    for gesture, doing in DOING.items():
        if seats := tuple(sorted(p.seat for p in view.open if p.gesture == gesture)):
            doings.setdefault(seats, []).append(doing)
    rows = []
    for seats, all_doings in doings.items():
        who = _who(seats, view)
        taps = [doing for doing in all_doings if doing in ("left", "right")]
        rows += [(" or ".join(taps).capitalize(), who)] * bool(taps)
        rows += [(doing.capitalize(), who) for doing in all_doings if doing not in taps]
    gestures = {pressed.gesture for pressed in view.open}
    others = []
    if "big" in gestures:
        others.append(("Hold left" if wiring.big is None else "Space", "the big button"))
    if "repeat" in gestures and wiring.big is not None:
        others.append(("Hold Space", "hear it again"))
    if "knock" in gestures and wiring.knock is not None:
        others.append(("Enter", "knock, two times or more"))
    if view.secret and rows and wiring.seats:
        rows.append(("With a mouse", "left- or right-click your name"))
    if view.teller:
        others.append(("Left", f"player {view.teller}, to pass"))
    return rows + others


def _who(seats: tuple[Seat, ...], view: SidebarView) -> str:
    if len(seats) >= view.players:
        return "everyone, in secret" if view.secret else "any player"
    runs = [[s for _, s in run] for _, run in groupby(enumerate(seats), lambda n: n[1] - n[0])]
    spans = [f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs]
    listed = ", ".join(spans)
    if len(listed) > 24:
        return "those whose buttons are lit"
    return f"player{'s' * (len(seats) > 1)} {listed}"


def _legend(wiring: Wiring, secret: bool) -> list[tuple[str, str]]:
    rows = []
    if wiring.seats:
        rows.append(("Your light", "hold the middle key; others look away"))
        rows.append(("Stop", "hold left and right" + ("" if secret else ", or hold your name")))
    else:
        rows.append(("Gamepads", "the shoulder buttons are left and right"))
        rows.append(("Stop", "hold both"))
    if wiring.big is not None:
        rows.append(("Hear it again", "hold Space; a story may give an idea"))
    if wiring.knock is not None:
        rows.append(("Knock", "Enter, or click the table"))
    if len(wiring.seats) > len(BANK):
        rows.append(("More seats", "Tab moves the keys to the next twelve"))
    return rows


def _captions(pen: Pen, view: SidebarView) -> None:
    *earlier, current = view.lines or ("",)
    size, rows = fitted(pen, current, CAPTION_SIZES, CAPTIONS_BOTTOM - CURRENT_TOP)
    if size < 29 and not view.invitation:  # Take the room of the earlier lines, to stay larger.
        size, rows = fitted(pen, current, CAPTION_SIZES[2:], CAPTIONS_BOTTOM - CAPTIONS_TOP)
    height = len(rows) * size * LEADING
    top = min(CURRENT_TOP, CAPTIONS_BOTTOM - height)
    for nth, row in enumerate(rows):
        pen.write(row, (LEFT, top + (nth + 0.5) * size * LEADING), "story", size, CREAM)
    tails = ("  ·  ".join(view.notes[first:]) for first in range(len(view.notes)))
    notes = next((tail for tail in tails if pen.width(tail, "aside", 17) <= RIGHT - LEFT), "")
    pen.write(notes, (LEFT, top + height + 22), "aside", 17, mix(EMBER, NIGHT, 0.3))

    if view.invitation:
        draw_invitation(pen, view.invitation, LEFT, CAPTIONS_TOP - 6)
        return
    down = top - 22
    for line in reversed(earlier):
        down -= 10
        for row in reversed(wrap(pen, line, "story", 19)):
            if down < CAPTIONS_TOP:
                return
            fade = 0.8 * (1 - (down - CAPTIONS_TOP) / (CURRENT_TOP - CAPTIONS_TOP)) ** 1.5
            pen.write(row, (LEFT, down), "story", 19, mix(ASH, NIGHT, fade))
            down -= 19 * LEADING


def fitted(pen: Pen, text: str, sizes: Sequence[int], height: float) -> tuple[int, list[str]]:
    """The first size at which the text fits, and its rows. At the last size it is cut short."""
    for size in sizes:
        rows, most = wrap(pen, text, "story", size), int(height / (size * LEADING))
        if len(rows) <= most:
            break
    return size, rows[:most]


@lru_cache(maxsize=32)
def wrap(pen: Pen, text: str, face: Typeface, size: float) -> list[str]:
    """Breaks a word only if it is wider than a row, as in Chinese, which has no spaces."""

    def fits(row: str) -> bool:
        return pen.width(row, face, size) <= RIGHT - LEFT

    rows: list[str] = []
    for word in text.split():
        for piece in [f" {word}"] if fits(word) else f" {word}":
            if rows and fits(rows[-1] + piece):
                rows[-1] += piece
            elif piece.strip():
                rows.append(piece.strip())
    return rows
