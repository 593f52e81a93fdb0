"""Steps scenes from one question to the next."""

from collections.abc import Coroutine
from typing import Any

from engine.cues import Lights
from engine.narration.script import Script
from engine.saves import START, AnswerContext, Checkpoint, Save, Setup
from engine.scenes.context import SceneContext, SceneError
from engine.scenes.directions import Direction
from engine.scenes.game import Ending, Scene, SceneFunction
from engine.scenes.questions import Question
from engine.scenes.table import Table

MOST_SCENES_WITHOUT_A_QUESTION = 1000


class SceneRun:
    """Scenes that are never saved, such as a menu. It always rests at a question or an ending."""

    save: Save | None = None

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
        """The room has heard the last scene out."""

    def recap(self, still_telling: bool) -> list[Direction]:
        """Where things stand."""
        return []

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
            self.context.thrown_away = False  # A save does not carry it from scene to scene.
            self._scene, value = self._enter(following), None
        self._scene.close()
        raise SceneError("the scenes go round and round without asking anything")


def box_context(script: Script, seats: tuple[int, ...], feels_knocks: bool = True) -> SceneContext:
    """For the box's own scenes, which belong to no game."""
    return SceneContext(script, Setup("", "", 0, seats, len(seats), {}), feels_knocks)
