"""A rule of thumb, tuned to come as near as it can to perfect play."""

from functools import cache
from typing import NamedTuple

import numpy as np

from rollhold.games import habits_for
from rollhold.games.habits import Knobs
from rollhold.games.rules import Position
from rollhold.games.turn import NO_CHOICE
from rollhold.lab.leaks import turn_starts
from rollhold.lab.strategies import strategy_of
from rollhold.players.player import Habit
from rollhold.progress import Progress
from rollhold.solver.arrays import Numbers
from rollhold.solver.duel import duel
from rollhold.solver.solution import Solution
from rollhold.solver.turns import endings, meetings

SAMPLE = 500  # turns that the rule is tuned on; it is then tested exactly, on all


class Thumb(NamedTuple):
    words: str
    chance: float  # against perfect play, taking turns to start


def rule_of_thumb(solution: Solution, progress: Progress) -> Thumb:
    rules, graph, habits = solution.rules, solution.graph, habits_for(solution.rules)
    if not graph.choices:
        return Thumb(NO_CHOICE, 0.5)
    knobs = _tune(solution, progress)
    player = Habit("the rule of thumb", lambda position: habits.thumb(position, knobs))
    ends = endings(graph, strategy_of(player, graph, progress)), endings(graph, solution.strategy)
    result = duel(rules, *ends, lambda done: progress("Testing the rule of thumb", done))
    return Thumb(habits.thumb_words(knobs, rules.target), (result.first + result.second) / 2)


def _tune(solution: Solution, progress: Progress) -> Knobs:
    """Turn one knob at a time to the value that loses least, until none moves."""
    graph, habits = solution.graph, habits_for(solution.rules)
    mine, theirs = _typical_scores(solution, progress)
    points, dice_left = np.array([stake[:2] for stake in graph.choices]).T[..., None]
    positions = Position._make((mine, theirs, points, dice_left, graph.rules.target))
    gains = np.zeros((len(graph.choices), SAMPLE))  # by rolling; nothing where there is no choice
    for choice, row in enumerate(gains):
        roll, stop = solution.tables(choice)
        live = mine < len(roll)
        row[live] = (roll - stop)[mine[live], theirs[live]]

    @cache
    def loss(knobs: Knobs) -> float:
        rolls = np.asarray(habits.thumb(positions, knobs))
        costs = np.abs(gains) * (rolls != (gains > 0))
        return float(sum(map(np.dot, costs, meetings(graph, rolls))))

    ranges = habits.thumb_knobs(graph.rules.target)
    knobs, before = tuple(values[0] for values in ranges), None
    while knobs != before:
        before = knobs
        for at, values in enumerate(ranges):
            progress("Finding a rule of thumb", at / len(ranges))
            knobs = min([knobs, *((*knobs[:at], v, *knobs[at + 1 :]) for v in values)], key=loss)
    return knobs


def _typical_scores(solution: Solution, progress: Progress) -> tuple[Numbers, Numbers]:
    """A sample of the scores at which turns start, each as often as it comes up in play."""
    running = turn_starts(solution, solution.strategy, progress).clip(0).cumsum()
    cells = np.searchsorted(running, (np.arange(SAMPLE) + 0.5) / SAMPLE * running[-1])
    return np.divmod(cells, solution.rules.target)
