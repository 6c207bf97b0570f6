"""The window as it is first painted: a header and the table, ready to roll.

`Navigator` adds everything else a moment later.
"""

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QCloseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabBar

from rollhold.app.referee import Referee
from rollhold.games import GAMES, words_for
from rollhold.play.names import shorten
from rollhold.storage.store import Store
from rollhold.ui.window.kit import (
    Button,
    ElidedLabel,
    Worker,
    group,
    named,
    reserve_space,
    row,
    scrolling,
    theme,
)
from rollhold.ui.window.kit.banner import Banner
from rollhold.ui.window.table.pacer import Pacer
from rollhold.ui.window.table.play_tab import PlayTab

TABS = ["Play", "Review", "Practice", "Strategy", "History", "Stats"]


class MainWindow(QMainWindow):
    painted = Signal()
    closed = Signal()
    noticed = Signal(str)  # news from the store, which may come from any thread

    def __init__(self, store: Store, referee: Referee) -> None:
        super().__init__()
        self.resize(QSize(1000, 680).boundedTo(self.screen().availableSize()))
        self.pacer = Pacer(store, referee, self)
        self._look: object = None
        self.apply_theme()
        self.play = PlayTab(self.pacer)
        self.menus = [self.menuBar().addMenu(title) for title in ("&Game", "&View", "&Help")]
        self._lay_out()
        store.tell = self.noticed.emit
        self.noticed.connect(self.banner.tell)
        self.pacer.opened.connect(self._on_new_game)
        self.pacer.changed.connect(self._show_title)
        self.pacer.changed.connect(self.apply_theme)
        self.pacer.open(referee)

    def _lay_out(self) -> None:
        """Build the header, and put it above the pages."""
        self.switch = {name: Button(name.title()) for name in GAMES}
        for name, button in self.switch.items():
            button.setCheckable(True)
            button.setAccessibleDescription(f"Switch to {name.title()}")
        self.goal = ElidedLabel(role="strong")
        reserve_space(self.goal)
        self.tab_bar = named(QTabBar(drawBase=False), "Tabs")
        for name in TABS:
            self.tab_bar.addTab(name)
        self.banner = Banner()
        self.pages = QStackedWidget()
        self.pages.addWidget(scrolling(self.play))

        header = row(row(*self.switch.values(), gap=4), (self.goal, 1), self.tab_bar)
        self.setCentralWidget(group(header, self.banner, (self.pages, 1), gap=6, margin=10))

    def apply_theme(self) -> None:
        """Restyle the window, if the theme or the size of its text should change."""
        look = theme.chosen(self.pacer.preferences.theme), theme.zoom_for(self)
        if look != self._look:
            self._look = look
            theme.apply(self, *look)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.painted.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.apply_theme()
        self.play.fit_width(self.width())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.pacer.close()
        Worker.cancel_all()
        self.closed.emit()

    def _show_title(self) -> None:
        game, detour = self.pacer.view.game, self.pacer.detour
        owner = f"{detour}:" if detour else f"{shorten(game.names[0], 40)}'s"
        title = f"{owner} Game of {words_for(game.rules).title}"
        self.setWindowTitle(title.replace("[*]", "[*][*]"))  # to Qt, a lone [*] is a placeholder

    def _on_new_game(self) -> None:
        """Show the new game's goal and notices."""
        view = self.pacer.view
        game, words = view.game, words_for(view.game.rules)
        goal = [words.goal(len(game.seats)), view.series]
        self.goal.setText(". ".join(filter(None, goal)))
        for name, button in self.switch.items():
            button.setChecked(name == game.rules.name)
        for notice in view.notices:
            self.banner.tell(notice)
        if self.focusWidget() is None:
            self.play.setFocus()
