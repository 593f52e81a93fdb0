"""The faults that show in a single trace, and in the game's functions that no play calls."""

from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from itertools import product

from device.check.play import GAME_ERRORS
from device.check.subject import Fault, GameUnderCheck, SourceLine
from device.check.trace import AskedQuestion, Trace
from device.library.alarm import Alarm
from device.storage.history import named
from engine.cues import SILENCE, Ambience, Lights, Sound
from engine.narration.script import Say
from engine.saves import Setup
from engine.scenes.directions import Pause, PrivateNote
from engine.scenes.options import Turnout
from sounds.catalogue import BEDS, EFFECTS
from sounds.narrator import slug

LONGEST_PAUSE = 300
TIME_TO_SEE_A_LIGHT = 0.4  # one blink


def trace_faults(subject: GameUnderCheck, setup: Setup, trace: Trace) -> Iterator[Fault]:
    seats, crowd, summary = set(setup.seats), subject.game.crowd, subject.game.summary
    if crowd and setup.options[crowd.name]:  # Players with no handset are numbered from 1.
        seats.update(range(1, setup.players + 1))
    for line, event in all_events(trace):
        yield from _missing_sound(subject, line, event)
        if absent := [seat for seat in _seats_in(event) if seat not in seats]:
            text = f"this is for seat {absent[0]!r}, but the seats are {list(setup.seats)}"
            yield Fault("empty seat", line, f"{text}: take it from table.seats")
        if isinstance(event, Pause) and not trace.failure and event.seconds > LONGEST_PAUSE:
            text = f"this pause lasts {event.seconds:g} seconds: shorten it, or await `wait`"
            yield Fault("holds up the box", line, text)
    if not trace.failure:
        for part in trace.parts():
            yield from _unseen_whispers(part)
        yield from _secrets_mixed_up(trace)
    if summary and (record := trace.record):
        remedy = "in `summary`, return a sentence for every record that an Ending can give"
        sentence = partial(summary, record, partial(named, {}))
        yield from _crash(subject, summary, lambda: sentence().strip()[0], remedy)


def option_faults(subject: GameUnderCheck) -> Iterator[Fault]:
    fewest, most = subject.game.players
    turnouts = product(range(fewest, most + 1), (False, True), (False, True))
    remedy = f"`ask_if` is given only {', '.join(Turnout._fields)}"
    for turnout, option in product(turnouts, subject.game.options):
        yield from _crash(subject, option.ask_if, partial(option.ask_if, Turnout(*turnout)), remedy)


def all_events(trace: Trace) -> Iterator[tuple[SourceLine, object]]:
    """Those of the scenes, the asides and the lists, and the lines that are shown on screens."""
    for part in trace.parts():
        for line, event in [*part.events, *part.unspoken]:
            yield line, event
            if isinstance(event, PrivateNote):
                yield from ((line, say) for say in event.each.values())


def _missing_sound(subject: GameUnderCheck, line: SourceLine, event: object) -> Iterator[Fault]:
    match event:
        case Ambience(name) if name != SILENCE and name not in BEDS:
            sort = "ambience"
        case Sound(name) | Say(lead_in=str(name)) if name not in EFFECTS:
            sort = "sound"
        case _:
            return
    if (stem := slug(str(name))) not in subject.own_sounds:
        file = subject.file.with_suffix("") / f"{stem}.wav"
        text = f"there is no {sort} {name!r}: mend the name, or add {file}"
        yield Fault("missing sound", line, text)


def _seats_in(event: object) -> Iterator[object]:
    match event:
        case Lights(each) | PrivateNote(_, each):
            yield from each
        case Say(line, blanks) if blanks:
            for template in line.templates:
                for blank in sorted(template.blanks_in("player", "players")):
                    held = blanks[blank]
                    seats = held if isinstance(held, tuple) else (held,)
                    yield from (int(seat) if str(seat).isdecimal() else seat for seat in seats)


def _unseen_whispers(trace: Trace) -> Iterator[Fault]:
    unseen, lit_at, seconds = None, None, 0.0
    for line, event in trace.events:
        match event:
            case Lights(signs) if signs != unseen:
                if unseen and lit_at and seconds < TIME_TO_SEE_A_LIGHT:
                    then = "the next whisper replaces it" if signs else "the lights go out"
                    text = f"{then} before anyone can see it: say a line, or pause, after it"
                    yield Fault("unseen whisper", lit_at, text)
                unseen, lit_at, seconds = signs, line, 0.0
            case Pause():
                seconds += event.seconds
            case Say() | AskedQuestion() | Sound(wait=True):
                unseen = None


def _secrets_mixed_up(trace: Trace) -> Iterator[Fault]:
    """Straight after a whisper, `secrets` must not give a seat the line that another was given."""
    told: dict[tuple[str, int], str] = {}
    asides = iter(trace.asides)
    for _, event in trace.events:
        told |= _screen_lines(event)
        if not isinstance(event, AskedQuestion):
            continue
        aside = next(asides)
        for line, again in aside.events if told else ():
            for (topic, seat), key in _screen_lines(again).items():
                if key != (before := told.get((topic, seat), key)) and key in told.values():
                    text = f"`secrets` tells seat {seat} {key!r}, which was just told {before!r}"
                    yield Fault("unfaithful aside", line, f"{text}: tell both with one function")
        told = {}


def _screen_lines(event: object) -> dict[tuple[str, int], str]:
    """The key of each line that the event puts on a screen, by its topic and seat."""
    if not isinstance(event, PrivateNote):
        return {}
    return {(event.topic, seat): say.line.key for seat, say in event.each.items() if say}


def _crash(
    subject: GameUnderCheck, function: object, call: Callable[[], object], remedy: str
) -> Iterator[Fault]:
    try:
        with Alarm(), redirect_stdout(None):
            call()
    except GAME_ERRORS as error:
        line = subject.failing_line(error) or subject.defining_line(function)
        yield Fault("crash", line, f"{type(error).__name__}: {error}: {remedy}")
