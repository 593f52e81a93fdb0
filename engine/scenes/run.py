"""Steps scenes from one question to the next."""

from collections.abc import Coroutine
from typing import Any

from engine.cues import Lights
from engine.narration.script import Script
from engine.scenes.backstage import Backstage, SceneError
from engine.scenes.directions import Direction
from engine.scenes.game import Ending, Scene, SceneFunction
from engine.scenes.questions import Question
from engine.scenes.saves import START, Checkpoint, Moment, Save, Setup
from engine.scenes.table import Table

MOST_SCENES_WITHOUT_A_QUESTION = 1000


class Run:
    """Scenes that are never saved, such as a menu. It always rests at a question or an ending."""

    save: Save | None = None

    def __init__(self, backstage: Backstage, state: Any, scene: SceneFunction) -> None:
        self.backstage = backstage
        self.directions = backstage.directions
        self.state = state
        self.question: Question | None = None
        self.ending: Ending | None = None
        self._table = self._lay_table(backstage)
        self._scene = self._enter(scene)
        self._step(None)

    def answer(self, value: Any, moment: Moment = START) -> None:
        self.backstage.moment = moment
        self._step(value)

    def reach(self, checkpoint: Checkpoint) -> None:
        """The room has heard the last scene out."""

    def recap(self, still_telling: bool) -> list[Direction]:
        """Where things stand."""
        return []

    def _lay_table(self, backstage: Backstage) -> Table:
        return Table(backstage)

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
            if self.backstage.lit:
                self.backstage.lit = False
                self.directions.append(Lights({}))
            if isinstance(following, Ending):
                self.ending = following
                return
            self.backstage.scene_number += 1
            self.backstage.throws.clear()
            self.backstage.thrown_away = False  # A save does not carry it from scene to scene.
            self._scene, value = self._enter(following), None
        self._scene.close()
        raise SceneError("the scenes go round and round without asking anything")


def house_backstage(script: Script, seats: tuple[int, ...], feels_knocks: bool = True) -> Backstage:
    """For the box's own scenes, which belong to no game."""
    return Backstage(script, Setup("", "", 0, seats, len(seats), {}), feels_knocks)
