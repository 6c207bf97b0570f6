"""The table: both players, the dice, the turns so far and the coach."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from rollhold.games.rules import Action, Step
from rollhold.ui.window.dice_row import MOST_DICE, DiceRow
from rollhold.ui.window.felt import Felt
from rollhold.ui.window.keys import on_keys
from rollhold.ui.window.pacer import Pacer
from rollhold.ui.window.player_card import PlayerCard
from rollhold.ui.window.widgets import (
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
    """It is made with the table alone, to be painted sooner. `add_side` brings the rest."""

    def __init__(self, pacer: Pacer, rematch: Callable[[], None]) -> None:
        super().__init__()
        self._pacer = pacer
        self.cards = [PlayerCard(player, pacer.move) for player in (0, 1)]
        self.tip = Steady("tip", lines=2)
        self.dice = DiceRow()
        self.caption = Label(role="caption")
        self.status = Steady("status", lines=2)
        self.skip = Button("Skip", pacer.skip)
        self.rematch = Button("Rematch", rematch)
        self.skip.setToolTip("Key: S")
        self.skip.setAccessibleDescription("Finish the computer's turn at once")
        self._lay_out()

        on_keys(self, "R", partial(pacer.move, Action.ROLL))
        on_keys(self, "HP", partial(pacer.move, Action.STOP))
        on_keys(self, "S", pacer.skip)
        on_keys(self, "?", pacer.ask_for_hint)
        for place in range(MOST_DICE):
            on_keys(self, str(place + 1), partial(pacer.pick, place))
        self.dice.clicked.connect(pacer.pick)
        pacer.thrown.connect(self._on_throw)
        pacer.thinking.connect(self.status.setText)
        pacer.changed.connect(self._refresh)

    def add_side(self, log: QWidget, coach: QWidget) -> None:
        fill(self._side, column((panel(log, margin=8), 2), (coach, 3)))

    def _lay_out(self) -> None:
        for label in (self.tip, self.caption, self.status):
            label.setAlignment(CENTRE)
        for widget in (self.tip, self.skip, self.rematch):
            keep_room(widget)
        middle = row((row(self.rematch, None), 1), self.caption, (row(None, self.skip), 1))
        felt = Felt(self.tip, (self.dice, 1), middle, self.status)
        self._side = QWidget()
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

    def _on_throw(self, step: Step) -> None:
        self.dice.tumble(aside=step.before.aside + step.move.pair)
        self.status.setText("Rolling...")

    def _refresh(self) -> None:
        view, focused = self._pacer.view, self.window().focusWidget()
        for card, seat in zip(self.cards, view.seats, strict=True):
            card.show_seat(seat, self._pacer.referee.rules.target)
        self.dice.show_dice(view.dice, clickable=view.person_to_play)
        self.caption.setText(view.caption)
        self.tip.setVisible(bool(view.tip))
        self.rematch.setVisible(view.winner is not None and not self._pacer.watching)
        self.skip.setVisible(view.due and not view.person_to_play)
        line = f"{view.fault} Mend it, and press Skip." if view.fault else view.line
        for label, text in ((self.tip, view.tip), (self.status, line)):
            if text != label.text():
                label.setText(text)
                announce(label, text)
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
