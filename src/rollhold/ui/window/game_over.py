"""The dialog at the end of a game. The coach's last word follows as soon as it is ready."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from rollhold.app.standing import LastWord, last_word
from rollhold.storage.store import Store
from rollhold.ui.window.keys import on_keys
from rollhold.ui.window.pacer import Pacer
from rollhold.ui.window.popups import Popup
from rollhold.ui.window.worker import Worker


class GameOver(Popup):
    def __init__(
        self,
        parent: QWidget,
        pacer: Pacer,
        store: Store,
        choices: Mapping[str, Callable[[], object] | None],
    ) -> None:
        view = pacer.view
        lines = list(filter(None, [view.happened, view.series]))
        super().__init__(parent, view.prompt, lines, choices, view.winner)
        self._referee, self._store = pacer.referee, store
        self._worker, self._may_ask = Worker(lambda progress: None), True
        self.buttons["Practise"].hide()
        if "Undo" in choices:
            on_keys(self, ["U", "Ctrl+Z"], self.buttons["Undo"].click)
        pacer.changed.connect(self._ask_coach)
        self.finished.connect(self._on_close)
        self._ask_coach()

    def _ask_coach(self) -> None:
        if self._referee.review and self._may_ask:
            self._may_ask = False
            self._worker.run(partial(last_word, self._store, self._referee.review), self._show)

    def _show(self, word: LastWord) -> None:
        self.buttons["Practise"].setVisible(word.habit is not None)
        self.add_paragraphs(word.lines)

    def _on_close(self) -> None:
        self._may_ask = False
        self._worker.cancel()
