"""Shows the table as soon as it can be played, and then builds the rest of the window."""

import signal

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from rollhold.app.referee import Referee
from rollhold.storage.store import Store
from rollhold.ui.window.main_window import MainWindow


def run_window(store: Store, referee: Referee, notices: list[str]) -> None:
    """Open the window on a game, and return when it is closed."""
    window = MainWindow(store, referee)
    for notice in notices:
        window.banner.tell(notice)

    def build_the_rest() -> None:
        from rollhold.ui.window.navigator import Navigator  # the first paint needs none of this

        Navigator(window, store)

    once = Qt.ConnectionType.SingleShotConnection
    window.painted.connect(lambda: QTimer.singleShot(0, build_the_rest), once)
    window.show()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every move is saved, so Ctrl-C may just end it
    QApplication.exec()
