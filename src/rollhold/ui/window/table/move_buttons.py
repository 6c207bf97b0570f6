"""The buttons that roll and stop."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QWidget

from rollhold.app.view import SeatView, View
from rollhold.games import Action
from rollhold.play.names import shorten
from rollhold.ui.window.kit import Button, ElidedLabel, fill, reserve_space, restyle, row
from rollhold.ui.window.table.marks import Badge


class _MoveButton(Button):
    """A button as wide as its longest label, so that nothing moves when the label changes."""

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance("Roll 4 dice") + 26
        return QSize(width, super().sizeHint().height())

    minimumSizeHint = sizeHint


class MoveButtons(QWidget):
    """Roll, and Hold or Pass. A computer has neither."""

    def __init__(self, move: Callable[[Action], None]) -> None:
        super().__init__()
        self.roll = _MoveButton("Roll", partial(move, Action.ROLL), role="main", tip="Key: R")
        self.stop = _MoveButton("", partial(move, Action.STOP), tip="Key: H or P")
        reserve_space(self.stop)
        fill(self, row((self.roll, 1), (self.stop, 1), gap=8))

    def show_seat(self, player: int, seat: SeatView, real_dice: bool) -> None:
        self.roll.setVisible(seat.computer is None and not real_dice)
        self.stop.setVisible(seat.computer is None)
        for button, shown in ((self.roll, seat.roll), (self.stop, seat.stop)):
            restyle(button, "player", player)
            button.setText(shown.label)
            button.setEnabled(shown.allowed)
            button.setAccessibleName(f"{shown.label}, {seat.name}")


class TurnBar(QFrame):
    """At a larger table, the one pair of buttons. They belong to whoever is to play."""

    def __init__(self, move: Callable[[Action], None]) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._badge, self.whose = Badge(0), ElidedLabel(role="title")
        self.buttons = MoveButtons(move)
        reserve_space(self.buttons)
        fill(self, row(self._badge, (self.whose, 1), (self.buttons, 1), gap=8), 9)

    def show_turn(self, view: View) -> None:
        player = view.player if view.winner is None else view.winner
        seat = view.seats[player]
        self._badge.player = player
        self._badge.update()
        restyle(self.whose, "player", player)
        name = shorten(seat.name, 12)
        self.whose.setText(f"{name} to play" if view.winner is None else f"{name} wins")
        self.buttons.show_seat(player, seat, view.game.real_dice)
        self.buttons.setVisible(view.winner is None)
