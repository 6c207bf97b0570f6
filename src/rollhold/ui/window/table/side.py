"""What surrounds the table: the coach, the turns, the buttons for another game, and a notice."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFrame

from rollhold.ui.window.kit import Button, Label, column, fill, panel, row
from rollhold.ui.window.table.coach_panel import CoachPanel
from rollhold.ui.window.table.pacer import Detour, Pacer
from rollhold.ui.window.table.play_tab import PlayTab
from rollhold.ui.window.table.turn_log import TurnLog

_NOTICES = {
    Detour.REPLAY: ("This is a replay, with new dice. It is not saved.", "Back to the review"),
    Detour.AUTO_PLAY: ("The computer is playing itself. Your game waits.", "Back to my game"),
}


class Side(QObject):
    """Adds itself to the Play tab. `go_back` ends a detour."""

    def __init__(
        self,
        play: PlayTab,
        pacer: Pacer,
        new_game: Callable[[], None],
        rematch: Callable[[], None],
        go_back: Callable[[], None],
    ) -> None:
        super().__init__(play)
        self._pacer = pacer
        self.coach, self.log = CoachPanel(pacer), TurnLog(pacer)
        self.new_game, self.rematch = (
            Button("New Game", new_game),
            Button("Rematch", rematch, "main"),
        )
        self.notice, self.back = Label(role="strong", wrap=True), Button("", go_back)
        self._strip = QFrame()
        self._strip.setProperty("role", "banner")
        fill(self._strip, row((self.notice, 1), self.back), 5)
        buttons = row((self.rematch, 1), (self.new_game, 1), gap=6)
        play.add_side(column(self.coach, (panel(self.log, margin=8), 1), buttons), self._strip)
        pacer.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        detour = self._pacer.detour
        self.rematch.setVisible(self._pacer.view.winner is not None and not detour)
        self._strip.setVisible(bool(detour))
        if detour:
            notice, way_back = _NOTICES[detour]
            self.notice.setText(notice)
            self.back.setText(way_back)
