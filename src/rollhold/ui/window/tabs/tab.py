"""The base class for every tab but Play."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from rollhold.app.practice import Learner
from rollhold.app.referee import Referee
from rollhold.play.game import Game
from rollhold.storage.store import Store
from rollhold.ui.window.kit import CENTRE, Label, Worker, announce, fill, panel
from rollhold.ui.window.table.pacer import Pacer


class Shared(NamedTuple):
    """The parts of the window that a tab may use."""

    store: Store
    pacer: Pacer
    play: Callable[[Referee], None]  # these four each open a tab
    review: Callable[[Game], None]
    try_again: Callable[[Game, int], None]
    practise: Callable[[Learner], None]


class Tab(QWidget):
    """A tab that shows its content, or else a message: progress, a problem, or why it is empty."""

    def __init__(self, shared: Shared) -> None:
        super().__init__()
        self.shared = shared
        self.worker = Worker(self.show_message)
        self.message = Label(role="muted", wrap=True, align=CENTRE)
        self.content = QWidget()
        self._pages = QStackedLayout(self)
        self._pages.addWidget(panel(self.message))
        self._pages.addWidget(self.content)

    def lay_out(self, layout: QLayout, first: QWidget) -> None:
        """Set the content's layout. `first` gets the focus when the content appears."""
        fill(self.content, layout)
        self._first = first

    def enter(self, game: Game) -> None:
        """Refresh the tab for a game. This is called each time that the tab comes into view."""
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
