"""How well a Spanish deck is understood, as `emberbox voice` renders it and by the live voice."""

import shutil
from contextlib import closing
from pathlib import Path

import jiwer
import numpy as np
from num2words import num2words
from scipy.signal import resample_poly

from device.audio.loader import ClipSource
from device.cli import main
from device.library.decks import load_deck
from device.settings.values import SoundSettings
from engine.narration.filling import fill
from sounds.kinds import RATE
from sounds.narrator import slug
from tests.benchmarks.listen_plays import BUILD

DECK = Path(__file__).parent / "subjects" / "el-faro.csv"
RECOGNISER = "openai/whisper-small"
MODEL_RATE = 16_000
CARDS_A_HEARING = 4  # They fit in the 30 s that Whisper hears at once.
PAUSE = bytes(2 * RATE // 3)


def cards():
    """Each card's sentences. The cards are put to players 1 to 6 in turn, who have no names."""
    lines = [line for key, line in load_deck(DECK).script.lines.items() if key.startswith("card.")]
    for number, line in enumerate(line for line in lines if line.voice.language == "es"):
        yield [fill(each, {"who": number % 6 + 1}, line.voice, {}) for each in line.text[0]]


def words(text):
    """Accents count. Capitals and punctuation do not, and 3 is the same as "tres"."""
    each = slug(text).split("-")
    return " ".join(num2words(word, lang="es") if word.isdigit() else word for word in each)


def errors(whisper, settings):
    said, heard, deck = [], [], list(cards())
    with closing(ClipSource(settings, BUILD / "language")) as source:
        for first in range(0, len(deck), CARDS_A_HEARING):
            sentences = [each for card in deck[first : first + CARDS_A_HEARING] for each in card]
            clips = (clip for sentence in sentences for clip in sentence.clips)
            pcm = PAUSE.join(bytes(source.make(source.sentence(clip, 1)).pcm) for clip in clips)
            samples = resample_poly(np.frombuffer(pcm, np.int16) / 32768, MODEL_RATE, RATE)
            how = {"language": "es", "num_beams": 1, "max_new_tokens": 200}
            heard.append(words(whisper(samples, generate_kwargs=how)["text"]))
            said.append(words(" ".join(sentence.text for sentence in sentences)))
            print(f"{said[-1]}\n  was heard as {heard[-1]}\n" * (said[-1] != heard[-1]), end="")
    return jiwer.wer(said, heard), len(" ".join(said).split())


def language_rows():
    from transformers import pipeline

    home = BUILD / "language"
    home.mkdir(parents=True, exist_ok=True)
    deck = Path(shutil.copy(DECK, home))
    assert main(["voice", str(deck), "--data", str(home)]) == 0
    whisper = pipeline("automatic-speech-recognition", RECOGNISER)
    wrong, count = errors(whisper, SoundSettings(game_folders=(deck.with_suffix(""),)))
    yield "A Spanish deck: word errors", f"{wrong:.1%} of {count}", "10% or less", wrong <= 0.1
    wrong, count = errors(whisper, SoundSettings(voice="system"))
    yield "The same, by the live voice", f"{wrong:.1%} of {count}", "", None
