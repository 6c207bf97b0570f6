"""Pop-ups. None of them blocks: each opens over the window, and calls back when it is answered."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from rollhold.games import words_for
from rollhold.play.game import Game
from rollhold.ui.window.kit import (
    Button,
    Label,
    announce,
    column,
    fill,
    group,
    row,
    scrolling,
)

KEYS = (
    "R rolls. H or P holds or passes.",
    (
        "1 to 6 pick dice in Sevens, counting from the left. With real dice they enter faces, "
        "and U or Ctrl+Z takes a move back."
    ),
    "? asks for a hint. S skips the computer's pauses.",
    "Ctrl+1 to Ctrl+6 change tabs.",
    "Ctrl+N starts a new game, Ctrl+R a rematch, and Ctrl+Q quits.",
    "Tab moves between controls, and Space presses one. The arrow keys step through a review, "
    "and move about the strategy map.",
)


class Dialog(QDialog):
    """A dialog that deletes itself when closed, and scrolls if it cannot fit on the screen."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._owner = parent.window()
        self.setWindowTitle(title)

    def lay_out(self, body: QWidget, buttons: Sequence[Button], name: str = "") -> None:
        """Put the body above a row of buttons. Given a name, the body can take the keyboard."""
        self._body, self._area = body, scrolling(body, name)
        fill(self, column((self._area, 1), row(None, *buttons), gap=16), 20)

    def showEvent(self, event: QShowEvent) -> None:
        # Only now do the fields have the style sheet's sizes.
        if not event.spontaneous():
            self.fit()
        super().showEvent(event)

    def fit(self) -> None:
        """Resize the dialog to its contents, but no larger than the window."""
        body, room = self._body, self._owner.size().boundedTo(self.screen().availableSize())
        frame = self.size() - self._area.maximumViewportSize()
        least = body.minimumSizeHint()
        width = max(self.fontMetrics().averageCharWidth() * 60, least.width())
        height = max(body.heightForWidth(width), least.height()) + 4
        self.resize((QSize(width, height) + frame).boundedTo(room))


class Popup(Dialog):
    """A heading, some paragraphs, and a button for each choice.

    The last choice has the focus, so it should be the one that changes nothing. `player` colours
    the heading.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        paragraphs: Sequence[str],
        choices: Mapping[str, Callable[[], object] | None],
        player: int | None = None,
    ) -> None:
        super().__init__(parent, title)
        self.heading = Label(title, "title", wrap=True)
        self.heading.setProperty("player", player)
        self.text = " ".join(paragraphs)
        self.setAccessibleDescription(self.text)
        self.buttons = {
            label: Button(label, partial(self._choose, action)) for label, action in choices.items()
        }
        self.paragraphs = column(*(Label(text, wrap=True) for text in paragraphs))
        body = group(self.heading, self.paragraphs, None)
        self.lay_out(body, list(self.buttons.values()), title if len(paragraphs) > 2 else "")
        list(self.buttons.values())[-1].setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        announce(self, f"{self.heading.text()} {self.text}")

    def add_paragraphs(self, paragraphs: Sequence[str]) -> None:
        for text in paragraphs:
            self.paragraphs.addWidget(label := Label(text, wrap=True))
            label.show()
        self.text = " ".join([self.text, *paragraphs])
        self.fit()
        announce(self, " ".join(paragraphs))

    def _choose(self, action: Callable[[], object] | None) -> None:
        self.accept()
        if action:
            action()


def show_notice(parent: QWidget, title: str, paragraphs: Sequence[str]) -> None:
    """Open a pop-up whose only button is Close."""
    Popup(parent, title, paragraphs, {"Close": None}).open()


def show_rules(parent: QWidget, game: Game) -> None:
    words = words_for(game.rules)
    show_notice(parent, f"How to play {words.title}", words.how_to_play(len(game.seats)))
