"""Paints a die. Pips are drawn, never typed, as a font may lack them."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from rollhold.games import PIPS
from rollhold.ui.colours import LIGHT

ROUNDING = 0.2  # of a die's side


def smooth(painter: QPainter) -> QPainter:
    """Set a painter to draw with smooth edges and no outline, and return it."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    return painter


def square(side: float) -> QRectF:
    """Return a square centred on the origin."""
    return QRectF(-side / 2, -side / 2, side, side)


def paint_die(painter: QPainter, side: float, face: int | None) -> None:
    """Paint a die centred on the painter's origin. A face of None is blank."""
    body, radius = square(side), side * ROUNDING
    smooth(painter)
    for drop, alpha in ((0.085, 28), (0.06, 45)):
        painter.setBrush(QColor(0, 0, 0, alpha))
        painter.drawRoundedRect(body.translated(0, side * drop), radius, radius)
    painter.setBrush(QColor(LIGHT.die).darker(128))
    painter.drawRoundedRect(body.translated(0, side * 0.035), radius, radius)
    shine = QLinearGradient(body.topLeft(), body.bottomRight())
    shine.setColorAt(0, QColor("white"))
    shine.setColorAt(1, QColor(LIGHT.die).darker(107))
    painter.setBrush(shine)
    painter.drawRoundedRect(body, radius, radius)

    if not face:
        return
    size = side * (0.125 if face == 1 else 0.088)
    painter.setBrush(QColor(LIGHT.red_pip if face == 1 else LIGHT.pip))
    for across, down in PIPS[face]:
        painter.drawEllipse(QPointF(across, down) * side * 0.255, size, size)
