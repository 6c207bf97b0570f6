"""The dialog at the end of a game. The coach's summary is added as soon as it is ready."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from rollhold.app.assessment import Summary, sum_up
from rollhold.storage.store import Store
from rollhold.ui.window.dialogs.popups import Popup
from rollhold.ui.window.kit import Worker
from rollhold.ui.window.kit.keys import on_keys
from rollhold.ui.window.table.pacer import Pacer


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
        self._pacer, self._store = pacer, store
        self._worker, self._may_ask = Worker(), True
        self.buttons["Practise"].hide()
        if "Undo" in choices:
            on_keys(self, {"U Ctrl+Z": self.buttons["Undo"].click})
        pacer.changed.connect(self._ask_coach)
        self.finished.connect(self._on_close)
        self._ask_coach()

    def _ask_coach(self) -> None:
        """Start summing up the game, once its review has arrived."""
        if (reviewed := self._pacer.view.review) and self._may_ask:
            self._may_ask = False
            self._worker.run(partial(sum_up, self._store, reviewed), self._show)

    def _show(self, summary: Summary) -> None:
        self.buttons["Practise"].setVisible(summary.habit is not None)
        self.add_paragraphs(summary.lines)

    def _on_close(self) -> None:
        self._may_ask = False
        self._worker.cancel()
