"""What one player's phone says: where they stand, what to do, and which controls do what."""

from engine import Seat
from engine.scenes.questions import QuestionView
from engine.view import View

HALVES, ON_THE_BOX = {"left", "right"}, {"big", "knock"}
# What the halves say, right first, if the question's line has no `answers`.
USUAL_ANSWERS = {"gather": ("Join", "Leave"), "volunteers": ("Me", ""), "listen": ("Done", "")}
CONFIRMING = "phones.confirm"

# The next three are for the box's own questions, by their keys.
STANDINGS = {"asleep": "The box is asleep.", "afterwards": "The game is over."}
TASKS = {
    "asleep": "Tap a half to wake it.",
    "handover": "Agree only if it really is them.",
    "off.hands-off": "Tap nothing, and the box will switch off.",
}
LEFT_OUT = {
    "roll-call": "big",  # A phone cannot vouch for the other handsets.
    "off.confirm": "right",  # A tap on "Switch off" would keep the box on.
}


def box_question(view: View) -> str:
    """The open question's key, unless it is a game's, which may have any key."""
    return view.question.key if view.question and (view.paused or not view.in_game) else ""


def is_confirming(view: View) -> bool:
    return box_question(view).startswith(CONFIRMING)


def full_stop(words: str) -> str:
    """Ends a sentence whose last word is a name or a title, which may have its own mark."""
    return words if words.endswith((".", "?", "!")) else f"{words}."


class PlayerView:
    """It is worked out from the public view alone, so it cannot depend on anyone's secret."""

    def __init__(self, seat: Seat, view: View) -> None:
        self._seat, self._view, self._question = seat, view, view.question
        self._key = box_question(view)
        self._holder = view.holders[seat]
        self._sitting_out = self._holder.status == "sitting-out"
        self._takes_part = seat in view.playing or self._sitting_out
        self._is_teller = bool(view.question and view.question.teller == seat)
        self.eliminated = seat in view.eliminated
        self.answered = seat in view.answered
        heeded = view.speaker_works and not is_confirming(view)
        self.open = self._open_gestures() if heeded else set()
        may_choose = "right" in self.open or (view.paused and "big" in self.open)
        self.listed = bool(view.choices) and may_choose
        # A half only brings them back if it is no answer, since an answer does that too.
        self._must_come_back = self._sitting_out and not (self.listed or self.open & HALVES)
        self.labels = self._labels() if heeded else {"right": "", "left": ""}
        self.live = self._live_controls()

    def _open_gestures(self) -> set[str]:
        """Unlike `view.accepts`, it includes what may be answered while the box is speaking."""
        seat, view, question = self._seat, self._view, self._question
        is_asked = question and seat in question.among
        if not (self._takes_part or is_asked):
            return set()
        gestures: set[str] = {press.gesture for press in view.accepts if press.seat in (0, seat)}
        if view.paused and view.choices:
            gestures.add("big")
        if question:
            gestures.update(g for g in question.gestures if is_asked or g in ON_THE_BOX)
            if seat in question.holders:
                gestures.add("hold")
        return gestures - {LEFT_OUT.get(self._key)}

    def _labels(self) -> dict[str, str]:
        view, question = self._view, self._question
        if self._must_come_back:
            return {"right": "Come back", "left": "Come back"}
        if self._seat in view.spares:
            return {"right": "Take a place", "left": ""}
        if not question or view.choices:
            return {"right": "", "left": ""}
        takes_right = "right" in question.gestures or "hold" in question.gestures
        takes_left = "left" in question.gestures
        usual = ("Yes", "No") if takes_right and takes_left else ("Press", "Press")
        right, left = view.answers or USUAL_ANSWERS.get(question.kind, usual)
        if not takes_right:
            right = (view.answers and right) or "Break in" if question.holders else ""
        if not takes_left:
            left = "Pass" if question.may_pass else ""
        return {"right": right, "left": left}

    def _live_controls(self) -> set[str]:
        """Those that are not dimmed. A half with no label does nothing."""
        live, question = set(self.open), self._question
        if self._must_come_back or self._seat in self._view.spares:
            live |= HALVES
        if self._is_teller:
            live.add("left")
        if question and question.needed_to_end and self._seat not in question.talking:
            live -= ON_THE_BOX
        if question and question.kind == "listen" and self._seat not in question.among:
            live.discard("knock")
        if question and question.secret and self._seat in question.among and not self.answered:
            live.discard("big")  # It would go on without this very player.
        live -= {half for half, label in self.labels.items() if not label}
        return live if self.labels["right"] else live - {"hold"}

    @property
    def standing(self) -> str:
        holder, view = self._holder, self._view
        if holder.claims:
            return f"You are asking for {holder.claims}'s place."
        if self._key in STANDINGS:
            return STANDINGS[self._key]
        if self._sitting_out:
            return "You are sitting out."
        if view.in_game and not self._takes_part:
            return "You are watching this game."
        if self._key == "handover":
            places = " and ".join(other.claims for other in view.holders.values() if other.claims)
            return f"Someone is asking for {places}'s place."
        if view.paused:
            return "Stopped."
        if self.eliminated:
            return self.eliminated_standing
        if view.in_game:
            return full_stop(f"You are playing {view.title}")
        return f"You are {'in' if holder.status == 'in' else 'not in'} the next game."

    @property
    def eliminated_standing(self) -> str:
        return next(iter(self._view.eliminated_words), "You are out of the game.")

    @property
    def task(self) -> str:
        """What to do now."""
        view, question, live = self._view, self._question, self.live
        if not view.speaker_works:
            return "The box has lost its speaker. Plug it back in."
        if is_confirming(view):
            return "Waiting for a press on the box itself."
        if self._holder.claims and not live:
            return "Wait for the table to agree."
        if view.in_game and not (self._takes_part or live):
            return "You can play in the next one."
        if self._must_come_back:
            return "Tap either half to come back."
        if view.paused and self.listed:
            return "Tap Go on to carry on, or choose below."
        if self._sitting_out:
            return "Answer this to come back."
        if self._is_teller:
            return "Your turn to speak. Then tap Go on."
        if self.eliminated and not (self.listed or live & HALVES):
            return " ".join(view.eliminated_words[1:]) or "Listen, and give nothing away."
        if not question:
            return "Listen."
        if question.teller:
            return full_stop(f"Listen to {view.called(question.teller)}")
        return self._progress(question) or self._instruction(question)

    def _progress(self, question: QuestionView) -> str:
        """What this player has already done about the question, if anything."""
        if not self.answered:
            return ""
        if question.kind == "gather":
            return "You have joined. Go on when all are in."
        if question.needed_to_end:
            return "You are ready. Waiting for the others." * (self._seat in question.talking)
        return "Your answer is in."

    def _instruction(self, question: QuestionView) -> str:
        live = self.live
        if live and self._key in TASKS:
            return TASKS[self._key]
        if self.listed and question.several:
            return "Tick your choices, then tap Send."
        if self.listed:
            return f"Choose from the list{', in secret' * question.secret}."
        if question.kind == "listen" and "knock" in live:
            return "Tap out the rhythm on Knock."
        if question.kind == "gather" and live & {"right", "hold"}:
            return "You have not joined. Join if you wish."
        if "hold" in live and "hold" in question.gestures and "right" not in live:
            return "If you are sure, hold the right half."
        if live & HALVES:
            return self._about_the_halves(question)
        if question.needed_to_end and "big" in live:
            return "Tap Go on if you are ready early."
        if "knock" in live:
            return "Tap Knock or Go on when the table is ready." if "big" in live else "Tap Knock."
        if "big" in live:
            return "Tap Go on when the table is ready."
        if "repeat" in live:
            return "Hold Go on."
        if "stop" in live:
            return "Tap Stop."
        others_answer = question.among and question.gestures and not question.needed_to_end
        return "Waiting for others to answer." if others_answer else "Nothing to tap just now."

    def _about_the_halves(self, question: QuestionView) -> str:
        """It must not order a tap where not tapping is a choice, as at a door."""
        half = "a half" if self.live >= HALVES else "the lit half"
        if question.secret:
            return f"Tap {half}, in secret."
        if question.seconds is not None:
            return f"Tap {half}, or wait."
        if "big" in self.live and "big" in question.gestures:
            return f"Tap Go on, or {half}."
        return "Tap a half to answer." if self.live >= HALVES else "Tap the lit half if you wish."

    @property
    def right_hint(self) -> str:
        if "hold" not in self.live:
            return ""
        if "right" not in self.live:
            return "hold for 2 seconds"
        return "or hold to break in" if self._question and self._question.holders else ""

    @property
    def big_hint(self) -> str:
        """The small words under Go on."""
        question = self._question
        if "big" not in self.live or not question or self._view.paused:
            return "the big button"
        if question.needed_to_end > 1:
            return f"{question.asked_to_end} of {question.needed_to_end} ready"
        return "the big button" if "big" in question.gestures else "without them"
