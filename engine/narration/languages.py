"""The few words that the box itself puts into a game's sentences, in the game's language."""

from typing import NamedTuple


class FillerWords(NamedTuple):
    player: str  # goes before the number of a player who has no name
    last_joint: str  # goes before the last name of a list
    nobody: str


_WORDS = {
    "en": FillerWords("player", " and ", "nobody"),
    "de": FillerWords("Spieler", " und ", "niemand"),
    "es": FillerWords("jugador", " y ", "nadie"),
    "fr": FillerWords("joueur", " et ", "personne"),
    "hi": FillerWords("खिलाड़ी", " और ", "कोई नहीं"),
    "it": FillerWords("giocatore", " e ", "nessuno"),
    "nl": FillerWords("speler", " en ", "niemand"),
    "pl": FillerWords("gracz", " i ", "nikt"),
    "pt": FillerWords("jogador", " e ", "ninguém"),
    "sv": FillerWords("spelare", " och ", "ingen"),
}
# In any other language a bare number and a comma are understood, where English words may not be.
_NO_WORDS = FillerWords("", ", ", "0")


def filler_words(language: str) -> FillerWords:
    return _WORDS.get(language.partition("-")[0], _NO_WORDS)
