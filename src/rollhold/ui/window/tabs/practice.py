"""The Practice tab: sets of roll-or-stop puzzles."""

from functools import partial

from PySide6.QtWidgets import QComboBox

from rollhold.app.practice import Practice, PuzzleView, habits_to_practise
from rollhold.coach.habits import Habit
from rollhold.games import Action
from rollhold.play.game import Game
from rollhold.ui.window.kit import (
    CENTRE,
    Button,
    ElidedLabel,
    FixedLinesLabel,
    Label,
    announce,
    column,
    named,
    panel,
    restyle,
    row,
)
from rollhold.ui.window.kit.keys import on_keys
from rollhold.ui.window.table.felt import Felt
from rollhold.ui.window.tabs.tab import Shared, Tab


class PracticeTab(Tab):
    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self.practice: Practice | None = None
        self._game: Game | None = None
        self._habits: list[Habit | None] = []
        self.topic = named(QComboBox(), "What to practise")
        self.source, self.tally = ElidedLabel(role="muted"), Label(role="strong")
        self.scores, self.points = (
            Label(role="caption", align=CENTRE),
            Label(role="total", align=CENTRE),
        )
        self.question = FixedLinesLabel("status", 2, CENTRE)
        self.roll = Button("Roll", partial(self._answer, Action.ROLL), role="main")
        self.stop = Button("", partial(self._answer, Action.STOP), role="main")
        self.next = Button("Next", self._go_on)
        self.outcome, self.reason = (
            FixedLinesLabel("title", 1, CENTRE),
            FixedLinesLabel("", 5, CENTRE),
        )

        felt = Felt(None, self.scores, self.points, self.question, None)
        buttons = row(None, (self.roll, 1), (self.stop, 1), (self.next, 1), None)
        top = row(self.topic, (self.source, 1), self.tally)
        self.lay_out(column(top, (felt, 1), panel(buttons, self.outcome, self.reason)), self.roll)
        self.topic.activated.connect(self._new_set)
        on_keys(self, {"R": self.roll.click, "H P": self.stop.click, "N": self.next.click})

    def enter(self, game: Game) -> None:
        """Start a new set, unless one for the same rules is under way."""
        under_way = self.practice and self.practice.answers and not self.practice.is_over
        if not (under_way and self._game and self._game.rules == game.rules):
            self.begin(game, None)

    def begin(self, game: Game, habit: Habit | None) -> None:
        """Start a set on this habit, or else on the costliest, or else a mixed set."""

        def offer(habits: list[Habit]) -> None:
            self._habits = [*habits, None]
            self.topic.clear()
            self.topic.addItems([*(f"Habit: {each.name}" for each in habits), "Mixed"])
            self.topic.setCurrentIndex(habits.index(habit) if habit in habits else 0)
            self._new_set()

        self._game, self.practice = game, None
        self._allow(answers=False, onward=False)
        self.worker.run(partial(habits_to_practise, self.shared.store, game), offer)
        self.show_message("Choosing puzzles...")

    def _new_set(self) -> None:
        """Make a set on the chosen topic, on another thread, and then show its first puzzle."""

        def start(practice: Practice) -> None:
            self.practice = practice
            self._go_on()

        assert self._game
        self._allow(answers=False, onward=False)
        habit = self._habits[self.topic.currentIndex()]
        self.worker.run(partial(Practice, self.shared.store, self._game, habit), start)

    def _go_on(self) -> None:
        """Show the next puzzle, or start another set."""
        assert self.practice
        if self.practice.is_over:
            self._new_set()
        else:
            self._allow(answers=False, onward=False)
            self.worker.run(self.practice.deal, self._ask)

    def _ask(self, puzzle: PuzzleView) -> None:
        """Show a puzzle, and wait for its answer."""
        self.source.setText(puzzle.source)
        self.scores.setText(puzzle.scores)
        self.points.setText(puzzle.points)
        self.question.setText(puzzle.question)
        self.roll.setText(puzzle.roll)
        self.stop.setText(puzzle.stop)
        habit = self._habits[self.topic.currentIndex()]
        keys = (
            f"Keys: R to roll, {puzzle.stop[0]} to {puzzle.stop.split()[0].lower()}, "
            f"N for the next."
        )
        self._show_outcome("", "title", f"{habit.cure}\n{keys}" if habit else keys)
        self._allow(answers=True, onward=False)
        self.show_content()
        announce(self.question, f"{puzzle.scores}. {puzzle.question}")

    def _answer(self, action: Action) -> None:
        """Mark an answer, and show the reason."""
        assert self.practice
        right, outcome, (advice, chances, reason) = self.practice.answer(action)
        said = f"{advice}   {'   '.join(chances)}\n{reason}"
        self._show_outcome(outcome, "right" if right else "wrong", said)
        if self.practice.is_over:
            self.scores.setText("That is the end of the set.")
            self.points.setText(f"{sum(self.practice.answers)} of {len(self.practice.answers)}")
            self.question.setText(self.practice.summary)
            said += f" {self.practice.summary}"
        announce(self.outcome, f"{outcome} {said}")
        self._allow(answers=False, onward=True)
        self.next.setFocus()

    def _show_outcome(self, outcome: str, role: str, reason: str) -> None:
        assert self.practice
        self.outcome.setText(outcome)
        restyle(self.outcome, "role", role)
        self.reason.setText(reason)
        answers = self.practice.answers
        self.tally.setText(f"{sum(answers)} of {len(answers)} right" if answers else "")
        self.next.setText("Another ten" if self.practice.is_over else "Next")

    def _allow(self, answers: bool, onward: bool) -> None:
        """Enable or disable the two answer buttons, and the Next button."""
        if any(button.hasFocus() for button in (self.roll, self.stop, self.next)):
            self.setFocus()  # or Qt would hand it to any other control
        for button, allowed in ((self.roll, answers), (self.stop, answers), (self.next, onward)):
            button.setEnabled(allowed)
