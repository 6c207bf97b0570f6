"""Gives the referee a clock and threads, so that a game runs at a pace that people can follow."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from rollhold.app.preferences import Preferences
from rollhold.app.referee import Referee, Thought
from rollhold.app.view import PICKING
from rollhold.games.dice import Faces
from rollhold.games.rules import Action
from rollhold.solver import solve
from rollhold.ui.window.dice_row import TUMBLE_MS
from rollhold.ui.window.worker import Worker

if TYPE_CHECKING:
    from rollhold.solver.solution import Solution

PAUSES = {"slow": 1600, "normal": 900, "fast": 300}  # ms before each move that nobody asked for
GUARD_MS = 300  # a second press this soon after a move is the other half of a double click
READING_MS = 700  # the further time that a lost round stays on the table


class Pacer(QObject):
    opened = Signal()  # another game is on the table
    thrown = Signal(object)  # a step whose dice are tumbling; `view` is still the one before it
    changed = Signal()  # there is a new `view` to draw
    finished = Signal()
    thinking = Signal(str)  # a line of progress from the computer
    solving = Signal(str)  # and from the coach

    def __init__(self, referee: Referee, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.own = self.referee = referee  # the user's own game waits during Auto Play
        self.preferences = preferences
        self.view = referee.view()
        self._skipping = False
        self._thinker, self._solver = Worker(self.thinking.emit), Worker(self.solving.emit)
        self._guard = self._timer(lambda: None)
        self._tumble = self._timer(self._settle)
        self._pause = self._timer(lambda: self._thinker.run(self.referee.think, self._play))

    @property
    def watching(self) -> bool:
        return self.referee is not self.own

    @property
    def tumbling(self) -> bool:
        return self._tumble.isActive()

    @property
    def ready(self) -> bool:
        """Whether a person's roll or stop would be taken now."""
        waiting = self.tumbling or self._guard.isActive() or self.view.due
        return self.view.person_to_play and not waiting

    def open(self, referee: Referee, only_watch: bool = False) -> None:
        self.close()
        self.referee, self._skipping = referee, False
        self.own = self.own if only_watch else referee
        referee.prefer(self.preferences)
        self.opened.emit()
        self.refresh()

    def close(self) -> None:
        for timer in (self._tumble, self._pause):
            timer.stop()
        for worker in (self._thinker, self._solver):
            worker.cancel()
        self.referee.close()

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.referee.prefer(preferences)
        self.refresh()

    def move(self, action: Action, sure: bool = False) -> None:
        if self.view.due and self.view.person_to_play and action is Action.STOP:
            self.skip()  # the player has not waited for a pass that would follow by itself
        elif self.ready:
            self._show(self.referee.move(action, sure), guarded=True)

    def enter(self, faces: Faces) -> None:
        self._show(self.referee.enter(faces), guarded=False)

    def undo(self) -> None:
        self.referee.undo()
        self.refresh()

    def pick(self, place: int) -> None:
        if not self.tumbling and any(die.state in PICKING for die in self.view.dice):
            self.referee.pick(place)
            self.refresh()

    def ask_for_hint(self) -> None:
        if self.view.person_to_play and not self.tumbling:
            self.referee.ask_for_hint()
            self.refresh()

    def skip(self) -> None:
        """Play on with no pauses, until it is a person's turn. This also retries a broken bot."""
        if self.view.paused:
            self.referee.go_on()
            self.refresh()
        if self.view.due:
            self._skipping = True
            if self.tumbling:
                self._tumble.start(0)
            elif not self._thinker.busy:
                self._pause.start(0)

    def refresh(self) -> None:
        """Draw the game as it stands, unless that would give away dice that still tumble."""
        if self.tumbling:
            return
        before, self.view = self.view, self.referee.view()
        if before.last is not self.view.last or not self.view.due:
            self._pause.stop()  # whatever was planned was for another position
            self._thinker.cancel()
        self._skipping &= self.view.due
        if self.view.due and not (self.view.fault or self._pause.isActive() or self._thinker.busy):
            pause = PAUSES[self.preferences.pace] + self._reading_time()
            self._pause.start(0 if self._skipping else pause)
        if self.referee.wants_solution and not self._solver.busy:
            self._solver.run(partial(solve, self.referee.rules), self._use)
        self.changed.emit()

    def _use(self, solution: "Solution") -> None:
        self.referee.use(solution)
        self.refresh()

    def _play(self, thought: Thought) -> None:
        self._show(self.referee.play(thought), guarded=self.view.person_to_play)

    def _show(self, moved: bool, guarded: bool) -> None:
        if not moved:
            self.refresh()
            return
        if guarded:
            self._guard.start(GUARD_MS + self._reading_time())
        step = self.referee.table.steps[-1]
        is_still = self.preferences.less_motion or self._skipping or self.referee.game.real_dice
        if step.move.is_roll and not is_still:
            self._tumble.start(TUMBLE_MS)
            self.thrown.emit(step)
        else:
            self._settle()

    def _settle(self) -> None:
        self.refresh()
        if self.view.winner is not None:
            self.finished.emit()

    def _reading_time(self) -> int:
        steps = self.referee.table.steps
        return READING_MS if steps and steps[-1].loses_round else 0

    def _timer(self, action: Callable[[], None]) -> QTimer:
        timer = QTimer(self)
        timer.setSingleShot(True)
        timer.timeout.connect(action)
        return timer
