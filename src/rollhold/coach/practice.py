"""Roll-or-stop puzzles."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from rollhold.coach.decisions import INACCURACY
from rollhold.games.rules import Position, Rules

if TYPE_CHECKING:
    from rollhold.solver.solution import Solution

OBVIOUS = 0.08  # a wider gap between the two moves teaches nothing
LONG_TURN = 45  # more points than this are too rare to practise
TRIES = 2000


class Puzzle(NamedTuple):
    rules: Rules
    position: Position
    source: str = ""  # the game that it came up in, if any

    @property
    def key(self) -> str:
        return " ".join(map(str, (self.rules.name, self.rules.variant, *self.position)))


def instructive_puzzles(solution: Solution, chance: random.Random) -> Iterator[Puzzle]:
    """Positions where the answer is clear but not obvious, and as often roll as stop."""
    rules, graph = solution.rules, solution.graph
    while graph.choices:
        rolls, found = chance.random() < 0.5, None
        for _ in range(TRIES):
            landing = chance.choice(graph.choices)
            points, dice_left = landing.points, landing.dice_left
            mine = chance.randrange(graph.scores_with_choice(points))
            position = Position(
                mine, chance.randrange(rules.target), points, dice_left, rules.target
            )
            roll, stop = solution.odds_at(position)
            gap = roll - (stop or 0.0)
            if abs(gap) >= INACCURACY:
                found = position  # the fallback, for targets with few positions
                if (gap > 0) == rolls and abs(gap) < OBVIOUS and points <= LONG_TURN:
                    break
        if found is None:
            return
        yield Puzzle(rules, found)
