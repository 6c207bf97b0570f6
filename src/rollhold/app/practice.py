"""Practice: a player's own worst decisions as puzzles, and then instructive ones."""

import random
from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from rollhold.app.reviews import graded_entries
from rollhold.app.view import DieView, dice_in
from rollhold.coach.decisions import in_points
from rollhold.coach.hints import Hint, explain
from rollhold.coach.practice import Puzzle, instructive_puzzles
from rollhold.errors import RollholdError
from rollhold.games import words_for
from rollhold.games.rolls_to import rolls_to
from rollhold.games.rules import Action, Position
from rollhold.play.game import Game
from rollhold.progress import Progress, quietly
from rollhold.solver import solve
from rollhold.storage.database import Unavailable
from rollhold.storage.rows import Entry
from rollhold.storage.store import Store

MASTERED = "puzzles mastered"
MOST_REMEMBERED = 500


class PuzzleView(NamedTuple):
    source: str
    scores: str
    dice: list[DieView]
    question: str
    roll: str  # the buttons' labels
    stop: str


class Marked(NamedTuple):
    right: bool
    outcome: str
    hint: Hint


class Practice:
    """Deals puzzles, and marks the answers. Making one and `deal` can be slow."""

    def __init__(self, store: Store, game: Game, progress: Progress = quietly) -> None:
        self._store = store
        self.puzzle: Puzzle | None = None
        self._right = self._tried = 0
        try:
            own = own_puzzles(graded_entries(store, progress), game.rules.name, game.names)
        except Unavailable:
            own = []
        mastered = set(self._mastered())
        self._puzzles = chain(
            (puzzle for puzzle in own if puzzle.key not in mastered),
            instructive_puzzles(solve(game.rules, progress), random.Random()),
        )

    @property
    def tally(self) -> str:
        return f"{self._right} of {self._tried} right" if self._tried else ""

    def deal(self, progress: Progress = quietly) -> PuzzleView:
        self.puzzle = next(self._puzzles, None)
        if self.puzzle is None:
            raise RollholdError("With so low a target there are no puzzles. Try a higher one.")
        rules, position, source = self.puzzle
        self._solution, words = solve(rules, progress), words_for(rules)
        state = rolls_to(rules, position)[-1].after
        return PuzzleView(
            f"{words.title}. {source or 'A position to learn from.'}",
            f"You {position.mine}, your opponent {position.theirs}",
            dice_in(rules, state, rules.first_pair(state)),
            (
                f"{words.goal()}. You are to play, {words.turn_so_far(position)}. "
                f"Roll, or {words.stop}?"
            ),
            words.roll_label(state),
            f"{words.stop.title()} +{position.points}",
        )

    def answer(self, action: Action) -> Marked:
        assert self.puzzle
        odds = self._solution.odds_at(self.puzzle.position)
        right = action is odds.best
        self._right, self._tried = self._right + right, self._tried + 1
        if right and self.puzzle.source:
            keys = [*self._mastered(), self.puzzle.key]
            self._store.keep_setting(MASTERED, keys[-MOST_REMEMBERED:])
        cost = in_points(abs(odds.roll - (odds.stop or 0.0)))
        outcome = "Right!" if right else f"Not this time: that costs {cost}."
        return Marked(right, outcome, explain(self._solution, self.puzzle.position))

    def _mastered(self) -> list[str]:
        keys = self._store.setting(MASTERED)
        return list(map(str, keys)) if isinstance(keys, list) else []


def own_puzzles(entries: list[Entry], game: str, names: Collection[str]) -> list[Puzzle]:
    """People's errors at one game, the worst first, and those of the named before others'."""
    wanted = {name.casefold() for name in names}
    found = []
    for entry in entries:
        for seat, grade in zip(entry.seats, entry.grades or [], strict=False):
            if entry.rules.name == game and seat.is_person:
                source = f"{seat.name} met this in game {entry.number}."
                for cost, *where in grade.worst:
                    position = Position._make((*where, entry.rules.target))
                    order = seat.name.casefold() not in wanted, -cost
                    found.append((order, Puzzle(entry.rules, position, source)))
    unique: dict[str, Puzzle] = {}
    for _, puzzle in sorted(found, key=lambda each: each[0]):
        unique.setdefault(puzzle.key, puzzle)
    return list(unique.values())
