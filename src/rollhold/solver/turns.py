"""One turn, worked out for every pair of scores at once.

Tables are indexed [..., mine, theirs]. Going backward through a turn gives what each choice
is worth; going forward gives how often a strategy meets it.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from rollhold.games.turn import Stake, TurnGraph
from rollhold.solver.arrays import Flags, Floats, Numbers


class Strategy(NamedTuple):
    rolls: Flags  # [choice, mine, theirs]
    leaves_pair: Flags | None = None  # [stake, mine, theirs]; only a best response ever does

    @classmethod
    def from_tables(cls, graph: TurnGraph, tables: Iterable[Flags]) -> "Strategy":
        """From a table for each choice, with a row for each score at which it can occur."""
        size = graph.rules.target
        rolls = np.zeros((len(graph.choices), size, size), dtype=bool)
        for whole, table in zip(rolls, tables, strict=True):
            whole[: len(table)] = table
        return cls(rolls)


def landing_chances(graph: TurnGraph) -> Floats:
    """[throw, stake]: the chance that the throw lands on the stake."""
    chances = np.zeros((len(graph.throws), len(graph.stakes)))
    column = {stake: number for number, stake in enumerate(graph.stakes)}
    for row, throw in zip(chances, graph.throws, strict=True):
        for stake, ways in graph.landings[throw].items():
            row[column[stake]] = ways / 6**throw.dice
    return chances


def _span(chances: Floats) -> slice:
    """The shortest slice outside which the chances are all zero."""
    possible = np.flatnonzero(chances)
    return slice(possible[0], possible[-1] + 1) if possible.size else slice(0, 0)


def scores_after(graph: TurnGraph, stake: Stake, extra: int = 0) -> Numbers:
    """For each score, the score after stopping on the stake, counted no higher than the target."""
    target = graph.rules.target
    kept = np.arange(target) * (not stake.wipes)
    return np.minimum(kept + stake.points + extra, target)


def after_turn(graph: TurnGraph, chances: Floats) -> Floats:
    """My chances [mine, theirs] once my turn has ended, with rows added from the target up."""
    most = max(stake.points + stake.saved for stake in graph.stakes)
    return np.vstack([chances, np.full((most, len(chances)), float(graph.rules.target_wins))])


def stopping(after: Floats, stake: Stake, extra: int = 0) -> Floats:
    """My chances [mine, theirs] by stopping on the stake: a view of `after`, never a copy."""
    points, size = stake.points + extra, after.shape[1]
    if stake.wipes:
        return np.broadcast_to(after[points], (size, size))
    return after[points : points + size]


class LookAhead:
    """Works backward through a turn. It keeps its arrays, as the solver calls it many times."""

    def __init__(self, graph: TurnGraph, may_leave_pair: bool = False) -> None:
        self._graph, self._may_leave_pair = graph, may_leave_pair
        self._chances = landing_chances(graph)
        choices, size = len(graph.choices), graph.rules.target
        self._onward = [_span(row[:choices]) for row in self._chances]
        # Scores with no choice have won, so they are filled in once and never visited again.
        self._worth = np.ones((len(graph.stakes), size, size))
        self._rolling = np.zeros((len(graph.throws), size, size))

    def __call__(self, after: Floats) -> Floats:
        """[throw, mine, theirs]: my chance by making each throw and then choosing best."""
        graph, worth, rolling = self._graph, self._worth, self._rolling
        choices, size = len(graph.choices), graph.rules.target
        flat = worth.reshape(len(worth), -1)

        for forced in range(choices, len(graph.stakes)):
            worth[forced] = self._stopping(after, graph.stakes[forced])
        choice = choices - 1
        for throw in reversed(range(len(graph.throws))):
            live = graph.scores_with_choice(graph.throws[throw].carried)
            chances, onward, cells = self._chances[throw], self._onward[throw], live * size
            total = rolling[throw].reshape(-1)[:cells]
            np.matmul(chances[onward], flat[onward, :cells], out=total)
            total += chances[choices:] @ flat[choices:, :cells]
            while choice >= 0 and graph.next_throw[choice] == throw:
                stop = self._stopping(after, graph.stakes[choice])
                np.maximum(rolling[throw, :live], stop[:live], out=worth[choice, :live])
                choice -= 1
        return rolling

    def _stopping(self, after: Floats, stake: Stake) -> Floats:
        if self._may_leave_pair and stake.saved:
            return np.maximum(stopping(after, stake), stopping(after, stake, stake.saved))
        return stopping(after, stake)


def meetings(graph: TurnGraph, rolls: Flags) -> Iterator[Floats]:
    """For each stake in order, the chance that a turn played by `rolls` meets it."""
    thrown = np.zeros((len(graph.throws), *rolls.shape[1:]))
    thrown[0] = 1
    for number, chances in enumerate(landing_chances(graph).T):
        sources = _span(chances)
        met = np.tensordot(chances[sources], thrown[sources], axes=1)
        if number < len(graph.choices):
            thrown[graph.next_throw[number]] += met * rolls[number]
        yield met


def endings(graph: TurnGraph, strategy: Strategy) -> Floats:
    """[mine, new score, theirs]: the chance that a turn ends on each score, up to the target."""
    size = graph.rules.target
    ends, mine = np.zeros((size, size + 1, size)), np.arange(size)
    for number, met in enumerate(meetings(graph, strategy.rolls)):
        stake = graph.stakes[number]
        stops = met * ~strategy.rolls[number] if stake.dice_left else met
        if strategy.leaves_pair is not None:
            leaves = stops * strategy.leaves_pair[number]
            ends[mine, scores_after(graph, stake, stake.saved)] += leaves
            stops = stops - leaves
        ends[mine, scores_after(graph, stake)] += stops
    return ends
