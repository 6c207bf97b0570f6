"""Assesses one person at one game: how strong they are, and which habits hold them back."""

from collections import Counter
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from rollhold.app.reviews import graded_entries, is_quick_to_solve
from rollhold.coach.changes import is_cured, periods_of, tallies_of
from rollhold.coach.decisions import in_wins
from rollhold.coach.habits import MIN_COST, SITUATIONS, Habit, habits_in, tally_of
from rollhold.coach.practice import follows
from rollhold.coach.review import review
from rollhold.coach.strength import FEWEST_GAMES, Costs, Strength, is_own_play, possible
from rollhold.errors import RollholdError
from rollhold.games import Rules, listed
from rollhold.play.grade import Grade, Tally
from rollhold.play.names import name_key
from rollhold.progress import Progress, no_progress
from rollhold.solver import solve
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
    latest: Tally  # the errors of the last game that counts

    def lines(self, whose: str = "Your") -> list[str]:
        """Return two lines of text: the strength, and how sure of it we are."""
        strength = self.strength
        return [
            f"{whose} play {strength.headline}",
            f"{strength.sureness} {strength.trend}".strip(),
        ]

    def habit_lines(self) -> list[str]:
        return [*map(self.cured_line, self.cured), *map(habit_line, self.habits)]

    def cured_line(self, habit: Habit) -> str:
        return f"Cured: {self.what_is_cured(habit)}. It used to cost {in_wins(habit.cost)}."

    def what_is_cured(self, habit: Habit) -> str:
        """Name a cured habit, with any situation in which it still shows."""
        left = [
            SITUATIONS[each.situation].strip()
            for each in self.habits
            if each.best is habit.best and each.situation and not habit.situation
        ]
        return f"{habit.name}, except {listed(left)}" if left else habit.name


def habit_line(habit: Habit) -> str:
    return f"Habit: {habit.name}. It costs {in_wins(habit.cost)}. {habit.cure}"


class _Played(NamedTuple):
    """One of a person's games."""

    entry: Entry
    player: int
    grade: Grade


class _Period(NamedTuple):
    """Some games in which a person played alike."""

    grades: list[Grade]
    strengths: list[float]  # as each game has it
    habits: list[Habit]
    latest: Tally  # the errors of its last game


def assess(
    store: Store, games: list[tuple[Entry, int]], progress: Progress = no_progress
) -> Assessment | None:
    """Assess a person from their games, each given with their seat, the latest first.

    Only finished games for two count, under the rules that the person has played most, and since
    their play last changed. Return None if there are too few, or they hold no decision.
    """
    whole = [
        _Played(entry, player, entry.grades[player])
        for entry, player in games
        if entry.grades and entry.winner is not None and len(entry.seats) == 2 and not entry.marks
        if is_own_play(entry.grades[player])
    ][:GAMES_COUNTED]
    if not any(each.grade.decisions for each in whole):
        return None
    ((rules, _),) = Counter(each.entry.rules for each in whole).most_common(1)
    counted = [each for each in reversed(whole) if each.entry.rules == rules]
    if len(counted) < FEWEST_GAMES:
        return None
    parts = periods_of([each.grade for each in counted])
    *earlier, now = (_period(store, rules, counted[part], progress) for part in parts)
    if not earlier:
        return Assessment(rules, Strength(now.strengths), now.habits, [], now.latest)
    before, left = earlier[-1], {habit.name for habit in now.habits}
    cured = [
        habit
        for habit in before.habits
        if habit.name not in left and is_cured(habit, before.grades, now.grades)
    ]
    strengths = [strength for period in earlier for strength in period.strengths]
    strength = Strength(now.strengths, strengths, possible(fmean(before.strengths)))
    return Assessment(rules, strength, now.habits, cured, now.latest)


def _period(store: Store, rules: Rules, games: list[_Played], progress: Progress) -> _Period:
    """Find the habits in some games. Their costs are parts of what the strength falls short by."""
    costs, tallies = _costs_and_errors(store, rules, games, progress)
    habits = []
    for habit in habits_in(rules, tallies):
        own = (cost for game in costs for kind, cost in game.items() if kind.startswith(habit.kind))
        habits.append(habit._replace(cost=sum(own) / len(games)))
    habits = sorted((h for h in habits if h.cost >= MIN_COST), key=lambda habit: -habit.cost)
    grades, strengths = [each.grade for each in games], [0.5 - sum(c.values()) for c in costs]
    return _Period(grades, strengths, habits, tallies[-1])


def _costs_and_errors(
    store: Store, rules: Rules, games: list[_Played], progress: Progress
) -> tuple[list[Costs], list[Tally]]:
    """Estimate from each game what each kind of error costs, and count the errors behind habits.

    A move that follows the rule of thumb is never one of those, as that rule is the cure.
    If the rules are slow to solve, or a game is damaged, the stored errors are just added up.
    """
    if is_quick_to_solve(rules):
        from rollhold.lab.rule_of_thumb import tuned_rule  # these load NumPy
        from rollhold.lab.stopping_line import steady_costs

        with suppress(RollholdError):
            solution, decisions = solve(rules, progress), []
            rule = tuned_rule(solution, progress).roll_again
            for entry, player, _ in games:
                made = review(solution, store.load(entry.number).game).decisions
                decisions.append([d for d in made if d.player == player and not d.helped])
            tallies = [
                tally_of(rules, (each for each in game if not follows(rule, each)))
                for game in decisions
            ]
            return steady_costs(solution, rule, decisions, progress), tallies
    tallies = tallies_of([each.grade for each in games])
    return [{kind: cost for kind, (_, cost) in tally.items()} for tally in tallies], tallies


def assess_player(
    store: Store, name: str, game: str, progress: Progress = no_progress
) -> Assessment | None:
    """Assess the named person at Pig, say, from the stored games."""
    try:
        entries = graded_entries(store, progress, GAMES_SEARCHED)
    except StoreUnavailable:
        return None
    own = [
        (entry, player)
        for entry in entries
        for player, seat in enumerate(entry.seats)
        if entry.rules.name == game and seat.is_person and seat.key == name_key(name)
    ]
    return assess(store, own, progress)
