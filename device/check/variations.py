"""Changes one secret of a play, and as little else as it can."""

from collections.abc import Iterator
from random import Random

from device.check.replays import Twin
from device.check.trial import Secret, Trial
from device.check.watch import Shuffle
from engine.events import Input, Seat
from engine.scenes.dice import Dice, DiceThrow

Answers = list[list[Input]]


def twins(trial: Trial, secret: Secret, random: Random) -> Iterator[tuple[str, Twin]]:
    """Each with what was changed, in words."""
    source = secret.source
    if isinstance(source, DiceThrow):
        before = [mark for mark in trial.bookmarks if mark.checkpoint.number <= source.scene]
    else:
        before = [mark for mark in trial.bookmarks if mark.questions <= source.start]
    # Starting at the secret's scene is quicker, but trusts the saves. A traced play does not.
    start = before[-1] if before and not trial.sitting.traced else None
    if isinstance(source, DiceThrow):
        dice = trial.sitting.company.dice
        other_face = _with_another_face(source, dice, random)
        shuffle = next((s for s in trial.watch.shuffles if source in s.throws), None)
        changed = "the order of" if shuffle else "the secret roll"
        yield changed, Twin(trial, start=start, dice=other_face)
        # Another face moves most of the cards after it, and so mostly changes a reveal as well.
        if shuffle and (exchanged := _with_two_cards_exchanged(shuffle, source, dice, random)):
            yield "two cards of", Twin(trial, start=start, dice=exchanged)
        return
    yield "one vote on", Twin(trial, start=start, answers=_turned(trial.answers, source, random))
    # This leaves every count as it was, so it finds what leaks after the reveal.
    if swapped := _swapped(trial.answers, source, random):
        yield "who cast which vote on", Twin(trial, start=start, answers=swapped)


def _with_two_cards_exchanged(
    shuffle: Shuffle, drawn: DiceThrow, dice: Dice, random: Random
) -> Dice | None:
    throws, cards = shuffle
    one = throws.index(drawn)
    if not (unlike := [place for place, card in enumerate(cards) if card != cards[one]]):
        return None
    other, rest = random.choice(unlike), list(range(len(cards)))
    order = [rest.pop(dice(throw) - 1) for throw in throws]
    order[one], order[other] = order[other], order[one]
    faces = {throw: sorted(order[n:]).index(order[n]) + 1 for n, throw in enumerate(throws)}
    return lambda throw: faces.get(throw) or dice(throw)


def _with_another_face(changed: DiceThrow, dice: Dice, random: Random) -> Dice:
    face = (dice(changed) + random.randrange(changed.sides - 1)) % changed.sides + 1
    return lambda throw: face if throw == changed else dice(throw)


def _turned(answers: Answers, questions: range, random: Random) -> Answers:
    number = random.choice([number for number in questions if answers[number]])
    voter = random.choice(answers[number])
    other = Input("left" if voter.gesture == "right" else "right", voter.seat)
    votes = [other if pressed == voter else pressed for pressed in answers[number]]
    return [*answers[:number], votes, *answers[number + 1 :]]


def _swapped(answers: Answers, questions: range, random: Random) -> Answers | None:
    cast: dict[Seat, list[str]] = {}
    for number in questions:
        for gesture, seat in answers[number]:
            cast.setdefault(seat, []).append(gesture)
    one = random.choice(list(cast))
    alike = (seat for seat in cast if len(cast[seat]) == len(cast[one]))
    if not (others := [seat for seat in alike if cast[seat] != cast[one]]):
        return None
    other = random.choice(others)
    swap = {one: other, other: one}
    return [
        [Input(g, swap.get(seat, seat)) for g, seat in inputs] if number in questions else inputs
        for number, inputs in enumerate(answers)
    ]
