from inspect import getmembers, isfunction, signature

from device.check.source import VERBS
from engine import Table


def test_every_verb_says_what_its_text_arguments_name():
    """Else the checker could not find a misspelt line or sound. A die's key names nothing."""
    unmarked = {
        verb
        for verb, method in getmembers(Table, isfunction)
        for parameter in signature(method).parameters.values()
        if parameter.annotation in (str, str | None) and not verb.startswith("_")
    }
    assert unmarked == {"roll", "flip", "deal", "shuffle"}


def test_the_checker_reads_the_names_off_a_verb():
    kinds = {name: naming.kind for name, naming in VERBS["wait"].items() if naming}
    assert kinds == {"key/": "line", "bump": "sound"}
