"""Turns the chatter of one contact into presses, and of the knock sensor into blows.

Both are pure. Call `settle` whenever `deadline` has passed, and before giving them a later edge.
"""

from collections import deque
from math import inf

from device.sensing.edges import Control, Edge
from engine import Seat

# Longer than the filters need to believe a press or a release, with room for an expander's sweep.
SHORTEST_LEVEL = 0.05


class EdgeSpacer:
    """A press and its release may be learnt of together. Passed on so, they would be a spike."""

    def __init__(self) -> None:
        self._waiting: dict[Seat, deque[tuple[Control, bool]]] = {}
        self._free_at: dict[tuple[Seat, Control], float] = {}

    @property
    def deadline(self) -> float:
        return min(map(self._next_at, self._waiting), default=inf)

    def add(self, seat: Seat, control: Control, closed: bool) -> None:
        self._waiting.setdefault(seat, deque()).append((control, closed))

    def forget(self, seat: Seat) -> None:
        self._waiting.pop(seat, None)

    def due(self, now: float) -> list[Edge]:
        """Each seat's edges keep their order, so that two quick taps never become a squeeze."""
        edges = []
        for seat, waiting in list(self._waiting.items()):
            while waiting and now >= self._next_at(seat):
                control, closed = waiting.popleft()
                self._free_at[seat, control] = now + SHORTEST_LEVEL
                edges.append(Edge(seat, control, closed, now))
            if not waiting:
                del self._waiting[seat]
        return edges

    def _next_at(self, seat: Seat) -> float:
        control, _ = self._waiting[seat][0]
        return self._free_at.get((seat, control), -inf)


CLOSED_FOR_A_PRESS = 0.010
# In all, since the contact was last closed for as long as a press. So no spike starts it afresh.
OPEN_FOR_A_RELEASE = 0.030
# However close together the spikes come, a button is up after this long with nothing else.
LONGEST_CHATTER = 0.150

QUIET_BETWEEN_BURSTS = 0.030
SHORTEST_GAP_BETWEEN_BLOWS = 0.100
# A blow dies away. What rings for longer is a phone, or a chair being dragged.
LONGEST_BLOW = 0.250

# Traces are stamped in whole microseconds, which floats hold only roughly.
_ROUNDING = 1e-7


def is_a_spike(closed_for: float) -> bool:
    return closed_for < CLOSED_FOR_A_PRESS - _ROUNDING


class Debouncer:
    def __init__(self) -> None:
        self.down = False
        self.closed = False
        self.changed_at = -inf
        self.deadline = inf
        self._spikes = 0  # closings too short to be a press, and not the chatter before one
        self._spikes_before_chatter = 0
        self._let_go_at = -inf
        self._open_for = 0.0

    @property
    def firm_at(self) -> float:
        """When the present closing is known to be no spike. Infinity if the button is not held."""
        return (
            self.changed_at + CLOSED_FOR_A_PRESS - _ROUNDING if self.down and self.closed else inf
        )

    def edge(self, closed: bool, at: float) -> None:
        if closed == self.closed:
            return
        if closed and at - self.changed_at >= OPEN_FOR_A_RELEASE:
            self._spikes_before_chatter = self._spikes
        self._spikes += not closed and not self.down
        if closed:
            self._open_for += at - self.changed_at
        elif not is_a_spike(at - self.changed_at):
            self._let_go_at, self._open_for = at, 0.0
        self.closed, self.changed_at = closed, at
        if closed == self.down:
            self.deadline = inf
        elif closed:
            self.deadline = at + CLOSED_FOR_A_PRESS - _ROUNDING
        else:
            open_enough = at + OPEN_FOR_A_RELEASE - self._open_for - _ROUNDING
            self.deadline = max(at, min(open_enough, self._let_go_at + LONGEST_CHATTER))

    def settle(self) -> bool:
        """Takes the contact's level as the button's, and returns whether that is down."""
        self.down, self.deadline = self.closed, inf
        self._spikes = self._spikes_before_chatter
        return self.down

    def take_spikes(self) -> int:
        """How many there have been since this was last asked."""
        spikes, self._spikes, self._spikes_before_chatter = self._spikes, 0, 0
        return spikes


class KnockFilter:
    """A vibration switch may come to rest either way, so without `trust_level` only edges count."""

    def __init__(self, trust_level: bool = True) -> None:
        self._trust_level = trust_level
        self._burst_began: float | None = None
        self._last_edge = -inf
        self._next_blow_from = -inf
        self.deadline = inf
        # For the self-test: when the latest bursts began and ended, and when the blows began.
        self.bursts: deque[tuple[float, float]] = deque(maxlen=64)
        self.blows: deque[float] = deque(maxlen=64)

    def edge(self, active: bool, at: float) -> None:
        if self._burst_began is None:
            if self._trust_level and not active:
                return
            self._burst_began = at
        self._last_edge = at
        still_ringing = active and self._trust_level
        self.deadline = inf if still_ringing else at + QUIET_BETWEEN_BURSTS - _ROUNDING

    def settle(self) -> float | None:
        """Ends the burst, and returns when it began if it was a blow."""
        assert self._burst_began is not None
        began, ended = self._burst_began, self._last_edge
        self.bursts.append((began, ended))
        self._burst_began, self.deadline = None, inf
        if ended - began > LONGEST_BLOW:
            self._next_blow_from = ended + SHORTEST_GAP_BETWEEN_BLOWS
        elif began >= self._next_blow_from:
            self._next_blow_from = began + SHORTEST_GAP_BETWEEN_BLOWS - _ROUNDING
            self.blows.append(began)
            return began
        return None
