"""The coach beside the table: hints, the live bar and the tutor."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QWidget

from rollhold.coach.hints import hint, warning
from rollhold.games import words_for
from rollhold.games.rules import State
from rollhold.games.words import percent
from rollhold.window.director import Director
from rollhold.window.player_card import Bar
from rollhold.window.popups import Popup
from rollhold.window.preferences import Preferences
from rollhold.window.widgets import Button, Label, announce, column, fill, row, scrolling
from rollhold.window.worker import Worker, solved

if TYPE_CHECKING:
    from rollhold.solver.solution import Solution

RESTING = (
    "Ask for a hint to see the best move, and why.\n\nKeys: R to roll, {0} to {1}, ? for a hint."
)
OVER = "Luck or skill? The Review tab goes through the game."


class CoachPanel(QFrame):
    def __init__(self, director: Director, preferences: Preferences) -> None:
        super().__init__()
        self._director, self._preferences = director, preferences
        self._solution: Solution | None = None
        self._asked_at: State | None = None  # where a hint was asked for
        self._solving = Worker(self._show_text)

        self.setProperty("role", "panel")
        self.setAccessibleName("Coach")
        self.hint_button = Button("Hint", self.give_hint)
        self.hint_button.setToolTip("Key: ?")
        self.advice = Label(role="strong", wrap=True)
        self.text = Label(wrap=True)
        self.bar = Bar(0, rest_is_opponents=True)
        self.chances = [Label(role="strong"), Label(role="strong")]
        for player, label in enumerate(self.chances):
            label.setProperty("player", player)
        self.live = QWidget()
        fill(
            self.live,
            column(
                row(self.chances[0], None, Label("to win", "muted"), None, self.chances[1]),
                self.bar,
                gap=2,
            ),
        )
        self.live.hide()
        words = QWidget()
        fill(words, column(self.advice, self.text, None, gap=4))
        heading = row(Label("Coach", "heading"), None, self.hint_button)
        fill(
            self, column(heading, self.live, (scrolling(words, "The coach's advice"), 1), gap=6), 10
        )

        director.allows = self._tutor_allows
        director.opened.connect(self._on_new_game)
        director.changed.connect(self._refresh)
        preferences.changed.connect(self._refresh)

    def give_hint(self) -> None:
        if self._director.person_to_play and not self._director.tumbling:
            self._asked_at = self._director.table.state
            self._refresh()

    def _on_new_game(self) -> None:
        self._asked_at = None
        if not self._solution or self._solution.rules != self._director.table.rules:
            self._solution = None
            self._solving.cancel()

    def _on_solved(self, solution: "Solution") -> None:
        self._solution = solution
        self._refresh()

    def _refresh(self) -> None:
        director, solution = self._director, self._solution
        if director.tumbling:
            return
        table, live = director.table, self._preferences["live_bar"]
        if self._asked_at != table.state:
            self._asked_at = None
        self.live.setVisible(live and solution is not None)
        if solution is None and (live or self._asked_at or self._preferences["tutor"]):
            if not self._solving.busy:
                self._show_text("Solving: 0%")
                self._solving.run(partial(solved, table.rules), self._on_solved)
            return
        if solution and live:
            self._show_chances(solution.chance(table.state, 0))
        if solution and self._asked_at:
            advice, chances, reason = hint(solution, table.state)
            self._show_text(reason, "\n".join([f"Best: {advice}", *chances]))
        else:
            stop = words_for(table.rules).stop
            self._show_text(RESTING.format(stop[0].upper(), stop) if table.winner is None else OVER)
        if solution and (live or self._asked_at):
            director.note_help()

    def _show_chances(self, chance: float) -> None:
        self.bar.set_shares(chance)
        names = self._director.table.game.names
        for label, name, own in zip(self.chances, names, (chance, 1 - chance), strict=True):
            label.setText(percent(own, 0))
            label.setAccessibleName(f"{name}'s chance of winning: {label.text()}")

    def _show_text(self, text: str, advice: str = "") -> None:
        if advice and advice != self.advice.text():
            announce(self, f"{advice} {text}")
        self.advice.setText(advice)
        self.advice.setVisible(bool(advice))
        self.text.setText(text)

    def _tutor_allows(self, rolls: bool) -> bool:
        director, table = self._director, self._director.table
        if not (self._preferences["tutor"] and self._solution):
            return True
        if not (text := warning(self._solution, table.state, rolls, table.pair)):
            return True
        director.note_help()
        if director.table is table:
            title = f"Before you {words_for(table.rules).move(rolls)}"
            choices = {"Do it anyway": partial(director.make_move, rolls), "Think again": None}
            Popup(self, title, [text], choices).open()
        return False
