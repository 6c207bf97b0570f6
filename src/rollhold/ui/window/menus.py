"""Fills the menus with their items."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from rollhold import __version__
from rollhold.app.preferences import PACES, THEMES
from rollhold.ui.window.dialogs.popups import KEYS, show_notice, show_rules
from rollhold.ui.window.main_window import TABS, MainWindow
from rollhold.ui.window.table.pacer import Detour

ABOUT = "Pig and Sevens, with a perfect opponent and a coach that tells luck from skill."


class Commands(NamedTuple):
    """The functions that the menu items call."""

    new_game: Callable[[], None]
    rematch: Callable[[], None]
    play_with_friends: Callable[[], None]
    auto_play: Callable[[], None]
    show_tab: Callable[[str], None]


def fill_menus(window: MainWindow, commands: Commands, store: Path) -> None:
    """Fill the Game, View and Help menus. `store` is the path that About shows."""
    (game, view, help_), pacer = window.menus, window.pacer

    def add_switch(menu: QMenu, text: str, name: str) -> None:
        """Add an item that turns a preference on and off."""
        action = _add(menu, text, lambda: pacer.prefer(name, not getattr(pacer.preferences, name)))
        action.setCheckable(True)
        menu.aboutToShow.connect(lambda: action.setChecked(getattr(pacer.preferences, name)))

    def add_choice(menu: QMenu, name: str, values: Iterable[str]) -> None:
        """Add an item for each value of a preference."""
        group = QActionGroup(menu)
        for value in values:
            action = group.addAction(_add(menu, value.title(), partial(pacer.prefer, name, value)))
            action.setCheckable(True)
            action.setChecked(getattr(pacer.preferences, name) == value)

    _add(game, "&New Game...", commands.new_game, "Ctrl+N")
    _add(game, "&Rematch", commands.rematch, "Ctrl+R")
    _add(game, "Play with &Friends...", commands.play_with_friends)
    auto_play = _add(game, "&Auto Play", commands.auto_play)
    auto_play.setCheckable(True)
    pacer.opened.connect(lambda: auto_play.setChecked(pacer.detour is Detour.AUTO_PLAY))
    game.addSeparator()
    add_switch(game, "&Pick Pairs for Me", "pick_pairs")
    add_choice(game.addMenu("&Computer's Pace"), "pace", PACES)
    game.addSeparator()
    _add(game, "&Quit", window.close, "Ctrl+Q")

    for number, tab in enumerate(TABS, start=1):
        _add(view, tab, partial(commands.show_tab, tab), f"Ctrl+{number}")
    view.addSeparator()
    add_switch(view, "&Live Chances", "live_bar")
    add_switch(view, "T&utor", "tutor")
    view.addSeparator()
    add_choice(view.addMenu("&Theme"), "theme", THEMES)
    add_switch(view, "Less &Motion", "less_motion")

    _add(help_, "&Rules", lambda: show_rules(window, pacer.view.game), "F1")
    _add(help_, "&Keys", partial(show_notice, window, "Keys", KEYS))
    about = f"Rollhold {__version__}", [ABOUT, f"Your games are in {store}"]
    _add(help_, "&About Rollhold", partial(show_notice, window, *about))


def _add(menu: QMenu, text: str, run: Callable[[], object], key: str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(key)
    action.setAutoRepeat(False)
    action.triggered.connect(lambda: run())
    return action
