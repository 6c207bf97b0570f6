from functools import cache, partial

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from rollhold.app.opening import open_game
from rollhold.app.preferences import PREFERENCES, Preferences
from rollhold.lab import rule_of_thumb, tournament
from rollhold.progress import no_progress
from rollhold.ui.window.kit.worker import Worker
from rollhold.ui.window.main_window import MainWindow
from rollhold.ui.window.navigator import Navigator
from rollhold.ui.window.table import pacer
from tests.support import as_live
from tests.ui.window.clock import Clock
from tests.ui.window.driver import Driver

_level_strengths = cache(partial(tournament.level_strengths, progress=no_progress))
_rule = cache(partial(rule_of_thumb.rule_of_thumb, progress=no_progress))


@pytest.fixture
def real_pace():
    """Ask for this to keep the window's real pauses."""


@pytest.fixture
def open_window(qtbot, qapp, store, monkeypatch, request):
    if qapp.style().name() != "fusion":
        qapp.setStyle("Fusion")
    clock = Clock()
    monkeypatch.setattr(pacer, "timer", clock.timer)
    if "real_pace" not in request.fixturenames:
        for name in ("GUARD_MS", "READING_MS", "TUMBLE_MS"):
            monkeypatch.setattr(pacer, name, 0)
        for pace in pacer.PAUSES:
            monkeypatch.setitem(pacer.PAUSES, pace, 0)

    def open_(game, number=None, **settings):
        if settings:
            store.save_setting(PREFERENCES, Preferences(**settings))
        window = MainWindow(store, open_game(store, as_live(game), number))
        navigator = Navigator(window, store)
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Driver(window, navigator, clock)

    yield open_
    Worker.cancel_all()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # or old windows pile up


@pytest.fixture(autouse=True)
def measured_once(monkeypatch):
    """Each test has an empty store, but need not measure the computer's levels again."""
    monkeypatch.setattr(tournament, "level_strengths", lambda rules, _: _level_strengths(rules))
    monkeypatch.setattr(rule_of_thumb, "rule_of_thumb", lambda solution, _: _rule(solution))
