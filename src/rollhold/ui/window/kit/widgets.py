"""Small building blocks. Every label is plain text, so that a name is never read as markup."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QObject, QSize, Qt, QTimer
from PySide6.QtGui import (
    QKeyEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

Widget = TypeVar("Widget", bound=QWidget)
Layout = TypeVar("Layout", bound=QBoxLayout)
# A part of a row or column. A number with it is its share of the spare room. None is empty room.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Label(QLabel):
    """A label of plain text. `role` picks its look from the style sheet."""

    def __init__(
        self, text: str = "", role: str = "", wrap: bool = False, align: Qt.AlignmentFlag = LEFT
    ) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap, alignment=align)
        self.setText(text)
        self.setProperty("role", role)


class ElidedLabel(Label):
    """One line of text that ends in "..." when it is too long, and never pushes others aside."""

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    minimumSizeHint = sizeHint

    def shown_text(self) -> str:
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), self.shown_text())


class FixedLinesLabel(Label):
    """Wrapped text that reserves room for some lines, so that nothing moves when it changes."""

    def __init__(self, role: str, lines: int, align: Qt.AlignmentFlag = LEFT) -> None:
        super().__init__(role=role, wrap=True, align=align)
        self._lines = lines

    def heightForWidth(self, width: int) -> int:
        return max(self.minimumSizeHint().height(), super().heightForWidth(width))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._lines * self.fontMetrics().lineSpacing() + 10)


class Button(QPushButton):
    """A button that Enter presses, as well as Space."""

    def __init__(
        self, text: str, pressed: Callable[[], object] = lambda: None, role: str = "", tip: str = ""
    ) -> None:
        super().__init__(text, autoDefault=False)
        self.setToolTip(tip)
        self.setProperty("role", role)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: pressed())  # without Qt's argument, `checked`

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


def row(*parts: Part, gap: int = 10) -> QHBoxLayout:
    """Lay parts out side by side."""
    return _filled(QHBoxLayout(), parts, gap)


def column(*parts: Part, gap: int = 10) -> QVBoxLayout:
    """Lay parts out one above another."""
    return _filled(QVBoxLayout(), parts, gap)


def _filled(box: Layout, parts: tuple[Part, ...], gap: int) -> Layout:
    """Add the parts to an empty row or column, and return it."""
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
    """Give a widget its layout, with a margin all round."""
    layout.setContentsMargins(margin, margin, margin, margin)
    widget.setLayout(layout)


def clear(widgets: Iterable[QWidget]) -> None:
    """Take widgets out of their layouts, and delete them."""
    for widget in widgets:
        widget.setParent(None)
        widget.deleteLater()


def group(*parts: Part, gap: int = 10, margin: int = 0) -> QWidget:
    """Make one widget out of a column of parts."""
    widget = QWidget()
    fill(widget, column(*parts, gap=gap), margin)
    return widget


def named(widget: Widget, name: str) -> Widget:
    """Give a widget the name that a screen reader says for it, and return the widget."""
    widget.setAccessibleName(name)
    return widget


def drop_down(name: str, letters: int = 10) -> QComboBox:
    """Make a list to choose from, which needs room for only so many letters of its choice."""
    box = named(QComboBox(minimumContentsLength=letters), name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def timer(parent: QObject, action: Callable[[], object]) -> QTimer:
    """Make a timer that calls the action once, each time that it is started."""
    made = QTimer(parent, singleShot=True)
    made.timeout.connect(action)
    return made


def panel(*parts: Part, margin: int = 12) -> QFrame:
    """Make a rounded box that holds a column of parts."""
    frame = QFrame()
    frame.setProperty("role", "panel")
    fill(frame, column(*parts, gap=8), margin)
    return frame


def scrolling(content: QWidget, name: str = "") -> QScrollArea:
    """Wrap a widget so that it scrolls if it cannot fit. Given a name, it can take the keyboard."""
    area = named(QScrollArea(widgetResizable=True), name)
    content.setProperty("role", "scrolled")
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus if name else Qt.FocusPolicy.NoFocus)
    return area


def reserve_space(widget: QWidget, reserve: bool = True) -> None:
    """Make a widget take up its room even while it is hidden."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(reserve)
    widget.setSizePolicy(policy)


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say this."""
    if text and widget.window().isVisible():
        from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent  # slow to load

        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet looks at, and apply the sheet again."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
