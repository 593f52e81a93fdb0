"""A phone's wish to change the household's names, which lasts, and so is confirmed at the box."""

from math import inf

from device.phones.player_view import CONFIRMING, full_stop, is_confirming
from device.phones.relay.requests import Household
from engine import Ending, Scene, Seat, Table
from engine.evening import Evening

SECONDS_TO_CONFIRM = 20


class HouseholdChange:
    """Raises ValueError if the box would refuse these names."""

    def __init__(self, seat: Seat, request: Household, evening: Evening) -> None:
        self.seat, self.request, self.evening = seat, request, evening
        self.seconds_to_confirm = SECONDS_TO_CONFIRM * evening.view.speed
        self.names = evening.read_names(request.name, request.forget)
        self.outcome = "Nothing was changed."
        self.is_over = self._is_asked = False

    def advance(self) -> str:
        """Has the box ask, as soon as it is free to. Returns how things stand."""
        evening, view, names = self.evening, self.evening.view, ", ".join(self.names)
        if not (self._is_asked or view.in_game):
            self._is_asked = evening.interject(confirm, self)
            if not self._is_asked:
                return f"The box will ask about {names} in a moment."
        is_about_to_ask = evening.deadline == -inf
        if not view.in_game and (is_about_to_ask or is_confirming(view) or view.paused):
            verb = "forget" if self.request.forget else "add"
            return f"To {verb} {names}, tap the big button on the box."
        self.is_over = True
        return self.outcome


async def confirm(table: Table, change: HouseholdChange) -> Scene:
    """Asks for a press at the box. Phones cannot answer: `event_for` drops their presses."""
    evening, roster, forget = change.evening, change.evening.roster, change.request.forget
    pressed = await table.press(
        f"{CONFIRMING}.{'forget' if forget else 'remember'}",
        *("big", "right", "left"),
        among=[seat for seat in roster.present if seat not in roster.phones],
        seconds=change.seconds_to_confirm,
        friend=change.names,
    )
    agreed = pressed and pressed.gesture != "left"
    if agreed and not evening.change_household(change.request.name, forget):
        table.say("phones.changed")
        verb = "forgotten" if forget else "added"
        change.outcome = full_stop(f"The box has {verb} {', '.join(change.names)}")
    else:
        table.say("phones.unchanged")
        why = "It was refused at the box" if pressed else "Nobody tapped the big button in time"
        change.outcome = f"{why}, so nothing was changed."
    return Ending("done")
