"""Estimates a player's strength: their chance of beating perfect play.

That is one half, minus the chance that their errors give away in an average game.
`lab/stopping_line.py` estimates that from each game.
"""

import math
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from rollhold.games import count
from rollhold.play.grade import Grade

FEWEST_GAMES = 2  # one game says nothing of anyone's strength
RECENT = 10  # how many games count as "lately"
MIN_GAMES_FOR_TREND = 6
SMALLEST_CHANGE = 0.005  # anything less would be shown as 0 games in 100
WIDEST_MARGIN = 0.15  # a wider interval takes in every kind of player, and so says nothing
LINE_MARGIN = 0.04  # how far off a player's line may put them, if it is judged from one game
# How many standard errors make a 95% interval, by the number of games (Student's t).
_STUDENTS_T = {2: 12.7, 3: 4.3, 4: 3.2, 5: 2.8, 7: 2.4, 10: 2.3, 15: 2.1, 30: 2.0}

Costs = dict[str, float]  # the chance that each kind of error gives away in a game


class Strength(NamedTuple):
    """An estimate from the games since the play last changed."""

    games: list[float]  # the estimate from each single game, the oldest first
    earlier: Sequence[float] = ()  # the same for the games before the change
    before: float | None = None  # the strength in the period that the change ended

    @property
    def chance(self) -> float:
        """The estimate from all the games."""
        return possible(fmean(self.games))

    @property
    def margin(self) -> float:
        """How far off the estimate may be: half the width of its 95% confidence interval."""
        return math.hypot(_margin(self.games), LINE_MARGIN / math.sqrt(len(self.games)))

    @property
    def headline(self) -> str:
        """The strength, as the end of a sentence that starts "Your play"."""
        return (
            f"would win about {100 * self.chance:.0f} games in 100 "
            f"against perfect; perfect wins 50."
        )

    @property
    def sureness(self) -> str:
        """A sentence on how far the estimate can be trusted."""
        played = f"From {'the last ' if self.earlier else ''}{count(len(self.games), 'game')}"
        if len(self.games) < 3 or self.margin > WIDEST_MARGIN:
            return f"{played}, so it is only a first guess."
        return f"{played}, give or take {max(1, round(100 * self.margin))}."

    @property
    def trend(self) -> str:
        """A sentence on whether the recent games are clearly better or worse than the rest."""
        if self.before is not None:
            return f"The play changed then: before, it would have won {100 * self.before:.0f}."
        if len(self.games) < MIN_GAMES_FOR_TREND:
            return ""
        size = min(RECENT, len(self.games) // 2)
        before, lately = self.games[:-size], self.games[-size:]
        change = fmean(lately) - fmean(before)
        margin = math.hypot(_margin(before), _margin(lately))  # of the difference of two means
        if abs(change) <= max(SMALLEST_CHANGE, margin):
            return "No clear change lately."
        way, now = "Improving" if change > 0 else "Slipping", possible(fmean(lately))
        return f"{way}: {100 * now:.0f} in the last {size} games."


def possible(strength: float) -> float:
    """Bring an estimate within what can be true. Nobody does better than perfect play."""
    return min(0.5, max(0.0, strength))


def _margin(values: list[float]) -> float:
    """Return half the width of the 95% confidence interval of the values' mean."""
    t_value = _STUDENTS_T[max(size for size in _STUDENTS_T if size <= len(values))]
    return t_value * stdev(values) / math.sqrt(len(values))


def is_own_play(grade: Grade) -> bool:
    """Whether a game shows a player's strength, which it does not if it was mostly helped."""
    return grade.helped <= grade.decisions  # `decisions` counts only those made without help
