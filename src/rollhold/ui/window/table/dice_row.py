"""The dice on the table: they tumble, keep their places, and can be picked."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEasingCurve, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from rollhold.app.view import PICKING, DieState, DieView
from rollhold.games import GAMES, Places
from rollhold.ui.window.kit import CENTRE, ROUNDING, paint_die, square, theme

TUMBLE_MS = 450
MAX_DICE = max(kind.rules(target=2).dice for kind in GAMES.values())

_NOTES = {DieState.PICKED: "picked", DieState.ASIDE: "aside"}
_OPACITY = {DieState.ASIDE: 0.6, DieState.FROZEN: 0.8, DieState.LOST: 0.8}


class Die(QAbstractButton):
    """One die, which is a button so that it can be clicked and reached by keyboard."""

    def __init__(self, place: int, parent: QWidget) -> None:
        super().__init__(parent)
        self.place = place
        self.face: int | None = None
        self.look = DieState.BLANK
        self.spin = 0.0  # falls from 1 to 0 as the die tumbles
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def set_face(
        self, face: int | None, look: DieState, clickable: bool, rolls: bool = False
    ) -> None:
        """Show a face. `rolls` says that a click rolls the dice, instead of picking this one."""
        self.face, self.look, self.spin = face, look, 0.0
        self.setEnabled(clickable)
        self.setCheckable(look in PICKING)
        self.setChecked(look is DieState.PICKED)
        hand = clickable and (self.isCheckable() or rolls)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if rolls else Qt.FocusPolicy.TabFocus)
        self.setToolTip(f"Key: {self.place + 1}" if clickable and self.isCheckable() else "")
        self.setCursor(Qt.CursorShape.PointingHandCursor if hand else Qt.CursorShape.ArrowCursor)
        self.setAccessibleName(f"Die {self.place + 1}: {face or 'blank'}, {look}")
        self.update()

    def nextCheckState(self) -> None:
        """Stop Qt from toggling the die on a click. The view says whether it is picked."""

    def paintEvent(self, event: QPaintEvent) -> None:
        note = self.fontMetrics().height()
        side = min(self.width() * 0.74, (self.height() - note) * 0.7)
        with QPainter(self) as painter:
            painter.translate(self.width() / 2, (self.height() - note) / 2 + side * 0.06)
            if self.spin:
                self._paint_tumbling(painter, side)
                return
            self._paint_note(painter, side, note)
            if self.look is DieState.PICKED:
                painter.translate(0, -side * 0.14)
            painter.setOpacity(_OPACITY.get(self.look, 1.0))
            paint_die(painter, side * (0.72 if self.look is DieState.ASIDE else 1), self.face)
            if self.look in PICKING:
                line = (
                    Qt.PenStyle.SolidLine if self.look is DieState.PICKED else Qt.PenStyle.DashLine
                )
                self._paint_ring(painter, side * 1.18, QPen(QColor(theme.colours.gold), 3, line))
            if self.hasFocus():
                self._paint_ring(painter, side * 1.3, QPen(QColor(theme.colours.on_felt), 2))

    def _paint_tumbling(self, painter: QPainter, side: float) -> None:
        way = 1 if self.place % 2 else -1
        painter.translate(0, -abs(math.sin(self.spin * (5 + self.place % 3))) * side * 0.16)
        painter.rotate(way * self.spin * (300 + 35 * self.place))
        paint_die(
            painter, side * (1 - 0.25 * self.spin**0.3), 1 + int(self.spin * 7 + self.place) * 5 % 6
        )

    def _paint_note(self, painter: QPainter, side: float, height: int) -> None:
        colours = theme.colours
        painter.setPen(QColor(colours.gold if self.isCheckable() else colours.on_felt))
        area = QRectF(-self.width() / 2, side * 0.68, self.width(), height)
        painter.drawText(area, CENTRE, _NOTES.get(self.look, ""))

    def _paint_ring(self, painter: QPainter, side: float, pen: QPen) -> None:
        painter.setOpacity(1)
        painter.setPen(pen)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        rounding = side * ROUNDING * 1.2
        painter.drawRoundedRect(square(side).translated(0, side * 0.015), rounding, rounding)


class DiceRow(QWidget):
    """A row of dice. `clicked` gives the place of the die that was clicked."""

    clicked = Signal(int)

    def __init__(self, min_height: int = 96) -> None:
        super().__init__()
        self._min_height = min_height
        self._all = [Die(place, self) for place in range(MAX_DICE)]
        self.dice = self._all
        for die in self._all:
            die.clicked.connect(partial(self.clicked.emit, die.place))
        self._thrown: list[Die] = []
        self._tumble = QVariantAnimation(self, duration=TUMBLE_MS, startValue=1.0, endValue=0.001)
        self._tumble.setEasingCurve(QEasingCurve.Type.OutQuad)
        self._tumble.valueChanged.connect(self._spin)

    def show_dice(
        self, dice: Sequence[DieView], clickable: bool = False, rolls: bool = False
    ) -> None:
        """Show these dice at rest. `rolls` says that a click on any of them rolls them all."""
        self._tumble.stop()
        self.dice = self._all[: len(dice)]
        clickable &= rolls or any(die.state in PICKING for die in dice)
        for die, (face, state) in zip(self.dice, dice, strict=True):
            die.set_face(face, state, clickable and state is not DieState.ASIDE, rolls)
        for die in self._all:
            die.setVisible(die in self.dice)
        self._arrange()

    def tumble(self, aside: Places) -> None:
        """Make every die that is not `aside` tumble, until `show_dice` gives their faces."""
        self._thrown = [die for die in self.dice if die.place not in aside]
        for place in aside:
            self.dice[place].look = DieState.ASIDE
        self._tumble.start()
        self._spin(1.0)

    def minimumSizeHint(self) -> QSize:
        return QSize(MAX_DICE * 40, self._min_height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Size the dice to the room available, and centre them."""
        line = self.fontMetrics().height()
        width = min(self.width() // len(self.dice), round(self.height() * 0.9), 14 * line)
        left = (self.width() - width * len(self.dice)) // 2
        height = min(self.height(), round(width * 1.1) + line)
        for die in self.dice:
            die.setGeometry(left + die.place * width, (self.height() - height) // 2, width, height)

    def _spin(self, spin: float) -> None:
        for die in self._thrown:
            die.spin = spin
        self.update()
