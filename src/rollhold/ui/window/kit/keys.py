"""Shortcut keys that act once however long they are held, and work in any keyboard layout."""

import sys
from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

# Our keys, and the code that each system gives to that physical key.
_KEYS = "123456RHPSNUQZ"
_PC_PLACES = (2, 3, 4, 5, 6, 7, 19, 35, 25, 31, 49, 22, 16, 44)
_MAC_PLACES = (18, 19, 20, 21, 23, 22, 15, 4, 35, 1, 45, 32, 12, 6)


def on_keys(page: QWidget, actions: Mapping[str, Callable[[], object]]) -> None:
    """Make keys run actions while the page is on show. "H P" gives one action two keys."""
    for keys, action in actions.items():
        shifted = [f"Shift+{key}" for key in keys.split() if len(key) == 1 and key.isalpha()]
        shortcut = QShortcut(page)
        shortcut.setKeys([QKeySequence(key) for key in keys.split() + shifted])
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


class LayoutFilter(QObject):
    """Makes our keys work by their place on the keyboard, if the layout gives them other letters.

    That happens in Russian, for example, and for the digits in the French layout.
    """

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        focused, key = QApplication.focusWidget(), _key_in_place(event)
        if not key or not focused or isinstance(focused, QLineEdit):
            return False
        latin = QKeyEvent(event.type(), ord(key), event.modifiers(), key, event.isAutoRepeat())
        QApplication.sendEvent(focused, latin)
        return True


def _key_in_place(event: QKeyEvent) -> str | None:
    """Return our key for this physical key, or None if the layout needs no translating."""
    if sys.platform == "darwin":
        key = dict(zip(_MAC_PLACES, _KEYS, strict=True)).get(event.nativeVirtualKey())
    else:  # X11 and Wayland count from 8
        place = event.nativeScanCode() - (0 if sys.platform == "win32" else 8)
        key = dict(zip(_PC_PLACES, _KEYS, strict=True)).get(place)
    if key is None or event.key() > sys.maxunicode:
        return None
    typed = chr(event.key())
    foreign = not typed.isdigit() if key.isdigit() else not typed.isascii()
    return key if foreign and typed != "?" else None
