"""How natural the voice is, and how many of its words and names are understood."""

import random
import re
import subprocess
from collections import defaultdict
from itertools import groupby
from statistics import mean

import jiwer
from num2words import num2words
from rich.progress import track

from engine.narration.filling import name_clip
from tests.benchmarks.listen_ears import heard, naturalness
from tests.benchmarks.listen_moments import sound_of

# Common in English, since the recogniser knows no other language.
COMMON_NAMES = """
James Mary Michael Patricia Robert Jennifer John Linda David Elizabeth William Barbara Richard Susan
Joseph Jessica Thomas Karen Christopher Sarah Charles Lisa Daniel Nancy Matthew Sandra Anthony Betty
Mark Ashley Donald Emily Steven Kimberly Andrew Margaret Paul Donna Joshua Michelle
"""


def words_of(text):
    text = re.sub(r"\d+", lambda number: f" {num2words(number[0])} ", text.lower())
    return " ".join(re.findall(r"[a-z]+", re.sub("['\u2019]", "", text)))


class Hearing:
    def __init__(self, drawn, voice, clean):
        self.errors = self.spellings = self.words = 0
        self.scores = defaultdict(list)
        for moment in track(drawn, "Listening to the voice alone" if clean else "In the mix"):
            samples = sound_of(moment, voice, clean)
            self.scores[moment.place].append(naturalness(samples))
            text = heard(samples)
            result = jiwer.process_words(words_of(moment.sentence.text), words_of(text))
            wrong = result.substitutions + result.deletions + result.insertions
            self.errors += wrong
            self.spellings += spelling_errors(result)
            self.words += len(result.references[0])
            if wrong:
                print(f"{moment.sentence.text if clean else moment}\n    heard as: {text}")
        self.naturalness = mean(score for scores in self.scores.values() for score in scores)

    @property
    def error_rate(self):
        return f"{self.errors / self.words:.1%} ({self.errors} of {self.words})"

    @property
    def worst_place(self):
        score, place = min((mean(scores), place) for place, scores in self.scores.items())
        return f"{place} {score:.2f}"


def spelling_errors(result):
    """Those in which the same sounds were written another way, as "to day" or "too" for "two"."""
    count, (said,), (written,) = 0, result.references, result.hypotheses
    for right, chunks in groupby(result.alignments[0], lambda chunk: chunk.type == "equal"):
        run = list(chunks)
        one = said[run[0].ref_start_idx : run[-1].ref_end_idx]
        other = written[run[0].hyp_start_idx : run[-1].hyp_end_idx]
        if not right and sounds_of("".join(one)) == sounds_of("".join(other)):
            count += max(len(one), len(other))
    return count


def names_understood(names, calls, voice, seed, alone=False):
    """Each name takes the place of a player who is called in one of the games.

    It is heard with what follows it in that line, or else cut out and heard `alone`.
    """
    chance, by_place, understood = random.Random(seed), defaultdict(list), 0
    for call in calls:
        by_place[call.place].append(call)
    paths = list(by_place.values())
    for index, name in enumerate(track(names, "Listening to names")):
        call = chance.choice(paths[index % len(paths)])
        sentence, (player, *rest) = call.sentence, call.sentence.clips
        text = re.sub(r"(?i)player \d+", name, player.text)
        clip = player._replace(text=text, spoken=name_clip(name).spoken)
        if rest and not alone:
            clip = sentence._replace(
                text=sentence.text.replace(player.text, text), pieces=(clip, *rest)
            )
        moment = call._replace(sentence=clip)
        words = heard(sound_of(moment, voice, goes_on=not alone)).split()
        starts = (
            [words] if alone or not (rest or call.following) else [words[:n] for n in (1, 2, 3)]
        )
        if sounds_of(name) in (sounds_of(" ".join(start)) for start in starts):
            understood += 1
        else:
            print(f"{moment}\n    heard as: {' '.join(words)}")
    return understood


def sounds_of(text):
    """So that "Stephen" counts for "Steven"."""
    command = ["espeak-ng", "-q", "-x", "-v", "en-us", "--stdin"]
    said = subprocess.run(command, input=text.lower(), capture_output=True, text=True, check=True)
    return re.sub(r"[\s',]", "", said.stdout)
