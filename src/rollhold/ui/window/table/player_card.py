"""One player's name, score, progress to the target, and buttons."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from rollhold.app.view import SeatView
from rollhold.games import Action
from rollhold.play.game import Game
from rollhold.ui.window.kit import (
    RIGHT,
    Button,
    ElidedLabel,
    Label,
    column,
    fill,
    reserve_space,
    row,
    smooth,
    theme,
)


class Bar(QWidget):
    """A bar in a player's colour: a solid part, and then a striped part.

    The rest is grey or, if there is an `opponent`, in their colour.
    """

    def __init__(self, player: int, opponent: int | None = None) -> None:
        super().__init__()
        self.player, self.opponent = player, opponent
        self.solid = self.striped = 0.0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_shares(self, solid: float, striped: float = 0.0) -> None:
        """Set the two parts' lengths, as fractions of the whole bar."""
        self.solid, self.striped = solid, striped
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(40, round(self.fontMetrics().height() * 0.7))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, width, height = theme.colours, self.width(), self.height()
        colour = QColor(colours.players[self.player])
        rest = colours.line if self.opponent is None else colours.players[self.opponent]
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), height / 2, height / 2)
        edge = width * self.solid
        with smooth(QPainter(self)) as painter:
            for left, length, brush in (
                (0, width, QBrush(QColor(rest))),
                (edge, width * self.striped, QBrush(colour, Qt.BrushStyle.BDiagPattern)),
                (
                    edge,
                    width * self.striped,
                    QBrush(QColor(colour.red(), colour.green(), colour.blue(), 70)),
                ),
                (0, edge, QBrush(colour)),
                (edge - 1, 2 * (self.opponent is not None), QBrush(QColor(colours.panel))),
            ):
                part = QPainterPath()
                part.addRect(QRectF(left, 0, length, height))
                painter.fillPath(outline.intersected(part), brush)


class _MoveButton(Button):
    """A button as wide as its longest label, so that nothing moves when the label changes."""

    def sizeHint(self) -> QSize:
        return QSize(
            self.fontMetrics().horizontalAdvance("Roll 4 dice") + 26, super().sizeHint().height()
        )

    minimumSizeHint = sizeHint


class _Badge(QWidget):
    """A shape for each seat, so that seats differ by more than colour."""

    _CORNERS = ((24, 0), (3, 0), (4, 45), (4, 0), (3, 180), (5, 0))  # corners, and degrees turned

    def __init__(self, player: int) -> None:
        super().__init__()
        self._player = player

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height(), self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        (corners, turned), radius = self._CORNERS[self._player], self.width() / 2
        angles = (math.radians(turned + 360 * corner / corners) for corner in range(corners))
        with smooth(QPainter(self)) as painter:
            painter.translate(radius, self.height() / 2)
            painter.setBrush(QColor(theme.colours.players[self._player]))
            painter.drawPolygon([QPointF(math.sin(at), -math.cos(at)) * radius for at in angles])


class PlayerCard(QFrame):
    def __init__(self, player: int, move: Callable[[Action], None], small: bool) -> None:
        super().__init__()
        self._player = player
        self._lit = False
        self.name = ElidedLabel(role="strong" if small else "title")
        self.score = Label(role="title" if small else "score")
        self.turn = ElidedLabel(role="strong", align=RIGHT)
        self._kind = ElidedLabel(role="muted", align=RIGHT)
        self._target = Label(role="muted")
        self._bar = Bar(player)
        self.roll = _MoveButton("Roll", partial(move, Action.ROLL), role="main", tip="Key: R")
        self.stop = _MoveButton("", partial(move, Action.STOP), tip="Key: H or P")
        for widget in (self.name, self.turn, self.roll, self.stop):
            widget.setProperty("player", player)

        buttons = row((self.roll, 1), (self.stop, 1), gap=8)
        if small:
            heading = row(_Badge(player), (self.name, 3), (self._kind, 2), self.score, gap=6)
            fill(self, column(heading, row((self._bar, 2), (self.turn, 1)), buttons, gap=3), 9)
        else:
            score_row = row(self.score, (column(None, self.turn, self._kind, None, gap=0), 1))
            fill(
                self, column(self.name, score_row, row(self._bar, self._target), buttons, gap=6), 14
            )

    def show_seat(self, seat: SeatView, game: Game) -> None:
        """Show a seat's name, score and buttons."""
        target, is_person = game.rules.target, seat.computer is None
        reserve_space(self.stop)
        self.roll.setVisible(is_person and not game.real_dice)
        self.stop.setVisible(is_person)
        self.name.setText(seat.name)
        self.score.setText(str(seat.score))
        self.turn.setText(seat.status)
        self._kind.setText(seat.computer or "")
        self._target.setText(str(target))
        self._bar.set_shares(seat.score / target, seat.points / target)
        for button, shown in ((self.roll, seat.roll), (self.stop, seat.stop)):
            button.setText(shown.label)
            button.setEnabled(shown.allowed)
            button.setAccessibleName(f"{shown.label}, {seat.name}")
        self.setAccessibleName(f"{seat.name}: {seat.score}. {seat.status}".strip())
        self.score.setAccessibleName(f"{seat.name}'s score: {seat.score}")
        self._lit = seat.is_lit
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours
        edge, thickness = (colours.players[self._player], 3) if self._lit else (colours.line, 1)
        inset = thickness / 2
        with smooth(QPainter(self)) as painter:
            painter.setPen(QPen(QColor(edge), thickness))
            painter.setBrush(QColor(colours.panel))
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 14, 14
            )
