"""The parts of the view that only phones show: a question's words, its list, and who is out."""

from typing import Any

from engine.hosting import prompts
from engine.hosting.question_runner import QuestionRunner
from engine.narration.grammar import split_sentences
from engine.narration.script import Say
from engine.scenes.votes import PickBeat


def screen_fields(
    front: QuestionRunner, game: QuestionRunner, stop_menu: list[Say]
) -> dict[str, Any]:
    """`front` has the open question. Any `stop_menu` is shown in place of it."""
    room, text_of = front.room, front.cue_queue.text_of
    question = front.pending.question if front.pending and room.screens else None
    asked, choices = "", stop_menu if room.screens else []
    answers: tuple[str, ...] = ()
    if choices:
        asked = room.lines.line(front.run.state.reason or "stop.offer").screen
    elif question:
        say = question.pick.wording[0] if isinstance(question, PickBeat) else None
        say = say if isinstance(say, Say) else prompts.prompt(question, room)[0]
        choices, in_full = list(question.choices), question.choices or question.quiet
        asked = say.line.screen or (text_of if in_full else front.cue_queue.text_as_said)(say)
        answers = say.line.answers
    line = game.run.context.script.find("eliminated") if game.eliminated else None
    return {
        "asked": asked,
        "answers": answers,
        "answered": room.roster.numbers(question.answered() if question else ()),
        "eliminated": room.roster.numbers(game.eliminated),
        "eliminated_words": tuple(split_sentences(text_of(Say(line, {})))) if line else (),
        "choices": tuple(map(text_of, choices)),
    }
