"""A strip for news that must not stop the game, such as a store that cannot be written."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from rollhold.ui.window.kit.widgets import Button, Label, announce, fill, row


class Banner(QFrame):
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.notice = Label(wrap=True)
        fill(self, row((self.notice, 1), Button("OK", self._dismiss)), 8)
        self.hide()

    def tell(self, text: str) -> None:
        """Add a notice, unless it is showing already."""
        if text not in self.notice.text():
            self.notice.setText(f"{self.notice.text()}\n{text}".strip())
        self.show()
        announce(self.notice, text)

    def _dismiss(self) -> None:
        self.dismissed.emit()
        self.notice.clear()
        self.hide()
