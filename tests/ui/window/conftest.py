import pytest

from rollhold.app.opening import open_game
from rollhold.ui.window import pacer
from rollhold.ui.window.navigator import Navigator
from rollhold.ui.window.table_window import TableWindow
from rollhold.ui.window.worker import Worker
from tests.ui.window.driver import Driver


@pytest.fixture
def real_pace():
    """Ask for this to keep the window's real pauses."""


@pytest.fixture
def open_window(qtbot, qapp, store, monkeypatch, request):
    qapp.setStyle("Fusion")
    if "real_pace" not in request.fixturenames:
        for name in ("GUARD_MS", "READING_MS", "TUMBLE_MS"):
            monkeypatch.setattr(pacer, name, 0)
        for pace in pacer.PAUSES:
            monkeypatch.setitem(pacer.PAUSES, pace, 0)

    def open_(game, number=None, **settings):
        if settings:
            store.keep_setting("window", settings)
        window = TableWindow(store, open_game(store, game, number))
        navigator = Navigator(window, store)
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Driver(window, navigator)

    yield open_
    Worker.cancel_all()
