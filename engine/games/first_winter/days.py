"""The seven days, each with a task and a fire, then the ending."""

from engine import Ask, Ending, Held, Input, Scene, Seat, Table

from .rules import DAYS, GM, GRAY, ICE, WINTER, Child, DayRecord, IslandState, result

SECRETS = [f"secret.{face}" for face in range(1, 7)]
FIRST_DAY_OF_FEARS = 3  # The days before it teach the game master's job.


async def morning(table: Table, island: IslandState) -> Scene:
    yesterdays = island.leader.seat if island.days else island.seats[-1]
    island.days.append(DayRecord(marks=island.marks))
    island.leading = island.next_round_the_table(yesterdays, table.present)
    island.dusk = False
    set_mood(table, island)
    table.say(f"day.{len(island.days)}")
    if island.marks:
        table.say("marks", marks=island.marks)
    await wake(table, island)
    await welcome_latecomers(table, island)
    # Someone may have sat out, or come back, during those questions.
    island.leading = island.next_round_the_table(yesterdays, table.present)
    ask_for_task(table, island)
    ask_for_obstacle(table, island)
    if len(island.days) == 1:
        table.say("bonuses")
    return attempt


def ask_for_task(table: Table, island: IslandState) -> None:
    leader = island.leader
    if leader.seat == island.gray:
        line = "task.gray"
    else:
        line = "task.cold" if island.most_marks >= ICE else "task"
    # Counted as a question to them, so that the one after the roll goes to someone else.
    table.say(line, who=table.least_asked([leader.seat]))
    if len(island.days) <= len(island.children):
        table.say(f"skill.{leader.skill}")


def ask_for_obstacle(table: Table, island: IslandState) -> None:
    """Asks the game master. For one turn round the table, it is about the day's child's fear."""
    leader, master = island.leader, game_master(table, island)
    if master in island.seats:
        table.least_asked([master])
    if not master:
        table.say("master.none")
    elif 0 <= len(island.days) - FIRST_DAY_OF_FEARS < len(island.children):
        table.say(f"fear.{leader.fear}")
        table.say(f"master.fear.{leader.fear}", who=master)
    else:
        table.say("master.told" if leader.confessed else "master", who=master)


async def attempt(table: Table, island: IslandState) -> Scene:
    bonus = 1 if await settle_help_and_skill(table, island) else 0
    dice = [table.roll("task"), table.roll("task")]
    table.play("dice")
    table.say("dice", first=dice[0], second=dice[1])
    if island.helper:
        island.child(island.helper).memories_given += 1
        bonus += 1
    island.today.dice, island.today.bonus = dice, bonus
    table.say("total", bonus=[bonus] if bonus else [], total=sum(dice) + bonus)

    outcome = result(sum(dice) + bonus)
    table.say(outcome)
    if outcome == "snag" and island.helper:
        table.say("snag.shared", who=island.helper)
    island.helper = 0
    if outcome == "failure":
        await last_chance(table, island)
        add_mark(table, island)
        if island.marks == WINTER:
            return winter
    await table.story(f"{outcome}.scene", among=island.seats)
    return dusk


async def settle_help_and_skill(table: Table, island: IslandState) -> bool:
    """Lets a player offer help, until the leader answers. True if the leader's skill applies."""
    leader = island.leader.seat

    def question(quiet: bool) -> Ask[Input | None]:
        key = "roll.helped" if island.helper else "roll"
        return table.press(
            key,
            "right",
            "left",
            "big",
            among=island.seats,
            quiet=quiet,
            who=leader,
            helper=island.helper,
        )

    announced, refused, explained = None, False, False
    while (pressed := await question(quiet=island.helper == announced)) and pressed.seat:
        announced = island.helper
        right = pressed.gesture == "right"
        if pressed.seat == leader:
            return right
        if island.helper in (0, pressed.seat):
            island.helper = pressed.seat if right else 0
        elif right and not refused:
            refused = True
            table.say("one-memory")
            continue
        if island.helper == announced and not explained:
            explained = True
            table.say("unchanged")
    # Big was pressed, which means that the leader is away. Anyone may answer for them.
    return await table.yes_no("fits")


async def dusk(table: Table, island: IslandState) -> Scene:
    island.dusk = True
    set_mood(table, island)
    table.say(f"dusk.{len(island.days)}")
    if len(island.days) == 1:
        table.say("fire.rule")
    if len(island.days) == DAYS and island.silent:
        tell_score(table, island)
        table.say("last-dusk")
    return fire


async def fire(table: Table, island: IslandState) -> Scene:
    today = island.today
    question = table.gather("fire.fed" if today.covered else "fire", among=island.seats)
    # Handled here, not by the game's `Interruption`: a confession changes the line to ask next.
    tellers = await question.or_hold(island.silent)
    if isinstance(tellers, Held):
        await confession(table, island, tellers.seat)
        table.say("fire.again")
        return fire
    for seat in tellers:
        island.child(seat).memories_given += 1
    today.memory = bool(tellers)
    if tellers:
        table.say("forgotten", who=tellers)
    if not today.covered:
        if await last_chance(table, island):
            return fire
        table.say("fire.unfed")
        add_mark(table, island)
    if island.marks == WINTER:
        return winter
    return morning if len(island.days) < DAYS else last_dawn


async def wake(table: Table, island: IslandState) -> None:
    if not island.gray and island.most_marks >= GRAY:
        here = [seat for seat in island.seats if seat in table.present]
        island.gray = await table.choose("gray", here or island.seats)
        table.say("gray.chosen", who=island.gray)


async def winter(table: Table, island: IslandState) -> Scene:
    await table.go_on("winter")
    if len(island.days) < DAYS:
        table.say("days-pass")
    return leaving


async def last_dawn(table: Table, island: IslandState) -> Scene:
    island.dusk = False
    set_mood(table, island)
    table.say("last-dawn")
    await wake(table, island)
    return leaving


async def leaving(table: Table, island: IslandState) -> Scene:
    outcome = island.outcome
    tell_score(table, island)
    table.pause(2)
    if outcome == "ship":
        table.ambience("summer", fade=6)
        table.glow(1)
        table.play("ship")
        table.say("ship")
        await table.go_on("fly", who=island.confessed)
    else:
        table.ambience(f"island-{WINTER}", fade=6)
        table.glow(0.1)
        table.play("ship" if outcome == "nobody-spoke" else "frost")
        table.say(outcome)

    if staying := island.silent if outcome == "ship" else island.seats:
        table.ambience(f"island-{WINTER}", fade=6)
        table.glow(0.1)
        table.play("ticking" if outcome == "nobody-spoke" else "oars")
        table.say("figure" if outcome == "nobody-spoke" else "longboat")
        await table.go_on("cold-or-boat", who=staying)
    least = island.remember_least
    if len(least) == len(island.children) > 1:
        table.say("forget-alike")
    else:
        table.say("remembers-least" if least else "kept-all", who=least)
    table.say(f"farewell.{outcome}")
    return Ending(outcome, days=island.days)


def add_mark(table: Table, island: IslandState) -> None:
    most_before = island.most_marks
    if not island.add_mark():
        table.play("melt")
        table.say("mark-cancelled")
        return
    table.play("frost")
    set_mood(table, island)
    table.say("mark-lands", marks=island.marks)
    if island.marks > most_before and island.marks in (ICE, GRAY):
        table.say("ice" if island.marks == ICE else "gray.coming")


async def confession(table: Table, island: IslandState, seat: Seat) -> None:
    table.ambience("summer", fade=1.5)
    table.glow(1)
    others = [other for other in island.silent if other != seat]
    following = await table.go_on("confess", who=seat).or_hold(others)
    table.play("melt")
    table.say("melts-now" if island.confess(seat) else "melt-held")
    tell_score(table, island)
    if following:
        await confession(table, island, following.seat)
    else:
        set_mood(table, island)


async def last_chance(table: Table, island: IslandState) -> bool:
    """Before the seventh mark, which ends the game, invites a confession. True if one is made."""
    if island.marks < WINTER - 1 or not island.silent:
        return False
    held = await table.go_on("last-chance").or_hold(island.silent)
    if held:
        await confession(table, island, held.seat)
    return held is not None


def set_mood(table: Table, island: IslandState) -> None:
    table.ambience(f"{'campfire' if island.dusk else 'island'}-{island.marks}")
    table.glow((8 - island.marks) / 10)


def tell_score(table: Table, island: IslandState) -> None:
    table.say("told", secrets=len(island.confessed))
    table.say("marks", marks=island.marks)


async def introduce(table: Table, child: Child) -> None:
    table.play("dice")
    table.say("player", who=child.seat)
    table.say(f"skill.{child.skill}")
    table.say(f"fear.{child.fear}")
    await table.go_on("name")
    child.introduced = True


async def welcome_latecomers(table: Table, island: IslandState) -> None:
    late = [c for c in island.children if not c.introduced and c.seat in table.present]
    for child in late:
        await introduce(table, child)
    if late:
        whisper_secrets(table, island)


def whisper_secrets(table: Table, island: IslandState) -> None:
    if dealt := {c.seat: SECRETS[c.secret - 1] for c in island.children if c.secret}:
        with table.for_lights():
            table.say("watch-lights")
            table.pause(2)
            table.whisper_one_of(SECRETS, dealt)


def game_master(table: Table, island: IslandState) -> Seat:
    """Who runs today's scene, or 0 if the day's leader is the only player here."""
    if (master := table.option(GM)) in table.present:
        return master
    master = island.next_round_the_table(island.leader.seat, table.present)
    return 0 if master == island.leader.seat else master


SCENES = [morning, attempt, dusk, fire, winter, last_dawn, leaving]
