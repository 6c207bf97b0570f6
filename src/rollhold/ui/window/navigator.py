"""Adds the menus, the coach and the other tabs to the window, and moves between games and tabs."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication

from rollhold.app.opening import resume_or_start
from rollhold.app.practice import Learner, learners_at
from rollhold.app.referee import Referee
from rollhold.app.replays import try_again
from rollhold.play.game import Game
from rollhold.storage.store import Store
from rollhold.ui.window.dialogs.game_over import GameOver
from rollhold.ui.window.dialogs.new_game import NewGameDialog
from rollhold.ui.window.dialogs.own_name import OwnNameDialog
from rollhold.ui.window.dialogs.popups import Dialog
from rollhold.ui.window.kit import scrolling
from rollhold.ui.window.kit.icon import application_icon
from rollhold.ui.window.kit.keys import LayoutFilter, RepeatFilter, on_keys
from rollhold.ui.window.main_window import TABS, MainWindow
from rollhold.ui.window.menus import Commands, fill_menus
from rollhold.ui.window.table.confetti import Confetti
from rollhold.ui.window.table.pacer import Detour
from rollhold.ui.window.table.side import Side
from rollhold.ui.window.tabs.history import HistoryTab
from rollhold.ui.window.tabs.practice import PracticeTab
from rollhold.ui.window.tabs.review import ReviewTab
from rollhold.ui.window.tabs.stats import StatsTab
from rollhold.ui.window.tabs.strategy import StrategyTab
from rollhold.ui.window.tabs.tab import Shared, Tab

if TYPE_CHECKING:
    from rollhold.ui.window.dialogs.friends import Friends

_TAB_KINDS: dict[str, type[Tab]] = {
    "Review": ReviewTab,
    "Practice": PracticeTab,
    "Strategy": StrategyTab,
    "History": HistoryTab,
    "Stats": StatsTab,
}


class Navigator(QObject):
    """Completes the window after its first paint, and then switches games and tabs."""

    def __init__(self, window: MainWindow, store: Store) -> None:
        super().__init__(window)
        self._window, self._store, self._pacer = window, store, window.pacer
        self.tabs: dict[str, Tab] = {}  # each is built when first shown
        self._reviewed: Game | None = None  # stays in the Review tab until a game starts or ends
        window.pacer.bring_in_coach()
        self.side = Side(
            window.play, self._pacer, self.ask_for_new_game, self.rematch, self._go_back
        )
        self.confetti = Confetti(window)
        on_keys(window.play, window.play.shortcuts())
        window.winId()  # makes sure that there is a native window, to receive the keys
        for key_filter in (LayoutFilter(self), RepeatFilter(self)):  # Qt runs the last one first
            window.windowHandle().installEventFilter(key_filter)
        window.setWindowIcon(application_icon())
        commands = Commands(
            self.ask_for_new_game,
            self.rematch,
            lambda: self.friends.show(),
            self.toggle_auto_play,
            self.show_tab,
        )
        fill_menus(window, commands, store.path)

        for name, button in window.switch.items():
            button.clicked.connect(partial(self._switch_game, name))
        window.tab_bar.currentChanged.connect(self._on_tab)
        window.play.renaming.connect(self._ask_for_name)
        window.play.pick_pairs.clicked.connect(lambda on: self._pacer.prefer("pick_pairs", on))
        window.banner.dismissed.connect(lambda: self.show_tab(TABS[window.tab_bar.currentIndex()]))
        window.pacer.opened.connect(self._on_new_game)
        window.pacer.finished.connect(self._celebrate)
        # macOS would let Tab reach only text fields and lists.
        QApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        QApplication.styleHints().colorSchemeChanged.connect(window.apply_theme)

    def show_tab(self, name: str) -> None:
        self._window.tab_bar.setCurrentIndex(TABS.index(name))
        (self._window.play if name == "Play" else self.tabs[name]).take_focus()

    def ask_for_new_game(self) -> None:
        NewGameDialog(
            self._window, self._store, self._pacer.view.game.rules.name, self._play
        ).open()

    def rematch(self) -> None:
        self._pacer.rematch()
        self.show_tab("Play")

    @cached_property
    def friends(self) -> "Friends":
        from rollhold.ui.window.dialogs.friends import Friends  # the server is slow to load

        return Friends(self._window, self._store)

    def toggle_auto_play(self) -> None:
        self._pacer.toggle_auto_play()
        self.show_tab("Play")

    def _switch_game(self, name: str, *_: object) -> None:
        """Switch to Pig or Sevens, resuming its latest game if that is unfinished."""
        if name != self._pacer.view.game.rules.name:
            self._pacer.open(resume_or_start(self._store, name))
        self._window.switch[name].setChecked(True)
        tab = TABS[self._window.tab_bar.currentIndex()]
        if tab in ("Play", "Review"):  # a review is of one game, and not of a kind of game
            self.show_tab("Play")

    def _ask_for_name(self, player: int) -> None:
        OwnNameDialog(self._window, self._store, self._pacer, player).open()

    def _play(self, referee: Referee) -> None:
        self._pacer.open(referee)
        self.show_tab("Play")

    def _review(self, game: Game) -> None:
        self._reviewed = game
        self.show_tab("Review")
        self.tabs["Review"].enter(game)

    def _try_again(self, game: Game, move: int) -> None:
        self._reviewed = game
        self._pacer.open(try_again(game, move), Detour.REPLAY)
        self.show_tab("Play")

    def _go_back(self) -> None:
        """Put the user's own game back on the table. After a replay, return to its review."""
        reviewed = self._reviewed if self._pacer.detour is Detour.REPLAY else None
        self._pacer.end_detour()
        if reviewed:
            self._review(reviewed)
        else:
            self.show_tab("Play")

    def _on_tab(self, index: int) -> None:
        """Show a tab, building it first if this is its first time."""
        name, pages = TABS[index], self._window.pages
        self._window.goal.setVisible(index == 0)  # another tab may show another game
        if index == 0:
            pages.setCurrentIndex(0)
            return
        if name not in self.tabs:
            shared = Shared(
                self._store, self._pacer, self._play, self._review, self._try_again, self._practise
            )
            self.tabs[name] = _TAB_KINDS[name](shared)
            pages.addWidget(scrolling(self.tabs[name]))
        pages.setCurrentIndex(1 + list(self.tabs).index(name))
        if self._window.focusWidget() is pages.currentWidget():  # the tab had nothing to focus
            self.tabs[name].take_focus()
        chosen = self._reviewed if name == "Review" else None
        self.tabs[name].enter(chosen or self._pacer.view.game)

    def _forget_reviewed(self) -> None:
        if self._pacer.detour is not Detour.REPLAY:
            self._reviewed = None

    def _on_new_game(self) -> None:
        self._forget_reviewed()
        self.confetti.stop()
        for dialog in self._window.findChildren(Dialog):
            dialog.reject()
        self._on_tab(self._window.tab_bar.currentIndex())

    def _celebrate(self) -> None:
        """Throw confetti if a person has won, and open the game-over dialog."""
        view, game = self._pacer.view, self._pacer.view.game
        assert view.winner is not None
        self._forget_reviewed()
        if game.seats[view.winner].is_person and not self._pacer.preferences.less_motion:
            self.confetti.throw(view.winner)
        choices: dict[str, Callable[[], object] | None] = {"Review": partial(self._review, game)}
        if self._pacer.detour is Detour.REPLAY:
            choices = {"Back to the review": self._go_back}
        elif self._pacer.detour:
            choices["Back to my game"] = self._go_back
        else:
            choices |= {
                "Practise": partial(self._practise, learners_at(game)[0]),
                "Rematch": self.rematch,
            }
        if view.may_undo:
            choices["Undo"] = self._undo
        GameOver(self._window, self._pacer, self._store, choices | {"Close": None}).open()

    def _practise(self, learner: Learner) -> None:
        """Open Practice on a person's costliest habit."""
        self.show_tab("Practice")
        tab = self.tabs["Practice"]
        assert isinstance(tab, PracticeTab)
        tab.begin([learner])

    def _undo(self) -> None:
        self._forget_reviewed()
        self.confetti.stop()
        self._pacer.undo()
