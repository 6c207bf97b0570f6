"""Keys that act once, however long they are kept down."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget


def on_keys(page: QWidget, keys: str, action: Callable[[], object]) -> None:
    """Each key runs the action while the page is on show."""
    for key in keys:
        shortcut = QShortcut(QKeySequence(key), page)
        if key.isalpha():
            shortcut.setKeys([QKeySequence(key), QKeySequence(f"Shift+{key}")])
        shortcut.setAutoRepeat(False)
        shortcut.activated.connect(action)


class RepeatFilter(QObject):
    """Drops the repeats of a held key that Qt takes for new presses.

    X11 sends a repeat as a release and a press with one timestamp, and Qt spots that only when
    both happen to arrive together.
    """

    _released: tuple[int, int] | None = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not event.nativeScanCode():
            return False
        stroke = event.nativeScanCode(), event.timestamp()
        if event.type() == QEvent.Type.KeyRelease:
            self._released = stroke
            return False
        moves_about = Qt.Key.Key_Home <= event.key() <= Qt.Key.Key_PageDown  # these should repeat
        if stroke == self._released and not moves_about:
            event.accept()
            return True
        return False
