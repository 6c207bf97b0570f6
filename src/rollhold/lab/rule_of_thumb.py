"""A rule of thumb, tuned to come as near as it can to perfect play."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from rollhold.games import Position, Rules, simple_play_for
from rollhold.games.simple_play import Thresholds
from rollhold.games.turn_graph import NO_CHOICE
from rollhold.lab.leaks import chance_against_perfect, turn_starts
from rollhold.lab.strategies import strategy_of
from rollhold.players.player import SimplePlayer
from rollhold.progress import Progress
from rollhold.solver.arrays import Numbers
from rollhold.solver.passes import reach_chances
from rollhold.solver.solution import Solution

SAMPLE = 500  # how many typical turns the rule is tuned on; it is then measured exactly
_TUNED: dict[Rules, Thresholds] = {}


class RuleOfThumb(NamedTuple):
    words: str
    chance: float  # against perfect play, taking turns to start


class Rule(NamedTuple):
    words: str
    roll_again: Callable[[Position], bool]


def tuned_rule(solution: Solution, progress: Progress) -> Rule:
    """Tune the game's rule of thumb. That is done once for each set of rules."""
    rules, simple_play = solution.rules, simple_play_for(solution.rules)
    if not solution.graph.choices:
        return Rule(NO_CHOICE, lambda position: True)
    if rules not in _TUNED:
        _TUNED[rules] = _tune(solution, progress)
    roll_again = partial(simple_play.rule_of_thumb, thresholds=_TUNED[rules])
    return Rule(simple_play.rule_of_thumb_words(_TUNED[rules], rules.target), roll_again)


def rule_of_thumb(solution: Solution, progress: Progress) -> RuleOfThumb:
    """Tune the game's rule of thumb, and measure it against perfect play."""
    words, roll_again = tuned_rule(solution, progress)
    if not solution.graph.choices:
        return RuleOfThumb(words, 0.5)
    strategy = strategy_of(SimplePlayer("the rule of thumb", roll_again), solution.graph, progress)
    return RuleOfThumb(words, chance_against_perfect(solution, strategy, progress))


def _tune(solution: Solution, progress: Progress) -> Thresholds:
    """Find the thresholds that lose least. Improve one at a time, until none changes."""
    graph, simple_play = solution.graph, simple_play_for(solution.rules)
    mine, theirs = _typical_scores(solution, progress)
    points, dice_left = np.array([(at.points, at.dice_left) for at in graph.choices]).T[..., None]
    positions = Position._make((mine, theirs, points, dice_left, graph.rules.target))
    gains = np.zeros((len(graph.choices), SAMPLE))  # how much better rolling is than stopping
    for choice, row in enumerate(gains):
        roll, stop = solution.chances_at(choice)
        live = mine < len(roll)
        row[live] = (roll - stop)[mine[live], theirs[live]]

    @cache
    def loss(thresholds: Thresholds) -> float:
        rolls = np.broadcast_to(simple_play.rule_of_thumb(positions, thresholds), gains.shape)
        costs = np.where(rolls == (gains > 0), 0, np.abs(gains))  # a right move costs nothing
        reach = reach_chances(graph, rolls)
        return float(sum(costs[at] @ reached for at, reached in reach if at < len(costs)))

    target = graph.rules.target
    first_turn = (Position(0, 0, 0, dice, target) for dice in sorted(graph.dice_counts)[::-1])
    opening = tuple(solution.threshold(position) or target for position in first_turn)
    ranges = simple_play.threshold_ranges(target, opening)
    thresholds, before = tuple(values[0] for values in ranges), None
    while thresholds != before:
        before = thresholds
        for at, values in enumerate(ranges):
            progress("Finding a rule of thumb", at / len(ranges))
            thresholds = min(
                [thresholds, *((*thresholds[:at], v, *thresholds[at + 1 :]) for v in values)],
                key=loss,
            )
    return thresholds


def _typical_scores(solution: Solution, progress: Progress) -> tuple[Numbers, Numbers]:
    """Sample the scores at which turns start. Common scores are sampled more often."""
    running = turn_starts(solution, solution.strategy, progress).clip(0).cumsum()
    cells = np.searchsorted(running, (np.arange(SAMPLE) + 0.5) / SAMPLE * running[-1])
    return np.divmod(cells, solution.rules.target)
