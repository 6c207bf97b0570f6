"""The confetti that falls when a person wins."""

import math
import random

from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rollhold.ui.colours import DARK
from rollhold.ui.window.kit import smooth, theme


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
        with smooth(QPainter(self)) as painter:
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
