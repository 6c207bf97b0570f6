"""The coach beside the table: hints, the live bar and the tutor."""

from functools import partial

from PySide6.QtWidgets import QFrame

from rollhold.app.view import Question, View
from rollhold.games import percent, words_for
from rollhold.ui.window.dialogs.popups import Popup
from rollhold.ui.window.kit import (
    Button,
    Label,
    announce,
    column,
    fill,
    group,
    restyle,
    row,
)
from rollhold.ui.window.table.marks import Bar
from rollhold.ui.window.table.pacer import Pacer

RESTING = "Keys: {0}, {1} to {2}, ? for the best move."
OVER = "Luck or skill? The Review tab goes through the game."


class CoachPanel(QFrame):
    def __init__(self, pacer: Pacer) -> None:
        super().__init__()
        self._pacer = pacer

        self.setProperty("role", "panel")
        self.setAccessibleName("Coach")
        self.hint_button = Button("Hint", pacer.ask_for_hint, tip="Key: ?")
        self.advice = Label(role="strong", wrap=True)
        self.odds, self.text = Label(wrap=True), Label(role="muted", wrap=True)
        self.bar = Bar(0, opponent=1)
        self.chances = [Label(role="strong"), Label(role="strong")]
        figures = row(self.chances[0], None, Label("chance to win", "muted"), None, self.chances[1])
        self.live = group(figures, self.bar, gap=2)
        self.live.hide()
        heading = row(Label("Coach", "heading"), None, self.hint_button)
        fill(self, column(heading, self.live, self.advice, self.odds, self.text, gap=6), margin=10)

        pacer.solving.connect(self._show_text)
        pacer.questioned.connect(self._ask)
        pacer.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        """Show the view's hint and chances, or else a reminder of the keys."""
        view = self._pacer.view
        self.hint_button.setEnabled(view.person_to_play)
        self.live.setVisible(bool(view.chances))
        if view.chances:
            self._show_chances(view)
        if view.hint:
            advice, chances, reason = view.hint
            self._show_text(reason, advice, chances)
        else:
            stop = words_for(view.game.rules).stop
            roll = "1 to 6 for each die" if view.game.real_dice else "R to roll"
            resting = view.caveat or RESTING.format(roll, stop[0].upper(), stop)
            over = OVER if len(view.seats) == 2 and not self._pacer.detour else "The game is over."
            self._show_text(resting if view.winner is None else over)

    def _ask(self, question: Question) -> None:
        """Ask whether the player really wants a move that was held back."""
        anyway = partial(self._pacer.move, question.action, sure=True)
        choices = {"Do it anyway": anyway, "Think again": None}
        Popup(self, question.title, [question.text], choices).open()

    def _show_chances(self, view: View) -> None:
        (first, share), (second, _) = view.chances
        self.bar.player, self.bar.opponent = first, second
        self.bar.set_shares(share)
        for label, (player, chance) in zip(self.chances, view.chances, strict=True):
            restyle(label, "player", player)
            label.setText(percent(chance, 0))
            label.setAccessibleName(
                f"{view.seats[player].name}'s chance of winning: {label.text()}"
            )

    def _show_text(self, text: str, advice: str = "", chances: str = "") -> None:
        if advice and advice != self.advice.text():
            announce(self, f"{advice} {chances} {text}")
        for label, words in ((self.advice, advice), (self.odds, chances), (self.text, text)):
            label.setText(words)
            label.setVisible(bool(words))
