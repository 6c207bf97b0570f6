"""How good one person is at one game, and what holds them back."""

from collections import Counter
from typing import NamedTuple

from rollhold.app.reviews import graded_entries
from rollhold.coach.habits import LEAST_GAMES, Habit, habits_in
from rollhold.coach.review import Review
from rollhold.coach.strength import Strength, strength_in
from rollhold.coach.verdict import describe_error, verdict
from rollhold.games.rules import Rules
from rollhold.progress import Progress, no_progress
from rollhold.storage.database import StoreUnavailable
from rollhold.storage.rows import Entry
from rollhold.storage.store import Store

GAMES_COUNTED = 100  # the latest, so that an old self is forgotten in the end
LOOKED_THROUGH = 1000


class Standing(NamedTuple):
    rules: Rules
    strength: Strength
    habits: list[Habit]

    def lines(self, whose: str = "Your") -> list[str]:
        strength = self.strength
        return [
            f"{whose} play {strength.headline}",
            f"{strength.sureness} {strength.trend}".strip(),
        ]


def habit_line(habit: Habit) -> str:
    return f"Habit: {habit.name}. It costs {100 * habit.cost:.1f} games in 100. {habit.cure}"


def standing_from(games: list[tuple[Entry, int]]) -> Standing | None:
    """From one person's games, the latest first, each with their seat.

    Only whole games for two count, under the rules that they have played most.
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
    return Standing(rules, Strength([chance for _, chance in counted]), habits_in(rules, tallies))


def games_of(entries: list[Entry], name: str, game: str) -> list[tuple[Entry, int]]:
    return [
        (entry, player)
        for entry in entries
        for player, seat in enumerate(entry.seats)
        if entry.rules.name == game and seat.is_person and seat.name.casefold() == name.casefold()
    ]


def standing_of(
    store: Store, name: str, game: str, progress: Progress = no_progress
) -> Standing | None:
    try:
        return standing_from(games_of(graded_entries(store, progress, LOOKED_THROUGH), name, game))
    except StoreUnavailable:
        return None


class LastWord(NamedTuple):
    """What the coach says as a game ends."""

    lines: list[str]
    habit: Habit | None  # one to practise


def last_word(store: Store, reviewed: Review, progress: Progress = no_progress) -> LastWord:
    lines = [verdict(reviewed), *(describe_error(reviewed, worst) for _, worst in reviewed.worst())]
    people = [seat.name for seat in reviewed.game.seats if seat.is_person]
    standing = (
        standing_of(store, people[0], reviewed.game.rules.name, progress)
        if len(people) == 1
        else None
    )
    if not standing or len(standing.strength.games) < LEAST_GAMES:
        return LastWord(lines, None)
    habit = next(iter(standing.habits), None)
    lines.append(" ".join([standing.lines()[0], *([habit_line(habit)] if habit else [])]))
    return LastWord(lines, habit if habit and habit.best else None)
