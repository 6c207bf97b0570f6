"""The keypad for real dice: six faces to click, one for each die that was rolled."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from rollhold.games import FACES
from rollhold.ui.window.kit import Button, fill, paint_die, row, square, theme
from rollhold.ui.window.table.pacer import Pacer


class _Face(QAbstractButton):
    def __init__(self, face: int) -> None:
        super().__init__()
        self._face = face
        self.setAccessibleName(f"Enter a {face}")
        self.setToolTip(f"Key: {face}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def sizeHint(self) -> QSize:
        side = round(self.fontMetrics().height() * 2.8)
        return QSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.translate(self.width() / 2, self.height() / 2)
            painter.setOpacity(1 if self.isEnabled() else 0.35)
            side = min(self.width(), self.height())
            if self.hasFocus():
                painter.fillRect(square(side), QColor(theme.colours.gold))
            paint_die(painter, side * (0.7 if self.isDown() else 0.8), self._face)


class Keypad(QWidget):
    def __init__(self, pacer: Pacer) -> None:
        super().__init__()
        self._pacer = pacer
        self.keys = [_Face(face) for face in FACES]
        self.undo = Button("Undo", pacer.undo, tip="Key: U or Ctrl+Z")
        for face, key in zip(FACES, self.keys, strict=True):
            key.clicked.connect(lambda _=False, face=face: pacer.add_face(face))
        fill(self, row(None, *self.keys, self.undo, None, gap=4))
        pacer.changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        view = self._pacer.view
        for key in self.keys:
            key.setEnabled(bool(view.faces_wanted))
        self.undo.setEnabled(view.may_undo)
