"""Were the dice fair? Pearson's chi-squared test on how often each side rolled each face."""

from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from rollhold.records.rows import Entry

ENOUGH = 30  # the test needs 5 expected of each face
ALARM = 0.01  # how often fair dice may be called unusual, over all sides together
FAIRNESS_HEADER = ("Player", "1s", "2s", "3s", "4s", "5s", "6s", "Fair dice")


class Fairness(NamedTuple):
    player: str
    counts: list[int]
    expected: float  # of each face
    p_value: float | None  # None with too few dice to tell
    verdict: str

    def cells(self) -> tuple[str, ...]:
        """The counts as a line of a table, under FAIRNESS_HEADER."""
        return (self.player, *(f"{count:,}" for count in self.counts), f"{self.expected:,.1f}")


def fairness(entries: list[Entry]) -> list[Fairness]:
    """One result for each name. The computer's levels share theirs, as they share the dice."""
    sides: dict[str, tuple[str, list[list[int]]]] = {}
    for entry in entries:
        if entry.dice_were_unknown:
            for name, counts in zip(entry.names, entry.face_counts, strict=True):
                sides.setdefault(name.casefold(), (name, []))[1].append(counts)
    totals = [
        (name, [sum(face) for face in zip(*games, strict=True)]) for name, games in sides.values()
    ]
    return [_judge(name, counts, len(sides)) for name, counts in totals if any(counts)]


def p_value(counts: list[int]) -> float:
    """How often fair dice are at least this uneven: chi-squared's tail at 5 degrees of freedom."""
    expected = sum(counts) / 6
    x = sum((count - expected) ** 2 for count in counts) / expected
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)


def _judge(name: str, counts: list[int], sides: int) -> Fairness:
    rolled = sum(counts)
    if rolled < ENOUGH:
        verdict = f"Too few dice to tell: {rolled} so far, and the test needs {ENOUGH}."
        return Fairness(name, counts, rolled / 6, None, verdict)
    p = p_value(counts)
    often = f"{p:.0%} of the time" if p >= 0.01 else f"about 1 time in {1 / max(p, 1e-9):,.0f}"
    if p < 1e-6:
        often = "less than 1 time in a million"
    if p >= ALARM:
        verdict = f"Looks fair. Fair dice are at least this uneven {often}."
    elif p >= ALARM / sides:
        verdict = f"Uneven, as fair dice are {often}, but among {sides} sides that can be chance."
    else:
        verdict = f"Unusual. Fair dice are this uneven {often}."
    return Fairness(name, counts, rolled / 6, p, verdict)
