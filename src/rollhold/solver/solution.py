"""Perfect play: the best move and the exact chances in every position of a game."""

import threading
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from rollhold.games import Action, Position, Rules, State
from rollhold.games.turn_graph import turn_graph
from rollhold.progress import Progress, no_progress
from rollhold.solver.arrays import Flags, Floats
from rollhold.solver.fixed_point import find_fixed_point
from rollhold.solver.passes import LookAhead, Strategy, after_turn, endings, stopping

# Solving stops when no chance changes by more than this, which is near a float's precision.
TOLERANCE = 1e-14
TIE = 1e-12  # chances this close are equal, and a tie is a stop


class Odds(NamedTuple):
    """The chance of winning by rolling and by stopping, if both play perfectly afterwards."""

    roll: float
    stop: float | None  # None before a turn's first roll

    @property
    def best(self) -> Action:
        return Action.ROLL if self.stop is None or self.roll > self.stop + TIE else Action.STOP


class Solution:
    """The odds in every position of one game."""

    def __init__(self, rules: Rules, progress: Progress = no_progress) -> None:
        self.rules = rules
        self.graph = turn_graph(rules)
        look_ahead = LookAhead(self.graph)

        def after(starts: Floats) -> Floats:
            return after_turn(self.graph, 1 - starts.T)  # I win whenever they do not

        # The error falls slowly at first, so we also measure progress by counting passes.
        passes, expected_passes = count(1), 10 + 0.65 * rules.target
        starts = find_fixed_point(
            lambda starts: look_ahead(after(starts))[0].copy(),
            np.full((rules.target, rules.target), 0.5),
            TOLERANCE,
            lambda done: progress("Solving", max(done, min(0.95, next(passes) / expected_passes))),
        )
        self._after = after(starts.clip(0, 1))
        self._rolling = look_ahead(self._after)

    @property
    def first_player(self) -> float:
        """The chance of winning for the player who starts the game."""
        return self.odds(0, 0).roll

    def odds(self, mine: int, theirs: int, points: int = 0, dice_left: int | None = None) -> Odds:
        """Return the odds in a position, by default at the start of a turn."""
        dice_left = self.rules.dice if dice_left is None else dice_left
        return self.odds_at(Position(mine, theirs, points, dice_left, self.rules.target))

    def odds_at(self, position: Position) -> Odds:
        """Return the odds in a position. Raise RollholdError if it cannot occur in this game."""
        choice, (mine, theirs, points, *_) = self.graph.choice_at(position), position
        throw = 0 if choice is None else self.graph.next_throw[choice]
        roll = min(1.0, self._rolling.item(throw, mine, theirs))
        return Odds(roll, None if choice is None else self._after.item(mine + points, theirs))

    def roll_again(self, position: Position) -> bool:
        return self.odds_at(position).best is Action.ROLL

    def best_moves(self) -> Callable[[Position], bool]:
        """Return a function that answers as `roll_again` does, and does not hold on to the odds."""
        graph, rolls = self.graph, self.strategy.rolls

        def roll_again(position: Position) -> bool:
            choice = graph.choice_at(position)
            return choice is None or bool(rolls[choice, position.mine, position.theirs])

        return roll_again

    def threshold(self, position: Position) -> int | None:
        """Find where perfect play starts to stop, at this position's scores and dice.

        In Pig that is the fewest points at which to hold, and in Sevens the most at which to pass.
        It is None if perfect play never stops there.
        """
        possible = [
            at.points
            for at in self.graph.choices
            if at.dice_left == position.dice_left
            and position.mine < self.graph.score_limit(at.points)
        ]
        in_order = sorted(possible, reverse=not self.rules.target_wins)
        return next((n for n in in_order if not self.roll_again(position._replace(points=n))), None)

    def chance(self, state: State, player: int) -> float:
        """Return a player's chance of winning from a state with only two players left."""
        if state.winner is not None:
            return float(state.winner == player)
        mine, theirs, points, dice_left, _ = self.rules.position(state)
        if dice_left:
            roll, stop = self.odds(mine, theirs, points, dice_left)
            chance = max(roll, stop or 0.0)
        else:
            chance = self._after.item(mine + points, theirs)
        return chance if player == state.player else 1 - chance

    def chances_at(self, choice: int) -> tuple[Floats, Floats]:
        """Return one choice's chances [mine, theirs] of winning by rolling, and by stopping."""
        landing = self.graph.choices[choice]
        live = self.graph.score_limit(landing.points)
        rolling = self._rolling[self.graph.next_throw[choice], :live]
        return rolling, stopping(self._after, landing)[:live]

    def rolls(self, choice: int) -> Flags:
        """Return whether perfect play rolls at one choice, for each [mine, theirs]."""
        roll, stop = self.chances_at(choice)
        return roll > stop + TIE

    @cached_property
    def strategy(self) -> Strategy:
        return Strategy.from_answers(self.graph, map(self.rolls, range(len(self.graph.choices))))

    @cached_property
    def endings(self) -> Floats:
        return endings(self.graph, self.strategy)


class _Job:
    """The solving of one game, shared by every thread that asks for it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.done = 0.0
        self.solution: Solution | None = None


@lru_cache(maxsize=4)  # a solution takes 8 MB at a target of 100, and 216 MB at 300
def _job(rules: Rules) -> _Job:
    return _Job()


def shared_solution(rules: Rules, progress: Progress) -> Solution:
    """Solve a game once. If another thread is solving it, wait and report that one's progress."""
    job = _job(rules)

    def share(task: str, done: float) -> None:
        job.done = done
        progress(task, done)

    while not job.lock.acquire(timeout=0.1):
        progress("Solving", job.done)
    try:
        job.solution = job.solution or Solution(rules, share)
        return job.solution
    finally:
        job.lock.release()
