"""Each kind of fault is planted, and must be the only one reported, at the right line."""

import re
import shlex

import pytest

from device.check import survey
from device.check.subject import GameUnderCheck
from device.cli import main
from device.library.game_files import load_game
from tests.device.check.planted import marked_line, plant

ROLL = 'state.count = table.roll("coin", 2, secret=True)'
VOTE = 'state.count = sum((await table.vote("ask")).values())'

WHISPER = "table.whisper(dict.fromkeys(table.seats, True))"
TWO_ROLLS = ROLL + '\nstate.notes = [table.roll("other", 2, secret=True)]'
TELL = """
def lit(table, n): return dict.fromkeys(table.seats, n == 1)
def tell(table, n): table.whisper(lit(table, n)); table.pause(1)
"""
PLANTED = {
    "crash": {
        "in a scene": {"first": "1 / 0  # here"},
        "on one roll in four": {"first": '1 / (table.roll("die", 4) - 1)  # here'},
        "in a helper": {"top": "def helper():\n    return [][0]  # here", "first": "helper()"},
        "in the recap": {"first": "state.count = 1", "recap": "[0][state.count]  # here"},
        "in the secrets": {"secrets": "state.notes[0]  # here"},
        "at one size": {"first": "a, b = table.seats  # here"},
        "with gaps in the seats": {"first": "table.seats.index(table.players)  # here"},
        "on a missing vote": {"first": '(await table.vote("ask"))[table.seats[0]]  # here'},
        "on a rare total": {"first": '([0] * 24)[sum(table.roll("d") for _ in "abcd")]  # here'},
        "when someone sits out": {"second": "a = table.present[table.players - 1]  # here"},
        "on a skipped press": {"first": '(await table.press("ask", "right")).seat  # here'},
        "under an option": {
            "options": "HARD",
            "top": 'HARD = Switch("hard")',
            "first": "assert not table.option(HARD)  # here",
        },
        "on an empty search": {"first": "next(iter(state.notes))  # here\nstate.count = 1"},
        "in the summary": {"game": 'summary=lambda record, who: record["winner"],  # here'},
        "in a summary that says nothing": {"game": "summary=lambda record, who: None,  # here"},
        "in an option's ask_if": {
            "options": "HARD",
            "top": 'HARD = Switch("hard", ask_if=lambda company: company.seats)  # here',
        },
        "by exiting": {"first": "raise SystemExit  # here"},
        "on a blank with no value": {"first": 'table.say("number")  # here'},
        "on a pause that is no number": {"first": 'table.pause("3")  # here\nstate.count = 1'},
        "on an unlisted ending": {"second": 'return Ending("other")  # here'},
        "on returning nothing": {"first": "return  # here"},
    },
    "dead end": {
        "in a bare loop": {"first": "while True: pass  # here"},
        "in a loop that talks": {"first": 'while True:\n    table.say("one")  # here'},
        "in questions without end": {"first": 'while True:\n    await table.go_on("ask")  # here'},
        "in a question for nobody": {"first": 'await table.yes_no("ask", among=[])  # here'},
        "in a question for an empty seat": {"first": 'await table.vote("ask", among=[1])  # here'},
        "in a question for knocks alone": {"first": 'await table.press("ask", "knock")  # here'},
    },
    "forgotten await": {
        "on a question": {"first": 'table.go_on("ask")  # here'},
        "in a condition": {"first": 'if table.yes_no("ask"):  # here\n    pass'},
        "before a crash": {"first": 'votes = table.vote("ask")  # here\nvotes.values()'},
        "in a loop": {"first": 'while table.yes_no("ask"):  # here\n    pass'},
        "on a helper": {"top": "async def helper(): pass", "first": "helper()  # here"},
        "on a called scene": {"first": "return second(table, state)  # here"},
    },
    "missing line": {
        "that is said": {"first": 'table.say("gone")  # here'},
        "that is put together": {"first": 'table.say(f"gone.{table.players}")  # here'},
        "for an option": {"first": 'await table.choose("ask", [1, 2])  # here'},
    },
    "missing sound": {
        "that is played": {"first": 'table.play("kazoo")  # here'},
        "that is a bed": {"first": 'table.play("hearth")  # here'},
        "as an ambience": {"first": 'table.ambience("ka" + "zoo")  # here'},
        "before a reveal": {"first": 'table.reveal("one", sound="ka" + "zoo")  # here'},
        "for a bump": {"first": 'await table.wait("ask", 5, bump="ka" + "zoo")  # here'},
    },
    "lost in a save": {"for want of a field": {"first": "state.stray = 1  # here"}},
    "differs on replay": {
        "by random": {
            "top": "import random",
            "first": 'table.say("number", n=random.randrange(999))  # here',
        },
        "by the clock": {
            "top": "import time",
            "first": 'table.say("number", n=time.time_ns())  # here',
        },
        "by a global": {
            "top": "PLAYS = []",
            "first": 'PLAYS.append(1)\ntable.say("number", n=len(PLAYS))  # here',
        },
    },
    "differs on resume": {
        "by a global": {
            "top": "KEPT = {}",
            "first": 'KEPT["n"] = 5',
            "second": 'table.say("number", n=KEPT.get("n", 0))  # here',
        }
    },
    "open secret": {
        "that is whispered": {
            "first": 'spy = table.seats[table.roll("spy", 2) - 1]  # here\n'
            "table.whisper({s: s == spy for s in table.seats})\ntable.pause(1)"
        },
        "in a poll of a secret group": {
            "first": 'await table.only(table.seats[:1], table.poll("ask"))  # here'
        },
        "that is on a screen": {
            "first": 'n = table.roll("n")  # here\n'
            'table.tell(table.seats[0], "number", light=None, n=n)'
        },
    },
    "empty seat": {
        "that is named": {
            "first": 'table.say("who", who=1)  # here',
            "lines": '"who": "{who:player}.",',
        },
        "that is lit": {"first": "table.whisper({1: True})  # here\ntable.pause(1)"},
        "far down a list": {"first": 'await table.point("ask", [*table.seats, 40])  # here'},
    },
    "needs a screen": {
        "for a clue whose light never changes": {
            "first": ROLL + "\nseat = table.seats[0]\n"
            'table.tell(seat, ["one", "two"][state.count - 1], light=True)  # here\ntable.pause(1)',
            "second": 'table.reveal("number", n=state.count)',
        },
    },
    "unheard with screens": {
        "for a reveal": {"first": 'with table.for_lights():\n    table.reveal("one")  # here'},
        "for a question": {
            "first": 'with table.for_lights():\n    await table.go_on("one")  # here'
        },
    },
    "holds up the box": {
        "by sleeping": {"top": "import time", "first": "time.sleep(30)  # here"},
        "by a pause in milliseconds": {"first": "table.pause(1500)  # here"},
    },
    "unseen whisper": {
        "as the scene ends": {"first": f"{WHISPER}  # here"},
        "under the next": {
            "first": f"{WHISPER}  # here\n{WHISPER.replace('True', 'False')}\ntable.pause(1)"
        },
        "of a name that is not called": {
            "first": 'a, b = table.seats[:2]\ntable.whisper_who("one", {a: [b]}, among=[a])  # here'
        },
        "in the secrets": {"secrets": f"{WHISPER}  # here"},
        "of a line that is not read": {
            "first": 'table.whisper_one_of(["one"], {s: "uno" for s in table.seats})  # here'
        },
    },
    "unfaithful aside": {
        "that rolls": {"recap": 'table.flip("coin")  # here'},
        "that leaves out a second secret": {
            "top": TELL,
            "first": f"{TWO_ROLLS}\ntell(table, state.count)\n"
            "table.whisper(lit(table, state.notes[0]))  # here\ntable.pause(1)",
            "secrets": "tell(table, state.count)",
        },
        "that leaves out words on a screen": {
            "top": TELL,
            "first": ROLL
            + '\ntable.tell(table.seats[0], "number", light=None, n=state.count)  # here',
            "secrets": "tell(table, 1)",
        },
        "that tells another secret": {
            "top": 'def own(table, n): return dict(zip(table.seats, ["one", "two"][::n]))',
            "first": 'table.whisper_one_of(["one", "two"], own(table, 1))',
            "secrets": 'table.whisper_one_of(["one", "two"], own(table, -1))  # here',
        },
    },
    "needs a sensor": {
        "for a question": {"first": 'if table.feels_knocks: await table.listen("ask")  # here'}
    },
    "bad record": {
        "with the box's field": {"second": 'return Ending("done", game="chess")  # here'}
    },
    "leak": {
        "in a print": {"first": ROLL + "\nprint(state.count)  # here"},
        "in the log": {
            "top": "import logging",
            "first": ROLL + '\nlogging.getLogger("g").warning(state.count)  # here',
        },
        "in words before the reveal": {
            "first": ROLL + '\nif state.count == 1: table.say("one")  # here\n'
            'table.reveal("number", n=state.count)'
        },
        "in a question before the reveal": {
            "first": ROLL + '\nif state.count == 1: await table.go_on("one")  # here\n'
            'table.reveal("number", n=state.count)'
        },
        "of who voted, after the count": {
            "first": 'votes = await table.vote("ask")\n'
            'table.reveal("number", n=sum(votes.values()))\n'
            "table.pause(sum(s for s in votes if votes[s]))  # here"
        },
        "of each roll, after their total": {
            "first": 'state.notes = [table.roll("cup", 2, secret=True) for _ in range(40)]\n'
            'table.reveal("number", n=sum(state.notes))',
            "second": "for cup in state.notes: table.glow(cup / 10)  # here",
        },
        "in the record, after a reveal of something else": {
            "first": ROLL + '\ntable.reveal("one")',
            "second": 'return Ending("done", n=state.count)  # here',
        },
        "in the record, of a card that no reveal names": {
            "first": 'state.notes = table.shuffle("cards", range(9))',
            "second": 'table.reveal("number", n=state.notes[1:8])\n'
            'return Ending("done", n=state.notes[0])  # here',
        },
        "of a vote in words": {
            "first": VOTE,
            "second": 'table.say("number", n=state.count)  # here',
        },
        "of a roll in words": {
            "first": ROLL,
            "second": 'table.say("number", n=state.count)  # here',
        },
        "of a pick": {
            "first": 'picks = await table.pick("ask", [1, 2])\n'
            'table.say("number", n=len(picks))  # here',
            "lines": '"ask.option": "{option}.",',
        },
        "in an extra sound": {
            "first": ROLL
            + '\nif state.count == 1:\n    table.play("drum")  # here\ntable.say("one")'
        },
        "in a sound before the reveal": {
            "first": ROLL + '\ntable.play(["drum", "bell"][state.count - 1])  # here\n'
            'table.reveal("number", n=state.count)'
        },
        "in a sound before only one of the reveals": {
            "first": ROLL + '\nif state.count == 1: table.play("drum")  # here\n'
            'table.reveal("number", n=state.count)'
        },
        "after a reveal of something else": {
            "first": ROLL + '\ntable.reveal("one")\ntable.say("number", n=state.count)  # here'
        },
        "in the ambience": {
            "first": ROLL + '\ntable.ambience(["wind", "hum"][state.count - 1])  # here'
        },
        "in the glow": {"first": ROLL + "\ntable.glow(state.count / 10)  # here"},
        "in a pause": {"first": ROLL + "\ntable.pause(state.count)  # here"},
        "in a timer": {"first": ROLL + '\nawait table.wait("ask", state.count)  # here'},
        "in who is asked": {
            "first": ROLL + '\nawait table.yes_no("ask", among=table.seats[: state.count])  # here'
        },
        "in who is lit": {
            "first": ROLL + "\ntable.whisper({table.seats[state.count - 1]: True})  # here\n"
            "table.pause(1)"
        },
        "in the recap": {"first": ROLL, "recap": 'table.say("number", n=state.count)  # here'},
        "in the record": {"first": ROLL, "second": 'return Ending("done", n=state.count)  # here'},
        "of the last of many": {
            "first": 'state.notes = [table.roll("d", secret=True) for _ in range(50)]',
            "second": "table.pause(state.notes[-1])  # here",
        },
        "of the first of many": {
            "first": 'state.notes = [table.roll("d", secret=True) for _ in range(50)]',
            "second": "table.pause(state.notes[0])  # here",
        },
    },
}

SOUND = {
    "a poll whose words speak of secrecy": {
        "first": 'await table.poll("go")',
        "lines": '"go": "This is not a secret vote.",',
    },
    "code that never runs": {
        "top": "import random, time",
        "first": 'if state.count: time.sleep(random.random()); table.say("x"); table.play("y")',
    },
    "a line that nothing says": {"lines": '"spare": "Spare.",'},
    "secrets that repeat everything": {
        "top": TELL
        + "def both(table, state):\n    for n in [state.count, *state.notes]: tell(table, n)",
        "first": TWO_ROLLS + "\nboth(table, state)",
        "secrets": "both(table, state)",
    },
    "a lucky guess that ends the game early": {
        "first": ROLL
        + """
for _ in range(2):
    if await table.yes_no("ask") == (state.count == 1):
        table.reveal("one")
        return Ending("done")
table.reveal("two")
return Ending("done")"""
    },
    "a sign that changes at a secret moment": {
        "first": f"{ROLL}\n{WHISPER}\ntable.pause(state.count)\n"
        f"{WHISPER.replace('True', 'False')}\ntable.pause(5 - state.count)"
    },
    "a decoy on a screen": {
        "first": ROLL + '\ntable.tell(table.seats[0], "number", light=False, n=state.count)\n'
        "table.pause(1)"
    },
    "advice for lights": {"first": 'with table.for_lights():\n    table.say("one")'},
    "random with a seed": {
        "top": "import random",
        "first": 'table.say("number", n=random.Random(table.roll("seed")).randrange(99))',
    },
    "a global that is only a cache": {"top": "KEPT = {}", "first": "KEPT[1] = 2"},
    "a summary": {"game": "summary=lambda record, who: who([1, 2]),"},
    "a time of day": {"top": "from datetime import time", "first": "time(23, 0)"},
    "a print that tells nothing": {"first": ROLL + '\nprint("dealt")'},
    "a line drawn from the dict of lines": {
        "first": "if state.count: table.say(list(LINES)[state.count])",
        "lines": '"card": "A card.",',
    },
    "a question for a secret group": {
        "first": ROLL + '\nawait table.only(table.seats[: state.count], table.vote("ask"))'
    },
    "a reveal": {
        "first": VOTE + '\ntable.reveal("number", n=state.count)\ntable.pause(state.count)'
    },
    "a reveal in one play only": {"first": ROLL + '\nif state.count == 1: table.reveal("one")'},
    "one reveal more": {
        "first": ROLL + '\nif state.count == 1: table.reveal("one")\n'
        'table.pause(1)\ntable.reveal("two")'
    },
    "a whisper to all": {
        "first": ROLL
        + "\ntable.whisper({s: state.count == 1 for s in table.seats})\ntable.pause(1)"
    },
    "a record of what was revealed": {
        "first": ROLL + '\ntable.reveal("number", n=state.count)',
        "second": 'return Ending("done", n=state.count)',
    },
    "a mood that is so already": {"first": ROLL + "\nif state.count == 1: table.glow(0.5)"},
    "an open roll": {"first": 'table.say("number", n=table.roll("die"))'},
    "a question awaited later": {
        "first": 'ask = table.go_on("ask")\nawait ask.or_hold(table.seats)'
    },
    "a rare line": {"first": 'if state.count: table.say("one")'},
    "a rare line put together": {
        "first": 'if state.count: table.say(f"rare.{state.count}"); table.say("odd-" + "x" * 2)',
        "lines": '"rare": {"1": "One.", "2": "Two."}, "odd-xx": "Odd.",',
    },
    "a rare choice": {
        "first": 'if state.count: await table.choose("ask", range(2))',
        "lines": '"ask.0": "None.", "ask.1": "One.",',
    },
    "a question asked until the answer is yes": {
        "first": 'for _ in range(3):\n    while not await table.yes_no("ask"): pass'
    },
}


@pytest.fixture
def check(tmp_path, capsys, monkeypatch, request):
    if "set_of_strings" not in request.node.name:  # Fresh processes take a second a check.
        monkeypatch.setattr(survey, "new_process_faults", lambda subject: [])
    # The trial in a child process has tests of its own, and takes longer than the whole check.
    monkeypatch.setattr("device.library.loading._try_in_child", lambda files: [None] * len(files))

    def run(*words):
        status = main(["check", *map(str, words), "--data", str(tmp_path / "data")])
        return status, capsys.readouterr().out

    return run


def faults_in(output):
    return re.findall(r"^(.+):(\d+): ([a-z ]+): ", output, re.MULTILINE)


@pytest.mark.parametrize(
    ("kind", "how"), [(kind, how) for kind, games in PLANTED.items() for how in games]
)
def test_a_planted_fault_is_named_once_at_its_line(kind, how, tmp_path, check):
    file = plant(tmp_path, **PLANTED[kind][how])
    rare = kind in ("crash", "dead end", "empty seat") or "who voted" in how or "card" in how
    status, output = check(file, "--games", 8 if rare else 2)
    assert (status, faults_in(output)) == (1, [(str(file), str(marked_line(file)), kind)])

    commands = re.findall("To repeat it: (.*)", output)
    assert len(commands) == ("ask_if" not in how)
    if commands and kind != "dead end":  # Those are slow, and one is repeated below.
        status, again = check(*shlex.split(commands[0])[2:])
        assert (status, faults_in(again)) == (1, faults_in(output))


@pytest.mark.parametrize("how", SOUND)
def test_a_sound_game_passes(how, tmp_path, check):
    status, output = check(plant(tmp_path, **SOUND[how]), "--games", 2)
    assert (status, faults_in(output)) == (0, [])
    assert "rare never" in output


def test_the_seed_matters_to_a_rare_fault(tmp_path, check):
    file = plant(tmp_path, 'if table.roll("die", 5) == 1: await table.press("ask")')
    _, output = check(file)
    words = shlex.split(re.search("To repeat it: (.*)", output)[1])[2:]
    assert faults_in(check(*words)[1]) == faults_in(output) != []
    assert {check(file, "--players", 2, "--seed", seed)[0] for seed in range(12)} == {0, 1}


def test_different_faults_are_all_reported(tmp_path, check):
    first = 'table.play("kazoo")\nif table.players == 3:\n    1 / 0\n' + ROLL
    file = plant(tmp_path, first, "table.pause(state.count)")
    kinds = [kind for _, _, kind in faults_in(check(file, "--games", 3)[1])]
    assert sorted(kinds) == ["crash", "leak", "missing sound"]


@pytest.mark.parametrize("value", ["{1}", "[1.5]", "[object()]", "(1, 2)", "None"])
def test_a_value_that_a_save_changes_is_blamed_on_its_field(value, tmp_path, check):
    file = plant(tmp_path, f"state.notes = {value}")
    ((_, line, kind),) = faults_in(check(file, "--games", 1)[1])
    assert kind == "lost in a save"
    assert "notes: list[int]" in file.read_text().split("\n")[int(line) - 1]


def test_a_line_that_no_play_says_is_listed(tmp_path, check):
    status, output = check(plant(tmp_path, lines='"spare": "Spare.",'), "--games", 1)
    assert (status, "did not reach: spare\n" in output) == (0, True)


def test_a_games_own_sounds_count(tmp_path, check):
    file = plant(tmp_path, 'table.play("kazoo")')
    (tmp_path / "planted").mkdir()
    (tmp_path / "planted" / "Kazoo.wav").touch()
    assert check(file, "--games", 1)[0] == 0


@pytest.mark.parametrize(
    "loop", ["return first", "while True:\n    try: state.count += 1\n    except Exception: pass"]
)
def test_a_loop_of_several_lines_is_a_dead_end(loop, tmp_path, check):
    assert [kind for _, _, kind in faults_in(check(plant(tmp_path, loop))[1])] == ["dead end"]


def test_a_game_with_no_python_file_is_checked(tmp_path):
    loaded = load_game(plant(tmp_path, ROLL, "table.pause(state.count)"))
    deck = tmp_path / "deck.csv"
    found = survey.survey(GameUnderCheck(deck, loaded), [(2, 1)])
    assert [(fault.kind, str(fault.line)) for fault in found.faults] == [("leak", f"{deck}:1")]


def test_a_file_that_will_not_load_is_a_fault_and_no_file_is_a_mistake(tmp_path, check):
    file = plant(tmp_path, "if  # here")
    status, output = check(file)
    assert status == 1
    assert output.startswith(f"{file}:{marked_line(file)}: ")
    assert check(tmp_path / "absent.py")[0] == 2
    assert check("absent")[0] == 2
    assert check(plant(tmp_path), "--players", 9)[0] == 2


def test_the_figures_are_those_of_the_plays(tmp_path, check):
    first = 'await table.vote("ask")\ntable.say("long")'
    second = 'if table.players == 3: return Ending("rare")'
    file = plant(tmp_path, first, second, lines=f'"long": "{"word " * 260}",')
    _, output = check(file, "--games", 2)
    assert "8 plays" in output
    assert "Endings: done 4 (50%), rare 4 (50%)" in output
    # A vote each and one tap of big: 3 presses by 2, and 4 by 3.
    assert "Presses a player: 1.4 on average, from 1.3 to 1.5" in output
    # 266 words of 0.225 s, with the usual `about`.
    assert "Minutes of narration: 1.0 on average" in output


def test_a_recap_that_changes_the_state_is_blamed(tmp_path, check):
    file = plant(tmp_path, second='table.say("number", n=state.count)', recap="state.count += 1")
    ((_, line, kind),) = faults_in(check(file, "--games", 1)[1])
    assert kind == "unfaithful aside"
    assert file.read_text().split("\n")[int(line) - 1].startswith("def recap")


@pytest.mark.parametrize(("order", "kinds"), [("list", ["differs on resume"]), ("sorted", [])])
def test_the_order_of_a_set_of_strings_is_not_to_be_relied_on(order, kinds, tmp_path, check):
    file = plant(tmp_path, f'table.say("number", n="".join({order}(set("abcdef"))))')
    assert [kind for _, _, kind in faults_in(check(file, "--games", 1)[1])] == kinds


def test_the_pace_is_reported(tmp_path, check):
    file = plant(tmp_path, 'table.pause(12)\ntable.say("one")')
    output = check(file, "--games", 1)[1]
    assert 13 < float(re.search(r"longest wait.*: ([\d.]+) on", output)[1]) < 14.5
    assert 3 < float(re.search(r"share of the talking.*: ([\d.]+) on", output)[1]) < 15


@pytest.mark.parametrize(("default", "goes_round"), [(False, True), (True, False)])
def test_a_question_that_a_skip_cannot_pass_is_named(default, goes_round, tmp_path, check):
    file = plant(tmp_path, f'while not await table.yes_no("ask", default={default}): pass  # here')
    status, output = check(file, "--games", 1)
    assert (status, f"see {file}:{marked_line(file)}\n" in output) == (0, goes_round)


def test_a_crash_that_takes_many_skips_in_a_row_is_found(tmp_path, check):
    first = 'for _ in range(30):\n    await table.go_on("ask")\n    state.count += table.skipped'
    file = plant(tmp_path, first, "1 / (state.count - 30)  # here")
    found = faults_in(check(file, "--games", 1)[1])
    assert found == [(str(file), str(marked_line(file)), "crash")]


@pytest.mark.parametrize(
    ("game", "remedy"),
    [
        (PLANTED["crash"]["in the secrets"], "before anything is dealt"),
        (PLANTED["crash"]["on a missing vote"], "use .get"),
        (PLANTED["leak"]["in who is lit"], "light the same seats"),
        (PLANTED["leak"]["in a timer"], "for as long"),
        (PLANTED["leak"]["in who is asked"], "table.only"),
    ],
)
def test_the_remedy_suits_the_cause(game, remedy, tmp_path, check):
    assert remedy in check(plant(tmp_path, **game), "--games", 8)[1]
