"""Names that the box would say badly, or in another voice."""

from collections.abc import Iterator

from device.audio.voices.clips import as_said, file_name, hides_its_vowels
from device.audio.voices.finder import clip_folders
from device.audio.voices.text import plain_text
from device.box.startup import faults_in_names, household_names
from device.doctor.finding import Finding
from device.settings.values import Settings
from device.storage.paths import Paths
from engine.narration.filling import name_clip


def check_names(settings: Settings, paths: Paths) -> Iterator[Finding]:
    yield from (Finding("FAULT", fault) for fault in faults_in_names(settings))
    folders, strangers = clip_folders(settings.sound, paths.cache), []
    for name in household_names(settings):
        clip = as_said(name_clip(name), settings.sound.spellings)
        if folders and (folders[0] / file_name(clip)).exists():
            continue
        latin = plain_text(clip.spoken).removesuffix(".")
        unreadable = not clip.spoken.isascii() and not set(latin.lower()) & set("aeiouy")
        if unreadable or hides_its_vowels(clip.spoken):
            remedy = f'spell it by sound under [names], as in respell = {{ "{name}" = "..." }}'
            yield Finding("note", f'{name} is read as "{latin}": {remedy}')
        elif folders and not any((folder / file_name(clip)).exists() for folder in folders):
            strangers.append(name)
    if strangers:
        names = ", ".join(strangers)
        yield Finding("note", f"the narrator has not learnt {names}: see `emberbox voice --help`")
