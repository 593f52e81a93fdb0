"""The four weeks, each with a choice, dreams, hunts and a meal, then the ending."""

from typing import TypedDict

from engine import Ending, Scene, Seat, Table

from . import rules
from .rules import TribeState, WeekRecord, pairs

# The highest number that each line has speech for. Above it, the box says "more than".
MOST_COUNTED = {"food": 32, "heads": 6, "animals.1": 16, "animals.2": 4, "animals.3": 4}


async def choosing(table: Table, tribe: TribeState) -> Scene:
    tribe.weeks.append(WeekRecord())
    make_camp(table, tribe)
    table.play("drum")
    table.say(f"week.{len(tribe.weeks)}")
    tell_stores(table, tribe)
    if len(tribe.weeks) == 1:
        table.say("two-ways")
        table.say("odds")

    await vote(table, tribe)
    if not tribe.yet_to_dream:
        table.reveal("all-hunt")
        return setting_out
    if tribe.yet_to_hunt:
        table.reveal("dreamers", **hunter_names(tribe.yet_to_dream))
        table.reveal("hunters", **hunter_names(tribe.yet_to_hunt))
    else:
        table.reveal("all-dream")
    table.ambience("dream")
    table.glow(0.25)
    table.say("dreaming")
    return circle


async def circle(table: Table, tribe: TribeState) -> Scene:
    waiting, sensor = tribe.yet_to_dream, table.feels_knocks
    if len(waiting) == 1:
        await table.go_on("circle.alone", knock=True, who=waiting, sensor=sensor)
        dreamers = waiting
    else:
        if pairs(waiting):
            table.say("press-twice")
        dreamers = await table.gather(
            "circle", among=waiting, most=rules.LARGE, knock=True, sensor=sensor
        )
    if not dreamers:
        dreamers = waiting[: rules.LARGE]
        table.say("circle.these", **hunter_names(dreamers))
    tribe.yet_to_dream = rules.without(waiting, dreamers)

    size = len(dreamers)
    came = rules.animal_comes(throw_coins(table, "dream-coin", size))
    tribe.week.dreams.append({"dreamers": size, "came": came})
    if came:
        tribe.animals.append(size)
        table.play("call")
        table.say(f"comes.{size}")
    await ask_how_it_went(table, tribe, "came" if came else "refused", dreamers)
    return circle if tribe.yet_to_dream else setting_out


async def setting_out(table: Table, tribe: TribeState) -> Scene:
    if not tribe.yet_to_hunt:
        table.say("no-hunters")
        return counting
    if not rules.quarries(tribe.animals, len(tribe.yet_to_hunt)):
        return hungry_night
    table.ambience("snowfield")
    table.glow(0.7)
    table.say("hunting")
    return band


async def band(table: Table, tribe: TribeState) -> Scene:
    waiting, sensor = tribe.yet_to_hunt, table.feels_knocks
    fewest = min(tribe.animals)
    only_one_way = len(waiting) == fewest
    if only_one_way:
        table.say(f"stalk.{fewest}")
        offer_stand_in(table, waiting)
        await table.go_on("band.only", knock=True, sensor=sensor, **hunter_names(waiting))
        hunters = waiting
    else:
        if tribe.week.dreams or tribe.week.hunts:  # Otherwise they have only just been counted.
            tell_animals(table, tribe)
        if pairs(waiting):
            table.say("press-twice")
        hunters = await table.gather("band", among=waiting, knock=True, sensor=sensor)
    if not hunters:
        hunters = waiting
        table.say("band.all")
    if len(hunters) < fewest:
        table.say("band.too-few", fewest=fewest)
        return band

    choices = rules.quarries(tribe.animals, len(hunters))
    size = await table.choose("quarry", choices, among=dict.fromkeys(hunters))
    tribe.yet_to_hunt = rules.without(waiting, hunters)
    if not only_one_way:
        table.say(f"stalk.{size}")
    heads = throw_coins(table, "hunt-coin", len(hunters))
    tribe.week.hunts.append({"hunters": len(hunters), "size": size, "heads": heads})
    rations = rules.rations_won(size, heads)
    table.play("spear" if rations else "hooves")
    if rations:
        tribe.animals.remove(size)
        tribe.food += rations
        table.say("kill", rations=rations)
    await ask_how_it_went(table, tribe, "triumph" if rations else "failure", hunters)

    if not tribe.yet_to_hunt:
        return counting
    return band if rules.quarries(tribe.animals, len(tribe.yet_to_hunt)) else hungry_night


async def hungry_night(table: Table, tribe: TribeState) -> Scene:
    make_camp(table, tribe)
    table.say("too-big" if tribe.animals else "no-tracks")
    offer_stand_in(table, tribe.yet_to_hunt)
    idle = tribe.yet_to_hunt
    await table.story("hungry-night", among=idle, other=one_outside(idle, tribe.living))
    tribe.yet_to_hunt = []
    return counting


async def counting(table: Table, tribe: TribeState) -> Scene:
    make_camp(table, tribe)
    table.say("evening" if len(tribe.living) == tribe.hunters else "evening.mourning")
    tell_count(table, "food", tribe.food)
    return shortage if rules.shortfall(len(tribe.living), tribe.food) else meal


async def shortage(table: Table, tribe: TribeState) -> Scene:
    short = rules.shortfall(len(tribe.living), tribe.food)
    if short == len(tribe.living) or len(set(tribe.living)) == 1:
        starving = tribe.living[:short]
    else:
        if pairs(tribe.living) and short > 1:
            table.say("hold-twice")
        starving = await table.gather(
            "starve", among=tribe.living, most=short, grave=True, lacking=short
        )
    if len(starving) < short:
        # Too few volunteered to starve. Offer to draw lots, and do so if this is skipped.
        if not await table.yes_no("lots", default=True):
            table.say("lots.declined")
            return shortage
        table.play("dice")
        while len(starving) < short:
            others = rules.without(tribe.living, starving)
            starving.append(others[table.roll("lot", len(others)) - 1])

    tribe.living = rules.without(tribe.living, starving)
    tribe.week.starved, tribe.last_to_starve = short, starving
    table.play("lament")
    if not tribe.living:
        return return_to_the_dream
    table.say("go-without", **hunter_names(starving))
    offer_stand_in(table, starving)
    if len(set(starving)) > 1:
        table.say("each-dies")
    await table.story("dying", among=starving, other=one_outside(starving, tribe.living))
    table.pause(3)
    if any(seat not in tribe.living for seat in starving):
        table.say("dead-speak")
    return meal


async def meal(table: Table, tribe: TribeState) -> Scene:
    tribe.food -= len(tribe.living)
    tribe.week.food = tribe.food
    key = "meal.bitter" if tribe.week.starved else "meal"
    await table.story(
        key, among=tribe.living, other=one_outside(tribe.living, tribe.last_to_starve)
    )
    return choosing if len(tribe.weeks) < rules.WEEKS else thaw


async def vote(table: Table, tribe: TribeState) -> None:
    players, with_two = list(dict.fromkeys(tribe.living)), pairs(tribe.living)
    votes = [await ask_who_dreams(table, "choose.first" if with_two else "choose", players)]
    if with_two:
        if with_two != players:
            table.say("still-two", who=with_two)
        votes.append(await ask_who_dreams(table, "choose.second", with_two))

    # A hunter whose player did not vote goes hunting, since only hunting brings food.
    tribe.yet_to_dream = [seat for seat in players for vote in votes if vote.get(seat)]
    tribe.yet_to_hunt = rules.without(tribe.living, tribe.yet_to_dream)


async def ask_who_dreams(table: Table, key: str, voters: list[Seat]) -> dict[Seat, bool]:
    """A week with no dreamers can kill the tribe, so a vote that was cut short is offered again."""
    while not (votes := await table.vote(key, among=voters)):
        if not set(voters) & set(table.present) or not await table.yes_no("vote-again"):
            break
    return votes


async def thaw(table: Table, tribe: TribeState) -> Scene:
    table.ambience("spring", fade=8)
    table.glow(1)
    table.play("thaw")
    table.say("spring", **hunter_names(tribe.living))
    table.say("spring.all" if len(tribe.living) == tribe.hunters else "spring.some")
    return Ending("spring", hunters=tribe.hunters, weeks=tribe.weeks)


async def return_to_the_dream(table: Table, tribe: TribeState) -> Scene:
    table.say("all-starve")
    await table.story("last-words", among=tribe.last_to_starve)
    table.ambience("dream", fade=6)
    table.pause(3)
    table.say("lost")
    table.ambience("wind", fade=6)
    table.glow(0.05)
    table.pause(4)
    table.say("lost.farewell")
    return Ending("lost", hunters=tribe.hunters, weeks=tribe.weeks)


class HunterNames(TypedDict):
    """Blanks for a line about hunters: their players, and those of them who have two."""

    who: list[Seat]
    twice: list[Seat]


async def ask_how_it_went(table: Table, tribe: TribeState, key: str, group: list[Seat]) -> None:
    other, dead = one_outside(group, tribe.living), voice_of_the_dead(table, tribe)
    await table.story(key, among=group, other=other, dead=dead)


def one_outside(group: list[Seat], seats: list[Seat]) -> list[Seat]:
    """One of `seats` who is not in the group, or none, which drops the sentence that names them."""
    outside = [seat for seat in seats if seat not in group]
    # Going by the group's seats spreads the mentions round the table, with no roll to be saved.
    return [outside[sum(group) % len(outside)]] if outside else []


def throw_coins(table: Table, key: str, coins: int) -> int:
    heads = sum(table.flip(key) for _ in range(coins))
    table.play("coin" if coins == 1 else "coins")
    tell_count(table, "heads", heads)
    return heads


def hunter_names(hunters: list[Seat]) -> HunterNames:
    return {"who": list(dict.fromkeys(hunters)), "twice": pairs(hunters)}


def voice_of_the_dead(table: Table, tribe: TribeState) -> list[Seat]:
    """The player with no hunter left whose turn it is to narrate, as a list of one or none."""
    dead = [seat for seat in table.present if seat not in tribe.living]
    tellings = sum(len(week.dreams) + len(week.hunts) for week in tribe.weeks)
    return [dead[tellings % len(dead)]] if dead else []


def offer_stand_in(table: Table, hunters: list[Seat]) -> None:
    if not set(hunters) & set(table.present):
        table.say("stand-in")


def make_camp(table: Table, tribe: TribeState) -> None:
    if tribe.food >= len(tribe.living):
        bed, glow = "camp-plenty", 0.8
    elif tribe.food:
        bed, glow = "camp-lean", 0.5
    else:
        bed, glow = "camp-starving", 0.3
    table.ambience(bed)
    table.glow(glow)


def tell_count(table: Table, line: str, count: int) -> None:
    if count > MOST_COUNTED[line]:
        table.say(f"{line}.more")
    else:
        table.say(line, **{line.replace(".", "_"): count})


def tell_animals(table: Table, tribe: TribeState) -> None:
    if not tribe.animals:
        table.say("animals.none")
    for size in sorted(set(tribe.animals)):
        tell_count(table, f"animals.{size}", tribe.animals.count(size))


def tell_stores(table: Table, tribe: TribeState) -> None:
    table.say("living", living=len(tribe.living))
    tell_count(table, "food", tribe.food)
    if tribe.animals:
        table.say("animals.tracks")
    tell_animals(table, tribe)


SCENES = [
    *(choosing, circle, setting_out, band, hungry_night),
    *(counting, shortage, meal, thaw, return_to_the_dream),
]
