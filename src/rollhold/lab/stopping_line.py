"""Works out what a person's play costs, more steadily than by adding up their errors.

The errors of ten games are mostly luck: whether the one position came up in which a habit is a
blunder. So we find the *line* at which the person stops, and work out exactly what that line costs
over all positions. Only the decisions in which they left their line are then charged as they came.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from rollhold.coach.decisions import Decision
from rollhold.coach.habits import SITUATIONS, kind_of, situation_of
from rollhold.coach.practice import Rule, gap_at
from rollhold.coach.strength import Costs
from rollhold.games import Action, Position
from rollhold.lab.leaks import losses, situations_at
from rollhold.lab.strategies import strategy_of
from rollhold.players.player import SimplePlayer
from rollhold.progress import Progress
from rollhold.solver.passes import Strategy
from rollhold.solver.solution import Solution

FEWEST_BETTER = 2  # a situation gets a line of its own, if that explains so many more decisions
Line = int | Strategy  # the points at which to stop, or else the rule of thumb or perfect play


def steady_costs(
    solution: Solution, rule: Rule, games: Sequence[Sequence[Decision]], progress: Progress
) -> list[Costs]:
    """Return an estimate from each game of what each kind of error costs in an average game."""
    rules, graph = solution.rules, solution.graph
    choices = [each for game in games for each in game if each.position.dice_left]
    taught = strategy_of(SimplePlayer("the rule of thumb", rule), graph, progress)
    strategy = _strategy(solution, _lines(solution, [taught, solution.strategy], choices))
    habits = losses(solution, strategy, progress, most=0).habits
    estimates = []
    for game in games:
        costs: Costs = defaultdict(float, {each.habit.kind: each.habit.cost for each in habits})
        for decision in game:
            costs[kind_of(rules, decision)] += decision.cost
            # What the line would have lost here has been counted already, with all other positions.
            at = decision.position
            if at.dice_left and _move_of(solution, strategy, at) not in (None, decision.best):
                costs[kind_of(rules, decision._replace(left_pair=False))] -= gap_at(solution, at)
        estimates.append(dict(costs))
    return estimates


def _lines(
    solution: Solution, known: Sequence[Strategy], decisions: Sequence[Decision]
) -> dict[tuple[int, str], Line]:
    """Return the line that best explains some decisions, for each number of dice and situation."""
    rules, lines = solution.rules, {}
    for dice in solution.graph.dice_counts:
        alike = [each for each in decisions if each.position.dice_left == dice]
        usual = _best_line(solution, known, alike)
        for situation in SITUATIONS:
            own = [each for each in alike if situation_of(rules, *each.position[:2]) == situation]
            special = _best_line(solution, known, own)
            gain = _misses(solution, usual, own) - _misses(solution, special, own)
            lines[dice, situation] = special if gain >= FEWEST_BETTER else usual
    return lines


def _best_line(
    solution: Solution, known: Sequence[Strategy], decisions: Sequence[Decision]
) -> Line:
    """Return the line that fewest decisions cross. Of several, it is a known one or the middle."""
    met = {each.position.points for each in decisions}
    lines: list[Line] = [*known, *range(min(met, default=0) - 1, max(met, default=0) + 2)]
    misses = [_misses(solution, line, decisions) for line in lines]
    best = [line for line, missed in zip(lines, misses, strict=True) if missed == min(misses)]
    return best[0] if isinstance(best[0], Strategy) else best[len(best) // 2]


def _misses(solution: Solution, line: Line, decisions: Sequence[Decision]) -> int:
    """Count the decisions that a line would have made otherwise."""
    if isinstance(line, Strategy):
        return sum(_move_of(solution, line, each.position) is not each.played for each in decisions)
    return sum(
        _rolls(solution, line, each.position.mine, each.position.points)
        != (each.played is Action.ROLL)
        for each in decisions
    )


def _move_of(solution: Solution, strategy: Strategy, at: Position) -> Action | None:
    choice = solution.graph.choice_at(at)
    return None if choice is None else Action.of(bool(strategy.rolls[choice, at.mine, at.theirs]))


def _rolls(solution: Solution, line: int, mine: int, points: int) -> bool:
    """Whether someone with this line rolls. Nobody's line is to pass into a lost game."""
    rules = solution.rules
    return points < line if rules.target_wins else points > line or mine + points >= rules.target


def _strategy(solution: Solution, lines: dict[tuple[int, str], Line]) -> Strategy:
    rolls, situations = solution.strategy.rolls.copy(), situations_at(solution.rules)
    for choice, (points, dice, *_) in enumerate(solution.graph.choices):
        for number, situation in enumerate(SITUATIONS):
            if isinstance(line := lines[dice, situation], Strategy):
                own = line.rolls[choice]
            else:
                scores = range(solution.rules.target)
                own = np.array([[_rolls(solution, line, mine, points)] for mine in scores])
            rolls[choice] = np.where(situations == number, own, rolls[choice])
    return Strategy(rolls)
