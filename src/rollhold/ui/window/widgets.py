"""Small building blocks. Every label is plain text, so that a name is never read as markup."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

Layout = TypeVar("Layout", bound=QBoxLayout)
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None  # with its share of spare room
CENTRE = Qt.AlignmentFlag.AlignCenter


class Label(QLabel):
    """`role` picks its look from the style sheet."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        self.setWordWrap(wrap)


class Shortened(Label):
    """One line that ends in an ellipsis rather than push its neighbours aside."""

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def shown_text(self) -> str:
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), self.shown_text())


class Steady(Label):
    """Wrapped text that keeps room for some lines, so that nothing moves as it changes."""

    def __init__(self, role: str, lines: int) -> None:
        super().__init__(role=role, wrap=True)
        self._lines = lines

    def heightForWidth(self, width: int) -> int:
        kept = self._lines * self.fontMetrics().lineSpacing() + 10
        return max(kept, super().heightForWidth(width))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._lines * self.fontMetrics().lineSpacing() + 10)


class Button(QPushButton):
    """A button that Enter presses, as well as Space."""

    def __init__(
        self, text: str, pressed: Callable[[], object] = lambda: None, role: str = ""
    ) -> None:
        super().__init__(text)
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._pressed = pressed
        self.clicked.connect(self._on_click)

    def _on_click(self) -> None:
        self._pressed()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


def row(*parts: Part, gap: int = 10) -> QHBoxLayout:
    """Parts side by side. None is empty room."""
    return _filled(QHBoxLayout(), parts, gap)


def column(*parts: Part, gap: int = 10) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap)


def _filled(box: Layout, parts: tuple[Part, ...], gap: int) -> Layout:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(gap)
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, share)
        else:
            box.addWidget(item, share)
    return box


def fill(widget: QWidget, layout: QLayout, margin: int = 0) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    widget.setLayout(layout)


def panel(*parts: Part, margin: int = 12) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "panel")
    fill(frame, column(*parts, gap=8), margin)
    return frame


def scrolling(content: QWidget, name: str = "") -> QScrollArea:
    """Scrolls where the content cannot fit. With a name, the keyboard can reach it to do so."""
    area = QScrollArea()
    content.setProperty("role", "scrolled")
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setAccessibleName(name)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus if name else Qt.FocusPolicy.NoFocus)
    return area


def keep_room(widget: QWidget, keep: bool = True) -> None:
    """Hold the widget's place while it is hidden."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(keep)
    widget.setSizePolicy(policy)


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say this."""
    if text and widget.window().isVisible():
        from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent  # slow to load

        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet looks at."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
