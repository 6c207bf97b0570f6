"""The strategy that beats one given opponent most often."""

import numpy as np

from rollhold.games.turn_graph import TurnGraph
from rollhold.progress import Progress
from rollhold.solver.arrays import Floats
from rollhold.solver.head_to_head import HeadToHead, head_to_head
from rollhold.solver.passes import LookAhead, Strategy, after_turn, endings, stopping

TOLERANCE = 1e-11


def best_response(graph: TurnGraph, opponent: Floats, progress: Progress) -> HeadToHead:
    """Find the best strategy against an opponent's `endings`, and return its chances.

    This is policy iteration. Guess the chance at every pair of scores, choose the moves that are
    best if the guess is right, and work out those moves' true chances. Those are the next guess.
    Stop when they no longer improve.
    """
    size = graph.rules.target
    # Any first guess will do. One that favours the leader saves a round or two.
    lead = np.subtract.outer(np.arange(size), np.arange(size)) / size
    waiting = 0.5 + lead / (2 if graph.rules.target_wins else -2)
    best = None
    while True:
        ends = endings(graph, _greedy(graph, after_turn(graph, waiting)))
        found = head_to_head(
            graph.rules, ends, opponent, lambda done: progress("Best response", done)
        )
        if best and (found.waiting - waiting).max() < TOLERANCE:
            return found
        best, waiting = found, found.waiting


def _greedy(graph: TurnGraph, after: Floats) -> Strategy:
    """Choose the best move everywhere, given my chances `after` the turn has ended."""
    # Against a strange opponent a higher score can be better, so leaving a pair is an option.
    rolling = LookAhead(graph, may_leave_pair=True)(after)
    answers = (
        rolling[throw]
        > np.maximum(stopping(after, landing), stopping(after, landing, landing.pair_points))
        for landing, throw in zip(graph.choices, graph.next_throw, strict=True)
    )
    leaves = [
        stopping(after, landing, landing.pair_points) > stopping(after, landing)
        for landing in graph.landings
    ]
    return Strategy.from_answers(graph, answers)._replace(leaves_pair=np.array(leaves))
