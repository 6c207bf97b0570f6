"""What makes a grade, besides the checker's score: points by hand, and penalties."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from rollhold.games.words import listed

DAY = timedelta(days=1)
_SATURDAY = 5


@dataclass(frozen=True)
class Policy:
    """A teacher's rules for the grade. They start as the Sevens handout's."""

    by_hand: Mapping[str, float] = field(default_factory=lambda: {"style": 10})  # the most for each
    no_cover_page: float = 5
    percent_if_not_compiling: float = 50
    late_first_day: float = 20
    late_further_weekday: float = 10
    due: datetime | None = None  # work that comes in during this very minute is still on time
    holidays: frozenset[date] = frozenset()

    def days_late(self, handed_in: datetime, extension: int = 0) -> int:
        """Count the days that cost points, for someone who was given `extension` more days.

        The first 24 hours always count. After those, the clock stops on weekends and holidays.
        """
        if self.due is None:
            return 0
        deadline = self.due.replace(second=0) + timedelta(days=extension, seconds=59)
        if handed_in <= deadline:
            return 0
        moment, counted = deadline + DAY + timedelta(seconds=1), timedelta()
        while moment <= handed_in:
            midnight = datetime.combine(moment.date() + DAY, time())
            if moment.weekday() < _SATURDAY and moment.date() not in self.holidays:
                counted += min(midnight, handed_in + timedelta(seconds=1)) - moment
            moment = midnight
        return 1 + math.ceil(counted / DAY)

    def late_penalty(self, days: int) -> float:
        return self.late_first_day + self.late_further_weekday * (days - 1) if days else 0

    def in_words(self) -> list[str]:
        """Tell the students about each penalty."""
        rules = []
        if self.no_cover_page:
            rules.append(f"Without a cover page, you lose {self.no_cover_page:g} points.")
        if percent := self.percent_if_not_compiling:
            rules.append(
                "Code that does not compile or load cannot be checked. "
                f"Even if your teacher mends it, you lose {percent:g}%."
            )
        if self.due and self.late_penalty(2):
            rules.append(
                f"Late work loses {self.late_first_day:g} points for the first 24 hours, and "
                f"{self.late_further_weekday:g} for each further weekday. "
                f"Weekends {'and holidays ' if self.holidays else ''}add nothing."
            )
            if self.holidays:
                rules.append(f"The holidays are {listed(map(day_in_full, sorted(self.holidays)))}.")
        return rules


def day_in_full(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def in_full(moment: datetime) -> str:
    """Write a time as in "Friday 30 October 2026 at 23:59"."""
    return f"{day_in_full(moment)} at {moment:%H:%M}"
