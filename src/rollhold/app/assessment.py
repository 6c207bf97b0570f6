"""Assesses one person at one game: how strong they are, and which habits hold them back."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from rollhold.app.reviews import graded_entries
from rollhold.coach.changes import cured_habits, periods_of, tallies_of
from rollhold.coach.habits import Habit, habits_in
from rollhold.coach.strength import Strength, strength_in
from rollhold.games import Rules
from rollhold.play.names import name_key
from rollhold.progress import Progress, no_progress
from rollhold.storage.database import StoreUnavailable
from rollhold.storage.rows import Entry
from rollhold.storage.store import Store

GAMES_COUNTED = 100  # only a person's latest games count, since people improve
GAMES_SEARCHED = 1000  # how far back in the history to look for those games


class Assessment(NamedTuple):
    rules: Rules
    strength: Strength
    habits: list[Habit]
    cured: list[Habit]

    def lines(self, whose: str = "Your") -> list[str]:
        """Return two lines of text: the strength, and how sure of it we are."""
        strength = self.strength
        return [
            f"{whose} play {strength.headline}",
            f"{strength.sureness} {strength.trend}".strip(),
        ]

    def habit_lines(self) -> list[str]:
        return [*map(cured_line, self.cured), *map(habit_line, self.habits)]


def habit_line(habit: Habit) -> str:
    return f"Habit: {habit.name}. It costs {100 * habit.cost:.1f} games in 100. {habit.cure}"


def cured_line(habit: Habit) -> str:
    return f"Cured: {habit.name}. That habit used to cost {100 * habit.cost:.1f} games in 100."


def assess(games: list[tuple[Entry, int]]) -> Assessment | None:
    """Assess a person from their games, each given with their seat, the latest first.

    Only finished games for two count, under the rules that the person has played most, and since
    their play last changed. Return None if they hold no decision.
    """
    whole = [
        (entry.rules, entry.grades[player], chance)
        for entry, player in games
        if entry.grades and entry.winner is not None and len(entry.seats) == 2 and not entry.marks
        if (chance := strength_in(entry.grades[player])) is not None
    ][:GAMES_COUNTED]
    if not any(grade.decisions for _, grade, _ in whole):
        return None
    ((rules, _),) = Counter(own for own, _, _ in whole).most_common(1)
    counted = [(grade, chance) for own, grade, chance in reversed(whole) if own == rules]
    before, since = periods_of([grade for grade, _ in counted])
    chances, first = [chance for _, chance in counted], len(counted) - len(since)
    was = max(0.0, fmean(chances[first - len(before) : first])) if before else None
    strength, habits = (
        Strength(chances[first:], chances[:first], was),
        habits_in(rules, tallies_of(since)),
    )
    return Assessment(rules, strength, habits, cured_habits(rules, before, since))


def assess_player(
    store: Store, name: str, game: str, progress: Progress = no_progress
) -> Assessment | None:
    """Assess the named person at Pig, say, from the stored games."""
    try:
        entries = graded_entries(store, progress, GAMES_SEARCHED)
    except StoreUnavailable:
        return None
    return assess(
        [
            (entry, player)
            for entry in entries
            for player, seat in enumerate(entry.seats)
            if entry.rules.name == game and seat.is_person and seat.key == name_key(name)
        ]
    )
