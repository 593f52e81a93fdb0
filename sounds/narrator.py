"""Where the narrator's clips are kept, and what their files are called."""

import re
import unicodedata
from hashlib import blake2s
from pathlib import Path

# The same name serves inside a game's own folder, the recordings and the cache.
FOLDER = "voice"
VOICE = Path(__file__).parent / FOLDER
NAMES = Path(__file__).parent / "names.txt"
# By language: espeak's name for its phonemes, and Kokoro's voice. The model's Japanese and Chinese
# voices are left out, as they were trained on phonemes that espeak does not give.
VOICES = {
    "en": ("en-us", "af_heart"),
    "es": ("es", "ef_dora"),
    "fr": ("fr-fr", "ff_siwis"),
    "hi": ("hi", "hf_alpha"),
    "it": ("it", "if_sara"),
    "pt": ("pt-br", "pf_dora"),
}


def voice_for(language: str) -> tuple[str, str]:
    """The phonemes and the voice, whatever the region. Raises KeyError if there are none."""
    return VOICES[language.partition("-")[0]]


def slug(text: str) -> str:
    """The words alone, in lower case with hyphens: "Who's there?" is `whos-there`."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return "-".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", text)))


def voice_path(manner: str, spoken: str) -> Path:
    words = slug(spoken).encode("ascii", "ignore").decode()[:40].strip("-")
    digest = blake2s(f"{manner} {spoken}".encode(errors="replace"), digest_size=4)
    return VOICE / f"{words}-{digest.hexdigest()}.opus"


def common_names() -> dict[str, str]:
    """The names that ship, each with its phonemes if its spelling will not do."""
    lines = NAMES.read_text(encoding="utf-8").splitlines()
    entries = (entry for line in lines if not line.startswith("#") for entry in line.split())
    return {name: phonemes for name, _, phonemes in (entry.partition("=") for entry in entries)}
