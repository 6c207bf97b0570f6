"""Works out the exact chances between two fixed strategies, by solving linear equations.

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
from rollhold.games import Rules
from rollhold.solver.arrays import Flags, Floats
from rollhold.solver.fixed_point import find_fixed_point

ACCURACY = 1e-9
BATCH = 10  # how many of A's scores are done at once; NumPy is quickest with a few large products

# The answer at a pair of scores is a row of numbers: the chance that A reaches the target first,
# the chance that B does, the turns still to come, and then the weight of each unknown.
A_ENDS, B_ENDS, TURNS, UNKNOWNS = range(4)


class HeadToHead(NamedTuple):
    """The result of a match between A and B."""

    first: float  # A's chance going first
    second: float
    turns: float  # the mean length of a game
    waiting: Floats  # A's chance [A's score, B's score] with B to play


def head_to_head(rules: Rules, a: Floats, b: Floats, report: Callable[[float], None]) -> HeadToHead:
    """Work out A's chances against B. `a` and `b` are their `endings`."""
    size = rules.target
    wipes = size if a[:, 1:, 0].any() else 0
    # [B's score, A's score, column], with B to play. Unknown j is the answer at [j, 0].
    waiting = np.zeros((size, size, UNKNOWNS + wipes))
    for low in reversed(range(0, size, BATCH)):
        report(1 - low / size)
        with np.errstate(all="ignore"):  # players who never finish divide by 0, and fail below
            _work_out(waiting, a, b, low, min(size, low + BATCH))

    known = waiting[..., :UNKNOWNS]
    if wipes:
        wiped = _after_wipes(waiting[:, 0, UNKNOWNS:], known[:, 0])
        known = known + waiting[..., UNKNOWNS:] @ wiped

    # Nothing forces the two ways of ending to sum to 1, so their sum measures the error.
    ended = known[..., A_ENDS] + known[..., B_ENDS]
    if not np.abs(ended - 1).max() < ACCURACY:
        raise _too_rare()
    wins = known[..., A_ENDS if rules.target_wins else B_ENDS] / ended
    first = a[0, 0] @ np.append(wins[0], float(rules.target_wins))
    turns_first = 1 + a[0, 0, :size] @ known[0, :, TURNS]
    return HeadToHead(
        float(first), float(wins[0, 0]), (turns_first + known[0, 0, TURNS]) / 2, wins.T
    )


def _work_out(waiting: Floats, a: Floats, b: Floats, low: int, high: int) -> None:
    """Fill in `waiting` for A's scores from `low` up to `high`. All higher ones must be known."""
    size, mine, every = len(a), np.arange(low, high), np.arange(len(a))
    a_turns = a[:, low:high].copy()  # [B's score, mine, new score]
    stays = a_turns[:, mine - low, mine].T
    a_turns[:, mine - low, mine] = 0
    rounds = _rounds(b[low:high], stays, (a_turns @ np.ones(size + 1)).T)

    # What A's turn is worth if it changes A's score: first, to one above this batch.
    reached = _can_happen(a_turns)[:, :size]
    top = np.flatnonzero(reached.any(axis=0)).max(initial=low) + 1
    # `rounds` also has columns for the chance that B ends the game, and for B's turns. Two extra
    # rows here add those to B_ENDS and TURNS, so that one matrix product gives the whole answer.
    changed = np.empty((size + 2, high - low, waiting.shape[2]))
    np.matmul(a_turns[..., high:top], waiting[:, high:top], out=changed[:size])
    changed[:size, :, A_ENDS] += a_turns[..., size]
    changed[:size, :, TURNS] += 1
    changed[size:] = np.eye(2, waiting.shape[2], B_ENDS)[:, None]
    if waiting.shape[2] > UNKNOWNS:
        changed[every, :, UNKNOWNS + every] += a_turns[..., 0]
    # When B is on 0 and A's score stays, the rounds start again from row 0. That can repeat any
    # number of times, so we sum a geometric series: divide by the chance of not repeating.
    wiped = rounds[:, 0, :-1] * (stays[:, :1] / rounds[:, 0, -1:])
    for at in reversed(range(high - low)):
        worth, within = changed[:, at], slice(low + at + 1, high)
        if reached[at, within].any():
            worth[:size] += (a_turns[:, at, None, within] @ waiting[:, within])[:, 0]
        worth[0] += wiped[at] @ worth
        np.matmul(rounds[at, :, :-1], worth, out=waiting[:, low + at])


def _rounds(b_turns: Floats, stays: Floats, moves: Floats) -> Floats:
    """Add up what happens over the rounds in which A's score stays the same.

    A round is B's turn and then A's. Rounds are followed until A's score changes, B ends the game,
    or B's turn ends on a score of 0, which the caller deals with.

    The first two indexes of each array are [A's score, B's score]. `stays` is the chance that A's
    turn keeps A's score, and `moves` the chance that it changes it.

    The result has a column for each of B's scores: the expected number of A's turns that start with
    B on that score. Three more columns follow: the chance that B ends the game, the expected number
    of B's turns, and the chance that the rounds end with A's score changing or B ending the game.
    """
    count, size = stays.shape
    rounds, every = np.empty((count, size, size + 3)), np.arange(size)
    rounds[..., : size + 1], rounds[..., size + 1] = b_turns, 1
    # Adding chances up like this keeps them exact where subtracting from 1 would leave only
    # rounding error, as when a turn hardly ever scores.
    rounds[..., -1] = (b_turns[..., :size] @ moves[..., None])[..., 0] + b_turns[..., size]
    loops = b_turns[..., :size] * stays[:, None]  # a round takes B from one score to another
    loops[:, every[1:], every[1:]] = 0
    moving_on = (rounds[..., -1] + loops @ np.ones(size))[..., None]

    # Unless it is wiped, B's score only rises, and by `step` at least. So work down from the top.
    rises = (every - every[:, None])[_can_happen(loops) & (every > 0)]
    step, leap = rises.min(initial=size), rises.max(initial=0)
    for high in range(size, 0, -step):
        rows, above = slice(max(0, high - step), high), slice(high, high + leap)
        rounds[:, rows] += loops[:, rows, above] @ rounds[:, above]
        rounds[:, rows] /= moving_on[:, rows]
    return rounds


def _can_happen(tables: Floats) -> Flags:
    """Return where any of some tables of chances is above zero. A product is quicker than `any`."""
    return np.tensordot(np.ones(len(tables)), tables, axes=1) > 0


def _after_wipes(loops: Floats, known: Floats) -> Floats:
    """Solve x = loops @ x + known, which gives the answers where A's score has been wiped."""
    matrix, every = -loops, np.arange(len(loops))
    matrix[every, every] = 0
    # The diagonal of (1 - loops), again found by adding up the chances of moving on.
    matrix[every, every] = known[:, :TURNS].sum(axis=1) - matrix.sum(axis=1)
    try:
        return np.linalg.solve(matrix, known).astype(np.float64, copy=False)
    except np.linalg.LinAlgError:
        raise _too_rare() from None


def _too_rare() -> RollholdError:
    return RollholdError(
        f"These players finish a game too rarely for an answer within {ACCURACY:g}. "
        "Try a lower target."
    )


def visits(a: Floats, b: Floats, report: Callable[[float], None]) -> Floats:
    """Return how many of A's turns start at each [mine, theirs], in an average game.

    A and B go first equally often.
    """
    size = len(a)
    opening = np.zeros((size, size))
    opening[0, 0] = 0.5

    def hand_over(ends: Floats, starts: Floats) -> Floats:
        """From where one side's turns start, work out where the other side's do."""
        handed: Floats = (starts.T[:, None] @ ends)[:, 0, :size]
        return handed + opening

    return find_fixed_point(
        lambda starts: hand_over(b, hand_over(a, starts)), opening, 1e-10, report
    )
