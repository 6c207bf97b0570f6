"""Play with Friends: hosts from the window, and shows the link, the guests and the tables."""

import io
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import segno
from PySide6.QtCore import QTimer
from PySide6.QtGui import QDesktopServices, QGuiApplication, QPixmap
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from rollhold.errors import RollholdError
from rollhold.storage.store import Store
from rollhold.ui.web.addresses import BY_NAME
from rollhold.ui.web.hosting import Hosting
from rollhold.ui.window.dialogs.popups import Dialog, Popup, show_notice
from rollhold.ui.window.kit import Button, Label, column, fill, group, named, panel, row
from rollhold.ui.window.kit.grid import Grid
from rollhold.ui.window.main_window import MainWindow


class _Row(NamedTuple):
    key: str  # a guest's id, or a table's code
    name: str
    detail: str


class _List(QWidget):
    """A list of guests or tables, with a button that acts on the chosen one."""

    def __init__(self, title: str, verb: str, act: Callable[[_Row], None]) -> None:
        super().__init__()
        self._rows: list[_Row] = []
        self.grid = Grid(title, (title, ""), "<<", wide=1)
        self.grid.setFixedHeight(self.fontMetrics().height() * 7)
        self.button = Button(verb, lambda: act(self._chosen) if self._chosen else None)
        self.grid.selectionModel().selectionChanged.connect(self._enable)
        fill(self, row(panel(row((self.grid, 1), column(self.button, None)), margin=6)))
        self._enable()

    @property
    def _chosen(self) -> _Row | None:
        return None if self.grid.chosen is None else self._rows[self.grid.chosen]

    def show_rows(self, rows: list[_Row]) -> None:
        """Replace the rows, and keep the same one chosen wherever it has moved."""
        if rows != self._rows:
            chosen, self._rows = self._chosen, rows
            self.grid.show_rows([(each.name, each.detail) for each in rows])
            for number, each in enumerate(rows):
                if chosen and each.key == chosen.key:
                    self.grid.selectRow(number)
            self._enable()

    def _enable(self) -> None:
        self.button.setEnabled(self._chosen is not None)


class FriendsDialog(Dialog):
    """Shows the link, its QR code and who is here. Closing it leaves the server running."""

    def __init__(self, parent: QWidget, hosting: Hosting, stop: Callable[[], None]) -> None:
        super().__init__(parent, "Play with Friends")
        self._hosting, self._code = hosting, named(Label(), "QR code of the link")
        self.link = named(QLineEdit(readOnly=True), "Link")
        self.adapter = self._adapter_menu()
        self.guests = _List("Guests", "Remove", self._remove_guest)
        self.tables = _List("Tables", "Close table", self._close_table)
        self.browse = Button("Open in my browser", self._browse, role="main")
        self.skunk = Button("Skunk, for a whole class", self._open_projector)
        self.new_link = Button("New link", self._ask_for_new_link)
        self.stop = Button("Stop hosting", stop)
        self._watch = QTimer(self, interval=500)
        self._watch.timeout.connect(self._show_who_is_here)
        self.finished.connect(self._watch.stop)

        advice = " ".join(hosting.notes) or "Friends on your network scan this, or open the link."
        parts: list[QWidget] = [Label("Play with Friends", "title"), Label(advice, wrap=True)]
        if self.adapter.count():
            parts += [Label("If a phone cannot open it, try another:", wrap=True), self.adapter]
        beside = column(*parts, None, row(self.skunk, None))
        top, link = row(self._code, (beside, 1)), row((self.link, 1), self.new_link)
        body = group(top, link, self.guests, self.tables)
        self.lay_out(body, [self.stop, Button("Keep hosting", self.accept), self.browse])
        self._show_link()
        self._show_who_is_here()
        self._watch.start()
        self.browse.setFocus()

    def _adapter_menu(self) -> QComboBox:
        menu, addresses = named(QComboBox(), "Network"), self._hosting.addresses
        for adapter, address in addresses.routes:
            menu.addItem(f"{'By name' if adapter == BY_NAME else adapter}: {address}", adapter)
        if addresses.chosen:
            menu.setCurrentIndex(addresses.routes.index(addresses.chosen))
        menu.currentIndexChanged.connect(self._choose_adapter)
        return menu

    def _choose_adapter(self) -> None:
        self._hosting.addresses.choose(self.adapter.currentData())
        self._show_link()

    def _browse(self) -> None:
        if not QDesktopServices.openUrl(self._hosting.hosts_link):
            self.link.selectAll()
            self.browse.setText("No browser: copy the link")

    def _open_projector(self) -> None:
        if not QDesktopServices.openUrl(link := self._hosting.projectors_link):
            QGuiApplication.clipboard().setText(link)
            self.skunk.setText("No browser: the link is copied")

    def _remove_guest(self, guest: _Row) -> None:
        why = "They lose their seats, and their browser is shut out until you host again."
        remove = partial(self._hosting.remove_guest, guest.key)
        Popup(self, f"Remove {guest.name}?", [why], {"Remove": remove, "Cancel": None}).open()

    def _close_table(self, table: _Row) -> None:
        title, why = f"Close the table of {table.name}?", "Its game stays in your History."
        close = partial(self._hosting.close_table, table.key)
        Popup(self, title, [why], {"Close the table": close, "Cancel": None}).open()

    def _ask_for_new_link(self) -> None:
        why = (
            "The old link stops working, and every table closes. Their games stay in your History."
        )
        if self._hosting.skunk.view.state.pupils:
            why += " The class at Skunk is forgotten, with its results."
        choices = {"Make a new link": self._replace_link, "Cancel": None}
        Popup(self, "Make a new link?", [why], choices).open()

    def _replace_link(self) -> None:
        self._hosting.start_afresh()
        self._show_link()

    def _show_link(self) -> None:
        self.link.setText(self._hosting.link)
        self.link.setCursorPosition(0)
        png, picture = io.BytesIO(), QPixmap()
        segno.make(self.link.text(), micro=False).save(png, "png", scale=5, border=3)
        picture.loadFromData(png.getvalue())
        self._code.setPixmap(picture)

    def _show_who_is_here(self) -> None:
        overview = self._hosting.overview()
        self.guests.show_rows([_Row(g.id, g.name, g.where) for g in overview.guests or []])
        self.tables.show_rows(
            [_Row(t.code, t.players, f"{t.title}, {t.stage}") for t in overview.tables]
        )


class Friends:
    """Owns the window's server. It starts when first shown, and stops when the window closes."""

    def __init__(self, window: MainWindow, store: Store) -> None:
        self._window, self._store = window, store
        self.hosting: Hosting | None = None
        window.closed.connect(self.stop)

    def show(self) -> None:
        try:
            self.hosting = self.hosting or Hosting(self._store)
        except RollholdError as error:
            show_notice(self._window, "Cannot host", [str(error)])
        else:
            FriendsDialog(self._window, self.hosting, self.stop).open()

    def stop(self) -> None:
        for dialog in self._window.findChildren(FriendsDialog):
            dialog.accept()  # or it would go on asking the server who is here
        hosting, self.hosting = self.hosting, None
        if hosting:
            hosting.close()
