"""Opens the window or, where none can open, hands over to something else."""

import os
import signal
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from rollhold.records.autosave import SavedTable
from rollhold.records.store import Store

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

# Called with the reason why there is no window. It ends the program, with SystemExit.
Instead = Callable[[str], NoReturn]


def open_window(store: Store, table: SavedTable, notices: list[str], instead: Instead) -> None:
    application = _start_qt(instead)

    from rollhold.window.main_window import MainWindow

    window = MainWindow(store, table, notices)
    window.show()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C may end it at once: all is saved
    application.exec()


def _start_qt(instead: Instead) -> "QApplication":
    def give_up(complaint: str) -> NoReturn:
        from rollhold.window.diagnosis import why_no_window

        instead(why_no_window(complaint))

    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        give_up(str(error))

    def on_message(kind: QtMsgType, context: object, message: str) -> None:
        # Qt aborts the process as soon as this returns from a fatal message, and no exception can
        # get past it. So the rest of the program runs from in here.
        if kind == QtMsgType.QtFatalMsg:
            try:
                give_up(message)
            except SystemExit as end:
                os._exit(end.code if isinstance(end.code, int) else 0)

    qInstallMessageHandler(on_message)
    application = QApplication([sys.argv[0], "-style", "fusion"])  # it obeys any palette
    if not application.screens():
        give_up("Qt found no screen")
    qInstallMessageHandler(None)
    application.setApplicationName("Rollhold")
    return application
