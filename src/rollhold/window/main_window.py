"""The window: a header, the tabs, and what starts and ends a game."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QCloseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QTabBar, QWidget

from rollhold.coach.tips import Tips
from rollhold.game import Game
from rollhold.games import GAMES, words_for
from rollhold.lineup import rematch
from rollhold.narration import result, short, what_happened
from rollhold.players import stand_in_notice
from rollhold.records.autosave import SavedTable, resume_latest
from rollhold.records.setups import remember_setup, usual_game
from rollhold.records.store import Store
from rollhold.window import theme
from rollhold.window.banner import Banner
from rollhold.window.director import Director
from rollhold.window.felt import Confetti
from rollhold.window.keys import RepeatFilter
from rollhold.window.menus import add_menus
from rollhold.window.painting import application_icon
from rollhold.window.play_tab import PlayTab
from rollhold.window.popups import Dialog, Popup
from rollhold.window.preferences import Preferences
from rollhold.window.tabs.tab import House, Tab
from rollhold.window.widgets import (
    Button,
    Shortened,
    column,
    fill,
    row,
    scrolling,
)
from rollhold.window.worker import Worker

TABS = ["Play", "Review", "Practice", "Strategy", "History", "Stats"]


class MainWindow(QMainWindow):
    noticed = Signal(str)  # the store may speak from any thread

    def __init__(self, store: Store, table: SavedTable, notices: list[str]) -> None:
        super().__init__()
        self.setWindowIcon(application_icon())
        self.resize(QSize(1000, 680).boundedTo(self.screen().availableSize()))
        self._store = store
        self._repeats = RepeatFilter(self)
        self.preferences = Preferences(store, self)
        self._apply_theme()
        self.director = Director(table, self.preferences, self)
        self.play = PlayTab(self.director, self.preferences, Tips(store), self.rematch)
        self.tabs: dict[str, Tab] = {}  # each is built when first shown, to keep the start quick
        self._lay_out()
        add_menus(self, TABS)

        store.tell = self.noticed.emit
        for source in (self, self.director):
            source.noticed.connect(self.banner.tell)
        self.director.opened.connect(self._on_new_game)
        self.director.finished.connect(self._celebrate)
        self.director.finished.connect(self._grade_game)
        self.preferences.changed.connect(self._on_preference)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.director.open(table)
        for notice in notices:
            self.banner.tell(notice)

    def _lay_out(self) -> None:
        self.switch = {
            name: Button(name.title(), partial(self.switch_game, name)) for name in GAMES
        }
        for name, button in self.switch.items():
            button.setCheckable(True)
            button.setAccessibleDescription(f"Switch to {name.title()}")
        self.goal = Shortened(role="strong")
        self.tab_bar = QTabBar()
        self.tab_bar.setAccessibleName("Tabs")
        self.tab_bar.setDrawBase(False)
        for name in TABS:
            self.tab_bar.addTab(name)
        self.tab_bar.currentChanged.connect(self._on_tab)
        self.banner = Banner(lambda: self.show_tab(TABS[self.tab_bar.currentIndex()]))
        self._pages = QStackedWidget()
        self._pages.addWidget(scrolling(self.play))

        centre = QWidget()
        header = row(row(*self.switch.values(), gap=4), (self.goal, 1), self.tab_bar)
        fill(centre, column(header, self.banner, (self._pages, 1), gap=6), 10)
        self.setCentralWidget(centre)
        self.confetti = Confetti(centre)

    def show_tab(self, name: str) -> None:
        self.tab_bar.setCurrentIndex(TABS.index(name))
        if name == "Play":
            self.play.take_focus()
        else:
            self.tabs[name].take_focus()

    def ask_for_new_game(self) -> None:
        from rollhold.window.new_game import NewGameDialog

        NewGameDialog(self, self._store, self.director.table.rules.name, self._start).open()

    def rematch(self) -> None:
        self._play(rematch(self.director.own_table.game))

    def toggle_auto_play(self) -> None:
        if self.director.watching:
            self.director.open(self.director.own_table)
        else:
            self.director.watch()
        self.show_tab("Play")

    def switch_game(self, name: str) -> None:
        """Go back to the latest game of that kind if it is unfinished, or else start one."""
        if name != self.director.table.rules.name:
            store = self._store
            store.keep_setting("game", name)
            self.director.open(
                resume_latest(store, name) or SavedTable(store, usual_game(store, name))
            )
        self.switch[name].setChecked(True)
        if self.tab_bar.currentIndex() == 0:
            self.play.take_focus()

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._repeats)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if theme.zoom_for(self) != self._zoom:
            self._apply_theme()
        self.play.fit_width(self.width())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.director.close()
        Worker.cancel_all()

    def _start(self, game: Game) -> None:
        remember_setup(self._store, game)
        self._play(game)

    def _play(self, game: Game, number: int | None = None) -> None:
        self.director.open(SavedTable(self._store, game, number))
        self.show_tab("Play")

    def _review(self, game: Game) -> None:
        self.show_tab("Review")
        self.tabs["Review"].enter(game)

    def _on_tab(self, index: int) -> None:
        name = TABS[index]
        if index == 0:
            self._pages.setCurrentIndex(0)
            return
        if name not in self.tabs:
            from rollhold.window.tabs.catalogue import KINDS

            self.tabs[name] = KINDS[name](
                House(self._store, self.director, self._play, self._review)
            )
            self._pages.addWidget(scrolling(self.tabs[name]))
        self._pages.setCurrentIndex(1 + list(self.tabs).index(name))
        self.tabs[name].enter(self.director.table.game)

    def _on_new_game(self) -> None:
        game, words = self.director.table.game, words_for(self.director.table.rules)
        owner = "Auto Play:" if self.director.watching else f"{short(game.names[0], 40)}'s"
        # To Qt, a lone [*] in a title is a placeholder.
        self.setWindowTitle(f"{owner} Game of {words.title}".replace("[*]", "[*][*]"))
        self.goal.setText(words.goal)
        for name, button in self.switch.items():
            button.setChecked(name == game.rules.name)
        self.confetti.stop()
        for dialog in self.findChildren(Dialog):
            dialog.reject()
        if notice := stand_in_notice(game):
            self.banner.tell(notice)
        self._on_tab(self.tab_bar.currentIndex())
        if self.focusWidget() is None:
            self.play.setFocus()

    def _celebrate(self) -> None:
        table = self.director.table
        assert table.winner is not None
        if not self.preferences["less_motion"]:
            self.confetti.throw(table.winner)
        again = (
            {"Back to my game": self.toggle_auto_play}
            if self.director.watching
            else {"Rematch": self.rematch}
        )
        choices = {"Review": partial(self._review, table.game), **again, "Close": None}
        Popup(self, result(table), [what_happened(table)], choices, table.winner).open()

    def _grade_game(self) -> None:
        from rollhold.coach.skill import grade_if_quick

        if not self.director.watching:
            game = self.director.table.game
            Worker(self.banner.tell).run(lambda _: grade_if_quick(self._store, game))

    def _on_preference(self, name: str) -> None:
        if name == "theme":
            self._apply_theme()

    def _apply_theme(self) -> None:
        self._zoom = theme.zoom_for(self)
        theme.apply(self, self.preferences["theme"])
