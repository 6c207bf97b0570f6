"""Makes roll-or-stop puzzles."""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rollhold.coach.decisions import Decision
from rollhold.coach.habits import Habit
from rollhold.games import Action, Position, Rules, rules_for
from rollhold.games.turn_graph import turn_graph
from rollhold.solver import Solution

GOOD_ENOUGH = 0.01  # an answer that costs less is right, so a puzzle's two moves differ by more
OBVIOUS = 0.08  # a wider gap between the two moves teaches nothing
LONG_TURN = 45  # more points than this are too rare to practise
TRIES = 300  # random scores to look at for each puzzle
NEAREST = 3  # at those scores, the puzzle is one of this many on its side of the line
Rule = Callable[[Position], bool]  # the rule of thumb's answer to "roll again?"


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


def follows(rule: Rule, decision: Decision) -> bool:
    """Whether a decision was made as the rule of thumb says."""
    return not decision.left_pair and Action.of(bool(rule(decision.position))) is decision.played


def gap_at(solution: Solution, position: Position) -> float:
    """Return what the worse move costs."""
    roll, stop = solution.odds_at(position)
    return abs(roll - (stop or 0.0))


def fair_answer(solution: Solution, rule: Rule, position: Position) -> Action | None:
    """Return a puzzle's answer, or None if it would be no fair puzzle.

    In a fair one the choice matters, and the rule that the coach teaches makes the right choice.
    """
    best = solution.odds_at(position).best
    matters = gap_at(solution, position) > GOOD_ENOUGH
    return best if matters and Action.of(rule(position)) is best else None


def puzzle_near_the_line(
    solution: Solution, rule: Rule, rng: random.Random, best: Action, habit: Habit | None = None
) -> Puzzle | None:
    """Make a random puzzle in which `best` is the better move, by a small but clear margin.

    Given a habit, the scores fit that habit's situation, such as being far behind. Return None if
    no such puzzle can be found.
    """
    rules, graph, found = solution.rules, solution.graph, None
    for _ in range(TRIES if graph.choices else 0):
        mine, theirs = rng.randrange(rules.target), rng.randrange(rules.target)
        start = Position(mine, theirs, 0, rng.choice(graph.dice_counts), rules.target)
        if habit is None or habit.fits(rules, start):
            nearest = sorted(_fair_positions(solution, rule, start, best))[:NEAREST]
            if nearest:
                gap, found = rng.choice(nearest)  # even an obvious one is better than none
                if gap < OBVIOUS:
                    break
    return Puzzle(rules, found) if found else None


def _fair_positions(
    solution: Solution, rule: Rule, start: Position, best: Action
) -> Iterator[tuple[float, Position]]:
    """Yield each position with these scores and dice whose answer is `best`, with its margin."""
    for landing in solution.graph.choices:
        is_possible = start.mine < solution.graph.score_limit(landing.points)
        if is_possible and landing.dice_left == start.dice_left and landing.points <= LONG_TURN:
            position = start._replace(points=landing.points)
            if fair_answer(solution, rule, position) is best:
                yield gap_at(solution, position), position
