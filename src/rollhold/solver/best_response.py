"""The strategy that beats one given opponent most often."""

import numpy as np

from rollhold.games.turn import TurnGraph
from rollhold.progress import Progress
from rollhold.solver.arrays import Floats
from rollhold.solver.duel import Duel, duel
from rollhold.solver.turns import LookAhead, Strategy, after_turn, endings, stopping

SETTLED = 1e-11


def best_response(graph: TurnGraph, opponent: Floats, progress: Progress) -> Duel:
    """Answer best to the last strategy's chances, until that gains nothing (policy iteration)."""
    size = graph.rules.target
    # Any first guess will do. This one makes the lead matter, which saves a round or two.
    lead = np.subtract.outer(np.arange(size), np.arange(size)) / size
    waiting = 0.5 + lead / (2 if graph.rules.target_wins else -2)
    best = None
    while True:
        ends = endings(graph, _greedy(graph, after_turn(graph, waiting)))
        found = duel(graph.rules, ends, opponent, lambda done: progress("Best response", done))
        if best and (found.waiting - waiting).max() < SETTLED:
            return found
        best, waiting = found, found.waiting


def _greedy(graph: TurnGraph, after: Floats) -> Strategy:
    # Against a strange opponent a higher score can be better, so leaving a pair is an option.
    rolling = LookAhead(graph, may_leave_pair=True)(after)
    tables = (
        rolling[throw] > np.maximum(stopping(after, stake), stopping(after, stake, stake.saved))
        for stake, throw in zip(graph.choices, graph.next_throw, strict=True)
    )
    leaves = [
        stopping(after, stake, stake.saved) > stopping(after, stake) for stake in graph.stakes
    ]
    return Strategy.from_tables(graph, tables)._replace(leaves_pair=np.array(leaves))
