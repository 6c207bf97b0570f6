"""Repeats a step until it changes nothing, in far fewer steps than plain repetition takes."""

from collections.abc import Callable
from math import log

import numpy as np

from rollhold.errors import RollholdError
from rollhold.solver.arrays import Floats

MEMORY = 20  # steps remembered
STEP_LIMIT = 5000


def settle(
    step: Callable[[Floats], Floats],
    guess: Floats,
    tolerance: float,
    report: Callable[[float], None],
) -> Floats:
    """Find x where step(x) is x, to within the tolerance, by Anderson acceleration.

    Each guess is the mix of the recent steps' results whose changes cancel out best.
    """
    results = np.zeros((MEMORY, guess.size))  # differences between successive results
    changes = np.zeros((MEMORY, guess.size))  # and between successive changes, at unit length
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
            steadied = overlaps[:known, :known] + 1e-10 * np.eye(known)
            mixed = result - np.linalg.solve(steadied, changes[:known] @ change) @ results[:known]
        guess, last_result, last_change = mixed.reshape(guess.shape), result, change

    raise RollholdError("The chances did not settle, so there is no exact answer to give.")
