"""Works through one turn, for every pair of scores at once.

Arrays are indexed [..., mine, theirs]. A backward pass through the turn gives the chance of winning
after each choice. A forward pass gives how often a strategy reaches each choice.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rollhold.games.turn_graph import Landing, TurnGraph
from rollhold.solver.arrays import Flags, Floats, Numbers


class Strategy(NamedTuple):
    """What a player does in every position."""

    rolls: Flags  # [choice, mine, theirs]: whether the player rolls again
    leaves_pair: Flags | None = None  # [landing, mine, theirs]; only a best response ever does

    @classmethod
    def from_answers(cls, graph: TurnGraph, answers: Iterable[Flags]) -> "Strategy":
        """Build a strategy from one array for each choice. Scores that have won are left out."""
        size = graph.rules.target
        rolls = np.zeros((len(graph.choices), size, size), dtype=bool)
        for whole, part in zip(rolls, answers, strict=True):
            whole[: len(part)] = part
        return cls(rolls)


@lru_cache(maxsize=8)
def landing_chances(graph: TurnGraph) -> Floats:
    """Return the chance that each throw leads to each landing, as [throw, landing]."""
    chances = np.zeros((len(graph.throws), len(graph.landings)))
    column = {landing: number for number, landing in enumerate(graph.landings)}
    for row, throw in zip(chances, graph.throws, strict=True):
        for landing, ways in graph.ways_to_land[throw].items():
            row[column[landing]] = ways / 6**throw.dice
    return chances


def _span(chances: Floats) -> slice:
    """Return the shortest slice that holds all the chances that are not zero."""
    possible = np.flatnonzero(chances)
    return slice(possible[0], possible[-1] + 1) if possible.size else slice(0, 0)


def scores_after(graph: TurnGraph, landing: Landing, extra: int = 0) -> Numbers:
    """For each score, return the score after stopping on a landing, capped at the target."""
    target = graph.rules.target
    kept = np.zeros(target, dtype=int) if landing.wipes else np.arange(target)
    return np.minimum(kept + landing.points + extra, target)


def after_turn(graph: TurnGraph, chances: Floats) -> Floats:
    """Extend my chances [mine, theirs] after a turn, with rows for scores past the target."""
    most = max(landing.points + landing.pair_points for landing in graph.landings)
    return np.vstack([chances, np.full((most, len(chances)), float(graph.rules.target_wins))])


def stopping(after: Floats, landing: Landing, extra: int = 0) -> Floats:
    """Return my chances [mine, theirs] if I stop on a landing. It is a view of `after`."""
    points, size = landing.points + extra, after.shape[1]
    if landing.wipes:
        return np.broadcast_to(after[points], (size, size))
    return after[points : points + size]


class LookAhead:
    """The backward pass. It reuses its arrays, because the solver calls it many times."""

    def __init__(self, graph: TurnGraph, may_leave_pair: bool = False) -> None:
        self._graph, self._may_leave_pair = graph, may_leave_pair
        self._chances = landing_chances(graph)
        choices, size = len(graph.choices), graph.rules.target
        self._onward = [_span(row[:choices]) for row in self._chances]
        # `_worth` starts at 1, which is right for the scores that have won. They never change.
        self._worth = np.ones((len(graph.landings), size, size))
        self._rolling = np.zeros((len(graph.throws), size, size))

    def __call__(self, after: Floats) -> Floats:
        """Return my chance [throw, mine, theirs] if I make each throw, and then play my best."""
        graph, worth, rolling = self._graph, self._worth, self._rolling
        choices, size = len(graph.choices), graph.rules.target
        flat = worth.reshape(len(worth), -1)

        for forced in range(choices, len(graph.landings)):
            worth[forced] = self._stopping(after, graph.landings[forced])
        choice = choices - 1
        for throw in reversed(range(len(graph.throws))):
            live = graph.score_limit(graph.throws[throw].carried)
            chances, onward, cells = self._chances[throw], self._onward[throw], live * size
            total = rolling[throw].reshape(-1)[:cells]
            np.matmul(chances[onward], flat[onward, :cells], out=total)
            total += chances[choices:] @ flat[choices:, :cells]
            while choice >= 0 and graph.next_throw[choice] == throw:
                stop = self._stopping(after, graph.landings[choice])
                np.maximum(rolling[throw, :live], stop[:live], out=worth[choice, :live])
                choice -= 1
        return rolling

    def _stopping(self, after: Floats, landing: Landing) -> Floats:
        if self._may_leave_pair and landing.pair_points:
            return np.maximum(
                stopping(after, landing), stopping(after, landing, landing.pair_points)
            )
        return stopping(after, landing)


def reach_chances(graph: TurnGraph, rolls: Flags) -> Iterator[tuple[int, Floats]]:
    """Yield each landing that a turn can reach, in order, with that chance: the forward pass."""
    thrown = np.zeros((len(graph.throws), *rolls.shape[1:]))
    is_made = np.zeros(len(graph.throws), dtype=bool)  # most strategies never make the late throws
    thrown[0], is_made[0] = 1, True
    flat = thrown.reshape(len(thrown), -1)  # a view of the same numbers
    for number, chances in enumerate(landing_chances(graph).T):
        sources = _span(np.where(is_made, chances, 0))
        if sources.stop:
            reached = (chances[sources] @ flat[sources]).reshape(rolls.shape[1:])
            if number < len(graph.choices) and (rolls_on := reached * rolls[number]).any():
                thrown[graph.next_throw[number]] += rolls_on
                is_made[graph.next_throw[number]] = True
            yield number, reached


def endings(graph: TurnGraph, strategy: Strategy) -> Floats:
    """Return the chance [theirs, mine, new score] that a strategy's turn ends on each score."""
    size = graph.rules.target
    ends, mine = np.zeros((size, size, size + 1)), np.arange(size)
    for number, reached in reach_chances(graph, strategy.rolls):
        landing = graph.landings[number]
        stops = reached * ~strategy.rolls[number] if landing.dice_left else reached
        if strategy.leaves_pair is not None:
            leaves = stops * strategy.leaves_pair[number]
            ends[:, mine, scores_after(graph, landing, landing.pair_points)] += leaves.T
            stops = stops - leaves
        if stops.any():
            ends[:, mine, scores_after(graph, landing)] += stops.T
    return ends
