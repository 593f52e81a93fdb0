"""Runs scenes from one question to the next, and replays a game from its save."""

from collections.abc import Coroutine, Mapping
from functools import partial
from itertools import takewhile
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.cues import Ambience, Glow, Lights
from engine.narration.script import Script
from engine.saves import START, Answer, AnswerContext, Checkpoint, Save, Setup
from engine.scenes.context import BoundInterruption, SceneContext, SceneError
from engine.scenes.dice import Dice, fair_dice
from engine.scenes.directions import Direction, GlowFade
from engine.scenes.game import Aside, Ending, LoadedGame, Scene, SceneFunction
from engine.scenes.questions import Question
from engine.scenes.table import Table
from engine.scenes.votes import SecretPick, pick_of

MOST_SCENES_WITHOUT_A_QUESTION = 1000


class SceneRun:
    """Runs scenes up to the next question or the ending. It saves nothing, so it suits menus."""

    save: Save | None = None
    # The next variants of lines that the host says outside the scenes, such as ideas and recaps.
    aside_places: dict[str, int] | None = None

    def __init__(self, context: SceneContext, state: Any, scene: SceneFunction) -> None:
        self.context = context
        self.directions = context.directions
        self.state = state
        self.question: Question | None = None
        self.ending: Ending | None = None
        self._table = self._lay_table(context)
        self._scene = self._enter(scene)
        self._step(None)

    def answer(self, value: Any, moment: AnswerContext = START) -> None:
        self.context.moment = moment
        self._step(value)

    def reach(self, checkpoint: Checkpoint) -> None:
        """Called once all of the previous scene has been spoken, so the save can move on."""

    def recap(self, still_telling: bool) -> list[Direction]:
        """The lines that say how the game stands. A menu has none."""
        return []

    def eliminated(self) -> frozenset[int]:
        return frozenset()

    def _lay_table(self, context: SceneContext) -> Table:
        return Table(context)

    def _enter(self, scene: SceneFunction) -> Coroutine[Any, Any, Scene]:
        return scene(self._table, self.state)

    def _step(self, value: Any) -> None:
        self.question = None
        for _ in range(MOST_SCENES_WITHOUT_A_QUESTION):
            try:
                question = self._scene.send(value)
            except StopIteration as returned:
                following = returned.value
            except SystemExit as leaving:
                error = SceneError("a scene must not exit: return an Ending")
                raise error.with_traceback(leaving.__traceback__) from None
            else:
                if not isinstance(question, Question):
                    self._scene.throw(SceneError("a scene may await only the table's questions"))
                self.question = question
                return
            if self.context.lit:
                self.context.lit = False
                self.directions.append(Lights({}))
            if isinstance(following, Ending):
                self.ending = following
                return
            self.context.scene_number += 1
            self.context.throws.clear()
            self.context.thrown_away = False  # Not saved, so it must not outlast its scene.
            self._scene, value = self._enter(following), None
        self._scene.close()
        raise SceneError("the scenes go round and round without asking anything")


def box_context(script: Script, seats: tuple[int, ...], feels_knocks: bool = True) -> SceneContext:
    """A context for the box's own scenes, such as menus, which belong to no game."""
    return SceneContext(script, Setup("", "", 0, seats, len(seats), {}), feels_knocks)


def first_save(
    loaded_game: LoadedGame, setup: Setup, places: Mapping[str, int] | None = None
) -> Save:
    game = loaded_game.game
    scene, state = game.scenes[0].__name__, _encode(game.state())
    return Save(setup, Checkpoint(scene, 0, state, places=dict(places or {})))


class GameRun(SceneRun):
    """One playing of a game. Start, resume and undo all replay a save's answers."""

    save: Save

    def __init__(
        self, loaded_game: LoadedGame, save: Save, feels_knocks: bool = True, dice: Dice = fair_dice
    ) -> None:
        self.loaded_game = loaded_game
        self.save = Save(save.setup, save.checkpoint)
        # Undo points: a save with no answers, the answers in its scene, and how many to keep.
        self._undoable: list[tuple[Save, list[Answer], int]] = []
        self._answers: list[Answer] = []
        self._pick: SecretPick | None = None  # the last pick that got an answer
        self._before_pick = 0  # how many answers came before that pick
        self._scene_name: str = save.checkpoint.scene
        game, checkpoint = loaded_game.game, save.checkpoint

        self.context = context = SceneContext(loaded_game.script, save.setup, feels_knocks, dice)
        if game.renamed:
            self._scene_name = game.renamed(self._lay_table(context), checkpoint.scene)
        scene = next((s for s in game.scenes if s.__name__ == self._scene_name), None)
        if scene is None:
            raise SceneError(f"the save is at scene {checkpoint.scene!r}, which is gone")
        context.scene_number = checkpoint.number
        context.ambience, context.glow = checkpoint.ambience, checkpoint.glow
        context.moment, context.places = checkpoint.moment, dict(checkpoint.places)
        context.asked.update(checkpoint.asked)
        self.aside_places = dict(checkpoint.places)
        context.directions += (Ambience(checkpoint.ambience), Glow(checkpoint.glow))
        self.state = msgspec.json.decode(checkpoint.state, type=game.state)
        self._heard_recap = self._aside(game.recap)
        super().__init__(context, self.state, scene)

        for number, answer in enumerate(save.answers, 1):
            asked = self.question
            if not asked or (asked.key, asked.shape) != (answer.key, answer.shape):
                break
            self._skip_to_question()
            self._take(answer)
            if number <= save.final:
                self.forbid_undo()
        self.save = replace(self.save, answers=tuple(self._answers))
        if self.in_mid_pick:
            # The save stopped partway through a pick's list. Replay only up to the list's start.
            self._scene.close()
            earlier = replace(self.save, answers=self.save.answers[: self._before_pick])
            GameRun.__init__(self, loaded_game, earlier, feels_knocks, dice)

    @property
    def in_mid_pick(self) -> bool:
        return self._pick is not None and self._pick is pick_of(self.question)

    def answer(self, value: Any, moment: AnswerContext = START) -> None:
        assert self.question
        self._take(Answer(self.question.key, self.question.shape, value, moment))
        self.save = replace(self.save, answers=tuple(self._answers))

    def reach(self, checkpoint: Checkpoint) -> None:
        self.save, self._answers = Save(self.save.setup, checkpoint), []

    def forbid_undo(self) -> None:
        """Makes every answer so far final. Called when players are shown their secrets again."""
        self._undoable.clear()
        self.save = replace(self.save, final=len(self._answers))

    def _take(self, answer: Answer) -> None:
        assert self.question
        self.context.disclosed = False
        # A pick asks one question per option. Undo takes back the whole pick, not one of them.
        later_beat = self.in_mid_pick
        if not later_beat:
            if pick := pick_of(self.question):
                self._pick, self._before_pick = pick, len(self._answers)
            self._heard_recap = self._aside(self.loaded_game.game.recap)
        super().answer(answer.value, answer.moment)
        if self.context.disclosed:
            self._undoable.clear()
        elif answer.value is not None and not later_beat:
            start = replace(self.save, answers=())
            self._undoable.append((start, self._answers, len(self._answers)))
        self._answers.append(answer)

    def preface(self, directions: list[Direction]) -> None:
        """Queues these directions first, after only the opening ambience and glow."""
        mood = list(takewhile(lambda d: isinstance(d, Ambience | Glow), self.directions))
        rest = list(self.directions)[len(mood) :]
        self.directions.clear()
        self.directions += [*{type(d): d for d in mood}.values(), *directions, *rest]

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    def undone(self) -> "GameRun":
        """The same game, back at the last question that a person answered."""
        context, (start, answers, count) = self.context, self._undoable[-1]
        save = replace(start, answers=tuple(answers[:count]))
        earlier = GameRun(self.loaded_game, save, context.feels_knocks, context.dice)
        earlier._undoable, earlier.aside_places = self._undoable[:-1], self.aside_places
        earlier._skip_to_question()
        if pick := pick_of(earlier.question):
            earlier.directions += pick.wording
        return earlier

    def recap(self, still_telling: bool) -> list[Direction]:
        # Scenes change the state before their lines are spoken. Until they are, use the recap
        # from before the last answer, which gives nothing away.
        return self._heard_recap if still_telling else self._aside(self.loaded_game.game.recap)

    def secrets(self) -> list[Direction]:
        return self._aside(self.loaded_game.game.secrets)

    def eliminated(self) -> frozenset[int]:
        """A crowd shares its handsets, so none of those belongs to a player who is out."""
        game = self.loaded_game.game
        is_a_crowd = game.crowd and self.save.setup.options.get(game.crowd.name)
        return frozenset(game.eliminated(self.state) if game.eliminated and not is_a_crowd else ())

    def places_heard(self, finished: bool) -> list[Mapping[str, int]]:
        """How far the room has heard each pool. A scene runs ahead, and may hold untold secrets."""
        scenes = self.context.places if finished else self.save.checkpoint.places
        return [scenes or {}, self.aside_places or {}]

    def record(self) -> dict[str, Any]:
        assert self.ending
        game, outcome = self.loaded_game.game, self.ending.outcome
        if outcome not in game.outcomes:
            raise SceneError(f"the ending {outcome!r} is not among the game's outcomes")
        fields: dict[str, Any] = msgspec.json.decode(_encode(self.ending.record))
        own = {"game": game.id, "players": self.save.setup.players, "outcome": outcome}
        return own | {name: value for name, value in fields.items() if name not in own}

    def _enter(self, scene: SceneFunction) -> Coroutine[Any, Any, Scene]:
        if scene not in self.loaded_game.game.scenes:
            name = getattr(scene, "__name__", scene)
            raise SceneError(
                f"scene {self._scene_name!r} returned {name!r}, "
                "which is neither an Ending nor one of the game's scenes"
            )
        context, self._scene_name = self.context, scene.__name__
        if context.scene_number != self.save.checkpoint.number:
            self.directions.append(
                Checkpoint(
                    scene.__name__,
                    context.scene_number,
                    _encode(self.state),
                    context.ambience,
                    context.glow,
                    context.moment,
                    dict(context.places or {}),
                    dict(context.asked),
                )
            )
        context.break_in = None
        if (declared := self.loaded_game.game.interruption) and scene in declared.during:
            run, among = partial(declared.run, self._table, self.state), declared.among
            context.break_in = BoundInterruption(run, partial(among, self.state))
        return super()._enter(scene)

    def _skip_to_question(self) -> None:
        """Drops the queued directions, except the last ambience, glow and lights."""
        mood: dict[type, Direction] = {}
        while self.directions:
            direction = self.directions.popleft()
            if isinstance(direction, Checkpoint):
                self.reach(direction)
            elif isinstance(direction, GlowFade):
                mood[Glow] = Glow(direction.level)
            elif isinstance(direction, Ambience | Glow | Lights):
                mood[type(direction)] = direction
        self.directions += mood.values()

    def _aside(self, tell: Aside | None) -> list[Direction]:
        """Runs a game's `recap` or `secrets` on a spare table, and returns what it queued."""
        if tell is None:
            return []
        context = SceneContext(self.loaded_game.script, self.save.setup, self.context.feels_knocks)
        context.moment = self.context.moment
        tell(self._lay_table(context), self.state)
        return [*context.directions, *([Lights({})] if context.lit else [])]


def _encode(data: object) -> str:
    return msgspec.json.encode(data).decode()
