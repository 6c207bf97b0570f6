"""The dialog at the end of a game. The coach's summary is added as soon as it is ready."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from rollhold.app.summary import Summary, sum_up
from rollhold.app.view import View
from rollhold.play.narration import standings, standings_line, standings_title
from rollhold.storage.store import Store
from rollhold.ui.window.dialogs.popups import Popup
from rollhold.ui.window.kit import RIGHT, ElidedLabel, Label, Worker
from rollhold.ui.window.kit.keys import on_keys
from rollhold.ui.window.table.marks import Badge, Bar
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
        if len(view.seats) > 2:
            self._show_standings(view)
        self._pacer, self._store = pacer, store
        self._worker, self._may_ask = Worker(), True
        if "Practise" in choices:
            self.buttons["Practise"].hide()
        if "Undo" in choices:
            on_keys(self, {"U Ctrl+Z": self.buttons["Undo"].click})
        pacer.changed.connect(self._ask_coach)
        self.finished.connect(self._on_close)
        self._ask_coach()

    def _show_standings(self, view: View) -> None:
        """List the players under the heading, from first to last."""
        steps, places = view.game.replay(), QGridLayout()
        for place, player in enumerate(standings(view.game, steps)):
            name, bar = ElidedLabel(view.seats[player].name, "strong"), Bar(player)
            name.setProperty("player", player)
            bar.set_shares(view.seats[player].score / view.game.rules.target)
            score = Label(str(view.seats[player].score), "title", align=RIGHT)
            for at, cell in enumerate(
                [Label(f"{place + 1}", "muted"), Badge(player), name, bar, score]
            ):
                places.addWidget(cell, place, at)
        for wide in (2, 3):
            places.setColumnStretch(wide, 1)
        self.paragraphs.insertLayout(0, places)
        self.paragraphs.insertWidget(0, Label(standings_title(view.game), "muted"))
        self.text = f"{standings_line(view.game, steps)} {self.text}"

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
