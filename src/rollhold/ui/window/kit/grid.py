"""A table of text that stays quick with ten thousand rows."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from rollhold.ui.window.kit import theme
from rollhold.ui.window.kit.widgets import LEFT, RIGHT

Index = QModelIndex | QPersistentModelIndex
Rows = Sequence[Sequence[str]]
_ROOT = QModelIndex()
_TEXT, _ALIGNMENT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole


class _Model(QAbstractTableModel):
    """Hands a Grid's rows to Qt, which asks only for the cells that are on show."""

    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self.header: Sequence[str] = ()
        self.rows: Rows = []
        self.colours_by_row: Sequence[str] = ()
        self.align: list[Qt.AlignmentFlag] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.header)

    def data(self, index: Index, role: int = _TEXT) -> object:
        """Give Qt one cell's text, colour or alignment, depending on `role`."""
        if role == _TEXT:
            return self.rows[index.row()][index.column()]
        if (
            role == Qt.ItemDataRole.ForegroundRole
            and self.colours_by_row
            and self.colours_by_row[index.row()]
        ):
            return QColor(getattr(theme.colours, self.colours_by_row[index.row()]))
        return self.align[index.column()] if role == _ALIGNMENT else None

    def headerData(self, section: int, way: Qt.Orientation, role: int = _TEXT) -> object:
        if way != Qt.Orientation.Horizontal:
            return None
        if role == _TEXT:
            return self.header[section]
        return self.align[section] if role == _ALIGNMENT else None


class Grid(QTableView):
    """A read-only table of text, in which one row can be chosen.

    `align` has < or > for each column. Column number `wide` takes the spare room. `gap` is the room
    between columns, in letters.
    """

    def __init__(
        self, name: str, header: Sequence[str], align: str, wide: int, gap: int = 1
    ) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._gap = gap
        self._longest: dict[int, list[str]] = {}
        self._model = _Model(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        columns = self.horizontalHeader()
        columns.setHighlightSections(False)
        columns.setSectionsClickable(False)
        self.set_header(header, align, wide)

    def set_header(self, header: Sequence[str], align: str, wide: int) -> None:
        """Replace the columns, and leave no rows."""
        self._model.beginResetModel()
        self._model.header, self._model.rows = header, []
        self._model.align = [LEFT if side == "<" else RIGHT for side in align]
        self._model.endResetModel()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)

    @property
    def rows(self) -> Rows:
        return self._model.rows

    @property
    def chosen(self) -> int | None:
        """The index of the chosen row, if there is one."""
        selected = self.selectionModel().selectedRows()
        return selected[0].row() if selected else None

    def show_rows(self, rows: Rows, colours_by_row: Sequence[str] = ()) -> None:
        """Replace the rows. `colours_by_row` may name one of the theme's colours for each."""
        columns = enumerate(zip(*rows, strict=True))
        self._longest = {at: sorted(set(cells), key=len)[-20:] for at, cells in columns}
        self._model.beginResetModel()
        self._model.rows, self._model.colours_by_row = rows, colours_by_row
        self._model.endResetModel()

    def sizeHintForColumn(self, column: int) -> int:
        # Qt would measure only the rows on show, and cut the others short.
        font = self.fontMetrics()
        texts = [f"{self._model.header[column]} ", *self._longest.get(column, [])]
        widest = max(map(font.horizontalAdvance, texts))
        return widest + 8 + self._gap * font.averageCharWidth()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the chosen row in view. It may have been chosen before the table had its size."""
        super().resizeEvent(event)
        if self.chosen is not None:
            self.scrollTo(self._model.index(self.chosen, 0))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.verticalHeader().setDefaultSectionSize(round(self.fontMetrics().height() * 1.5))
