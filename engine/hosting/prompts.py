"""What the box says to put a question: the first time, on request, and to remind the table."""

from collections.abc import Sequence

from engine.events import Seat
from engine.hosting.open_question import OpenQuestion
from engine.hosting.room import RoomState
from engine.narration.script import Say, saying
from engine.scenes.directions import Direction
from engine.scenes.questions import Question
from engine.scenes.run import SceneRun

HOLDS_BEFORE_HELP = 4


def prompt(question: Question, room: RoomState) -> list[Say]:
    return [room.say(question.box_line)] if question.box_line else question.wording()


def in_full(question: Question, room: RoomState) -> list[Say]:
    return [say._replace(form="full") for say in prompt(question, room)]


def help_with(question: Question, room: RoomState) -> Say:
    """The game's own help, or else the box's for this kind of question."""
    own, general = question.prompt._replace(form="help"), room.lines.find(f"help.{question.kind}")
    return own if own.line.help or not general else Say(general, {})


def asked_again(pending: OpenQuestion, run: SceneRun, room: RoomState) -> list[Direction]:
    """What a hold of the big button says: the question, an idea if it has any, and then help."""
    question, repeats = pending.question, pending.repeats
    again: list[Direction] = [*in_full(question, room)]
    helps = [*run.recap(still_telling=False), help_with(question, room), *again]
    if not (ideas := run.context.script.find(f"{question.key}.idea")):
        return helps if repeats % 2 else again
    idea = saying(ideas, question.prompt.blanks)
    if repeats % HOLDS_BEFORE_HELP == HOLDS_BEFORE_HELP - 1:
        return helps
    return [idea] if repeats else [*again, room.say("another-idea"), idea]


def reminder(pending: OpenQuestion, room: RoomState) -> list[Say]:
    question = pending.question
    if pending.can_go_on_without:
        return [room.say(key) for key in _ways_to_go_on(question, room)]
    # A pick waits only for players on phones, so remind them and do not read an option again.
    on_screens = room.say("pick.on-screens")._replace(form="full")
    again = [on_screens] if question.on_a_beat else in_full(question, room)
    return [room.say("reminder"), *again]


def _ways_to_go_on(question: Question, room: RoomState) -> list[str]:
    if room.has_big_button or not question.everyone_answers:
        return ["go-on-without"]
    if all(seat in room.screens for seat in question.among):
        return ["go-on-without.phones"]
    return ["go-on-without.hold", *(["go-on-without.or-phone"] if room.screens else [])]


def about_private_signals(seats: Sequence[Seat], room: RoomState) -> list[Say]:
    """What these players must know, if their handsets have no light to show a secret by."""
    roster, lines = room.roster, []
    if (roster.buzzing - roster.mute).intersection(seats):
        lines.append(room.say("buzzing"))
    if mute := sorted(roster.mute.intersection(seats)):
        lines.append(room.say("cannot-signal", who=mute))
    return lines
