"""The turns so far, beside the table."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rollhold.ui.window.kit.grid import Grid
from rollhold.ui.window.table.pacer import Pacer


class TurnLog(QWidget):
    """Holds the list, and keeps it a whole number of rows high, so that no row is cut in half."""

    def __init__(self, pacer: Pacer) -> None:
        super().__init__()
        self._pacer = pacer
        self.grid = Grid("Turns so far", ("Turns", "", "Score"), "<>>", wide=0)
        self.grid.setParent(self)
        self.grid.verticalScrollBar().rangeChanged.connect(self.grid.scrollToBottom)
        pacer.changed.connect(self._refresh)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 4 * self.fontMetrics().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        grid = self.grid
        grid.ensurePolished()
        around = grid.horizontalHeader().sizeHint().height() + 2 * grid.frameWidth()
        spare = (self.height() - around) % grid.verticalHeader().defaultSectionSize()
        grid.resize(self.width(), self.height() - spare)

    def _refresh(self) -> None:
        self._fit()
        if self._pacer.view.log != self.grid.rows:
            self.grid.show_rows(self._pacer.view.log)
            self.grid.scrollToBottom()
