"""The green cloth that the dice lie on."""

import math

from PySide6.QtCore import QRectF, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QRadialGradient
from PySide6.QtWidgets import QWidget

from rollhold.app.view import Drama
from rollhold.ui.window.kit import Part, column, fill, smooth, theme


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
        with smooth(QPainter(self)) as painter:
            painter.setBrush(light)
            if self.drama is Drama.TRIUMPH:
                painter.setPen(QPen(QColor(colours.gold), 6))
                area.adjust(3, 3, -3, -3)
            painter.drawRoundedRect(area, 18, 18)
