"""What one player's phone says: where they stand, what to do, and which controls do what."""

from engine import Seat
from engine.view import View

ON_THE_BOX = ("big", "knock")
# What the halves say, right first, if the question's line has no `answers`.
USUAL_ANSWERS = {"gather": ("Join", "Leave"), "volunteers": ("Me", ""), "listen": ("Done", "")}
CONFIRMING = "phones.confirm"


def is_confirming(view: View) -> bool:
    return bool(view.question and view.question.key.startswith(CONFIRMING))


class PlayerView:
    """It is worked out from the public view alone, so it cannot depend on anyone's secret."""

    def __init__(self, seat: Seat, view: View) -> None:
        self._seat, self._view, self._question = seat, view, view.question
        self._holder = view.holders[seat]
        self._sitting_out = self._holder.status == "sitting-out"
        self._takes_part = seat in view.playing or self._sitting_out
        self.eliminated = seat in view.eliminated
        self.answered = seat in view.answered
        self.open = self._open_gestures()
        may_choose = "right" in self.open or (view.paused and self._takes_part)
        self.listed = bool(view.choices) and may_choose
        self.labels = self._labels()
        self.live = self._live_controls()

    def _open_gestures(self) -> set[str]:
        """Unlike `view.accepts`, it includes what may be answered while the box is speaking."""
        seat, view, question = self._seat, self._view, self._question
        if is_confirming(view) or not (self._takes_part or (question and seat in question.among)):
            return set()
        gestures: set[str] = {press.gesture for press in view.accepts if press.seat in (0, seat)}
        if view.paused and view.choices:
            gestures.add("big")
        if question:
            own = seat in question.among
            gestures.update(g for g in question.gestures if own or g in ON_THE_BOX)
            if seat in question.holders:
                gestures.add("hold")
            if question.key == "roll-call":  # A phone cannot vouch for the other handsets.
                gestures.discard("big")
        return gestures

    @property
    def _must_come_back(self) -> bool:
        """Whether a half only brings them back. Else their answer does that too."""
        return self._sitting_out and not (self.listed or self.open & {"left", "right"})

    def _labels(self) -> dict[str, str]:
        view, question = self._view, self._question
        if self._must_come_back:
            return {"right": "Come back", "left": "Come back"}
        if self._seat in view.spares:
            return {"right": "Take a place", "left": ""}
        if not question or view.choices or is_confirming(view):
            return {"right": "", "left": ""}
        takes_right = "right" in question.gestures or "hold" in question.gestures
        takes_left = "left" in question.gestures
        usual = ("Yes", "No") if takes_right and takes_left else ("Press", "Press")
        right, left = view.answers or USUAL_ANSWERS.get(question.kind, usual)
        if not takes_right:
            right = (view.answers and right) or "Break in" if question.holders else ""
        if not takes_left:
            left = "Pass" if question.teller else ""
        return {"right": right, "left": left}

    def _live_controls(self) -> set[str]:
        """Those that are not dimmed. While a list is shown, the halves choose nothing."""
        live, question = set(self.open), self._question
        if self._must_come_back or self._seat in self._view.spares:
            live |= {"left", "right"}
        if question and question.teller == self._seat:
            live.add("left")
        if question and question.needed_to_end and self._seat not in question.talking:
            live -= set(ON_THE_BOX)
        if question and question.kind == "listen" and self._seat not in question.among:
            live.discard("knock")
        live -= {half for half, label in self.labels.items() if not label}
        return live if self.labels["right"] else live - {"hold"}

    @property
    def standing(self) -> str:
        holder, view = self._holder, self._view
        if holder.claims:
            return f"You are asking for {holder.claims}'s place."
        if self._question and self._question.key == "asleep":
            return "The box is asleep."
        if self._question and self._question.key == "afterwards":
            return "The game is over."
        if self._sitting_out:
            return "You are sitting out."
        if view.in_game and not self._takes_part:
            return "You are watching this game."
        if self._question and self._question.key == "handover":
            places = " and ".join(other.claims for other in view.holders.values() if other.claims)
            return f"Someone is asking for {places}'s place."
        if view.paused:
            return "Stopped."
        if self.eliminated:
            return view.eliminated_words[0] if view.eliminated_words else "You are out of the game."
        if view.in_game:
            return f"You are playing {view.title}."
        return f"You are {'in' if holder.status == 'in' else 'not in'} the next game."

    @property
    def task(self) -> str:
        """What to do now."""
        view, question, live = self._view, self._question, self.live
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
        if self.eliminated and not (self.listed or live & {"left", "right"}):
            return " ".join(view.eliminated_words[1:]) or "Listen, and give nothing away."
        if not question:
            return "Listen."
        return self._progress() or self._instruction()

    def _progress(self) -> str:
        """What this player has already done about the question, if anything."""
        question = self._question
        if not (question and self.answered):
            return ""
        if question.kind == "gather":
            return "You have joined. Go on when all are in."
        if question.needed_to_end:
            return "You are ready. Waiting for the others."
        return "Your answer is in."

    def _instruction(self) -> str:
        question, live = self._question, self.live
        assert question
        if self.listed and question.several:
            return "Tick your choices, then tap Send."
        if self.listed:
            return f"Choose from the list{', in secret' * question.secret}."
        if question.teller == self._seat:
            return "Your turn to speak. Then tap Go on."
        if question.teller:
            return f"Listen to {self._view.called(question.teller)}."
        if question.kind == "listen" and "knock" in live:
            return "Tap out the rhythm on Knock."
        if question.key == "asleep":
            return "Tap a half to wake it."
        if question.key == "handover" and live:
            return "Agree only if it really is them."
        if question.kind == "gather" and live & {"right", "hold"}:
            return "You have not joined. Join if you wish."
        if "hold" in live and "hold" in question.gestures and "right" not in live:
            return "If you are sure, hold the right half."
        if "big" in live and "big" in question.gestures and len(live & {"left", "right"}) == 1:
            return "Tap Go on, or the lit half."
        if live & {"left", "right"}:
            return "Tap a half, in secret." if question.secret else "Tap a half to answer."
        if question.needed_to_end and "big" in live:
            return "Tap Go on if you are ready early."
        if "knock" in live:
            return "Tap Knock or Go on when the table is ready." if "big" in live else "Tap Knock."
        if "big" in live:
            return "Tap Go on when the table is ready."
        others_answer = question.among and not (live or question.needed_to_end)
        return "Waiting for others to answer." if others_answer else "Nothing to tap just now."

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
        if question.needed_to_end:
            return f"{question.asked_to_end} of {question.needed_to_end} ready"
        return "the big button" if "big" in question.gestures else "without them"
