"""Roll-or-stop puzzles."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from rollhold.coach.decisions import INACCURACY
from rollhold.coach.habits import Habit
from rollhold.games import rules_for
from rollhold.games.rules import Action, Position, Rules
from rollhold.games.turn_graph import turn_graph

if TYPE_CHECKING:
    from rollhold.solver.solution import Solution

OBVIOUS = 0.08  # a wider gap between the two moves teaches nothing
LONG_TURN = 45  # more points than this are too rare to practise
TRIES = 2000
ON_THE_HABIT = 0.7  # the rest go the other way, or there would be nothing to think about


class Puzzle(NamedTuple):
    rules: Rules
    position: Position
    source: str = ""  # the game that it came up in, if any

    @property
    def key(self) -> str:
        return " ".join(map(str, (self.rules.name, self.rules.variant, *self.position)))

    @classmethod
    def from_key(cls, key: str, source: str) -> Puzzle:
        """Raises ValueError or TypeError for a damaged one."""
        game, variant, *numbers = key.split()
        position = Position._make(map(int, numbers))
        rules = rules_for(game, position.target, None if variant == "None" else variant)
        turn_graph(rules).choice_at(position)
        return cls(rules, position, source)


def instructive_puzzles(
    solution: Solution, chance: random.Random, habit: Habit | None = None
) -> Iterator[Puzzle]:
    """Positions where the answer is clear but not obvious, and as often roll as stop.

    For a habit they are in its situation, and mostly call for the move that it misses.
    """
    rules, graph = solution.rules, solution.graph
    while graph.choices:
        rolls, found = chance.random() < 0.5, None
        if habit:
            rolls = (habit.best is Action.ROLL) == (chance.random() < ON_THE_HABIT)
        for _ in range(TRIES):
            landing = chance.choice(graph.choices)
            points, dice_left = landing.points, landing.dice_left
            mine = chance.randrange(graph.scores_with_choice(points))
            position = Position(
                mine, chance.randrange(rules.target), points, dice_left, rules.target
            )
            roll, stop = solution.odds_at(position)
            gap = roll - (stop or 0.0)
            if abs(gap) >= INACCURACY and (habit is None or habit.fits(rules, position)):
                found = position  # the fallback, for targets with few positions
                if (gap > 0) == rolls and abs(gap) < OBVIOUS and points <= LONG_TURN:
                    break
        if found is None:
            return
        yield Puzzle(rules, found)
