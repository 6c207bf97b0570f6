"""The Practice tab: roll-or-stop puzzles."""

from functools import partial

from rollhold.app.practice import Practice, PuzzleView
from rollhold.games import words_for
from rollhold.games.rules import Action
from rollhold.play.game import Game
from rollhold.ui.window.dice_row import DiceRow
from rollhold.ui.window.felt import Felt
from rollhold.ui.window.keys import on_keys
from rollhold.ui.window.tabs.tab import Shared, Tab
from rollhold.ui.window.widgets import (
    CENTRE,
    Button,
    Label,
    Shortened,
    Steady,
    announce,
    column,
    panel,
    row,
)


class PracticeTab(Tab):
    practice: Practice

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self.source, self.tally = Shortened(role="muted"), Label(role="muted")
        self.scores = Label(role="caption")
        self.question = Steady("status", lines=2)
        self.dice = DiceRow()
        self.roll = Button("Roll", partial(self._answer, Action.ROLL), role="main")
        self.stop = Button("", partial(self._answer, Action.STOP), role="main")
        self.next = Button("Next puzzle", self._deal)
        self.outcome, self.reason = Steady("title", lines=1), Steady("", lines=4)
        for label in (self.scores, self.question, self.outcome, self.reason):
            label.setAlignment(CENTRE)

        felt = Felt(self.scores, (self.dice, 1), self.question)
        buttons = row(None, (self.roll, 1), (self.stop, 1), (self.next, 1), None)
        below = panel(buttons, self.outcome, self.reason)
        self.lay_out(column(row((self.source, 1), self.tally), (felt, 1), below), self.roll)
        on_keys(self, "R", self.roll.click)
        on_keys(self, "HP", self.stop.click)
        on_keys(self, "N", self.next.click)

    def enter(self, game: Game) -> None:
        self._stop = words_for(game.rules).stop

        self._close_question()
        self.next.setEnabled(False)
        self.worker.run(partial(Practice, self.shared.store, game), self._begin)
        self.show_message("Choosing puzzles...")

    def _begin(self, practice: Practice) -> None:
        self.practice = practice
        self._deal()

    def _deal(self) -> None:
        if self.next.hasFocus():
            self.setFocus()  # until the next puzzle's Roll can take it
        self.next.setEnabled(False)
        self.worker.run(self.practice.deal, self._ask)

    def _ask(self, puzzle: PuzzleView) -> None:
        self.source.setText(puzzle.source)
        self.tally.setText(self.practice.tally)
        self.scores.setText(puzzle.scores)
        self.dice.show_dice(puzzle.dice)
        self.question.setText(puzzle.question)
        self.roll.setText(puzzle.roll)
        self.stop.setText(puzzle.stop)
        self.outcome.clear()
        self.reason.setText(f"Keys: R to roll, {puzzle.stop[0]} to {self._stop}, N for the next.")
        for button in (self.roll, self.stop):
            button.setEnabled(True)
        self.show_content()
        announce(self.question, f"{self.scores.text()}. {self.question.text()}")

    def _answer(self, action: Action) -> None:
        _, outcome, (advice, chances, reason) = self.practice.answer(action)
        self.tally.setText(self.practice.tally)
        self.outcome.setText(outcome)
        self.reason.setText(f"Best: {advice}   {'   '.join(chances)}\n{reason}")
        announce(self.outcome, f"{self.outcome.text()} {self.reason.text()}")
        self.next.setEnabled(True)
        self.next.setFocus()
        self._close_question()

    def _close_question(self) -> None:
        for button in (self.roll, self.stop):
            button.setEnabled(False)
