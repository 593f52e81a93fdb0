"""Filters for raw edges. All times are in seconds, and are passed in: nothing here reads a clock.

Call a filter's `settle` once its `deadline` has passed, before giving it any later edge.
"""

from collections import deque
from math import inf

from device.sensing.edges import Control, Edge
from engine import Seat

# A press or release that lasts this long passes the debouncer, even through a polled expander.
SHORTEST_LEVEL = 0.05

CLOSED_FOR_A_PRESS = 0.010
# A release needs this much open time in total. Spikes in between do not restart the count.
OPEN_FOR_A_RELEASE = 0.030
# A contact that has given nothing but spikes for this long counts as released.
LONGEST_CHATTER = 0.150

QUIET_BETWEEN_BURSTS = 0.030
SHORTEST_GAP_BETWEEN_BLOWS = 0.100
# Vibration that lasts longer is not a knock, but a buzzing phone or a dragged chair.
LONGEST_BLOW = 0.250

# Allows for float error when times in whole microseconds are compared with the limits above.
_ROUNDING = 1e-7


class EdgeSpacer:
    """Delays key and gamepad edges that arrive together, so a tap is not dropped as a spike."""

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
        """Returns the edges due by now. Each seat's stay in order, so two taps are no squeeze."""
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


def is_a_spike(closed_for: float) -> bool:
    return closed_for < CLOSED_FOR_A_PRESS - _ROUNDING


class Debouncer:
    """Debounces one button. `closed` is the raw contact, and `down` is the debounced state."""

    def __init__(self) -> None:
        self.down = False
        self.closed = False
        self.changed_at = -inf
        self.deadline = inf
        self._spikes = 0  # closings too short to be a press; a press's own bounce is left out
        self._spikes_before_chatter = 0
        self._let_go_at = -inf
        self._open_for = 0.0

    @property
    def firm_at(self) -> float:
        """When the contact will have been closed long enough to be no spike; inf if not held."""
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
        """Accepts the raw contact as the debounced state, and returns whether that is down."""
        self.down, self.deadline = self.closed, inf
        self._spikes = self._spikes_before_chatter
        return self.down

    def take_spikes(self) -> int:
        """Returns the number of spikes since the last call."""
        spikes, self._spikes, self._spikes_before_chatter = self._spikes, 0, 0
        return spikes


class KnockFilter:
    """Groups the knock sensor's edges into bursts, and picks out the bursts that are blows.

    Turn `trust_level` off for a vibration switch, which may come to rest open or closed.
    """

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
