"""One turn, worked out for every pair of scores at once.

Arrays are indexed [..., mine, theirs]. Going backward through a turn gives what each choice
is worth; going forward gives how often a strategy meets it.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from rollhold.games.turn_graph import Landing, TurnGraph
from rollhold.solver.arrays import Flags, Floats, Numbers


class Strategy(NamedTuple):
    rolls: Flags  # [choice, mine, theirs]
    leaves_pair: Flags | None = None  # [landing, mine, theirs]; only a best response ever does

    @classmethod
    def from_answers(cls, graph: TurnGraph, answers: Iterable[Flags]) -> "Strategy":
        """From an array for each choice, with a row for each score at which it can occur."""
        size = graph.rules.target
        rolls = np.zeros((len(graph.choices), size, size), dtype=bool)
        for whole, part in zip(rolls, answers, strict=True):
            whole[: len(part)] = part
        return cls(rolls)


def landing_chances(graph: TurnGraph) -> Floats:
    """[throw, landing]: the chance that the throw lands on the landing."""
    chances = np.zeros((len(graph.throws), len(graph.landings)))
    column = {landing: number for number, landing in enumerate(graph.landings)}
    for row, throw in zip(chances, graph.throws, strict=True):
        for landing, ways in graph.ways_to_land[throw].items():
            row[column[landing]] = ways / 6**throw.dice
    return chances


def _span(chances: Floats) -> slice:
    """The shortest slice outside which the chances are all zero."""
    possible = np.flatnonzero(chances)
    return slice(possible[0], possible[-1] + 1) if possible.size else slice(0, 0)


def scores_after(graph: TurnGraph, landing: Landing, extra: int = 0) -> Numbers:
    """For each score, the score after stopping on the landing, but no higher than the target."""
    target = graph.rules.target
    kept = np.arange(target) * (not landing.wipes)
    return np.minimum(kept + landing.points + extra, target)


def after_turn(graph: TurnGraph, chances: Floats) -> Floats:
    """My chances [mine, theirs] once my turn has ended, with rows added from the target up."""
    most = max(landing.points + landing.saved for landing in graph.landings)
    return np.vstack([chances, np.full((most, len(chances)), float(graph.rules.target_wins))])


def stopping(after: Floats, landing: Landing, extra: int = 0) -> Floats:
    """My chances [mine, theirs] by stopping on the landing: a view of `after`, never a copy."""
    points, size = landing.points + extra, after.shape[1]
    if landing.wipes:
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
        self._worth = np.ones((len(graph.landings), size, size))
        self._rolling = np.zeros((len(graph.throws), size, size))

    def __call__(self, after: Floats) -> Floats:
        """[throw, mine, theirs]: my chance by making each throw and then choosing best."""
        graph, worth, rolling = self._graph, self._worth, self._rolling
        choices, size = len(graph.choices), graph.rules.target
        flat = worth.reshape(len(worth), -1)

        for forced in range(choices, len(graph.landings)):
            worth[forced] = self._stopping(after, graph.landings[forced])
        choice = choices - 1
        for throw in reversed(range(len(graph.throws))):
            live = graph.scores_with_choice(graph.throws[throw].carried)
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
        if self._may_leave_pair and landing.saved:
            return np.maximum(stopping(after, landing), stopping(after, landing, landing.saved))
        return stopping(after, landing)


def meetings(graph: TurnGraph, rolls: Flags) -> Iterator[Floats]:
    """For each landing in order, the chance that a turn played by `rolls` meets it."""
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
        landing = graph.landings[number]
        stops = met * ~strategy.rolls[number] if landing.dice_left else met
        if strategy.leaves_pair is not None:
            leaves = stops * strategy.leaves_pair[number]
            ends[mine, scores_after(graph, landing, landing.saved)] += leaves
            stops = stops - leaves
        ends[mine, scores_after(graph, landing)] += stops
    return ends
