"""People who answer what they hear, and between answers do whatever else people do."""

from itertools import count
from random import Random

from device.phones.relay import requests
from engine import Input
from tests.support.who_is_who.box import Handset, MixedBox
from tests.support.who_is_who.truth import NAMES, Broken, Truth, names_in

STEPS, STEPS_TO_FINISH = 120, 150
MISHAPS = {
    "arrive": 8,
    "join_under_a_like_name": 3,
    "leave": 2,
    "sleep": 2,
    "come_back": 4,
    "move_to_another_phone": 3,
    "lose_a_pad": 2,
    "take_a_spare": 6,
    "switch_on_an_old_handset": 3,
    "press_at_the_wrong_moment": 8,
    "put_the_game_away": 2,
    "see_secrets_again": 1,
    "switch_off": 1,
    "cut_the_power": 2,
}
SPELLINGS = (str.lower, str.upper, "{}.".format, "{} 🐺".format, "{}\u200b".format, " {}́".format)


class People:
    def __init__(self, seed, folder):
        self.chance, self.truth, self.box = Random(seed), Truth(), None
        self.people = self.truth.people
        self._seed, self._folder, self._serials = seed, folder, count(1)
        self._wires = self.chance.choice([0, 2, 5])
        self._household = dict(enumerate(self.chance.sample(NAMES, self.chance.choice([0, 3])), 1))
        self.truth.buttons += [Handset("wired", number=n + 1) for n in range(self._wires)]
        self._old = []  # handsets whose players have moved to others, in the open
        self._given_up = {}  # the same, by person, until the table has agreed
        self._slips = set()  # who has pressed at somebody else's name, and at which
        self._moved = False  # someone has just answered a roll call on another handset
        self._mishaps = True
        self._start([self._new_pad() for _ in range(self.chance.choice([0, 1, 2]))])

    def play(self):
        try:
            for _ in range(4):
                self.arrive()
            for _ in range(STEPS):
                self._step()
            self._finish()
        except Exception as error:
            error.add_note("\n".join([f"Seed {self._seed} ended so:", *self.truth.log[-70:]]))
            raise
        finally:
            self.box.power_off()
        return self.truth.reached

    def _step(self):
        if self._moved and self.view.in_game and not self.view.paused:
            self._moved = False
            if self._sometimes(0.5):  # The worst moment for it.
                self.cut_the_power(share_that_swap=0)
        elif self._sometimes(0.4):
            self.box.pass_time(self.chance.choice([0, 0, 0.3, 2]))
            [mishap] = self.chance.choices(list(MISHAPS), list(MISHAPS.values()))
            getattr(self, mishap)()
        else:
            self.answer()
        self.box.pass_time(0.05)
        if self.box.evening.closed:
            self.truth.reached["switchings off"] += 1
            self.cut_the_power()
        self.truth.check_names(self.view.names.values())

    def _finish(self):
        """With no more mishaps, the game that is on or put away ends, or else a new one does."""
        self._mishaps, endings = False, self.truth.reached["endings"]
        self._note("the mishaps end")
        for step in range(STEPS_TO_FINISH):
            self.come_back()
            if step % 5 == 0:  # Else one who is refused each time would hold up the game for ever.
                self.arrive()
            self._step()
            if self.truth.reached["endings"] > endings:
                return
        raise Broken("finish", f"the box is still at {self.key}")

    # What they hear and hold.

    @property
    def view(self):
        return self.box.evening.view

    @property
    def key(self):
        return self.view.question.key if self.view.question else ""

    def _name_called(self):
        alone = (text for text in self.truth.heard[::-1] if len(text.split()) <= 2)
        return next(names[0] for text in alone if (names := names_in(text)))

    def _names_claimed(self):
        return names_in(next(text for text in self.truth.heard[::-1] if "this place" in text))

    def _names_missing(self):
        return names_in(next(text for text in self.truth.heard[::-1] if "cannot reach" in text))

    def _note(self, text):
        self.truth.log.append(f"{self.box.now:.1f} [{self.key}] {text}")

    def _any(self, things):
        things = list(things)
        return self.chance.choice(things) if things else None

    def _sometimes(self, share):
        return self._mishaps and self.chance.random() < share

    def _new_phone(self):
        return Handset("phone", f"{next(self._serials):032x}")

    def _new_pad(self):
        pad = Handset("pad", self.chance.choice(["", f"serial-{next(self._serials):03}"]))
        self.truth.buttons.append(pad)
        return pad

    def _spares(self):
        return [each for each in self.truth.buttons if each.number and not self.truth.holder(each)]

    def _players(self):
        """Those who have a handset for the game that is on."""
        game = self.truth.game
        return [p for name, p in game.names.items() if p.connected and p.called == name]

    def _press(self, person, gesture, question=None):
        handset = person.handset
        if not person.connected:
            return
        self._note(f"{person.name} presses {gesture} on {handset}")
        if handset.kind == "phone":
            shown = handset.frame["question"] if handset.frame else 0
            self.box.link.act(handset, requests.Press(gesture, question or shown))
            self.box.pass_time(0.05)
        elif handset.kind == "pad":
            self.box.press_pad(handset, gesture)
        else:
            self.box.make(Input(gesture, handset.number))

    def _big(self):
        self._note("big")
        self.box.make(Input("big"))

    def _anyone(self, gesture):
        numbers = {each.seat for each in self.view.accepts if each.gesture == gesture}
        able = self._players() if self.view.in_game else self.people
        if person := self._any(p for p in able if p.connected and p.handset.number in numbers):
            self._press(person, gesture)
        return bool(person)

    def _listen(self):
        self.box.listen()
        self.box.pass_time(0.05)
        return self.key

    # Answers.

    def answer(self):
        match self._listen():
            case "menu":
                self.truth.starting = False
                self.truth.answered.clear()
                if not self._anyone("right" if self.truth.heard[-1] == "Cards." else "left"):
                    self.arrive()
            case "resume" | "resume-or-new" | "again":
                if not self._anyone("left" if self._sometimes(0.15) else "right"):
                    self.arrive()
            case "call":
                self._answer_to_a_name()
            case "join":
                self._say_who_plays()
            case "roll-call" if self._sometimes(0.25):
                self.press_at_the_wrong_moment(("right", "big"))
            case "roll-call":
                self._answer_the_roll()
            case "handover":
                self._judge_a_claim()
            case "missing":
                self.come_back() if self._sometimes(0.5) else self._big()
            case "vote" | "pick.1" | "pick.2":
                self._vote()
            case "pick.2.again" if self.chance.random() < 0.5:
                self._wait(30)
            case "lesson.stop":
                self._anyone("stop")
            case _ if Input("big") in self.view.accepts:
                self._big()
            case "lesson.repeat":
                self.box.make(Input("repeat"))
            case _:
                if not self._anyone("left"):
                    self.arrive()
                    self._wait(30)

    def _wait(self, seconds):
        """Until the question closes."""
        number, until = self.view.question_number, self.box.now + seconds
        while self.view.question_number == number and self.box.step(until):
            pass

    def _is_asked(self, person):
        return person.on_buttons and Input("right", person.handset.number) in self.view.accepts

    def _answer_to_a_name(self):
        name = self._name_called()
        person = next(person for person in self.people if person.name == name)
        if self._is_asked(person) and not self._sometimes(0.2):
            person.called, person.is_in = name, True
            self._press(person, "right")
        else:
            self._wait(10)

    def _say_who_plays(self):
        unsure = [p for p in self.people if p.connected and p.is_in is None]
        leaving = self._any(p for p in self.people if p.connected and p.is_in)
        joining = self._any(p for p in self.people if p.connected and p.is_in is False)
        if person := self._any(unsure) or (self._sometimes(0.15) and leaving):
            self._press(person, "left")
            person.is_in = False
            if not person.on_phone:
                person.called = ""
                person.handset = self.chance.choice([person.handset, *self._spares()])
        elif joining and not self._sometimes(0.15):
            said = len(self.truth.heard)
            self._press(joining, "right")
            self._listen()
            joining.is_in = True
            if not joining.on_phone:
                told = names_in(" ".join(self.truth.heard[said:]))
                if not told:
                    raise Broken("dealt", f"{joining.name} was out, and is not told that they join")
                joining.called = told[0]
        else:
            self._big()

    def _answer_the_roll(self):
        truth, name = self.truth, self._name_called()
        if name not in truth.game.names:
            raise Broken("dealt", f"{name} is called, and was never dealt in")
        person, in_a_stop = truth.game.names[name], self.view.in_game
        waiting = [p for p in truth.game.seats.values() if not (p in truth.answered or p.on_phone)]
        rest = [p for p in truth.game.seats.values() if p not in truth.answered]
        as_before = all(p.connected and truth.game.held[p] is p.handset for p in rest)
        if not in_a_stop and as_before and self._sometimes(0.6):
            truth.reached["roll calls cut short"] += 1
            for other_name, other in truth.game.names.items():
                if other in waiting:
                    other.called, other.is_in = other_name, None
            self._big()
            return
        if not (person.handset or in_a_stop):
            person.handset = self._any(self._spares())
        if not self._is_asked(person) or self._sometimes(0.1):
            self._wait(10)
            return
        if not in_a_stop:
            # Once big has said that the rest hold what they held, it is too late to swap.
            opening = next(text for text in truth.heard[::-1] if "when I call you" in text)
            if self._sometimes(0.4) and not opening.startswith("I cannot tell"):
                self._swap(person, [p.handset for p in waiting if p.on_buttons])
            truth.answered.add(person)
        self._moved |= truth.game.held[person] is not person.handset
        truth.game.held[person] = None  # until the roll is over, or the table has agreed
        person.called, person.is_in = name, None
        self._press(person, "right")
        self._wait(10)

    def _swap(self, person, others):
        taken = self.chance.choice([person.handset, *others, *self._spares()])
        if other := self.truth.holder(taken):
            other.handset, other.is_in = person.handset, None
        elif person.is_in is not False:
            return  # The box would not know that the first handset had been put down.
        person.handset = taken
        self.truth.reached["swaps"] += 1

    def _rightful_claimant(self, name):
        """Nobody, if two ask for the name, or if it was someone else's in the game."""
        game = self.truth.game
        pending = [p for p in self.people if p.called == name or (p, name) in self._slips]
        owner = game.names.get(name) if self.truth.unfinished else None
        if len(pending) == 1 and pending[0].connected and owner in (None, *pending):
            return pending[0]
        return None

    def _judge_a_claim(self):
        names = self._names_claimed()
        people = [self._rightful_claimant(name) for name in names]
        self._slips = {(person, name) for person, name in self._slips if name not in names}
        if None in people or self._sometimes(0.1):
            self.truth.reached["claims refused"] += 1
            if not (self.chance.random() < 0.5 and self._anyone("left")):
                self._wait(120)
            return
        for person in people:
            self.truth.reached[f"hand-overs to a {person.handset.kind}"] += 1
            if self.view.in_game and person in self.truth.game.held:
                self.truth.game.held[person] = person.handset
            if old := self._given_up.pop(person, None):
                self._old.append(old)
        if not (self.chance.random() < 0.5 and self._anyone("right")):
            self._big()

    def _vote(self):
        number = self.view.question_number
        if Input("big") in self.view.accepts:
            self._big()
            return
        for person in self._players():
            if self.view.question_number != number:
                return
            if self.key != "vote" and person.on_phone:
                choice = requests.Choose((0,), person.handset.frame["list"])
                self.box.link.act(person.handset, choice)
            else:
                self._press(person, self.chance.choice(["left", "right"]))
        if self.view.question_number == number:
            self._wait(45)

    # Mishaps. Each does nothing if there is nobody to whom it could happen.

    def _join(self, person, phone, name):
        self._note(f"{person.name} joins as {name!r} on {phone}")
        person.handset, person.called = phone, names_in(name)[0]
        person.is_in = None if self.truth.starting else True
        self.truth.missing.discard(person)
        self.box.link.greet(phone, requests.Join(phone.token, "", name))
        self.box.pass_time(0.05)

    def arrive(self):
        if not (person := self._any(p for p in self.people if not p.handset)):
            return
        if self._spares() and self.chance.random() < 0.6:
            person.handset = self._any(self._spares())
            self._note(f"{person.name} picks up {person.handset}")
        else:
            self._join(person, self._new_phone(), person.name)

    def join_under_a_like_name(self):
        """Half the time it is that of someone whose phone is asleep, which makes it a claim."""
        if all(person.handset for person in self.people):
            self.leave(share_lent=0)
        person = self._any(p for p in self.people if not p.handset)
        sleeper = self.sleep() if self.chance.random() < 0.5 else None
        self.box.pass_time(0.05)
        name = sleeper.called if sleeper else self._any(p.called for p in self.people if p.called)
        if person and name:
            self._join(person, self._new_phone(), self.chance.choice(SPELLINGS)(name))

    def leave(self, share_lent=0.5):
        """By the phone's page. Someone else may then join on that phone, which keeps its token."""
        if person := self._any(p for p in self.people if p.on_phone and p.connected):
            phone, name = person.handset, person.called
            self._note(f"{person.name} leaves")
            self.box.link.act(phone, requests.Unseat(name))
            self.box.pass_time(0.05)
            borrower = self._any(p for p in self.people if not p.handset)
            if not phone.number and name == person.name and self._sometimes(share_lent):
                self._join(borrower, phone, borrower.name)

    def sleep(self):
        if person := self._any(p for p in self.people if p.on_phone and p.connected):
            self._note(f"{person.name}'s phone sleeps")
            self.box.link.hang_up(person.handset)
            if self.truth.starting or self.view.in_game:
                person.is_in = None
        return person

    def lose_a_pad(self):
        if person := self._any(p for p in self.people if p.on_buttons and p.handset.kind == "pad"):
            self._note(f"{person.name} loses {person.handset}")
            self.box.disconnect_pad(person.handset)
            self.truth.answered.discard(person)
            person.is_in = None

    def come_back(self):
        if person := self._any(p for p in self.people if p.handset and not p.connected):
            self._note(f"{person.name} is back on {person.handset}")
            self._connect(person.handset)
            if person in self.truth.missing:
                self.truth.missing.discard(person)
                waited_for = self.key == "missing" and person.called in self._names_missing()
                person.is_in = person.is_in and (waited_for or None)
            self.box.pass_time(0.05)

    def _connect(self, handset):
        if handset.kind == "pad":
            self.box.connect_pad(handset)
        else:
            self.box.link.greet(handset, requests.Return(handset.token))

    def move_to_another_phone(self):
        """Their phone or pad has died, or their browser has lost its token."""
        lost = [p for p in self.people if p.handset and not p.connected]
        person = self._any(lost) or self.sleep()
        if person and person.called == person.name and not self.truth.starting:
            self.box.pass_time(0.05)
            self._given_up[person] = person.handset
            self._join(person, self._new_phone(), person.name)

    def take_a_spare(self):
        """In a game, a player with no working handset takes a wire or a pad, and is called."""
        if not self.view.in_game:
            return
        players = self.truth.game.seats.values()
        if all(person.connected for person in players):
            self.sleep()
            self.box.pass_time(0.05)
        person = self._any(p for p in players if not p.connected)
        if not person or not self._stop():
            return
        self._note(f"{person.name} takes a spare")
        if person.handset:
            self._given_up[person] = person.handset
        person.handset, person.is_in = self._any(self._spares()), None
        if person.handset:
            self._press(person, "right")
        else:
            person.handset = self._new_pad()
            self.box.connect_pad(person.handset)
        self.box.pass_time(0.05)

    def switch_on_an_old_handset(self):
        """Somebody else finds it, and it still has its token."""
        person = self._any(p for p in self.people if not p.handset)
        if person and self._old:
            person.handset = self._old.pop()
            self._note(f"{person.name} switches on the old {person.handset}")
            self.truth.reached["old handsets switched on"] += 1
            self._connect(person.handset)

    def press_at_the_wrong_moment(self, gestures=("left", "right", "big", "hold", "stop")):
        person = self._any(p for p in self.people if p.on_phone and p.connected)
        gesture = self.chance.choice(gestures)
        if not person or self.key == "menu":  # The menu leads to the self-test.
            return
        if self.key == "handover" and person.called not in self._names_claimed():
            return  # Another player's word is the table's, even if it is a slip.
        if self.key == "join" and gesture == "big":
            if any(p.on_buttons and p.is_in is None for p in self.people):
                return
        elif self.key in ("join", "stop.sit-out"):
            person.is_in = None
        elif self.key == "roll-call" and gesture == "right":
            self._slips.add((person, self._name_called()))
        late = self.chance.choice([0, 0, 0, 1])
        self._press(person, gesture, max(1, self.view.question_number - late))

    def _stop(self):
        if not self.view.paused and (person := self._any(self._players())):
            self._press(person, "stop")
        return self._listen() in ("stop.offer", "handset.dropped")

    def _choose(self, key, line):
        for _ in range(12):
            if self._listen() == key and self.truth.heard[-1] == line:
                return self._anyone("right")
            if self.key not in (key, "stop.offer", "handset.dropped") or not self._anyone("left"):
                break
        return False

    def put_the_game_away(self):
        if self.view.in_game and self._stop() and self._choose("stop.menu", "End the game."):
            self._listen()
            self._anyone("hold")

    def see_secrets_again(self):
        if self.view.in_game and self._stop():
            self._choose("stop.menu", "Show my secret again.")

    def switch_off(self):
        self.put_the_game_away()
        if self._listen() == "menu" and self._choose("menu", "Switch off."):
            self._listen()
            self._anyone("hold")
            self.box.pass_time(30)

    def cut_the_power(self, share_that_swap=0.6):
        """In the dark, wires and pads may change hands, and pads come back in another order."""
        self._note("the power goes")
        truth = self.truth
        awake = [p.handset for p in self.people if p.on_phone and p.connected]
        self.box.power_off()
        truth.reached["power cuts"] += 1
        truth.answered.clear()
        truth.starting = False
        holders = [p for p in self.people if p.handset and not p.on_phone]
        handsets = [person.handset for person in holders]
        if self._sometimes(share_that_swap):
            self.chance.shuffle(handsets)
        for person, handset in zip(holders, handsets, strict=True):
            person.handset, person.called, person.is_in = handset, "", False
        for person in self.people:
            if person.on_phone and not person.is_in:
                person.is_in = None
        pads = [each for each in truth.buttons if each.kind == "pad" and each.number]
        self._start(self.chance.sample(pads, len(pads)))
        for phone in self.chance.sample(awake, len(awake)):
            if not self._sometimes(0.15):
                self._connect(phone)

    def _start(self, pads):
        seed = 1000 * next(self._serials)
        self.box = MixedBox(self._folder, self._wires, self._household, pads, self.truth, seed)
