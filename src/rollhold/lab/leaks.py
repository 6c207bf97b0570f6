"""Finds where a strategy loses to perfect play: its habits, and its costliest positions."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from rollhold.coach.habits import SITUATIONS, Habit, habit_of, situation_of
from rollhold.games import Action, Position, Rules
from rollhold.games.turn_graph import TurnGraph
from rollhold.progress import Progress
from rollhold.solver.arrays import Flags, Floats, Numbers
from rollhold.solver.head_to_head import head_to_head, visits
from rollhold.solver.passes import Strategy, endings, reach_chances
from rollhold.solver.solution import Solution

ROUNDING = 1e-10  # a smaller loss is only the rounding in `visits`


class Leak(NamedTuple):
    """A position in which a strategy makes the wrong move."""

    position: Position
    best: Action
    cost: float  # the chance of winning that is lost each time
    met: float  # how many times the position comes up in an average game


class BotHabit(NamedTuple):
    """A habit, and the position in which it costs most."""

    habit: Habit
    worst: Position


class Losses(NamedTuple):
    """What a strategy gives away against perfect play, the costliest first."""

    habits: list[BotHabit]  # their costs add up to all that it loses
    leaks: list[Leak]  # only the worst few


def chance_against_perfect(solution: Solution, strategy: Strategy, progress: Progress) -> float:
    """Return a strategy's chance of beating perfect play, if each starts half the games."""
    ends = endings(solution.graph, strategy), solution.endings
    found = head_to_head(solution.rules, *ends, lambda done: progress("Against perfect", done))
    return (found.first + found.second) / 2


def turn_starts(solution: Solution, strategy: Strategy, progress: Progress) -> Floats:
    """Return how many turns start at each [mine, theirs], in a game against perfect play."""
    ends = endings(solution.graph, strategy), solution.endings
    return visits(*ends, lambda done: progress("Finding habits", done))


def losses(solution: Solution, strategy: Strategy, progress: Progress, most: int = 5) -> Losses:
    """Share out all that a strategy loses among the players' habits, and list its worst leaks.

    Each wrong move loses its cost, times how often a game comes to it. These add up exactly.
    """
    if not solution.graph.choices:
        return Losses([], [])
    rules, leaks = solution.rules, _every_leak(solution, strategy, progress)
    loss, situations, habits = leaks.cost * leaks.met, situations_at(rules), []
    for best, (number, situation) in product(Action, enumerate(SITUATIONS)):
        is_own = (leaks.rolls == (best is Action.ROLL)) & (
            situations[leaks.mine, leaks.theirs] == number
        )
        if (cost := float(loss @ is_own)) > ROUNDING:
            worst = leaks.leak(solution.graph, int(np.argmax(np.where(is_own, loss, 0)))).position
            habits.append(BotHabit(habit_of(rules, best, situation, cost), worst))
    costliest = (at for at in np.argsort(-loss)[:most] if loss[at] > ROUNDING)
    return Losses(
        sorted(habits, key=lambda each: -each.habit.cost),
        [leaks.leak(solution.graph, at) for at in costliest],
    )


class _Leaks(NamedTuple):
    """Many leaks, as an array for each of their parts."""

    choice: Numbers
    mine: Numbers
    theirs: Numbers
    rolls: Flags  # whether rolling is best
    cost: Floats
    met: Floats

    def leak(self, graph: TurnGraph, at: int) -> Leak:
        points, dice_left, *_ = graph.choices[self.choice[at]]
        scores = int(self.mine[at]), int(self.theirs[at])
        position = Position(*scores, points, dice_left, graph.rules.target)
        return Leak(
            position, Action.of(bool(self.rolls[at])), self.cost.item(at), self.met.item(at)
        )


def _every_leak(solution: Solution, strategy: Strategy, progress: Progress) -> _Leaks:
    """Find each position that a game can come to, in which a strategy makes the wrong move."""
    graph, starts, parts = solution.graph, turn_starts(solution, strategy, progress), []
    for choice, reached in reach_chances(graph, strategy.rolls):
        if choice >= len(graph.choices):  # the rest of the landings leave no choice
            break
        (roll, stop), rolls = solution.chances_at(choice), solution.rolls(choice)
        is_wrong = strategy.rolls[choice, : len(rolls)] != rolls
        at = np.nonzero(is_wrong & (reached[: len(rolls)] > 0))
        cost, met = np.abs(roll[at] - stop[at]), starts[at] * reached[at]
        parts.append((np.full(len(cost), choice), *at, rolls[at], cost, met))
    return _Leaks._make(map(np.concatenate, zip(*parts, strict=True)))


@lru_cache(maxsize=4)
def situations_at(rules: Rules) -> Numbers:
    """Return the situation at each [mine, theirs], as its place in SITUATIONS."""
    names, scores = list(SITUATIONS), range(rules.target)
    return np.array([[names.index(situation_of(rules, m, t)) for t in scores] for m in scores])
