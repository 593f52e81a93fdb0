"""Clips drawn from bots' plays, and the sound of each: alone, or mixed as it was there."""

import hashlib
import re
from collections import defaultdict
from typing import NamedTuple

import soundfile

from device.audio.pacing import pause_after, time_to_say
from engine.cues import SILENCE, Ambience, Cover, Sentence, Sound, Speech, StopSpeech
from sounds.catalogue import EFFECTS
from sounds.kinds import RATE
from tests.benchmarks.listen_plays import BUILD, PLACES, perform, play, wav_speaker

PLAYS = 8
SENTENCES_A_PLACE = 32
# Longer than any effect, and long enough for a bed's scattered events to begin.
SETTLING = 8.0
MARGIN = 0.3


class Moment(NamedTuple):
    """A sentence, with what was sounding when it began."""

    place: str
    sentence: Sentence
    gain: float
    bed: str
    covered: bool
    effects: tuple[tuple[float, Sound], ...]  # each with the seconds since it started
    following: tuple[Sentence, ...] = ()  # the next sentence of its line, if there is one

    def __str__(self):
        return f"Over {self.bed}{' and cover' * self.covered}: {self.sentence.text}"


def moments(place, cues):
    bed, covered, effects = SILENCE, False, []
    for now, cue in cues:
        match cue:
            case Ambience():
                bed = cue.name
            case Cover():
                covered = cue.on
            case Sound(wait=False):
                effects.append((now, cue))
            case StopSpeech(effects=True):
                effects = []
            case Speech():
                at = now + (EFFECTS[cue.lead_in].seconds if cue.lead_in else 0)
                for number, sentence in enumerate(cue.sentences, 1):
                    ages = ((at - began, sound) for began, sound in effects)
                    sounding = tuple((a, s) for a, s in ages if a < EFFECTS[s.name].seconds)
                    following = cue.sentences[number : number + 1]
                    yield Moment(place, sentence, cue.gain, bed, covered, sounding, following)
                    at += time_to_say(sentence) + pause_after(sentence)


def draw(seed):
    """Different sentences from each place, and every moment at which a player was called.

    Sentences that differ only in numbers count as one, or "Player 3." would swamp the rest.
    """

    # Unlike a shuffle, this leaves the rest of the draw alone when one sentence is reworded.
    def lot(*things):
        return hashlib.blake2s(repr((seed, *things)).encode()).digest()

    drawn, calls = {}, []
    for place in PLACES:
        found = defaultdict(list)
        for number in range(PLAYS):
            for moment in moments(place, play(place, seed * PLAYS + number)):
                words = re.sub(
                    r"(?i)player \d+((,| and) player \d+)*|\d+", "#", moment.sentence.text
                )
                found[words].append(moment)
                calls += [moment] if moment.sentence.clips[0].is_name else []
        for words in sorted(found.keys() - drawn.keys(), key=lot)[:SENTENCES_A_PLACE]:
            drawn[words] = found[words][int.from_bytes(lot(words, place)) % len(found[words])]
    return list(drawn.values()), calls


def sound_of(moment, voice, clean=False, goes_on=False):
    """From just before the sentence to the end of the pause that follows a line."""
    cues = [(0.0, Ambience(moment.bed, fade=0.1)), (0.0, Cover(moment.covered))]
    cues += [(SETTLING - age, sound) for age, sound in moment.effects]
    cues.append(
        (SETTLING, Speech((moment.sentence, *moment.following * goes_on), gain=moment.gain))
    )
    path = BUILD / f"{voice}.wav"
    end = perform(cues[-1:] if clean else cues, wav_speaker(path, voice, clean and ["voice"]))
    return soundfile.read(path, start=round((SETTLING - MARGIN) * RATE), stop=round(end * RATE))[0]
