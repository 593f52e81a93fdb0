"""What the box says to put a question: the first time, on request, and to remind the table."""

from engine.hosting.asking import Asking
from engine.hosting.room import Room
from engine.narration.say import Say
from engine.scenes.questions import Question


def prompt(question: Question, room: Room) -> list[Say]:
    return [room.say(question.box_line)] if question.box_line else question.wording()


def in_full(question: Question, room: Room) -> list[Say]:
    return [say._replace(form="full") for say in prompt(question, room)]


def help_with(question: Question, room: Room) -> Say:
    """The game's own help, or else the box's for this kind of question."""
    own, general = question.prompt._replace(form="help"), room.lines.find(f"help.{question.kind}")
    return own if own.line.help or not general else Say(general, {})


def reminder(asking: Asking, room: Room) -> list[Say]:
    question = asking.question
    if asking.can_go_on_without:
        return [room.say(key) for key in _ways_to_go_on(question, room)]
    # A beat waits only for those who have its list on a screen.
    again = [room.say("pick.on-screens")] if question.on_a_beat else in_full(question, room)
    return [room.say("reminder"), *again]


def _ways_to_go_on(question: Question, room: Room) -> list[str]:
    if room.has_big_button or question.kind != "vote":
        return ["go-on-without"]
    if all(seat in room.screens for seat in question.among):
        return ["go-on-without.phones"]
    return ["go-on-without.hold", *(["go-on-without.or-phone"] if room.screens else [])]
