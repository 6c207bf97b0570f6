"""The turns so far, beside the table."""

from PySide6.QtWidgets import QSizePolicy

from rollhold.ui.window.kit.grid import Grid
from rollhold.ui.window.table.pacer import Pacer


class TurnLog(Grid):
    def __init__(self, pacer: Pacer) -> None:
        super().__init__("Turns so far", ("Turns", "", "Score"), "<>>", wide=0)
        self._pacer = pacer
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.verticalScrollBar().rangeChanged.connect(self.scrollToBottom)
        pacer.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if self._pacer.view.log != self.rows:
            self.show_rows(self._pacer.view.log)
            self.scrollToBottom()
