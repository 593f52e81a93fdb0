import pytest

from device.drivers.sdl import pygame
from device.simulators.window.controls import SCANCODES
from tests.device.simulators.test_window import Laptop, screen  # noqa: F401
from tests.engine.lobby.tables import switch_on
from tests.support.processes import Process


def type_in(laptop, text, mod=0):
    for letter in text:
        laptop.tap(SCANCODES.get(letter.upper(), pygame.KSCAN_SPACE))
        laptop.post(pygame.TEXTINPUT, text=letter)
    return laptop.down(pygame.KSCAN_RETURN, mod=mod).up(pygame.KSCAN_RETURN).wait(0.1)


def test_typing_in_the_window_presses_nothing_until_the_form_is_closed():
    table = switch_on("Ann")
    table.listen()
    laptop = Laptop(table).tap(pygame.KSCAN_F2)
    type_in(laptop, "McQueen, Zoe\u0308, 美咲")
    assert table.evening.view.household == ("Ann", "McQueen", "Zoë", "美咲")
    type_in(laptop, "mcqueen", mod=pygame.KMOD_LSHIFT)
    assert (table.evening.view.household, laptop.made) == (("Ann", "Zoë", "美咲"), [])
    laptop.tap(pygame.KSCAN_ESCAPE, SCANCODES["Q"]).wait()
    assert laptop.made == ["1l"]


@pytest.mark.parametrize(
    ("typed", "forget", "why"),
    [
        (" , ", False, "Type a name"),
        ("Bob, " + "x" * 41, False, "40 characters"),
        ("Bo\x1bb", False, "control character"),
        ("???", False, "said aloud"),
        (",".join(f"Bob {n}" for n in range(32)), False, "32 names"),
        ("Bob, Anne", False, "sounds like Ann"),
        ("Player two", False, "number"),
        ("ann", True, "settings file"),
        ("Bob", True, "does not know Bob"),
    ],
)
def test_a_name_that_will_not_do_is_refused_with_the_cause(typed, forget, why):
    evening = switch_on("Ann").evening
    assert why in evening.change_household(typed, forget)
    assert evening.view.household == ("Ann",)


def test_names_typed_in_the_terminal_keep_their_case_and_are_kept(tmp_path):
    with Process(tmp_path, "--table", "terminal", "--speed", "200") as box:
        box.type("Name Mary Jane, big\r\nname Ольга\nname ???\nforget BIG")
        assert box.finish() == 0
    assert "said aloud" in box.out
    assert "does nothing now" not in box.out
    with Process(tmp_path, "--table", "terminal", "--speed", "200") as box:
        box.type("")
        assert box.finish() == 0
    assert "names: Mary Jane, Ольга\n" in box.out
