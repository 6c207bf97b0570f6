"""The table: both players, the dice, the turns so far and the coach."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from rollhold.coach.tips import Tips
from rollhold.games import words_for
from rollhold.window.coach_panel import CoachPanel
from rollhold.window.dice_row import MOST_DICE, DiceRow
from rollhold.window.director import Director
from rollhold.window.felt import Felt
from rollhold.window.grid import Grid
from rollhold.window.keys import on_keys
from rollhold.window.player_card import PlayerCard
from rollhold.window.preferences import Preferences
from rollhold.window.widgets import (
    CENTRE,
    Button,
    Label,
    Steady,
    announce,
    column,
    fill,
    keep_room,
    panel,
    row,
)


class PlayTab(QWidget):
    def __init__(
        self, director: Director, preferences: Preferences, tips: Tips, rematch: Callable[[], None]
    ) -> None:
        super().__init__()
        self._director, self._tips = director, tips
        self._moves_shown = 0
        self.cards = [PlayerCard(player, director.roll, director.stop) for player in (0, 1)]
        self.tip = Steady("tip", lines=2)
        self.dice = DiceRow()
        self.caption = Label(role="caption")
        self.status = Steady("status", lines=2)
        self.skip = Button("Skip", director.skip)
        self.rematch = Button("Rematch", rematch)
        self.skip.setToolTip("Key: S")
        self.skip.setAccessibleDescription("Finish the computer's turn at once")
        self.log = Grid("Turns so far", ("Turns", "", "Score"), "<>>", wide=0)
        self.coach = CoachPanel(director, preferences)
        self._lay_out()

        on_keys(self, "R", director.roll)
        on_keys(self, "HP", director.stop)
        on_keys(self, "S", director.skip)
        on_keys(self, "?", self.coach.give_hint)
        for place in range(MOST_DICE):
            on_keys(self, str(place + 1), partial(director.pick, place))
        self.log.verticalScrollBar().rangeChanged.connect(self.log.scrollToBottom)
        self.dice.clicked.connect(director.pick)
        director.opened.connect(self._on_new_game)
        director.thrown.connect(self._on_throw)
        director.changed.connect(self._refresh)

    def _lay_out(self) -> None:
        for label in (self.tip, self.caption, self.status):
            label.setAlignment(CENTRE)
        for widget in (self.tip, self.skip, self.rematch):
            keep_room(widget)
        middle = row((row(self.rematch, None), 1), self.caption, (row(None, self.skip), 1))
        felt = Felt(self.tip, (self.dice, 1), middle, self.status)
        self._side = QWidget()
        self.log.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        fill(self._side, column((panel(self.log, margin=8), 2), (self.coach, 3)))
        table = column(row(*((card, 1) for card in self.cards)), (felt, 1))
        self._halves = row((table, 5), (self._side, 2))
        fill(self, self._halves)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def fit_width(self, width: int) -> None:
        """Where a large font leaves no room beside the table, the log and the coach go below it."""
        line = self.status.fontMetrics().height()
        cramped = width < 34 * line
        way = QBoxLayout.Direction
        self._halves.setDirection(way.TopToBottom if cramped else way.LeftToRight)
        self._side.setMinimumHeight(14 * line if cramped else 0)
        keep_room(self.tip, not cramped)

    def _on_new_game(self) -> None:
        self._moves_shown = len(self._director.table.steps)

    def _on_throw(self) -> None:
        before, move, _ = self._director.table.steps[-1]
        self.dice.tumble(aside=before.aside + move.pair)
        self.status.setText("Rolling...")

    def _refresh(self) -> None:
        director, table = self._director, self._director.table
        if director.tumbling:
            return
        focused = self.window().focusWidget()
        for card in self.cards:
            card.show_table(table, director.person_to_play)
        self._show_dice()
        self._show_tip()
        self._show_log()
        self.rematch.setVisible(table.winner is not None and not director.watching)
        self.skip.setVisible(director.computer_to_play)
        self.coach.hint_button.setEnabled(director.person_to_play)
        if director.line != self.status.text():
            self.status.setText(director.line)
            announce(self.status, director.line)
        # Qt hands a disabled button's focus to any other, even one that would change the game.
        lost = (
            focused
            and self.isAncestorOf(focused)
            and not (focused.isEnabled() and focused.isVisibleTo(self))
        )
        if lost or focused is self:
            self.take_focus()

    def take_focus(self) -> None:
        """Give the focus to the next move's button, if there is one."""
        buttons = [button for card in self.cards for button in (card.roll, card.stop)]
        next((button for button in buttons if button.isEnabled()), self).setFocus()

    def _show_dice(self) -> None:
        table, clickable = self._director.table, self._director.person_to_play
        last = table.steps[-1] if table.steps else None
        lost = bool(last and last.loses_round)
        faces = last.faces if last else ()
        if last and table.winner is not None:
            faces = faces or last.before.faces  # the dice that decided the game stay
        picks = table.game.picked, table.pickable
        self.dice.show_dice(table.rules, table.state, faces, *picks, clickable, lost)
        if table.winner is not None:
            self.caption.setText("Game over")
        elif table.can_stop:
            self.caption.setText(f"{words_for(table.rules).points}: {table.stop_points}")
        else:
            self.caption.setText("Round lost" if lost else "")

    def _show_tip(self) -> None:
        table = self._director.table
        since = table.steps[self._moves_shown :]
        self._moves_shown = len(table.steps)
        tip = None
        if not self._director.watching:
            if any(table.game.is_person(step.player) for step in since):
                self._tips.learn()
            tip = self._tips.due(table)
        if tip != self.tip.text():
            announce(self.tip, tip or "")
        self.tip.setText(tip or "")
        self.tip.setVisible(bool(tip))

    def _show_log(self) -> None:
        table = self._director.table
        ends = [step for step in table.steps if step.ends_turn]
        rows = [
            (
                table.game.names[end.player],
                "lost" if end.loses_round and not end.gain else f"{end.gain:+}",
                str(end.after.scores[end.player]),
            )
            for end in ends
        ]
        if rows != self.log.rows:
            self.log.show_rows(rows)
            self.log.scrollToBottom()
