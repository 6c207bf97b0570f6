"""Two fixed strategies against each other, solved directly, however rarely a game ends.

Call them A and B. Each is given by its `endings`: the chance that a turn ends on each score.

The chance at one pair of scores depends on the chances at the pairs that a turn can lead to.
A turn nearly always raises a score or keeps it. So we work down from A's highest score: all
higher ones are known by then, and what is left is one small set of linear equations.

The exception is a wiped score, which leads to A's score of 0, the last to be worked out. Those
chances are carried along as unknowns, like x in algebra, and are solved for at the end.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rollhold.errors import RollholdError
from rollhold.games.rules import Rules
from rollhold.solver.arrays import Floats
from rollhold.solver.fixed_point import settle

ACCURACY = 1e-9

# The first columns of each answer. After them come the weights of the unknowns.
A_ENDS, B_ENDS, TURNS, UNKNOWNS = range(4)


class HeadToHead(NamedTuple):
    first: float  # A's chance going first
    second: float
    turns: float  # the mean length of a game
    waiting: Floats  # A's chance [A's score, B's score] with B to play


def head_to_head(rules: Rules, a: Floats, b: Floats, report: Callable[[float], None]) -> HeadToHead:
    size = rules.target
    wipes = size if a[1:, 0].any() else 0
    # [B's score, A's score, column], with B to play. Unknown j is the answer at [j, 0].
    waiting = np.zeros((size, size, UNKNOWNS + wipes))
    every = np.arange(size)

    for mine in reversed(range(size)):
        report(1 - mine / size)
        # What A's turn is worth if it changes A's score, for each score of B.
        top = max([mine, *np.flatnonzero(a[mine, :size].any(axis=1))]) + 1
        raising = np.ascontiguousarray(a[mine, mine + 1 : top].T)
        moved = (raising[:, None] @ waiting[:, mine + 1 : top])[:, 0]
        moved[:, A_ENDS] += a[mine, size]
        moved[:, TURNS] += 1
        if wipes and mine:
            moved[every, UNKNOWNS + every] += a[mine, 0]

        b_turn = np.ascontiguousarray(b[:, :size, mine])
        leaving = b_turn @ moved
        leaving[:, B_ENDS] += b[:, size, mine]
        leaving[:, TURNS] += 1
        waiting[:, mine] = _follow_loops(b_turn * a[mine, mine], leaving)

    known = waiting[..., :UNKNOWNS]
    if wipes:
        wiped = _follow_loops(waiting[:, 0, UNKNOWNS:], known[:, 0])
        known = known + waiting[..., UNKNOWNS:] @ wiped

    # Nothing forces the two ways of ending to sum to 1, so their sum measures the error.
    ended = known[..., A_ENDS] + known[..., B_ENDS]
    if not np.abs(ended - 1).max() < ACCURACY:
        raise _too_rare()
    wins = known[..., A_ENDS if rules.target_wins else B_ENDS] / ended
    first = a[0, :, 0] @ np.append(wins[0], float(rules.target_wins))
    turns_first = 1 + a[0, :size, 0] @ known[0, :, TURNS]
    return HeadToHead(
        float(first), float(wins[0, 0]), (turns_first + known[0, 0, TURNS]) / 2, wins.T
    )


def _follow_loops(loops: Floats, leaving: Floats) -> Floats:
    """Solve x = loops @ x + leaving.

    The diagonal, 1 less the chance of staying put, is summed from the chances of not doing so.
    Subtracting would lose most digits where a turn hardly ever changes anything.
    """
    matrix = -loops
    np.fill_diagonal(matrix, 0)
    exits = leaving[:, :TURNS].sum(axis=1) + leaving[:, UNKNOWNS:].sum(axis=1)
    np.fill_diagonal(matrix, exits - matrix.sum(axis=1))
    try:
        return np.linalg.inv(matrix) @ leaving
    except np.linalg.LinAlgError:
        raise _too_rare() from None


def _too_rare() -> RollholdError:
    return RollholdError(
        f"These players finish a game too rarely for an answer within {ACCURACY:g}. "
        "Try a lower target."
    )


def visits(a: Floats, b: Floats, report: Callable[[float], None]) -> Floats:
    """How many of A's turns in a game start at [mine, theirs], if the two take turns to start."""
    size = len(a)
    opening = np.zeros((size, size))
    opening[0, 0] = 0.5

    def hand_over(ends: Floats, starts: Floats) -> Floats:
        handed: Floats = np.einsum("mst,mt->ts", ends[:, :size], starts)
        return handed + opening

    return settle(lambda starts: hand_over(b, hand_over(a, starts)), opening, 1e-10, report)
