"""The menu bar."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from rollhold import __version__
from rollhold.window.popups import Popup, show_keys, show_rules
from rollhold.window.preferences import CHOICES, PAUSES, Preferences

if TYPE_CHECKING:
    from rollhold.window.main_window import MainWindow

ABOUT = "Pig and Sevens, with a perfect opponent and a coach that tells luck from skill."


def add_menus(window: MainWindow, tabs: list[str]) -> None:
    preferences = window.preferences
    game = window.menuBar().addMenu("&Game")
    _add(game, "&New Game...", window.ask_for_new_game, "Ctrl+N")
    _add(game, "&Rematch", window.rematch, "Ctrl+R")
    auto_play = _add(game, "&Auto Play", window.toggle_auto_play)
    auto_play.setCheckable(True)
    window.director.opened.connect(lambda: auto_play.setChecked(window.director.watching))
    game.addSeparator()
    _add_switch(game, "&Pick Pairs for Me", preferences, "pick_pairs")
    _add_choice(game.addMenu("&Computer's Pace"), preferences, "pace", list(PAUSES))
    game.addSeparator()
    _add(game, "&Quit", window.close, "Ctrl+Q")

    view = window.menuBar().addMenu("&View")
    for number, tab in enumerate(tabs, start=1):
        _add(view, tab, partial(window.show_tab, tab), f"Ctrl+{number}")
    view.addSeparator()
    _add_switch(view, "&Live Chances", preferences, "live_bar")
    _add_switch(view, "T&utor", preferences, "tutor")
    view.addSeparator()
    _add_choice(view.addMenu("&Theme"), preferences, "theme", list(map(str, CHOICES["theme"])))
    _add_switch(view, "Less &Motion", preferences, "less_motion")

    help_ = window.menuBar().addMenu("&Help")
    _add(help_, "&Rules", lambda: show_rules(window, window.director.table.rules), "F1")
    _add(help_, "&Keys", lambda: show_keys(window))
    about = partial(Popup, window, f"Rollhold {__version__}", [ABOUT], {"Close": None})
    _add(help_, "&About Rollhold", lambda: about().open())


def _add(menu: QMenu, text: str, run: Callable[[], object], key: str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(key)
    action.setAutoRepeat(False)
    action.triggered.connect(lambda: run())
    return action


def _add_switch(menu: QMenu, text: str, preferences: Preferences, name: str) -> None:
    action = _add(menu, text, lambda: preferences.choose(name, not preferences[name]))
    action.setCheckable(True)
    action.setChecked(preferences[name])


def _add_choice(menu: QMenu, preferences: Preferences, name: str, values: list[str]) -> None:
    group = QActionGroup(menu)
    for value in values:
        action = _add(menu, value.title(), partial(preferences.choose, name, value))
        action.setCheckable(True)
        action.setChecked(preferences[name] == value)
        group.addAction(action)
