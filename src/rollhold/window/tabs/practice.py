"""The Practice tab: roll-or-stop puzzles."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from rollhold.coach.decisions import in_points
from rollhold.coach.hints import Hint, explain
from rollhold.coach.practice import Puzzle, instructive_puzzles, own_puzzles
from rollhold.coach.skill import graded_entries
from rollhold.game import Game
from rollhold.games import words_for
from rollhold.games.route import route_to
from rollhold.games.rules import State
from rollhold.progress import Progress
from rollhold.records.database import Unavailable
from rollhold.window.dice_row import DiceRow
from rollhold.window.felt import Felt
from rollhold.window.keys import on_keys
from rollhold.window.tabs.tab import House, Tab
from rollhold.window.widgets import (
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
from rollhold.window.worker import solved

MASTERED = "puzzles mastered"
MOST_REMEMBERED = 500


class Dealt(NamedTuple):
    puzzle: Puzzle
    state: State
    hint: Hint
    gain: float  # by rolling


class PracticeTab(Tab):
    def __init__(self, house: House) -> None:
        super().__init__(house)
        self.dealt: Dealt | None = None
        self._puzzles: Iterator[Puzzle] = iter(())
        self._right = self._tried = 0
        self.source, self.tally = Shortened(role="muted"), Label(role="muted")
        self.scores = Label(role="caption")
        self.question = Steady("status", lines=2)
        self.dice = DiceRow()
        self.roll = Button("Roll", partial(self._answer, True), role="main")
        self.stop = Button("", partial(self._answer, False), role="main")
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
        store = self.house.store
        mastered = set(self._mastered())

        def gather(progress: Progress) -> Iterator[Puzzle]:
            try:
                own = own_puzzles(graded_entries(store, progress), game.rules.name, game.names)
            except Unavailable:
                own = []
            fresh = [puzzle for puzzle in own if puzzle.key not in mastered]
            return chain(fresh, instructive_puzzles(solved(game.rules, progress), random.Random()))

        self._close_question()
        self.next.setEnabled(False)
        self.worker.run(gather, self._begin)
        self.show_message("Choosing puzzles...")

    def _begin(self, puzzles: Iterator[Puzzle]) -> None:
        self._puzzles = puzzles
        self._deal()

    def _deal(self) -> None:
        if self.next.hasFocus():
            self.setFocus()  # until the next puzzle's Roll can take it
        self.next.setEnabled(False)
        if puzzle := next(self._puzzles, None):
            self.worker.run(partial(_prepare, puzzle), self._ask)
        else:
            self.show_message("With so low a target there are no puzzles. Try a higher one.")

    def _ask(self, dealt: Dealt) -> None:
        self.dealt = dealt
        (rules, position, source), state = dealt.puzzle, dealt.state
        words = words_for(rules)
        self.source.setText(f"{words.title}. {source or 'A position to learn from.'}")
        self.scores.setText(f"You {position.mine}, your opponent {position.theirs}")
        self.dice.show_dice(rules, state, state.faces, rules.first_pair(state))
        self.question.setText(
            f"{words.goal}. You are to play, {words.stake(position)}. Roll, or {words.stop}?"
        )
        self.roll.setText(words.roll_label(state))
        self.stop.setText(f"{words.stop.title()} +{position.points}")
        self.outcome.clear()
        self.reason.setText(
            f"Keys: R to roll, {words.stop[0].upper()} to {words.stop}, N for the next."
        )
        for button in (self.roll, self.stop):
            button.setEnabled(True)
        self.show_content()
        announce(self.question, f"{self.scores.text()}. {self.question.text()}")

    def _answer(self, rolls: bool) -> None:
        assert self.dealt
        puzzle, _, (advice, chances, reason), gain = self.dealt
        right = rolls == (gain > 0)
        self._right, self._tried = self._right + right, self._tried + 1
        self.tally.setText(f"{self._right} of {self._tried} right")
        self.outcome.setText(
            "Right!" if right else f"Not this time: that costs {in_points(abs(gain))}."
        )
        self.reason.setText(f"Best: {advice}   {'   '.join(chances)}\n{reason}")
        announce(self.outcome, f"{self.outcome.text()} {self.reason.text()}")
        if right and puzzle.source:
            self.house.store.keep_setting(
                MASTERED, [*self._mastered(), puzzle.key][-MOST_REMEMBERED:]
            )
        self.next.setEnabled(True)
        self.next.setFocus()
        self._close_question()

    def _close_question(self) -> None:
        for button in (self.roll, self.stop):
            button.setEnabled(False)

    def _mastered(self) -> list[str]:
        keys = self.house.store.setting(MASTERED)
        return list(map(str, keys)) if isinstance(keys, list) else []


def _prepare(puzzle: Puzzle, progress: Progress) -> Dealt:
    rules, position, _ = puzzle
    solution = solved(rules, progress)
    roll, stop = solution.odds_at(position)
    state = route_to(rules, position)[-1].after
    return Dealt(puzzle, state, explain(solution, position), roll - (stop or 0.0))
