"""Assesses one person at one game: how strong they are, and which habits hold them back."""

from collections import Counter
from typing import NamedTuple

from rollhold.app.reviews import graded_entries
from rollhold.coach.habits import MIN_GAMES, Habit, habits_in
from rollhold.coach.review import Review
from rollhold.coach.strength import Strength, strength_in
from rollhold.coach.verdict import describe_error, verdict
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

    def lines(self, whose: str = "Your") -> list[str]:
        """Return two lines of text: the strength, and how sure of it we are."""
        strength = self.strength
        return [
            f"{whose} play {strength.headline}",
            f"{strength.sureness} {strength.trend}".strip(),
        ]


def habit_line(habit: Habit) -> str:
    return f"Habit: {habit.name}. It costs {100 * habit.cost:.1f} games in 100. {habit.cure}"


def assess(games: list[tuple[Entry, int]]) -> Assessment | None:
    """Assess a person from their games, each given with their seat, the latest first.

    Only finished games for two count, under the rules that the person has played most. Return None
    if there are none.
    """
    whole = [
        (entry.rules, entry.grades[player], chance)
        for entry, player in games
        if entry.grades and entry.winner is not None and len(entry.seats) == 2 and not entry.marks
        if (chance := strength_in(entry.grades[player])) is not None
    ][:GAMES_COUNTED]
    if not whole:
        return None
    ((rules, _),) = Counter(own for own, _, _ in whole).most_common(1)
    counted = [(grade, chance) for own, grade, chance in reversed(whole) if own == rules]
    tallies = [grade.tally for grade, _ in counted if grade.tally is not None]
    return Assessment(rules, Strength([chance for _, chance in counted]), habits_in(rules, tallies))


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


class Summary(NamedTuple):
    """What the coach says at the end of a game."""

    lines: list[str]
    habit: Habit | None  # one to practise


def sum_up(store: Store, reviewed: Review, progress: Progress = no_progress) -> Summary:
    """Sum up a game: the verdict, the worst error, and a lone player's strength and habit."""
    lines = [verdict(reviewed), *(describe_error(reviewed, worst) for _, worst in reviewed.worst())]
    people = [seat.name for seat in reviewed.game.seats if seat.is_person]
    assessment = (
        assess_player(store, people[0], reviewed.game.rules.name, progress)
        if len(people) == 1
        else None
    )
    if not assessment or len(assessment.strength.games) < MIN_GAMES:
        return Summary(lines, None)
    habit = next(iter(assessment.habits), None)
    lines.append(" ".join([assessment.lines()[0], *([habit_line(habit)] if habit else [])]))
    return Summary(lines, habit if habit and habit.best else None)
