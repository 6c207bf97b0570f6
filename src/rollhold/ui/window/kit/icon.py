"""The window's icon: a die on the felt."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from rollhold.ui.colours import LIGHT
from rollhold.ui.window.kit.painting import ROUNDING, paint_die, smooth, square


def application_icon() -> QIcon:
    icon = QIcon()
    for size in (32, 128):
        picture = QPixmap(size, size)
        picture.fill(Qt.GlobalColor.transparent)
        with smooth(QPainter(picture)) as painter:
            painter.translate(size / 2, size / 2)
            painter.setBrush(QColor(LIGHT.felt))
            painter.drawRoundedRect(square(size), size * ROUNDING, size * ROUNDING)
            painter.rotate(-12)
            paint_die(painter, size * 0.62, 5)
        icon.addPixmap(picture)
    return icon
