"""Play with Friends: hosts from the window, and shows the link and who is here."""

import io
from collections.abc import Callable

import segno
from PySide6.QtCore import QTimer
from PySide6.QtGui import QDesktopServices, QPixmap
from PySide6.QtWidgets import QLineEdit, QWidget

from rollhold.errors import RollholdError
from rollhold.games import count
from rollhold.storage.store import Store
from rollhold.ui.web.hosting import Hosting
from rollhold.ui.window.dialogs.popups import Dialog, show_notice
from rollhold.ui.window.kit import Button, Label, column, group, named, row
from rollhold.ui.window.main_window import MainWindow


class FriendsDialog(Dialog):
    """Shows the link, its QR code and who is here. Closing it leaves the server running."""

    def __init__(self, parent: QWidget, hosting: Hosting, stop: Callable[[], None]) -> None:
        super().__init__(parent, "Play with Friends")
        self._hosting, self._code = hosting, named(Label(), "QR code of the link")
        self.link, self.people = named(QLineEdit(readOnly=True), "Link"), Label(wrap=True)
        self.browse = Button("Open in my browser", self._browse, role="main")
        self.new_link = Button("New link", self._replace_link, tip="The old link stops working.")
        self.stop = Button("Stop hosting", stop)
        self.stop.clicked.connect(self.accept)
        advice = " ".join(hosting.notes) or "Friends on your network scan this, or open the link."
        beside = column(
            Label(advice, wrap=True), Label("Who is here", "heading"), self.people, None
        )
        title = Label("Play with Friends", "title")
        body = group(title, row(self._code, (beside, 1)), row((self.link, 1), self.new_link))
        self.lay_out(body, [self.stop, Button("Keep hosting", self.accept), self.browse])
        watch = QTimer(self)
        watch.timeout.connect(self._show_people)
        watch.start(500)
        self._show_link()
        self._show_people()
        self.browse.setFocus()

    def _browse(self) -> None:
        if not QDesktopServices.openUrl(self._hosting.own_link):
            self.link.selectAll()
            self.browse.setText("No browser: copy the link")

    def _replace_link(self) -> None:
        self._hosting.hub.lobby.replace_key()
        self._show_link()

    def _show_link(self) -> None:
        self.link.setText(self._hosting.links[0])
        self.link.setCursorPosition(0)
        png, picture = io.BytesIO(), QPixmap()
        segno.make(self.link.text(), micro=False).save(png, "png", scale=6, border=3)
        picture.loadFromData(png.getvalue())
        self._code.setPixmap(picture)

    def _show_people(self) -> None:
        hub = self._hosting.hub
        pages = f"{count(len(hub.guests), 'page')} open." if hub.guests else "Nobody yet."
        self.people.setText("\n".join([*hub.people(), pages]))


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
        hosting, self.hosting = self.hosting, None
        if hosting:
            hosting.close()
