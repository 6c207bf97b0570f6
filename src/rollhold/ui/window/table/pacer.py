"""Gives the referee a clock and threads, so that a game runs at a pace that people can follow."""

from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from rollhold.app.opening import auto_play, open_default, open_game
from rollhold.app.preferences import PREFERENCES, save_preference
from rollhold.app.referee import ComputerChoice, Referee
from rollhold.app.setup import against_the_computer, rematch, remember_setup
from rollhold.app.view import PICKING
from rollhold.games import Action, Step
from rollhold.play.game import Game
from rollhold.solver import Solution, solve
from rollhold.storage.store import Store
from rollhold.ui.window.kit import Worker, timer
from rollhold.ui.window.table.dice_row import TUMBLE_MS

if TYPE_CHECKING:
    from rollhold.app.coach import Coach

PAUSES = {"slow": 1600, "normal": 900, "fast": 300}  # ms before each automatic move
GUARD_MS = 300  # a second press this soon after a move is the other half of a double click
READING_MS = 700  # extra time for which a lost round stays on the table


class Detour(StrEnum):
    """What can be on the table while the user's own game waits."""

    AUTO_PLAY = "Auto Play"
    REPLAY = "Replay"


class Pacer(QObject):
    """The window's only way to the game. Widgets draw its `view`, and call its methods.

    It times the pauses and the tumbling dice, and runs the slow work on other threads.
    """

    opened = Signal()  # another game is on the table
    thrown = Signal(object)  # this Step's dice are tumbling; `view` is still the one before it
    changed = Signal()  # there is a new `view` to draw
    questioned = Signal(object)  # a move was held back, with this Question
    finished = Signal()  # a move has just ended the game
    thinking = Signal(str)  # a line of progress from the computer
    solving = Signal(str)  # a line of progress from the coach

    def __init__(self, store: Store, referee: Referee, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._referee = store, referee
        self._own = referee  # the user's own game, which waits during a detour
        self.detour: Detour | None = None
        self._coach: Coach | None = None
        self.preferences = store.setting(PREFERENCES)
        self.view = referee.view()
        self._skipping = False  # whether the player has asked for no pauses until their turn
        self._thinker, self._solver = Worker(self.thinking.emit), Worker(self.solving.emit)
        self._guard = timer(self, lambda: None)
        self._tumble = timer(self, self._finish_move)
        self._pause = timer(self, lambda: self._thinker.run(self._referee.think, self._play))

    @property
    def own_game(self) -> Game:
        """The user's own game, even during a detour."""
        return self._own.game

    @property
    def tumbling(self) -> bool:
        return self._tumble.isActive()

    @property
    def ready(self) -> bool:
        """Whether a person's roll or stop would be accepted now."""
        waiting = self.tumbling or self._guard.isActive() or self.view.due
        return self.view.person_to_play and not waiting

    # Changing the game on the table.

    def open(self, referee: Referee, detour: Detour | None = None) -> None:
        """Put another game on the table."""
        self.close()
        self._referee, self.detour, self._skipping = referee, detour, False
        self._own = self._own if detour else referee
        referee.prefer(self.preferences)
        self.view = referee.view()
        if self._coach:
            self._seat_coach()
        self.opened.emit()
        self._refresh()

    def bring_in_coach(self) -> None:
        """Start coaching, in this game and all later ones. The first paint does not wait for it."""
        self._seat_coach()
        self._refresh()

    def rematch(self) -> None:
        self.open(open_game(self._store, rematch(self._own.table)))

    def toggle_auto_play(self) -> None:
        if self.detour is Detour.AUTO_PLAY:
            self.end_detour()
        else:
            self.open(auto_play(self._referee.rules), Detour.AUTO_PLAY)

    def end_detour(self) -> None:
        self.open(self._own)

    def seat_the_computer(self) -> None:
        """Give the computer the seat that nobody has moved in, now and in the next game."""
        self._own.catch_up()
        if seats := against_the_computer(self.own_game):
            self._own.reseat(seats)
            remember_setup(self._store, self.own_game)
            self.open(self._own)

    def rename(self, old: str, new: str) -> None:
        """Call a person by another name in the user's game. It may raise RollholdError."""
        self._own.catch_up()
        self._own.rename(old, new)
        self._refresh()

    def forget(self, number: int) -> None:
        """Start a new game if the deleted game `number` is the one that the user is playing.

        Otherwise the next move would save the deleted game again.
        """
        if self._own.table.number == number:
            self.open(open_default(self._store, self._own.rules.name))

    def catch_up(self) -> None:
        """Take in any change that an import or a renaming has made to the user's game."""
        self._own.catch_up()
        self._refresh()

    def close(self) -> None:
        for each in (self._tumble, self._pause):
            each.stop()
        for worker in (self._thinker, self._solver):
            worker.cancel()
        (self._coach or self._referee).close()

    # Requests from the player.

    def prefer(self, name: str, value: Any) -> None:
        """Change one preference, and save it."""
        save_preference(self._store, name, value)
        self.preferences = self.preferences._replace(**{name: value})
        self._referee.prefer(self.preferences)
        self._refresh()

    def move(self, action: Action, sure: bool = False) -> None:
        """Roll or stop, unless the dice are tumbling or this is half of a double click."""
        if self.view.due and self.view.person_to_play and action is Action.STOP:
            self.skip()  # the player has not waited for a pass that would follow by itself
        elif self.ready:
            self._show((self._coach or self._referee).move(action, sure), guarded=True)
            if self.view.question and not self.tumbling:
                self.questioned.emit(self.view.question)

    def add_face(self, face: int) -> None:
        """Enter one real die."""
        self._show(self._referee.add_face(face), guarded=False)

    def undo(self) -> None:
        self._referee.undo()
        self._refresh()

    def pick(self, place: int) -> None:
        if not self.tumbling and any(die.state in PICKING for die in self.view.dice):
            self._referee.pick(place)
            self._refresh()

    def ask_for_hint(self) -> None:
        if self._coach and not self.tumbling:
            self._coach.ask_for_hint()
            self._refresh()

    def note_help(self) -> None:
        """Record that another tab has shown the user perfect play for their game."""
        self._own.note_help()

    def skip(self) -> None:
        """Play on with no pauses, until it is a person's turn. This also retries a broken bot."""
        if self.view.paused:
            self._referee.go_on()
            self._refresh()
        if self.view.due:
            self._skipping = True
            if self.tumbling:
                self._tumble.start(0)
            elif not self._thinker.busy:
                self._pause.start(0)

    def _seat_coach(self) -> None:
        from rollhold.app.coach import Coach  # loaded late, to keep the launch quick

        self._coach = Coach(self._referee)

    def _refresh(self) -> None:
        """Fetch a new view, and start whatever it needs: the next automatic move, or solving."""
        if self.tumbling:
            return  # the new view would give the faces away
        before, self.view = self.view, (self._coach or self._referee).view()
        if before.last is not self.view.last or not self.view.due:
            self._pause.stop()  # whatever was planned was for another position
            self._thinker.cancel()
        self._skipping &= self.view.due
        if self.view.due and not (self.view.fault or self._pause.isActive() or self._thinker.busy):
            pause = PAUSES[self.preferences.pace] + _reading_time(self.view.last)
            self._pause.start(0 if self._skipping else pause)
        if self._coach and self._coach.wants_solution and not self._solver.busy:
            self._solver.run(partial(solve, self._referee.rules), partial(self._use, self._coach))
        self.changed.emit()

    def _use(self, coach: "Coach", solution: Solution) -> None:
        coach.use(solution)
        self._refresh()

    def _play(self, choice: ComputerChoice) -> None:
        self._show(self._referee.play(choice), guarded=self.view.person_to_play)

    def _show(self, moved: bool, guarded: bool) -> None:
        """Show what came of a request. After a `guarded` move, presses are ignored for a moment."""
        if not moved:
            self._refresh()
            return
        step = self._referee.table.steps[-1]
        if guarded:
            self._guard.start(GUARD_MS + _reading_time(step))
        is_still = self.preferences.less_motion or self._skipping or self.view.game.real_dice
        if step.move.is_roll and not is_still:
            self._tumble.start(TUMBLE_MS)
            self.thrown.emit(step)
        else:
            self._finish_move()

    def _finish_move(self) -> None:
        self._refresh()
        if self.view.winner is not None:
            self.finished.emit()


def _reading_time(last: Step | None) -> int:
    return READING_MS if last and last.loses_round else 0
