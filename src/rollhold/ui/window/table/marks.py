"""The small painted things on a player's card: a bar, a badge and a pencil."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from rollhold.ui.window.kit import smooth, theme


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
                (edge - 1, 0 if self.opponent is None else 2, QBrush(QColor(colours.panel))),
            ):
                part = QPainterPath()
                part.addRect(QRectF(left, 0, length, height))
                painter.fillPath(outline.intersected(part), brush)


class Badge(QWidget):
    """A shape for each seat, so that seats differ by more than colour."""

    _CORNERS = ((24, 0), (3, 0), (4, 45), (4, 0), (3, 180), (5, 0))  # corners, and degrees turned

    def __init__(self, player: int) -> None:
        super().__init__()
        self.player = player
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height(), self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        (corners, turned), radius = self._CORNERS[self.player], self.width() / 2
        angles = (math.radians(turned + 360 * corner / corners) for corner in range(corners))
        with smooth(QPainter(self)) as painter:
            painter.translate(radius, self.height() / 2)
            painter.setBrush(QColor(theme.colours.players[self.player]))
            painter.drawPolygon([QPointF(math.sin(at), -math.cos(at)) * radius for at in angles])


class Pencil(QAbstractButton):
    """The button that changes a name."""

    def __init__(self) -> None:
        super().__init__()
        self.setToolTip("Change this name")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height() + 2, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = ((0, 0.5), (-0.13, 0.25), (-0.13, -0.45), (0.13, -0.45), (0.13, 0.25))
        with smooth(QPainter(self)) as painter:
            painter.translate(self.width() / 2, self.height() / 2)
            painter.rotate(45)
            painter.setPen(QPen(QColor(theme.colours.muted), 1.3))
            if self.hasFocus():
                painter.setBrush(QColor(theme.colours.text))
            painter.drawPolygon([QPointF(*corner) * self.width() for corner in outline])
