"""Where names are typed. While it is open, it has the keyboard to itself."""

from collections.abc import Callable

from device.drivers.sdl import pygame
from device.simulators.window.layout import Page
from device.simulators.window.pen import ASH, CREAM, EMBER, Pen
from device.simulators.window.view import FormView
from device.simulators.window.words import LEFT, NAMES_BUTTON, RIGHT, RULE, wrap

EVENTS = (pygame.TEXTINPUT, pygame.TEXTEDITING)
FORM_KEY = pygame.KSCAN_F2
LONGEST_ENTRY = 200
HOW = (
    ("Enter", "adds the name; commas part several"),
    ("Shift + Enter", "forgets it"),
    ("Esc", "goes back to the table"),
)


class NameForm:
    def __init__(self, enter: Callable[[str, bool], str | None]) -> None:
        self.is_open = False
        self._enter = enter
        self._text = self._composing = self._fault = ""

    def view(self, household: tuple[str, ...]) -> FormView | None:
        typed = self._text + self._composing
        return FormView(household, typed, self._fault) if self.is_open else None

    def takes(self, event: pygame.event.Event, page: Page) -> bool:
        """Releases pass through, so that no button stays down."""
        if _opens_or_closes(event, page):
            self._show(not self.is_open)
        elif not self.is_open:
            return False
        elif event.type == pygame.TEXTINPUT:
            self._text, self._composing = (self._text + event.text)[:LONGEST_ENTRY], ""
        elif event.type == pygame.TEXTEDITING:
            self._composing = event.text
        elif event.type != pygame.KEYDOWN:
            return False
        elif not self._composing:  # Else the key is the input method's.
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


def _opens_or_closes(event: pygame.event.Event, page: Page) -> bool:
    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
        return pygame.Rect(NAMES_BUTTON).collidepoint(page.point(event.pos))
    return bool(event.type == pygame.KEYDOWN and event.scancode == FORM_KEY)


def draw(pen: Pen, form: FormView) -> None:
    pen.write("Who plays here?", (LEFT, 110), "story", 32, CREAM)
    pen.write("The box calls these names when people join.", (LEFT, 150), "aside", 17, ASH)
    pen.slab(RULE, (LEFT, 180, RIGHT - LEFT, 50), 8)
    typed = form.typed
    while typed and pen.width(typed, "story", 24) > RIGHT - LEFT - 34:
        typed = typed[1:]
    pen.write(typed, (LEFT + 14, 205), "story", 24, CREAM)
    pen.slab(EMBER, (LEFT + 15 + pen.width(typed, "story", 24), 191, 2, 28))
    for row, words in enumerate(wrap(pen, form.fault, "aside", 16)[:2]):
        pen.write(words, (LEFT, 250 + 20 * row), "aside", 16, EMBER)
    for size in (22, 17, 13, 10):
        rows = wrap(pen, ", ".join(form.household), "story", size)
        if len(rows) * size * 1.4 <= 350:
            break
    for row, words in enumerate(rows):
        pen.write(words, (LEFT, 306 + size * 1.4 * row), "story", size, CREAM)
    for row, (key, does) in enumerate(HOW):
        pen.write(key, (LEFT, 692 + 18 * row), "label", 12, ASH)
        pen.write(does, (LEFT + 100, 692 + 18 * row), "story", 14, ASH)
