"""The window, on SDL's dummy screen and simulated time."""

import os
import subprocess
import sys
from itertools import combinations

import pytest

from device.drivers.sdl import loaded_sdl, pygame
from device.settings.values import Settings, Wiring, reference_wiring
from device.simulators.window import Window, open_display
from device.simulators.window.canvas import (
    CENTRE,
    HANDSET,
    HEIGHT,
    SPOTS,
    WIDTH,
    Pen,
    Viewport,
    seating,
)
from device.simulators.window.controls import BANK, SCANCODES, printed_on
from device.simulators.window.sidebar import OPEN_TOP, RIGHT, SidebarView, draw_sidebar, open_rows
from engine.events import MOST_SEATS, Blow, Press, parse_input
from tests.support.pads import NO_WIRES, PadPlayers, VirtualPad, plugged
from tests.support.players import HEADS, TAILS, Players

SIZE = (640, 380)


@pytest.fixture(autouse=True)
def screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    open_display()
    pygame.display.set_mode(SIZE)
    pygame.event.clear()


class Laptop:
    """Puts a window on the players' box. It runs only during these verbs, which keeps it quick."""

    def __init__(self, table):
        self.table, self.closed, self.made = table, False, []
        self.window = Window(table.board, table.evening, lambda: setattr(self, "closed", True))
        feed = table.evening.feed

        def noting(now, event):
            if isinstance(event, Press | Blow):
                self.made.append(str(event.input) if isinstance(event, Press) else "blow")
            outputs = feed(now, event)
            for output in outputs:
                self.window.observe(now, output)
            return outputs

        table.evening.feed = noting

    def wait(self, seconds=0.3):
        for _ in range(round(seconds * 100)):
            self.window.poll(self.table.now)
            self.table.sense()
            self.table.pass_time(0.01)
        return self

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))
        return self

    def down(self, *keys, mod=0):
        for key in keys:
            self.post(pygame.KEYDOWN, scancode=key, key=0, mod=mod)
        return self

    def up(self, *keys):
        for key in keys:
            self.post(pygame.KEYUP, scancode=key, key=0, mod=0)
        return self

    def tap(self, *keys):
        for key in keys:
            self.down(key).up(key)
        return self

    def mouse_down(self, point, button=1):
        pixel = Viewport.fitting(pygame.display.get_surface().get_size()).pixel(point)
        return self.post(pygame.MOUSEBUTTONDOWN, button=button, pos=pixel)

    def click(self, point, seconds=0, button=1):
        return (
            self.mouse_down(point, button).wait(seconds).post(pygame.MOUSEBUTTONUP, button=button)
        )

    def spot(self, seat, spot):
        (x, y), _, size = seating(self.table.evening.view.seats).places[seat]
        left, top, width, height = SPOTS[spot]
        return x + (left + width / 2) * size, y + (top + height * 0.8) * size

    def picture(self):
        self.wait(0.05)
        return hash(pygame.image.tobytes(pygame.display.get_surface(), "RGB"))


def laptop(seats=2):
    return Laptop(Players(seats=seats))


def test_taps_within_one_frame_all_count_in_order():
    keys = pygame.KSCAN_E, pygame.KSCAN_E, pygame.KSCAN_Q, pygame.KSCAN_E
    assert laptop().tap(*keys).wait(0.6).made == ["1r", "1r", "1l", "1r"]


@pytest.mark.parametrize(
    ("keys", "seconds", "made"),
    [(" ", 0.1, "big"), (" ", 1.2, "repeat"), ("p", 2.2, "2hold"), ("ip", 0.7, "2stop")],
)
def test_holds_and_squeezes_are_real(keys, seconds, made):
    codes = [SCANCODES.get(key.upper(), pygame.KSCAN_SPACE) for key in keys]
    assert laptop().down(*codes).wait(seconds).up(*codes).wait().made == [made]


def test_every_one_of_32_seats_is_played_by_keyboard_and_by_mouse():
    by_keys = laptop(MOST_SEATS)
    everything = sorted(f"{seat}{side}" for seat in range(1, MOST_SEATS + 1) for side in "lr")
    for _ in range(3):
        by_keys.tap(
            *(key for keys in BANK for key in (keys.left, keys.right)), pygame.KSCAN_TAB
        ).wait()
    assert sorted(by_keys.made) == everything
    by_mouse = laptop(MOST_SEATS)
    pygame.display.set_mode((500, 700))
    by_mouse.wait(0.05)
    for seat in range(1, MOST_SEATS + 1):
        by_mouse.click(by_mouse.spot(seat, "left")).click(by_mouse.spot(seat, "right"))
    assert sorted(by_mouse.wait().made) == everything


def test_the_mouse_squeezes_and_presses_the_big_button():
    box = laptop()
    assert box.click(box.spot(2, "grip"), 0.7).wait().click(CENTRE).wait().made == ["2stop", "big"]


def test_one_key_or_one_click_on_the_table_is_one_blow():
    box = laptop().wait()
    assert box.down(pygame.KSCAN_RETURN).wait(0.5).made == ["blow"]
    assert box.click((CENTRE[0], CENTRE[1] + 150)).wait().made == ["blow", "blow", "knock"]


def test_losing_the_focus_lets_go_of_everything():
    box = laptop()
    box.down(pygame.KSCAN_E).mouse_down(box.spot(2, "left")).wait(0.2)
    assert sorted(box.post(pygame.WINDOWFOCUSLOST).wait(2.5).made) == ["1r", "2l"]


def test_a_shortcut_presses_nothing():
    assert laptop().down(pygame.KSCAN_Q, mod=pygame.KMOD_LCTRL).up(pygame.KSCAN_Q).wait().made == []


def test_closing_the_window_stops_the_loop():
    assert laptop().post(pygame.QUIT).wait(0.05).closed


def with_a_coin(face):
    table = Players("only-ones-left", dice=lambda throw: face if throw.secret else 1)
    box = Laptop(table)
    while table.listen() != "argue":
        table.answer(table.listen(), table.accepts[-1] if table.accepts else "")
    return box


def test_a_light_shows_only_while_its_player_peeks():
    def watch(face):
        box = with_a_coin(face)
        seat = next(s for s in (1, 2) if box.table.lighting.sign(s) != "dark")

        def film():
            frames = []
            for _ in range(9):
                box.table.lighting.refresh(box.table.now)
                frames.append(box.picture())
            return frames

        films = [film()]
        box.down(BANK[seat - 1].peek)
        films.append(film())
        box.up(BANK[seat - 1].peek).mouse_down(box.spot(seat, "peek"))
        films.append(film())
        box.post(pygame.WINDOWFOCUSLOST)
        return [*films, film()]

    alike = [heads == tails for heads, tails in zip(watch(HEADS), watch(TAILS), strict=True)]
    assert alike == [True, False, False, True]


def test_the_picture_is_the_same_whichever_way_a_player_votes():
    def vote(side):
        box = Laptop(table := Players("invaders", 5))
        while table.listen() and not table.evening._host.front.pending.question.secret:
            table.answer(table.listen(), table.accepts[-1] if table.accepts else "")
        question = table.evening._host.front.pending.question
        key = getattr(BANK[question.among[0] - 1], side)
        pictures = [box.picture(), box.down(key).picture(), box.up(key).wait(0.1).picture()]
        assert list(question.value.values()) == [side == "right"]
        return pictures

    assert vote("left") == vote("right")


@pytest.mark.parametrize(("button", "side"), [(1, "l"), (3, "r")])
def test_where_the_pointer_is_never_decides_a_secret_vote(button, side):
    box = Laptop(table := Players("invaders", 5))
    while table.listen() and not table.evening.view.question.secret:
        table.answer(table.listen(), table.accepts[-1] if table.accepts else "")
    box.wait().made.clear()
    for spot in ("left", "right", "grip"):
        box.click(box.spot(2, spot), button=button).wait()
    assert box.made == [f"2{side}"]


@pytest.mark.parametrize(
    ("typed", "labels"),
    [("aze", "AZE"), ("йцу", "ЙЦУ"), ("\0,.", "Q,.")],
    ids=["French", "Russian", "a dead key"],
)
def test_a_handset_is_the_same_keys_on_any_layout_and_shows_their_print(typed, labels, mocker):
    layout = dict(zip(BANK[0], map(ord, typed), strict=True))
    box = laptop(6)
    before = box.picture()
    usual = loaded_sdl().SDL_GetKeyFromScancode
    mocker.patch.object(loaded_sdl(), "SDL_GetKeyFromScancode", lambda c: layout.get(c, usual(c)))
    assert "".join(map(printed_on, BANK[0])) == labels
    assert box.picture() != before
    for scancode, key in layout.items():
        box.post(pygame.KEYDOWN, scancode=scancode, key=key, mod=0).up(scancode)
    assert box.wait().made == ["1l", "1r"]


def test_nothing_is_drawn_while_nothing_changes(mocker):
    box = laptop()
    box.table.listen()
    box.wait()
    update = mocker.spy(pygame.display, "update")
    assert box.wait(1) and update.call_count == 0
    assert box.post(pygame.WINDOWEXPOSED).wait() and update.call_count == 1


def test_no_handsets_overlap_at_any_table():
    for count in range(MOST_SEATS + 1):
        places = seating(tuple(range(1, count + 1))).places.values()
        for one, other in combinations(places, 2):
            across, down = (abs(a - b) / one.size for a, b in zip(one.at, other.at, strict=True))
            assert across >= HANDSET[2] or down >= HANDSET[3], count


@pytest.mark.parametrize("size", [(1, 1), (90, 900), (1500, 200)])
def test_any_size_and_any_name_can_be_drawn(size):
    names = {1: "Ẽ" * 80, 2: "\u200b"}
    box = Laptop(Players(settings=Settings(wiring=reference_wiring(2), names=names)))
    pygame.display.set_mode(size)
    assert box.tap(pygame.KSCAN_RETURN, pygame.KSCAN_E).wait().made == ["blow", "1r"]


def test_pads_alone_play_in_the_window_and_the_mouse_cannot_press_them():
    with plugged(VirtualPad()) as pads:
        box = Laptop(table := PadPlayers(pads, wiring=NO_WIRES))
        table.listen()
        box.click(box.spot(1, "right")).tap(
            pygame.KSCAN_E, pygame.KSCAN_SPACE, pygame.KSCAN_RETURN
        ).wait()
        assert box.made == []
        pads[0].set("left", True)
        pads[0].set("left", False)
        box.wait()  # The window fetches the pad's events from SDL, and must pass them on.
        table.read_pads(0.2)
        assert box.made == ["1l"]
        table.close()


def test_what_is_open_is_put_in_words():
    inputs = tuple(map(parse_input, ["1r", "1l", "2r", "2l", "3r", "3l", "5hold", "big", "knock"]))
    view = SidebarView((), (), inputs, players=5, seconds=None, paused=False, secret=False)
    assert open_rows(view, Wiring(big=None, knock=None)) == [
        ("Left or right", "players 1 to 3"),
        ("Hold right", "player 5"),
        ("Hold left", "the big button"),
    ]


def test_whoever_is_asked_for_a_story_is_shown_how_to_pass():
    box = Laptop(table := Players("winter-hunt", 4))
    while table.listen() and not (teller := table.evening.view.question.teller):
        table.answer(table.listen(), "big" if "big" in table.accepts else "1r 2r 3r 4r")
    view = table.evening.view
    lit = {each.seat: each.open for each in box.window._table(0, view).handsets if each.open}
    assert lit == {teller: {"left"}}
    assert ("Left", f"player {teller}, to pass") in open_rows(
        box.window._sidebar(0, view), Wiring()
    )


@pytest.mark.parametrize("line", ["Nobody knows why. " * 166, "夜" * 60, "x" * 3000])
def test_a_long_caption_stays_in_its_place(line):
    def drawn(text):
        page = pygame.Surface((WIDTH, HEIGHT))
        view = SidebarView((text,), (), (), players=2, seconds=None, paused=False, secret=False)
        draw_sidebar(Pen(page, Viewport.fitting((WIDTH, HEIGHT))), view, Wiring())
        return pygame.mask.from_threshold(page, (0, 0, 0), (1, 1, 1))

    changed = drawn("")
    changed.erase(drawn(line), (0, 0))
    first, *others = changed.get_bounding_rects()
    assert first.unionall(others).right <= RIGHT + 1 and first.unionall(others).bottom < OPEN_TOP


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_the_error_names_the_remedy(tmp_path):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    env["XDG_RUNTIME_DIR"] = str(tmp_path)
    words = ["run", "--table", "window", "--data", str(tmp_path)]
    code = f"import sys; from device.cli import main; sys.argv[1:] = {words}; sys.exit(main())"
    done = subprocess.run(
        [sys.executable, "-c", code], env=env, capture_output=True, text=True, timeout=60
    )
    assert done.returncode != 0
    [line] = done.stderr.splitlines()
    assert "--table terminal" in line


def test_an_empty_table_shows_a_pad_as_soon_as_it_comes():
    box = Laptop(table := PadPlayers([], wiring=reference_wiring(0)))
    table.listen()
    empty = box.tap(pygame.KSCAN_TAB, pygame.KSCAN_Q).picture()
    with plugged(VirtualPad()):
        table.read_pads(1.1)
        assert box.picture() != empty
        table.close()
