"""What follows what: the lobby, the games that it leads to, and the way back from each."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from engine.cues import PreloadSpeech
from engine.events import MOST_SEATS, Seat
from engine.hosting.prompts import about_private_signals
from engine.lobby import game_setup, roll_call
from engine.lobby import menu as lobby
from engine.lobby.state import LobbyState, lobby_script
from engine.narration.filling import name_clip
from engine.narration.names import fault_in_player
from engine.narration.script import saying
from engine.reports import GameBegan, GameEnded, GamePutAway, Saved
from engine.saves import GameMemory, Save, Setup
from engine.scenes.dice import Dice
from engine.scenes.directions import Direction, PrivateNote
from engine.scenes.game import Ending, Scene, SceneFunction
from engine.scenes.run import GameRun, SceneRun, box_context, first_save
from engine.scenes.table import Table
from engine.startup import Closing, NewGame, Opening, ResumeGame, RunTask, Welcome

Then: TypeAlias = Callable[[SceneRun], "Activity | Closing"]


class Activity(NamedTuple):
    """A run of scenes, and what comes when it is over, ended or given up."""

    run: SceneRun
    then: Then
    sleeps_when_idle: bool = False
    until: Callable[[SceneRun], bool] = lambda _: False  # ends it early


class ActivityPlanner:
    """Decides which activity comes next. An evening with no lobby closes after its one game."""

    def __init__(
        self, state: LobbyState, new_game: Callable[[], tuple[str, int]], dice: Dice
    ) -> None:
        self._lobby, self._room, self._household = state, state.room, state.household
        self._new_game = new_game
        self._dice = dice
        self._has_lobby = False

    def open(self, opening: Opening) -> Activity:
        match opening:
            case Welcome(unfinished, interrupted):
                return self._welcome(unfinished, interrupted)
            case NewGame(unfinished=Save() as save):
                return self._offer(save, opening._replace(unfinished=None))
            case NewGame(game, players, ()):
                return self._game_when_seated(game, players)
            case NewGame(game, players, seats, knows_game=knows_game):
                self._lobby.short = knows_game
                return self._game(game, seats, players)
            case ResumeGame(save):
                return self._resume_as_before(save)
            case RunTask(name, then):
                return self._task(name, lambda _: self.open(then) if then else "done")
        return self._announcement(opening.line, "failed")

    def _welcome(self, unfinished: Sequence[Save], interrupted: Sequence[Save]) -> Activity:
        self._has_lobby = True
        state = self._lobby
        for save in [*unfinished, *interrupted]:
            state.unfinished[save.setup.game] = self._with_names(save)
        state.disband()
        games = [save.setup.game for save in interrupted if save.setup.game in state.loaded_games]
        state.interrupted = games[-1] if games else None
        self._prepare_names(self._room.household)
        return self._in_lobby(lobby.welcome)

    def _game(self, game: str, seats: tuple[Seat, ...], players: int) -> Activity:
        """Starts a game with no joining. The settings' first name goes to seat 1, and so on."""
        state, roster = self._lobby, self._room.roster
        for seat, name in self._household.settings_names.items():
            if seat in seats and seat not in roster.names:
                roster.give_name(roster[seat], name)
        state.game, state.seats, state.players = game, seats, players
        state.options = dict(state.preset.get(game, {}))
        return self._start()

    def _game_when_seated(self, game: str, players: int) -> Activity:
        """Waits until there are handsets enough."""
        roster = self._room.roster
        waiting = SceneRun(box_context(self._room.lines, ()), None, lobby.waiting_for_phones)

        def ready() -> list[Seat]:
            return [seat for seat in roster.present if roster.can_press(roster[seat])]

        return Activity(
            waiting,
            lambda _: self._game(game, tuple(ready()[:players]), players),
            until=lambda _: len(ready()) >= players,
        )

    def _offer(self, save: Save, anew: NewGame) -> Activity:
        """Asks whether to go on with this save, before a new game erases it."""
        self._lobby.unfinished[save.setup.game] = save
        return self._in_lobby(lobby.offer_to_resume)._replace(
            then=lambda run: (
                self.open(anew)
                if run.ending and run.ending.outcome == "new"
                else self._resume_as_before(save)
            ),
            sleeps_when_idle=False,
        )

    def _resume_as_before(self, save: Save) -> Activity:
        """With no roll call: all hold what they held, and phones are waited for."""
        state, save = self._lobby, self._with_names(save)
        state.game, state.unfinished[save.setup.game] = save.setup.game, save
        state.holders = roll_call.as_before(self._room.roster, save, {})
        if roll_call.needs_a_call(state) and not state.is_a_crowd(save.setup.options):
            return self._in_lobby(roll_call.calling_pads)._replace(sleeps_when_idle=False)
        return self._resume(waits_for_phones=True)

    def _resume(self, waits_for_phones: bool = False) -> Activity:
        state, room, roster = self._lobby, self._room, self._room.roster
        save = state.unfinished[state.game]
        setup = save.setup
        state.seats, state.players = setup.seats, setup.players
        state.options, state.short = dict(setup.options), setup.short
        play = self._load(save)
        if past := self._household.games.get(state.game):  # It has the ideas that were heard.
            play.aside_places = save.checkpoint.places | past.places
        if play.question and play.save.answers:
            play.question.quiet = False  # The story that led up to it is not told again.
        holders = {seat: p for seat, p in state.holders.items() if p in roster.players}
        holders = roll_call.known_phones(roster, save) | holders
        if state.is_a_crowd():
            holders, save = roll_call.any_handsets(roster, save, waits_for_phones)
        roster.resume_game(save, holders)
        for seat, claimant in state.claims.items():
            if claimant in roster.having("in", "out", "waiting"):
                roster.claim(claimant, roster[seat])
        if not waits_for_phones:
            gone = [p for p in roster.having("in") if not roster.can_press(p)]
            roster.set_status(gone, "sitting-out")
        claimed = [claimant.claims for claimant in roster.claimants]
        absent = [player.seat for player in roster.having("sitting-out") if player not in claimed]
        preface: list[Direction] = [room.say("resuming")]
        if absent and not state.is_a_crowd():
            preface.insert(0, room.say("roll-call.absent", who=absent))
        preface += (note for note in play.secrets() if isinstance(note, PrivateNote))
        return self._present(play, [*preface, *play.recap(still_telling=True)])

    def _task(self, name: str, then: Then) -> Activity:
        """A task such as the self-test names handsets by number, so seats are reset to match."""
        self._room.roster.renumber(self._room.roster.players)
        return self.own_scene(*self._lobby.tasks[name](), then)

    def own_scene(self, scene: SceneFunction, state: Any, then: Then) -> Activity:
        room = self._room
        context = box_context(room.lines, room.roster.seats, room.feels_knocks)
        return Activity(SceneRun(context, state, scene), then)

    def _announcement(self, line: str, closing: Closing) -> Activity:
        """Says one of the box's lines, and closes."""

        async def announce(table: Table, _: None) -> Scene:
            table.say(line)
            return Ending(closing)

        return Activity(
            SceneRun(box_context(self._room.lines, ()), None, announce), lambda _: closing
        )

    def sleep(self) -> Activity:
        return self._in_lobby(lobby.asleep)._replace(sleeps_when_idle=False)

    def after_failure(self, run: SceneRun | None) -> Activity:
        roster = self._room.roster
        if run and run.save and roster.in_game:
            self._lobby.unfinished[run.save.setup.game] = roster.stamp(run.save)
        roster.end_game()
        if self._has_lobby:
            return self._in_lobby(lobby.trouble)
        return self._announcement("trouble", "failed")

    def _in_lobby(self, scene: SceneFunction) -> Activity:
        room = self._room
        script = lobby_script(room.lines, self._lobby.loaded_games)
        run = SceneRun(
            box_context(script, room.roster.seats, room.feels_knocks), self._lobby, scene
        )
        return Activity(run, self._after_lobby, sleeps_when_idle=True, until=lobby.is_out_of_order)

    def _back_to(self, scene: SceneFunction) -> Activity | Closing:
        return self._in_lobby(scene) if self._has_lobby else "done"

    def _after_lobby(self, run: SceneRun) -> Activity | Closing:
        self._room.roster.places = MOST_SEATS
        match run.ending and run.ending.outcome:
            case "wake":
                return self._in_lobby(lobby.welcome)
            case "enrol":
                return self._in_lobby(game_setup.introduction)
            case "again":
                return self._in_lobby(game_setup.again)
            case "play":
                return self._start()
            case "resume":
                return self._resume()
            case "task":
                return self._task(self._lobby.task, lambda _: self._in_lobby(lobby.menu))
            case "off":
                self._room.roster.forget_phones()
                return "off"
            case _:
                return self._back_to(lobby.menu)

    def _start(self) -> Activity:
        state = self._lobby
        loaded_game = state.loaded_games[state.game]
        options = loaded_game.game.settle_options(state.options, state.seats, state.players)
        token, seed = self._new_game()
        roster = self._room.roster
        names = {seat: name for seat, name in roster.names.items() if seat in state.seats}
        if erased := state.unfinished.get(state.game):
            self._household.note_play(state.game, [erased.checkpoint.places])
        past = self._household.games.get(state.game, GameMemory())
        setup = Setup(
            token,
            state.game,
            seed,
            state.seats,
            state.players,
            options,
            state.short,
            names,
            past.plays,
        )
        play = self._load(first_save(loaded_game, setup, past.places))
        roster.begin_game({seat: roster[seat] for seat in state.seats})
        state.unfinished.pop(state.game, None)  # The store erases it, with its secrets.
        # The lobby has already said what the game needs and holds.
        about = saying(loaded_game.script.line(loaded_game.about(options)), {})
        preface: list[Direction] = [] if self._has_lobby or state.short else [about]
        recall = loaded_game.script.find(f"recall.{past.outcome}")
        if recall and not self._household.new_to(state.game, state.seats):
            preface.append(saying(recall, {}))
        return self._present(play, preface)

    def _with_names(self, save: Save) -> Save:
        """Saves from version 1.0 hold no names, so they get those of the settings, by seat."""
        if save.setup.names is not None:
            return save
        names: dict[Seat, str] = {}
        for seat, name in self._household.settings_names.items():
            if seat in save.setup.seats and not fault_in_player(name, names.values()):
                names[seat] = name
        return replace(save, setup=replace(save.setup, names=names))

    def _load(self, save: Save) -> GameRun:
        loaded_game = self._lobby.loaded_games[save.setup.game]
        return GameRun(loaded_game, save, self._room.feels_knocks, self._dice)

    def _present(self, play: GameRun, preface: list[Direction]) -> Activity:
        room, game, seats = self._room, play.loaded_game.game, play.save.setup.seats
        roster = room.roster
        if not room.has_big_button:
            preface.append(room.say("no-big-button"))
        if game.secrets:
            preface += about_private_signals(seats, room)
            if room.screens.intersection(seats):
                preface.append(room.say("on-a-phone"))
        play.preface(preface)
        room.outputs += (GameBegan(play.save.setup), Saved(play.save))
        self._prepare_names([roster.names[seat] for seat in seats if seat in roster.names])
        return Activity(play, self._after_game)

    def _prepare_names(self, names: Sequence[str]) -> None:
        if names:
            self._room.outputs.append(PreloadSpeech(tuple(map(name_clip, names)), soon=False))

    def _after_game(self, run: SceneRun) -> Activity | Closing:
        assert isinstance(run, GameRun)
        roster = self._room.roster
        save = roster.stamp(run.save)
        setup, record = save.setup, run.record() if run.ending else None
        outcome = record["outcome"] if record else ""
        self._household.note_play(setup.game, run.places_heard(finished=bool(record)), outcome)
        if record:
            self._room.outputs.append(GameEnded(setup, record))
            self._household.learnt(setup.game, roster.company)
        if self._lobby.is_a_crowd():  # Nobody joined on these handsets.
            roster.leave(player for player in roster.players if not player.name)
        roster.end_game()
        self._lobby.last_company = roster.company
        if record:
            self._lobby.unfinished.pop(setup.game, None)
            return self._back_to(lobby.afterwards)
        self._room.outputs.append(GamePutAway(setup.token))
        self._lobby.unfinished[setup.game] = save
        if self._has_lobby:
            return self._in_lobby(lobby.put_away)
        return self._announcement("put-away", "done")
