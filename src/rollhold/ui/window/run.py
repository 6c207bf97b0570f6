"""Shows the table as soon as it can be played, and then builds the rest of the window."""

import signal

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from rollhold.app.referee import Referee
from rollhold.storage.store import Store
from rollhold.ui.window.table_window import TableWindow


def run_window(store: Store, referee: Referee, notices: list[str]) -> None:
    window = TableWindow(store, referee)
    for notice in notices:
        window.banner.tell(notice)

    def furnish() -> None:
        from rollhold.ui.window.navigator import Navigator  # all that the first paint can spare

        Navigator(window, store)

    once = Qt.ConnectionType.SingleShotConnection
    window.painted.connect(lambda: QTimer.singleShot(0, furnish), once)
    window.show()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C may end it at once: all is saved
    QApplication.exec()
