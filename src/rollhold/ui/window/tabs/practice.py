"""The Practice tab: sets of roll-or-stop puzzles, each laid out as the table is."""

from functools import partial

from rollhold.app.practice import Drill, Learner, Practice, PuzzleView, drills_for, learners_at
from rollhold.games import Action, words_for
from rollhold.play.game import Game
from rollhold.play.names import shorten
from rollhold.ui.window.kit import (
    CENTRE,
    Button,
    FixedLinesLabel,
    Label,
    announce,
    column,
    drop_down,
    panel,
    restyle,
    row,
)
from rollhold.ui.window.kit.keys import on_keys
from rollhold.ui.window.table.dice_row import DiceRow
from rollhold.ui.window.table.felt import Felt
from rollhold.ui.window.table.player_card import WideCard
from rollhold.ui.window.tabs.tab import Shared, Tab


class PracticeTab(Tab):
    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self.practice: Practice | None = None
        self._learners: list[Learner] = []
        self._drills: list[Drill | None] = []
        self.cards = [WideCard(player, self._answer, rename=None) for player in (0, 1)]
        self.roll, self.stop = self.cards[0].buttons.roll, self.cards[0].buttons.stop
        self.dice, self.caption = DiceRow(), Label(role="caption", align=CENTRE)
        self.question = FixedLinesLabel("status", 2, CENTRE)
        self.who, self.topic = drop_down("Who is practising"), drop_down("What to practise")
        self.number, self.tally = Label(role="heading"), Label(role="strong")
        self.outcome = FixedLinesLabel("title", 1, CENTRE)
        self.advice, self.chances = Label(role="strong", wrap=True), Label(wrap=True)
        self.reason = Label(role="muted", wrap=True)
        self.cure = Label(role="tip", wrap=True, align=CENTRE)
        self.next = Button("Next", self._go_on, role="main", tip="Key: N")

        felt = Felt((self.dice, 1), self.caption, self.question, self.cure)
        table = column(row(*((card, 1) for card in self.cards)), (felt, 1))
        heading = row(self.number, None, self.tally)
        answer = panel(
            heading, self.outcome, self.advice, self.chances, self.reason, None, margin=10
        )
        side = column(self.who, self.topic, (answer, 1), self.next, gap=6)
        self.lay_out(row((table, 5), (side, 2)), self.roll)
        self.who.activated.connect(self._find_habits)
        self.topic.activated.connect(self._new_set)
        on_keys(self, {"R": self.roll.click, "H P": self.stop.click, "N": self.next.click})

    def enter(self, game: Game) -> None:
        """Start a new set, unless one for the same rules is under way."""
        under_way = self.practice and self.practice.answers and not self.practice.is_over
        if not (under_way and self._learner.rules == game.rules):
            self.begin(learners_at(game))

    def begin(self, learners: list[Learner]) -> None:
        """Start a set for the first of these people. Any of the others may be chosen."""
        self._learners = learners
        self.who.clear()
        self.who.addItems([shorten(name) if name else "Who is practising?" for _, name in learners])
        self.who.setVisible(len(learners) > 1)
        self._find_habits()
        self.show_message("Choosing puzzles...")

    @property
    def _learner(self) -> Learner:
        return self._learners[self.who.currentIndex()]

    def _find_habits(self) -> None:
        """Start a set on the chosen person's costliest habit, or else a mixed set."""

        def offer(drills: list[Drill]) -> None:
            self._drills = [*drills, None]
            self.topic.clear()
            self.topic.addItems(
                [*(habit.name.capitalize() for habit, _ in drills), "Mixed puzzles"]
            )
            self.topic.setVisible(bool(drills))
            self._new_set()

        self.practice = None
        self._allow(answers=False, onward=False)
        self.worker.run(partial(drills_for, self.shared.store, self._learner), offer)

    def _new_set(self) -> None:
        """Make a set on the chosen topic, on another thread, and then show its first puzzle."""

        def start(practice: Practice) -> None:
            self.practice = practice
            self._go_on()

        self._allow(answers=False, onward=False)
        habit, rules = self._drills[self.topic.currentIndex()] or (None, self._learner.rules)
        learner = self._learner._replace(rules=rules)
        self.worker.run(partial(Practice, self.shared.store, learner, habit), start)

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
        table, words = puzzle.view, words_for(puzzle.view.game.rules)
        for card, seat in zip(self.cards, table.seats, strict=True):
            card.show_seat(seat, table.game)
        self.dice.show_dice(table.dice)
        self.caption.setText(table.caption)
        self.question.setText(puzzle.question)
        self.number.setText(puzzle.number)
        self.cure.hide()
        keys = f"Keys: R to roll, {words.stop[0].upper()} to {words.stop}, N for the next."
        self._show_answer("", "", "", keys)
        self._allow(answers=True, onward=False)
        self.show_content()
        announce(self.question, f"You have {words.situation(table.position)}. {puzzle.question}")

    def _answer(self, action: Action) -> None:
        """Mark an answer, and show the reason."""
        assert self.practice
        right, outcome, (advice, chances, reason), source = self.practice.answer(action)
        restyle(self.outcome, "role", "right" if right else "wrong")
        self._show_answer("Right!" if right else "Wrong", advice, chances, f"{reason} {source}")
        self.cure.setText(self.practice.cure if self.practice.is_over else "")
        self.cure.setVisible(bool(self.cure.text()))
        summary = self.practice.summary if self.practice.is_over else ""
        self.question.setText(summary or self.question.text())
        announce(
            self.outcome, f"{outcome} {advice} {chances} {reason} {summary} {self.cure.text()}"
        )
        self._allow(answers=False, onward=True)
        self.next.setFocus()

    def _show_answer(self, *texts: str) -> None:
        """Show the outcome, the advice, the chances and the reason. Each may be empty."""
        assert self.practice
        labels = self.outcome, self.advice, self.chances, self.reason
        for label, text in zip(labels, texts, strict=True):
            label.setText(text)
            label.setVisible(bool(text))
        answers = self.practice.answers
        self.tally.setText(f"{sum(answers)} right" if answers else "")
        self.next.setText("Another ten" if self.practice.is_over else "Next")

    def _allow(self, answers: bool, onward: bool) -> None:
        """Enable or disable the two answer buttons, and the Next button."""
        if any(button.hasFocus() for button in (self.roll, self.stop, self.next)):
            self.setFocus()  # or Qt would hand it to any other control
        for button, allowed in ((self.roll, answers), (self.stop, answers), (self.next, onward)):
            button.setEnabled(allowed)
