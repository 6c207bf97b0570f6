"""What the tabs beside the table share."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from rollhold.app.referee import Referee
from rollhold.coach.habits import Habit
from rollhold.play.game import Game
from rollhold.storage.store import Store
from rollhold.ui.window.pacer import Pacer
from rollhold.ui.window.widgets import CENTRE, Label, announce, fill, panel
from rollhold.ui.window.worker import Worker


class Shared(NamedTuple):
    """What a tab may use of the window around it."""

    store: Store
    pacer: Pacer
    play: Callable[[Referee], None]
    review: Callable[[Game], None]
    practise: Callable[[tuple[Game, Habit]], None]


class Tab(QWidget):
    """Shows either its content or a message: progress, a problem, or why it is empty."""

    def __init__(self, shared: Shared) -> None:
        super().__init__()
        self.shared = shared
        self.worker = Worker(self.show_message)
        self.message = Label(role="muted", wrap=True)
        self.message.setAlignment(CENTRE)
        self.content = QWidget()
        self._pages = QStackedLayout(self)
        self._pages.addWidget(panel(self.message))
        self._pages.addWidget(self.content)

    def lay_out(self, layout: QLayout, first: QWidget) -> None:
        """`first` gets the focus when the content appears."""
        fill(self.content, layout)
        self._first = first

    def enter(self, game: Game) -> None:
        """Called each time that the tab comes into view, with the game that it is about."""
        raise NotImplementedError

    def take_focus(self) -> None:
        self.setFocus()
        if self._pages.currentWidget() is self.content:
            self._first.setFocus()

    def show_message(self, text: str) -> None:
        self.message.setText(text)
        if (focused := self.window().focusWidget()) and self.isAncestorOf(focused):
            self.setFocus()
        self._pages.setCurrentIndex(0)
        if not self.worker.busy:
            announce(self.message, text)

    def show_content(self) -> None:
        self._pages.setCurrentWidget(self.content)
        if self.window().focusWidget() is self:
            self._first.setFocus()
