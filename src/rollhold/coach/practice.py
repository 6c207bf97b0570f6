"""Makes roll-or-stop puzzles."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from rollhold.coach.decisions import INACCURACY
from rollhold.coach.habits import Habit
from rollhold.games import Action, Position, Rules, rules_for
from rollhold.games.turn_graph import turn_graph
from rollhold.solver import Solution

OBVIOUS = 0.08  # a wider gap between the two moves teaches nothing
LONG_TURN = 45  # more points than this are too rare to practise
TRIES = 2000  # random positions to look at for each puzzle
ON_THE_HABIT = 0.7  # the share of a habit's puzzles whose answer is the move that it misses


class Puzzle(NamedTuple):
    rules: Rules
    position: Position
    source: str = ""  # a sentence on where the player met it before, if they did

    @property
    def key(self) -> str:
        """The puzzle as text, to be stored."""
        return " ".join(map(str, (self.rules.name, self.rules.variant, *self.position)))

    @classmethod
    def from_key(cls, key: str, source: str) -> "Puzzle":
        """Read a puzzle from its key. Raise ValueError or TypeError if the key is damaged."""
        game, variant, *numbers = key.split()
        position = Position._make(map(int, numbers))
        rules = rules_for(game, position.target, None if variant == "None" else variant)
        turn_graph(rules).choice_at(position)
        return cls(rules, position, source)


def instructive_puzzles(
    solution: Solution, rng: random.Random, habit: Habit | None = None
) -> Iterator[Puzzle]:
    """Yield random puzzles whose answers are clear but not obvious, as often roll as stop.

    Given a habit, they are in its situation, and mostly call for the move that the player misses.
    """
    rules, graph = solution.rules, solution.graph
    while graph.choices:
        rolls, found = rng.random() < 0.5, None
        if habit:
            rolls = (habit.best is Action.ROLL) == (rng.random() < ON_THE_HABIT)
        for _ in range(TRIES):
            landing = rng.choice(graph.choices)
            points, dice_left = landing.points, landing.dice_left
            mine = rng.randrange(graph.score_limit(points))
            position = Position(mine, rng.randrange(rules.target), points, dice_left, rules.target)
            roll, stop = solution.odds_at(position)
            gap = roll - (stop or 0.0)
            if abs(gap) >= INACCURACY and (habit is None or habit.fits(rules, position)):
                found = position  # the fallback, for targets with few positions
                if (gap > 0) == rolls and abs(gap) < OBVIOUS and points <= LONG_TURN:
                    break
        if found is None:
            return
        yield Puzzle(rules, found)
