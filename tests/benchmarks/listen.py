"""Measures how well the final mix can be heard. docs/figures.md gives the methods."""

import argparse
import sys

from rich.console import Console
from rich.progress import track
from rich.table import Table

from device.audio.voices.rendering import missing
from device.commands.make_voice import shipped_files
from sounds.narrator import VOICE
from tests.benchmarks.listen_beds import bed_rows
from tests.benchmarks.listen_cover import cover_rows
from tests.benchmarks.listen_language import language_rows
from tests.benchmarks.listen_levels import levels
from tests.benchmarks.listen_moments import draw
from tests.benchmarks.listen_plays import BUILD, PLACES
from tests.benchmarks.listen_words import COMMON_NAMES, Hearing, names_understood

SEED = 2
CALLS_A_NAME = 3


def voice_rows(args):
    drawn, calls = draw(args.seed)
    clean, mixed = (Hearing(drawn, args.voice, clean) for clean in (True, False))
    for where, hearing, least in (("Clean", clean, 4.1), ("In the mix", mixed, 3.5)):
        score = f"{hearing.naturalness:.2f} (lowest: {hearing.worst_place})"
        figure = f"{where}: DistillMOS, {len(drawn)} sentences"
        yield figure, score, f"{least} or more", hearing.naturalness >= least
    yield "Clean: word errors", clean.error_rate, "2.5% or less", clean.errors <= clean.words / 40
    yield "Of those, only spelt another way", str(clean.spellings), "", None
    yield "In the mix: word errors", mixed.error_rate, "", None
    names = COMMON_NAMES.split()
    count, of = names_understood(names * CALLS_A_NAME, calls, args.voice, args.seed), len(names)
    met = count >= 0.9 * of * CALLS_A_NAME
    yield "In the mix: common names understood", f"{count} of {of * CALLS_A_NAME}", "9 in 10", met
    count = names_understood(names, calls, args.voice, args.seed, alone=True)
    yield "The same, each cut out of its line", f"{count} of {of}", "", None


def level_rows(args):
    plays = {place: levels(place, args.seed) for place in track(PLACES, "Mixing whole games")}

    def worst(pick, figure):
        return pick((figure(each), place) for place, each in plays.items())

    margin, place = worst(min, lambda each: each.voice_over_bed)
    yield "Voice above its bed", f"{margin:.1f} dB ({place})", "12 dB or more", margin >= 12
    peak, place = worst(max, lambda each: each.peak)
    yield "Peak", f"{peak:.1f} dBFS ({place})", "-1 dBFS or less", peak <= -1
    for stem in ("mix", "voice", "bed"):
        lost, place = worst(max, lambda each, stem=stem: each.lost[stem])
        yield f"Lost below 200 Hz: {stem}", f"{lost:.1f} dB ({place})", "6 dB or less", lost <= 6
    silent = sum(each.silent_blocks for each in plays.values())
    minutes = sum(each.seconds for each in plays.values()) / 60
    yield "Digital silences of 10 ms", f"{silent} in {minutes:.0f} minutes", "none", not silent


def main():
    figures = {"words": voice_rows, "levels": level_rows}
    figures |= {"beds": lambda _: bed_rows(), "covers": lambda _: cover_rows()}
    figures["language"] = lambda _: language_rows()
    parser = argparse.ArgumentParser(prog="make listen", description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED, help="for other plays and sentences")
    parser.add_argument("--only", choices=figures)
    parser.add_argument("--voice", choices=["narrator", "system"], default="narrator")
    args = parser.parse_args()
    if missing(VOICE, shipped_files()):
        sys.exit("The narrator lacks some sentences: run `make voice` first.")
    BUILD.mkdir(parents=True, exist_ok=True)

    rows = [row for name in figures if args.only in (None, name) for row in figures[name](args)]
    table = Table("Figure", "Measured", "Target", "", caption=f"Seed {args.seed}")
    for *cells, met in rows:
        table.add_row(*cells, "" if met is None else "[green]met" if met else "[red]MISSED")
    Console(width=None if sys.stdout.isatty() else 120).print(table)
    return not all(met for *_, met in rows if met is not None)


if __name__ == "__main__":
    sys.exit(main())
