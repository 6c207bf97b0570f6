import pytest

from rollhold.records.autosave import SavedTable
from rollhold.window import director, preferences
from rollhold.window.main_window import MainWindow
from rollhold.window.worker import Worker
from tests.window.driver import Driver


@pytest.fixture
def real_pace():
    """Ask for this to keep the window's real pauses."""


@pytest.fixture
def open_window(qtbot, qapp, store, monkeypatch, request):
    qapp.setStyle("Fusion")
    if "real_pace" not in request.fixturenames:
        for name in ("GUARD_MS", "READING_MS", "TUMBLE_MS"):
            monkeypatch.setattr(director, name, 0)
        for pace in preferences.PAUSES:
            monkeypatch.setitem(preferences.PAUSES, pace, 0)

    def open_(game, number=None, **settings):
        if settings:
            store.keep_setting("window", settings)
        window = MainWindow(store, SavedTable(store, game, number), [])
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Driver(window, qtbot)

    yield open_
    Worker.cancel_all()
