"""More of what a room can do and notice, and the scenes that several topics share."""

from functools import cache
from unittest.mock import patch

from device.library.catalogue import box_lines
from engine.cues import Speech
from engine.events import HandsetChanged, SpeakerChanged
from engine.narration.forms import all_forms
from tests.support.parlour import parlour, parlour_game
from tests.support.players import Players

FIRST, SECOND, THIRD = "First question?", "Second question?", "Third question?"
LONG = "This line goes on and on, for many words, so that there is time to break in."
TOLD, HELP, LAST = "It is told.", "Fuller help.", "Tap to finish."


async def two_questions(table, said):
    said.append(await table.yes_no("first"))
    said.append(await table.yes_no("second"))


async def for_seat_two(table, said):
    said.append(await table.yes_no("first", among=[2], default=True))
    said.append(await table.yes_no("second", among=[2], default=True))


async def two_votes(table, said):
    said.append(await table.vote("first"))
    said.append(await table.vote("second"))


async def a_story(table, said):
    table.say("long")
    table.say("told")
    said.append(await table.yes_no("first"))


async def a_minute(table, said):
    await table.wait("first", 60)


def at_menu(*scenes):
    table = Players(seats=3, loaded_games=parlour_game(*scenes))
    table.answer("lesson.offer", "1l")
    return afresh(table)


def at_speed(speed, *scenes, **extras):
    """As with `--speed`. The table's clock and its transcript stay in real seconds."""
    return parlour(*scenes, speed=speed, **extras)


def forget(table):
    table.transcript.clear()
    table.witness.outputs.clear()
    return table


def afresh(table):
    """Hears the box out, and forgets all that it has done so far."""
    table.listen()
    return forget(table)


def cues(table, kind):
    return [cue for _, cue in table.witness.outputs if isinstance(cue, kind)]


def times(table, kind):
    return [entry["t"] for entry in table.events(kind)]


def marks(table):
    """The transcript's questions and pauses, as in ["ask first", "paused"]."""
    kinds = ("ask", "answered", "paused", "resumed")
    entries = (entry for entry in table.transcript if entry["event"] in kinds)
    return [f"{entry['event']} {entry.get('key', '')}".strip() for entry in entries]


@cache
def _box_sentences():
    lines = box_lines().lines.items()
    return {key: {form.text for form in all_forms(line, range(1, 9))} for key, line in lines}


def spoken(table):
    """Each line begun so far: the box's own by key, so that they can be reworded."""

    def name(speech):
        texts = {sentence.text for sentence in speech.sentences}
        return next((key for key, own in _box_sentences().items() if texts <= own), speech.text)

    return [name(speech) for speech in cues(table, Speech)]


def hear(table):
    table.listen()
    return spoken(table)


def when_said(table, line):
    starts = [at for at, cue in table.witness.outputs if isinstance(cue, Speech)]
    return starts[spoken(table).index(line)]


def report(table, event):
    """As a driver would."""
    table.inbox.post(event)
    table.sense()


def unplug(table, seat, wireless=False):
    report(table, handset_change(table, seat, False, "pad" if wireless else "wired"))


def plug_in(table, seat, wireless=False, screen=False, can_signal=True):
    kind = "phone" if screen else "pad" if wireless else "wired"
    report(table, handset_change(table, seat, True, kind, can_signal))


def handset_change(table, seat, connected, kind, can_signal=True):
    """A handset that the table already has is taken to have been of this kind all along."""
    roster, token = table.evening._room.roster, f"{kind}-{seat}" * (kind != "wired")
    name = f"Guest {seat}"
    if holder := roster.holders.get(seat):
        handset, name = roster.handset(roster[holder.seat]), holder.name
        handset.kind, handset.token = kind, token
        handset.buzzes |= kind == "pad"
    return HandsetChanged(seat, connected, kind, can_signal, token, name)


def speaker_works(table, working):
    with patch.object(table.speaker, "poll", return_value=[SpeakerChanged(working)]):
        table.sense()


def sit_out(table, seat):
    table.choose_in_stop("sit-out")
    table.press(f"{seat}r")


def button(table, seat, control, down):
    table.board.set(seat, control, down)
    table.sense()
    table.pass_time(0.05)
