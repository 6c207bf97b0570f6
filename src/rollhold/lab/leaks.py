"""Finds a strategy's leaks: the positions in which its mistakes cost it most."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from rollhold.games import Action, Position, Rules, words_for
from rollhold.progress import Progress
from rollhold.solver.arrays import Floats
from rollhold.solver.head_to_head import head_to_head, visits
from rollhold.solver.passes import Strategy, endings, reach_chances
from rollhold.solver.solution import Solution

LEAK_HEADER = ("Mine", "Theirs", "Points", "Dice left", "Right move", "Cost", "Times in 100 games")


class Leak(NamedTuple):
    """A position in which a strategy makes the wrong move."""

    position: Position
    best: Action
    cost: float  # the chance of winning that is lost each time
    met: float  # how many times the position comes up in an average game

    @property
    def loss(self) -> float:
        """The chance of winning that this leak costs in an average game."""
        return self.cost * self.met

    def cells(self, rules: Rules) -> tuple[str, ...]:
        """Return the leak as a row of text, to go under LEAK_HEADER."""
        at, best = self.position, words_for(rules).action(self.best)
        where = map(str, (at.mine, at.theirs, at.points, at.dice_left))
        return (*where, best, f"{self.cost:.1%}", f"{100 * self.met:.2g}")


def chance_against_perfect(solution: Solution, strategy: Strategy, progress: Progress) -> float:
    """Return a strategy's chance of beating perfect play, if each starts half the games."""
    ends = endings(solution.graph, strategy), solution.endings
    found = head_to_head(solution.rules, *ends, lambda done: progress("Against perfect", done))
    return (found.first + found.second) / 2


def turn_starts(solution: Solution, strategy: Strategy, progress: Progress) -> Floats:
    """Return how many turns start at each [mine, theirs], in a game against perfect play."""
    ends = endings(solution.graph, strategy), solution.endings
    return visits(*ends, lambda done: progress("Weighing positions", done))


def leaks(solution: Solution, strategy: Strategy, progress: Progress, most: int = 5) -> list[Leak]:
    """List the positions in which the strategy loses most in an average game, the worst first."""
    graph, found = solution.graph, []
    starts = turn_starts(solution, strategy, progress)
    for choice, reached in enumerate(
        islice(reach_chances(graph, strategy.rolls), len(graph.choices))
    ):
        roll, stop = solution.chances_at(choice)
        rolls = solution.rolls(choice)
        met = (starts * reached)[: len(rolls)]
        cost = np.abs(roll - stop) * (strategy.rolls[choice, : len(met)] != rolls)
        landing = graph.choices[choice]
        for cell in np.argpartition(cost * met, -min(most, met.size), axis=None)[-most:]:
            at = divmod(int(cell), graph.rules.target)
            position = Position(*at, landing.points, landing.dice_left, graph.rules.target)
            best = Action.of(bool(rolls[at]))
            found.append(Leak(position, best, float(cost[at]), float(met[at])))
    worst = sorted(found, key=lambda leak: -leak.loss)[:most]
    return [leak for leak in worst if leak.loss > 1e-10]  # below that is rounding in `visits`
