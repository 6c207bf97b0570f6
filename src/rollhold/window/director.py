"""Runs the game at a pace that people can follow. It has no widgets: tabs draw what it says."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from rollhold.errors import BrokenBot, IllegalMove, Overtaken
from rollhold.game import Game
from rollhold.narration import what_happened, what_now
from rollhold.players import opponent
from rollhold.players.player import Player
from rollhold.progress import Progress
from rollhold.records.autosave import SavedTable
from rollhold.table import Table
from rollhold.window.dice_row import TUMBLE_MS
from rollhold.window.preferences import PAUSES, Preferences
from rollhold.window.worker import Worker

GUARD_MS = 300  # a second press this soon after a move is the other half of a double click
READING_MS = 700  # the further time that a lost round stays on the table


class Director(QObject):
    opened = Signal()  # another game is on the table
    thrown = Signal()  # dice are tumbling, and the table is ahead of what may be shown
    changed = Signal()
    finished = Signal()
    noticed = Signal(str)

    def __init__(self, table: SavedTable, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self.own_table = table  # the user's game, which waits during Auto Play
        self.table: Table = table
        self.remark = ""  # replaces the usual line until the next change
        # Gets the move that a person wants, as "rolls?", and may hold it back by returning False.
        self.allows: Callable[[bool], bool] = lambda rolls: True
        self._opponent: Player = opponent(table.game)
        self._skipping = False
        self._thinking = Worker(self._say)
        self._guard = self._timer(lambda: None)
        self._tumble = self._timer(self._settle)
        self._pause = self._timer(self._ask_computer)
        preferences.changed.connect(self._on_preference)

    @property
    def watching(self) -> bool:
        return self.table is not self.own_table

    @property
    def tumbling(self) -> bool:
        return self._tumble.isActive()

    @property
    def computer_to_play(self) -> bool:
        return self.table.winner is None and (self.watching or self.table.computer_to_play)

    @property
    def person_to_play(self) -> bool:
        return self.table.winner is None and not self.computer_to_play

    @property
    def ready(self) -> bool:
        """Whether a person's roll or stop would be taken now."""
        return self.person_to_play and not self.tumbling and not self._guard.isActive()

    @property
    def line(self) -> str:
        usual = what_happened(self.table), what_now(self.table, self.computer_to_play)
        return self.remark or " ".join(filter(None, usual))

    def open(self, table: SavedTable) -> None:
        self.close()
        self.own_table = table
        self._switch_to(table)

    def watch(self) -> None:
        """Auto Play: `classic` against itself, stored nowhere."""
        self.close()
        self._switch_to(Table(Game(self.table.rules, ("Classic 1", "Classic 2"), "classic")))

    def roll(self) -> None:
        self._person_moves(rolls=True)

    def stop(self) -> None:
        self._person_moves(rolls=False)

    def make_move(self, rolls: bool) -> None:
        """A person's move, with no more questions."""
        if self._attempt(self.table.roll if rolls else self.table.stop):
            self._guard.start(GUARD_MS + READING_MS * self.table.steps[-1].loses_round)
            self._show_move()

    def pick(self, place: int) -> None:
        shown = (
            self.person_to_play and not self.tumbling and self.table.rules.pairs(self.table.state)
        )
        if shown and self._attempt(partial(self.table.pick, place)):
            self._say("")

    def note_help(self) -> None:
        if self.person_to_play:
            self._attempt(self.table.note_help)

    def skip(self) -> None:
        """Play on with no pauses, until it is a person's turn. This also retries a broken bot."""
        if self.computer_to_play:
            self._skipping = True
            if self.tumbling:
                self._tumble.start(0)
            elif not self._thinking.busy:
                self._pause.start(0)

    def close(self) -> None:
        self.own_table.leave()
        for timer in (self._tumble, self._pause):
            timer.stop()
        self._thinking.cancel()
        self._opponent.close()

    def _switch_to(self, table: Table) -> None:
        self.table, self._opponent, self._skipping = table, opponent(table.game), False
        self.opened.emit()
        self._settle(is_news=False)

    def _person_moves(self, rolls: bool) -> None:
        table = self.table
        check = table.rules.check_roll if rolls else table.rules.check_stop
        legal = self.ready and self._attempt(partial(check, table.state, table.pair))
        if legal and self.allows(rolls):
            self.make_move(rolls)

    def _attempt(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except IllegalMove as refusal:
            self._say(str(refusal))
        except Overtaken as news:
            self.open(self.own_table.caught_up())
            self.noticed.emit(f"{news} Nothing was overwritten: here it is as it stands now.")
        else:
            return True
        return False

    def _show_move(self) -> None:
        moving = not (self._preferences["less_motion"] or self._skipping)
        if self.table.steps[-1].move.faces and moving:
            self._tumble.start(TUMBLE_MS)
            self.thrown.emit()
        else:
            self._settle()

    def _settle(self, is_news: bool = True) -> None:
        table = self.table
        picks = self.computer_to_play or self._preferences["pick_pairs"]
        if picks and not self._attempt(table.pick_pair):
            return
        self._skipping &= self.computer_to_play
        if self.computer_to_play:
            lost = bool(table.steps) and table.steps[-1].loses_round
            pause = PAUSES[self._preferences["pace"]] + READING_MS * lost
            self._pause.start(0 if self._skipping else pause)
        self._say("")
        if table.winner is not None and is_news:
            self.finished.emit()

    def _ask_computer(self) -> None:
        table, player = self.table, self._opponent
        position, has_choice = table.position, table.state.has_choice

        def think(progress: Progress) -> bool:
            if not has_choice:
                return False
            try:
                player.get_ready(lambda task, done: progress("The computer is thinking", done))
                return player.roll_again(position)
            except BrokenBot as fault:
                raise BrokenBot(f"{fault} Mend it, and press Skip.") from None

        def move(rolls: bool) -> None:
            if self._attempt(partial(table.play, lambda position: rolls)):
                self._show_move()

        self._thinking.run(think, move)

    def _on_preference(self, name: str) -> None:
        if name == "pick_pairs" and self.person_to_play and not self.tumbling:
            self._settle()

    def _say(self, remark: str) -> None:
        self.remark = remark
        self.changed.emit()

    def _timer(self, action: Callable[[], None]) -> QTimer:
        timer = QTimer(self)
        timer.setSingleShot(True)
        timer.timeout.connect(action)
        return timer
