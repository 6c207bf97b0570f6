"""Finds the value that a function leaves unchanged, faster than repeating the function does."""

from collections.abc import Callable
from math import log

import numpy as np

from rollhold.errors import RollholdError
from rollhold.solver.arrays import Floats

MEMORY = 20  # how many recent steps go into each guess
STEP_LIMIT = 5000


def find_fixed_point(
    step: Callable[[Floats], Floats],
    guess: Floats,
    tolerance: float,
    report: Callable[[float], None],
) -> Floats:
    """Find the x for which step(x) equals x, to within the tolerance.

    The plain way is to repeat x = step(x). Anderson acceleration, used here, needs far fewer steps:
    it makes each guess a weighted mix of the recent results, with the weights that make their
    changes cancel out best. `report` is told what share of the work is done.
    """
    results = np.zeros((MEMORY, guess.size))  # differences between successive results
    changes = np.zeros((MEMORY, guess.size))  # the same for changes, scaled to length 1
    overlaps = np.zeros((MEMORY, MEMORY))
    last_result = last_change = np.zeros(guess.size)
    least = 1.0

    for count in range(STEP_LIMIT):
        result = step(guess).ravel()
        change = result - guess.ravel()
        size = float(np.abs(change).max())
        if size <= tolerance:
            return result.reshape(guess.shape)
        least = min(least, size)
        report(log(least) / log(tolerance))

        mixed = result
        if count:
            slot, known = (count - 1) % MEMORY, min(count, MEMORY)
            length = np.linalg.norm(change - last_change) or 1.0
            changes[slot] = (change - last_change) / length
            results[slot] = (result - last_result) / length
            overlaps[slot, :known] = overlaps[:known, slot] = changes[:known] @ changes[slot]
            matrix = overlaps[:known, :known] + 1e-10 * np.eye(known)  # never singular
            mixed = result - np.linalg.solve(matrix, changes[:known] @ change) @ results[:known]
        guess, last_result, last_change = mixed.reshape(guess.shape), result, change

    raise RollholdError("The chances did not settle, so there is no exact answer to give.")
