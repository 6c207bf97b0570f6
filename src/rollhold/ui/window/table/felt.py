"""The green cloth that dice lie on, and the confetti that falls on it."""

import math
import random

from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QRadialGradient
from PySide6.QtWidgets import QWidget

from rollhold.app.view import Drama
from rollhold.ui.colours import DARK
from rollhold.ui.window.kit import theme
from rollhold.ui.window.kit.painting import smooth
from rollhold.ui.window.kit.widgets import Part, column, fill


class Felt(QWidget):
    def __init__(self, *parts: Part, margin: int = 12) -> None:
        super().__init__()
        fill(self, column(*parts, gap=2), margin)
        self.drama, self._margin = Drama.NONE, margin
        self._shake = QVariantAnimation(self, duration=550, startValue=1.0, endValue=0.0)
        self._shake.valueChanged.connect(self._on_shake)

    def show_drama(self, drama: Drama, shake: bool = False) -> None:
        """Turn red for a disaster, and shake if asked to. Show a gold edge for a triumph."""
        if drama is Drama.DISASTER and self.drama is not drama and shake:
            self._shake.start()
        self.drama = drama
        self.update()

    def _on_shake(self, left: float) -> None:
        """Sway the contents sideways. `left` falls from 1 to 0 as the shaking dies down."""
        margin, sway = self._margin, round(self._margin * left * math.sin(left * 25))
        if layout := self.layout():
            layout.setContentsMargins(margin + sway, margin, margin - sway, margin)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect())
        light = QRadialGradient(area.center(), max(area.width(), area.height()) * 0.65)
        colours, is_red = theme.colours, self.drama is Drama.DISASTER
        light.setColorAt(0, QColor(colours.disaster if is_red else colours.felt))
        light.setColorAt(
            1, QColor(colours.disaster).darker(220) if is_red else QColor(colours.felt_edge)
        )
        with QPainter(self) as painter:
            smooth(painter)
            painter.setBrush(light)
            if self.drama is Drama.TRIUMPH:
                painter.setPen(QPen(QColor(colours.gold), 6))
                area.adjust(3, 3, -3, -3)
            painter.drawRoundedRect(area, 18, 18)


class Confetti(QWidget):
    """Confetti that falls over its parent for a few seconds. Clicks go through it."""

    PIECES = 140

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._fall = QVariantAnimation(self, duration=3200, startValue=0.0, endValue=1.0)
        self._fall.valueChanged.connect(self._on_frame)
        self._fall.finished.connect(self.hide)
        self._colours: list[str] = []

    def throw(self, player: int) -> None:
        """Start the confetti, in a player's colours."""
        self._colours = [DARK.players[player], theme.colours.players[player], DARK.gold]
        self._on_frame()
        self.show()
        self.raise_()
        self._fall.start()

    def stop(self) -> None:
        self._fall.stop()
        self.hide()

    def _on_frame(self) -> None:
        if parent := self.parentWidget():
            self.setGeometry(parent.rect())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        time, rng = self._fall.currentValue(), random.Random(0)  # the same pieces each frame
        size = self.height() / 55
        with QPainter(self) as painter:
            smooth(painter)
            for piece in range(self.PIECES):
                across, delay, speed = rng.random(), rng.random(), rng.random()
                sway = math.sin(time * 9 + piece) * size * 2
                down = time * (1.8 + speed) - delay * 0.7
                painter.save()
                painter.translate(across * self.width() + sway, down * self.height() - size)
                painter.rotate(time * 900 * (speed - 0.5) + piece * 40)
                painter.setBrush(QColor(self._colours[piece % 3]))
                painter.drawRect(QRectF(0, 0, size, size * 0.6 * math.cos(time * 20 + piece)))
                painter.restore()
