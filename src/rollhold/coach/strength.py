"""How often a player would beat perfect play: a half, less their errors in an average game."""

import math
from statistics import fmean, stdev
from typing import NamedTuple

from rollhold.coach.review import Grade
from rollhold.games.words import count

RECENT = 10  # games
LEAST_FOR_TREND = 6
# How many standard errors make a 95% interval, by the number of games (Student's t).
_REACH = {2: 12.7, 3: 4.3, 4: 3.2, 5: 2.8, 7: 2.4, 10: 2.3, 15: 2.1, 30: 2.0}


class Strength(NamedTuple):
    games: list[float]  # what each would make it on its own, the oldest first

    @property
    def chance(self) -> float:
        return max(0.0, fmean(self.games))

    @property
    def margin(self) -> float | None:
        """Half of a 95% interval."""
        return _margin(self.games) if len(self.games) > 1 else None

    @property
    def headline(self) -> str:
        return (
            f"would win about {100 * self.chance:.0f} games in 100 "
            f"against perfect; perfect wins 50."
        )

    @property
    def sureness(self) -> str:
        played = f"From {count(len(self.games), 'game')}"
        if self.margin is None or len(self.games) < 3:
            return f"{played}, so it is only a first guess."
        return f"{played}, give or take {max(1, round(100 * self.margin))}."

    @property
    def trend(self) -> str:
        if len(self.games) < LEAST_FOR_TREND:
            return ""
        size = min(RECENT, len(self.games) // 2)
        before, lately = self.games[:-size], self.games[-size:]
        change = fmean(lately) - fmean(before)
        if abs(change) <= max(0.005, math.hypot(_margin(before), _margin(lately))):
            return "No clear change lately."
        way, now = "Improving" if change > 0 else "Slipping", max(0.0, fmean(lately))
        return f"{way}: {100 * now:.0f} in the last {size} games."


def _margin(values: list[float]) -> float:
    reach = _REACH[max(size for size in _REACH if size <= len(values))]
    return reach * stdev(values) / math.sqrt(len(values))


def strength_in(grade: Grade) -> float | None:
    """From one whole game. Decisions made with help are taken to be as good as the others."""
    if grade.helped > grade.decisions:
        return None
    return 0.5 - grade.cost * (1 + grade.helped / (grade.decisions or 1))
