"""The keypad for real dice: six faces to click, one for each die that was rolled."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from rollhold.games import FACES, Faces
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
    typed = Signal()  # `faces` has changed

    def __init__(self, pacer: Pacer) -> None:
        super().__init__()
        self._pacer = pacer
        self.faces: Faces = ()  # the faces of the roll that have been typed so far
        self._after = pacer.view.last  # the move that those faces follow
        self.keys = [_Face(face) for face in FACES]
        self.undo = Button("Undo", self.take_back, tip="Key: U or Ctrl+Z")
        for face, key in zip(FACES, self.keys, strict=True):
            key.clicked.connect(partial(self.add, face))
        fill(self, row(None, *self.keys, self.undo, None, gap=4))
        pacer.opened.connect(self._clear)
        pacer.changed.connect(self._enable)
        self._enable()

    def add(self, face: int, *_: object) -> None:
        """Add a face, and enter the roll once it is complete."""
        self.faces += (face,)
        if face in FACES and len(self.faces) < self._pacer.view.faces_wanted:
            self._show()
            return
        faces, self.faces = self.faces, ()
        self._pacer.enter(faces)  # if a face is impossible, the referee says so

    def take_back(self) -> None:
        """Remove the last face typed or, if there is none, undo a move."""
        if self.faces:
            self.faces = self.faces[:-1]
            self._show()
        else:
            self._pacer.undo()

    def _clear(self) -> None:
        self.faces = ()

    def _show(self) -> None:
        self._enable()
        self.typed.emit()

    def _enable(self) -> None:
        view = self._pacer.view
        if view.last is not self._after:  # someone has moved since the first face was typed
            self._after, self.faces = view.last, ()
            self.typed.emit()
        for key in self.keys:
            key.setEnabled(bool(view.faces_wanted))
        self.undo.setEnabled(view.may_undo or bool(self.faces))
