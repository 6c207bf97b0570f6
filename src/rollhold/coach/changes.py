"""Notices when a player's play has changed, and which habits the change has cured."""

from collections.abc import Sequence
from itertools import accumulate
from math import log
from statistics import fmean

from rollhold.coach.habits import MIN_GAMES, Habit, errors_in
from rollhold.play.grade import Grade, Tally

CLEAR = 8.0  # the evidence for a change; docs/coach.md says how often chance alone reaches it
CURED = 1 / 3  # a habit is cured when its errors are this share of what they were, or fewer


def periods_of(games: Sequence[Grade]) -> list[slice]:
    """Split games, the oldest first, at each clear change in how they were played."""
    periods, start = [], 0
    while first := _first_after_change(games[start:]):
        periods.append(slice(start, start + first))
        start += first
    return [*periods, slice(start, len(games))]


def is_cured(habit: Habit, before: Sequence[Grade], since: Sequence[Grade]) -> bool:
    """Whether the errors of a habit from one period have all but gone in the next."""
    return _rate(since, habit) <= CURED * _rate(before, habit)


def tallies_of(games: Sequence[Grade]) -> list[Tally]:
    return [game.tally or {} for game in games]


def _rate(games: Sequence[Grade], habit: Habit) -> float:
    """Return how many of a habit's errors an average game has."""
    return errors_in(tallies_of(games), habit.kind) / len(games)


def _first_after_change(games: Sequence[Grade]) -> int:
    """Return the place of the first game after the clearest change, or 0 if none is clear."""
    if len(games) < 2 * MIN_GAMES:
        return 0
    tallies, decisions = tallies_of(games), [game.decisions for game in games]
    kinds = {kind for tally in tallies for kind in tally}
    kinds |= {kind.partition("/")[0] for kind in kinds}  # in all situations together
    each_kinds = ([errors_in([tally], kind) for tally in tallies] for kind in kinds)
    splits = (_best_split(errors, decisions) for errors in each_kinds)
    evidence, first = max(splits, default=(0, 0))
    return first if evidence >= CLEAR else 0


def _best_split(errors: list[int], decisions: list[int]) -> tuple[float, int]:
    """Find where a rate of error most likely changed. Return the evidence, and the place.

    The lists have a number for each game. This is a likelihood-ratio test: the evidence is how
    much better two rates explain the games, one before and one after, than a single rate does.
    """
    wrong, made = [0, *accumulate(errors)], [0, *accumulate(decisions)]
    as_two, at = max(
        (_fit(wrong[at], made[at]) + _fit(wrong[-1] - wrong[at], made[-1] - made[at]), at)
        for at in range(MIN_GAMES, len(errors) - MIN_GAMES + 1)
    )
    # Errors come in bunches: someone who rolls too long makes several in one turn. A bunch is
    # weaker evidence than the same number of independent errors. So we divide the evidence by how
    # much more the games vary than they would if errors were independent.
    spreads = _spreads(errors[:at], decisions[:at]) + _spreads(errors[at:], decisions[at:])
    return (as_two - _fit(wrong[-1], made[-1])) / max(1.0, fmean(spreads or [1])), at


def _fit(errors: int, decisions: int) -> float:
    """Return the log-likelihood of these errors, if the error rate is errors / decisions."""
    return sum(part * log(part / decisions) for part in (errors, decisions - errors) if part)


def _spreads(errors: list[int], decisions: list[int]) -> list[float]:
    """Return each game's squared distance from its expected errors, over that expected number.

    These are the terms of a chi-squared statistic. They average about 1 if errors are independent,
    and more if errors come in bunches.
    """
    rate = sum(errors) / (sum(decisions) or 1)
    games = zip(errors, decisions, strict=True)
    return [(own - rate * made) ** 2 / (rate * made) for own, made in games if rate * made]
