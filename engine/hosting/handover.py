"""A player moves to another handset: the box says so, and the table agrees or refuses."""

from engine.events import Seat
from engine.hosting.calling import SelfClosingQuestion, call_roll
from engine.hosting.prompts import about_private_signals
from engine.hosting.roster import Player, Roster
from engine.hosting.stop_menu import StopMenuState, stopped
from engine.scenes.game import Ending, Scene
from engine.scenes.questions import Ask
from engine.scenes.table import Table

SECONDS_TO_AGREE = 30


def stranded(roster: Roster) -> list[Player]:
    """The players of this game who have no handset that works just now."""
    playing = roster.having("in", "sitting-out") if roster.in_game else []
    return [player for player in playing if not roster.can_press(player)]


def spares(roster: Roster, player: Player) -> list[Seat]:
    """The onlookers whose handsets this player could take. Phones only for the nameless."""
    free = (other for other in roster.having("out", "waiting") if other.seat in roster.present)
    return [other.seat for other in free if not (player.name and roster.on_a_phone(other))]


async def finding_owners(table: Table, stop: StopMenuState) -> Scene:
    """Calls the players who have no working handset, to learn who has picked up a spare."""
    roster = stop.room.roster
    names = {player: player.called for player in stranded(roster)}
    table.say("handover.call")
    answered, _ = await call_roll(table, stop.room, names, lambda player: spares(roster, player))
    for player, seat in answered.items():
        if seat in spares(roster, player):
            roster.claim(roster[seat], player)
    return agreeing


async def agreeing(table: Table, stop: StopMenuState) -> Scene:
    room, roster = stop.room, stop.room.roster
    if not (claimants := roster.claimants):
        lost = any(player.seat in roster.away for player in roster.having("in"))
        if stop.by_a_player or (stop.reason and lost):
            stop.reason = "stop.offer"
            return stopped
        return Ending("resume")
    pending, witnesses = _witnesses(roster, room.has_big_button)
    names = [player.claims.called for player in pending if player.claims]
    # Said in full before the question opens, so that a press meant for the game cannot agree.
    stop.tell([room.say("handover.who", name=names)._replace(protected=True)])
    question = SelfClosingQuestion(
        lambda: roster.claimants != claimants,
        *("handover", room.say("handover"), ("right", "left", "big"), witnesses),
        SECONDS_TO_AGREE * max(1.0, room.speed),
    )
    answer = await Ask(question, lambda value: value or "")
    if answer or roster.claimants == claimants:
        agreed = bool(answer) and not answer.endswith("l")
        table.say("handover.agreed" if agreed else "handover.refused")
        pending = [player for player in pending if player in roster.claimants]
        if agreed:
            _hand_over(stop, pending)
        else:
            for claimant in pending:
                roster.refuse(claimant)
    return agreeing


def _hand_over(stop: StopMenuState, claimants: list[Player]) -> None:
    movers = [stop.room.roster.grant(claimant) for claimant in claimants if claimant.claims]
    for player in movers:
        stop.runner.welcome_back(player)
    if stop.play and stop.play.loaded_game.game.secrets:
        stop.tell([*about_private_signals([player.seat for player in movers], stop.room)])


def _witnesses(roster: Roster, has_big_button: bool) -> tuple[list[Player], list[Seat]]:
    """Which claims to put to the table now, and who may agree to them."""
    at_the_table = roster.having("in", "sitting-out") if roster.in_game else roster.players
    settled = [player for player in at_the_table if not player.claims]
    if any(map(roster.can_press, settled)):
        return roster.claimants, [player.seat for player in settled]
    # Everyone has a new phone, so the others vouch for the first of them.
    first, *others = roster.claimants
    alone = not others and not has_big_button and (len(settled) == 1 or not roster.in_game)
    return [first], [player.seat for player in ([first] if alone else [*settled, *others])]
