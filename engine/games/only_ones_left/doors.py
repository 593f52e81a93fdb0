"""The state of the game, the scenes of one door, and the dawn."""

from dataclasses import dataclass, field

from engine import Ending, Names, Scene, Seat, Switch, Table

DOORS = 6
SILENT_MINUTE = 60
FRIENDS = Names("friends", least=DOORS)
BUMPS = Switch(
    "bumps",
    default=True,
    label="Something outside hears a bump in a silence",
    ask_if=lambda table: table.feels_knocks,
)
# The argument lasts 90 s. Knocks cannot end its first 8 s, and scratching is heard at 60 s.
OPENING_PLEA, REST_OF_ARGUMENT = 8, 82
SCRATCHING = {30: "scratch"}
SECONDS_TO_DECIDE = 10
SECONDS_TO_THINK_AGAIN = 5
SILENCE_AFTER_THE_END = 15
# The seconds before each blow on the door, used if no player's knocking was recorded.
USUAL_RHYTHM = [0.0, 0.25, 0.25, 1.0, 1.0, 0.25, 0.25]


@dataclass
class Door:
    friend: str = ""  # who is outside, or empty if the names are on paper slips
    opened: bool = False
    alive: bool | None = None
    fired: bool = False


@dataclass
class HideoutState:
    drawer: Seat = 0
    listener: Seat = 0
    loaded: bool = True
    doors: list[Door] = field(default_factory=list)
    # The drawer's coin and the listener's, for each door reached.
    coins: list[tuple[bool, bool]] = field(default_factory=list)
    rhythm: list[float] = field(default_factory=list)
    opener: Seat = 0
    outcome: str = ""

    @property
    def other(self) -> Seat:
        return self.listener if self.opener == self.drawer else self.drawer

    @property
    def saved(self) -> int:
        return sum(door.opened and bool(door.alive) for door in self.doors)


def draw_friend(table: Table, drawn: list[Door]) -> str:
    left = list(table.option(FRIENDS))
    if not left:
        return ""
    for door in drawn:
        left.remove(door.friend)
    return left[table.roll("friend", len(left)) - 1]


def flip_coins(table: Table) -> tuple[bool, bool]:
    return table.flip("drawer-coin", secret=True), table.flip("listener-coin", secret=True)


async def silence(table: Table, hideout: HideoutState) -> Scene:
    table.ambience("vigil" if len(hideout.doors) < DOORS / 2 else "vigil-late")
    table.glow(0.15)
    await table.wait("silence", SILENT_MINUTE, bump="stir" if table.option(BUMPS) else None)
    return draw


async def draw(table: Table, hideout: HideoutState) -> Scene:
    if hideout.listener in table.present or not table.present:
        hideout.drawer, hideout.listener = hideout.listener, hideout.drawer
    door = Door(draw_friend(table, hideout.doors))
    hideout.doors.append(door)
    clear_coins(table)
    table.ambience("street")
    table.glow(0.4)
    table.say(f"footsteps.{len(hideout.doors)}")
    if door.friend:
        table.say("friend-outside", who=hideout.drawer, friend=door.friend)
    else:
        table.say("take-a-slip", who=hideout.drawer)
    hideout.rhythm = await table.listen("draw", among=[hideout.drawer])
    return argument


async def argument(table: Table, hideout: HideoutState) -> Scene:
    hideout.coins.append(flip_coins(table))
    table.play("coins")
    show_coin(table, hideout)
    table.say("coins", who=hideout.drawer)
    if len(hideout.doors) == 1:
        table.say("coins.odds")

    drawer, listener = hideout.drawer, hideout.listener
    table.say(plea(hideout), drawer=drawer, listener=listener)
    ended = await table.talk(
        "argue",
        OPENING_PLEA,
        [listener],
        knock=False,
        then=REST_OF_ARGUMENT,
        drawer=drawer,
        listener=listener,
    )
    if not ended and not table.skipped:
        await table.talk(
            "argue.on",
            REST_OF_ARGUMENT,
            [listener],
            SCRATCHING,
            quiet=True,
            drawer=drawer,
            listener=listener,
        )
    return decision


async def decision(table: Table, hideout: HideoutState) -> Scene:
    table.ambience(None, fade=0.1)
    standing = await table.volunteers("decide", SECONDS_TO_DECIDE)
    if not standing:
        return left_outside
    hideout.opener = standing[0]
    if hideout.other in standing:
        table.say("both-stand")
        return opening
    table.say("stands", who=hideout.opener)

    if not hideout.loaded:
        sat = await table.press(
            "think-again", "left", among=[hideout.opener], seconds=SECONDS_TO_THINK_AGAIN
        )
        return sitting_down if sat else opening
    if hideout.other not in table.present:
        return opening
    agrees = await table.yes_no("answer", among=[hideout.other], default=True, who=hideout.other)
    return opening if agrees else standoff


async def standoff(table: Table, hideout: HideoutState) -> Scene:
    opener, other = hideout.opener, hideout.other
    table.play("hammer")
    table.say("standoff.turn", who=opener)
    if not await table.yes_no("threatened", among=[opener], quiet=True, who=opener):
        return sitting_down
    table.play("latch")
    table.say("standoff.turn", who=other)
    if not await table.yes_no("trigger", among=[other], quiet=True, who=other):
        table.say("lowered")
        return opening
    fire(table, hideout)
    table.pause(3)
    table.say("murder")
    if not hideout.saved:
        table.pause(3)
        table.say("alone")
    hideout.outcome = "shot"
    return reckoning


async def sitting_down(table: Table, hideout: HideoutState) -> Scene:
    table.say("sits")
    return left_outside


async def left_outside(table: Table, hideout: HideoutState) -> Scene:
    for gap in hideout.rhythm or USUAL_RHYTHM:
        table.pause(gap)
        table.play("door-blow", wait=False, gain=0.5)
    table.pause(2)
    table.play("steps-away")
    table.say("stays-shut")
    return next_door(hideout)


async def opening(table: Table, hideout: HideoutState) -> Scene:
    door = hideout.doors[-1]
    door.opened, door.alive = True, all(hideout.coins[-1])
    table.play("creak")
    table.pause(1.5)
    if door.alive:
        table.reveal("alive", sound="breathing")
        return next_door(hideout)

    table.reveal("creature", sound="roar")
    if hideout.loaded and await table.yes_no("shoot", default=True):
        fire(table, hideout)
        table.pause(2)
        table.say("creature-shot")
        return next_door(hideout)
    table.say("no-shot" if hideout.loaded else "gun-empty")
    table.play("heartbeat")
    table.say("killed")
    hideout.outcome = "killed"
    return reckoning


def plea(hideout: HideoutState) -> str:
    """The pool of questions that suits what the room has seen at the doors so far."""
    if len(hideout.doors) == 1:
        return "plea.first"
    if not hideout.loaded:
        return "plea.unarmed"
    return "plea.saved" if hideout.doors[-2].opened else "plea.shut"


def clear_coins(table: Table) -> None:
    for seat in table.seats:
        table.tell(seat, "coin.none", light=None)


def show_coin(table: Table, hideout: HideoutState) -> None:
    heads = hideout.coins[-1][0]
    table.whisper({hideout.drawer: heads})
    table.tell(hideout.drawer, "coin.heads" if heads else "coin.tails", light=None)
    table.tell(hideout.listener, "coin.none", light=None)


def fire(table: Table, hideout: HideoutState) -> None:
    hideout.loaded, hideout.doors[-1].fired = False, True
    table.play("gunshot")


def next_door(hideout: HideoutState) -> Scene:
    return silence if len(hideout.doors) < DOORS else dawn


async def dawn(table: Table, hideout: HideoutState) -> Scene:
    table.ambience("vigil-late")
    table.glow(0.15)
    await table.wait("last-minute", SILENT_MINUTE, bump="stir" if table.option(BUMPS) else None)
    table.ambience("dawn", fade=8)
    table.glow(1)
    table.pause(4)
    table.say("dawn")
    hideout.outcome = "dawn"
    return reckoning


async def reckoning(table: Table, hideout: HideoutState) -> Scene:
    if hideout.outcome != "dawn":
        table.ambience("room", fade=8)
        table.glow(0.1)
    table.pause(SILENCE_AFTER_THE_END)
    unknown = sum(door.opened for door in hideout.doors) < DOORS
    if unknown and await table.yes_no("reckoning"):
        tell_who_was_there(table, hideout)
    elif unknown:
        table.say("never-know")
    table.pause(4)
    table.say(f"farewell.{hideout.outcome}")
    doors = [{"opened": d.opened, "alive": d.alive, "fired": d.fired} for d in hideout.doors]
    return Ending(hideout.outcome, doors=doors)


def tell_who_was_there(table: Table, hideout: HideoutState) -> None:
    slips = list(hideout.doors)
    for number in range(1, DOORS + 1):
        reached = number <= len(hideout.doors)
        if not reached:
            slips.append(Door(draw_friend(table, slips)))
        slip = slips[number - 1]
        if slip.opened:
            continue
        slip.alive = all(hideout.coins[number - 1] if reached else flip_coins(table))
        if slip.friend:
            table.say("name", friend=slip.friend)
        else:
            table.say(f"slip.{number}" if reached else "slip.undrawn")
        table.pause(2 if reached or slip.friend else 5)
        table.reveal(f"was.{'alive' if slip.alive else 'dead'}{'' if reached else '-undrawn'}")
        table.pause(2)


SCENES = [
    *(silence, draw, argument, decision, standoff),
    *(sitting_down, left_outside, opening, dawn, reckoning),
]
