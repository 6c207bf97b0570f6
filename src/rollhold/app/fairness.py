"""Tests whether the dice were fair, by Pearson's chi-squared test on each player's faces."""

from collections import defaultdict
from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from rollhold.games import listed
from rollhold.play.names import shorten
from rollhold.storage.rows import Entry

MIN_DICE = 30  # the test is valid only if each face is expected 5 times
FALSE_ALARM_RATE = 0.01  # how often fair dice may be called unusual, over all players together
FAIRNESS_HEADER = ("Player", "1s", "2s", "3s", "4s", "5s", "6s", "Expected")


class Fairness(NamedTuple):
    """The result of the test for one player."""

    player: str
    counts: list[int]  # how many 1s, 2s and so on
    expected: float  # how many of each face fair dice would give
    p_value: float | None  # None with too few dice to tell
    verdict: str
    evidence: str
    real_dice: bool = False

    @property
    def label(self) -> str:
        return shorten(self.player) + (" (real dice)" if self.real_dice else "")

    def cells(self) -> tuple[str, ...]:
        """Return the counts as a row of text, to go under FAIRNESS_HEADER."""
        return (
            self.label,
            *(f"{count:,}" for count in self.counts),
            f"{self.expected:,.1f}",
        )


def fairness(entries: list[Entry]) -> list[Fairness]:
    """Test each player's dice. A player's real dice are tested separately."""
    spelling: dict[str, str] = {}
    sides: dict[tuple[str, bool], list[list[int]]] = defaultdict(list)
    for entry in entries:
        if entry.dice_were_secret:
            for seat, counts in zip(entry.seats, entry.face_counts, strict=True):
                sides[spelling.setdefault(seat.key, seat.name), entry.real_dice].append(counts)
    totals = {side: list(map(sum, zip(*games, strict=True))) for side, games in sides.items()}
    return [
        _test_dice(name, counts, len(sides))._replace(real_dice=real_dice)
        for (name, real_dice), counts in totals.items()
        if any(counts)
    ]


def in_brief(sides: list[Fairness]) -> str:
    """Sum up all the results in a sentence."""
    odd = [side.label for side in sides if side.verdict in ("Unusual", "Uneven")]
    if odd:
        return f"The dice look uneven for {listed(odd)}."
    known = [side.label for side in sides if side.p_value is not None]
    if not known:
        return "Too few dice yet to tell if they are fair."
    if len(known) < len(sides):
        return f"Too few dice to tell for some. They look fair for {listed(known)}."
    return "The dice look fair."


def p_value(counts: list[int]) -> float:
    """Return how often fair dice are at least this uneven.

    The formula is the tail of the chi-squared distribution with 5 degrees of freedom.
    """
    expected = sum(counts) / 6
    x = sum((count - expected) ** 2 for count in counts) / expected
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)


def _test_dice(name: str, counts: list[int], sides: int) -> Fairness:
    """Test one player's dice. `sides` is how many players' dice are being tested in all.

    The more tests there are, the likelier it is that one fails by chance. So the p-value that
    counts as unusual is divided by `sides`. This is the Bonferroni correction.
    """
    rolled = sum(counts)
    if rolled < MIN_DICE:
        evidence = f"The test needs {MIN_DICE} dice, and has {rolled}."
        return Fairness(name, counts, rolled / 6, None, "Too few to tell", evidence)
    p = p_value(counts)
    verdict, evidence = "Looks fair", f"Fair dice are at least this uneven {_how_often(p)}."
    if p < FALSE_ALARM_RATE / sides:
        verdict = "Unusual"
    elif p < FALSE_ALARM_RATE:
        verdict = "Uneven"
        evidence += f" Among {sides} sides, that can still be chance."
    return Fairness(name, counts, rolled / 6, p, verdict, evidence)


def _how_often(p: float) -> str:
    if p >= 0.01:
        return f"{p:.0%} of the time"
    return f"about 1 time in {1 / p:,.0f}" if p >= 1e-6 else "less than 1 time in a million"
