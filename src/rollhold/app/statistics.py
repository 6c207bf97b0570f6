"""Works out results, streaks, best turns and skill, for each player at each game."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from rollhold.app.assessment import Assessment, assess
from rollhold.app.baselines import Baselines, quick_baselines
from rollhold.app.fairness import Fairness, fairness
from rollhold.app.reviews import QUICK_TARGET, graded_entries
from rollhold.errors import RollholdError
from rollhold.games import count
from rollhold.play.names import name_key
from rollhold.play.narration import standings
from rollhold.progress import Progress
from rollhold.storage.practised import PRACTISED
from rollhold.storage.rows import Entry
from rollhold.storage.store import Store

TEN, TENS_SHOWN = 10, 8


class SkillPoint(NamedTuple):
    """How well a player decided in one game."""

    number: int  # the game's number in the store
    decisions: int
    cost: float  # the average cost of those decisions


def mean_cost(games: list[SkillPoint]) -> float:
    """Return the average cost of a decision, over one or more games."""
    return sum(game.cost * game.decisions for game in games) / sum(g.decisions for g in games)


@dataclass
class Results:
    won: int = 0
    lost: int = 0

    def add(self, is_win: bool) -> None:
        self.won += is_win
        self.lost += not is_win


@dataclass
class Career:
    """One player's history at one game."""

    name: str
    game: str
    against: dict[str, Results] = field(default_factory=dict)  # by who came above whom
    outright: dict[str, Results] = field(default_factory=dict)  # in games that one of the two won
    streak: int = 0  # the current run of wins or, if negative, of losses
    longest_streak: int = 0  # of wins
    best_turn: int | None = None
    skill: list[SkillPoint] = field(default_factory=list)  # the oldest first
    is_person: bool = True
    assessment: Assessment | None = None
    games_played: int = 0  # to the end
    games_won: int = 0
    practice: list[bool] = field(default_factory=list)  # whether each puzzle was answered right

    def results(self) -> list[str]:
        """Return the results as lines of text."""
        lines = [f"Against {who}: won {r.won}, lost {r.lost}" for who, r in self.against.items()]
        if self.streak and self.is_person:
            run = (
                count(self.streak, "win")
                if self.streak > 0
                else count(-self.streak, "loss", "losses")
            )
            lines += [f"Streak: {run}", f"Most wins in a row: {self.longest_streak}"]
        if self.best_turn is not None:
            lines.append(f"Best turn: {self.best_turn}")
        return lines

    def practice_line(self) -> str:
        """Say how practice has gone, by tens of puzzles. It is empty if there has been none."""
        answers = self.practice
        if len(answers) < 2 * TEN:
            return f"Practice: {sum(answers)} of {len(answers)} puzzles right." if answers else ""
        ends = range(len(answers), TEN - 1, -TEN)[:TENS_SHOWN]
        tens = ", ".join(str(sum(answers[end - TEN : end])) for end in reversed(ends))
        return f"Practice: {len(answers):,} puzzles. Right in each ten, up to the latest: {tens}."


class Statistics(NamedTuple):
    games: int
    marked: int  # how many of them do not count in the results
    careers: list[Career]
    fairness: list[Fairness]
    notes: list[str]  # on games that do not count


def gather_statistics(store: Store, progress: Progress) -> Statistics:
    """Work out everything that the Stats tab and `rollhold stats` show."""
    entries, notes = graded_entries(store, progress), []
    if marked := sum(bool(entry.marks) for entry in entries):
        notes.append(
            "Of all the games, those with given dice, seed or scores, or with a seat that "
            f"changed hands, are left out: {marked}."
        )
    if waiting := sum(entry.grades is None and entry.shows_skill for entry in entries):
        games = count(waiting, "game")
        notes.append(f"Skill: {games} to a target over {QUICK_TARGET} will count once reviewed.")
    found = careers(store, entries, progress)
    return Statistics(len(entries), marked, found, fairness(entries), notes)


def careers(store: Store, entries: list[Entry], progress: Progress) -> list[Career]:
    """Build each player's career from entries, the latest first. The busiest comes first."""
    spelling: dict[str, str] = {}
    found: dict[tuple[str, str], Career] = {}
    games: dict[tuple[str, str], list[tuple[Entry, int]]] = defaultdict(list)
    for entry in reversed(entries):
        names = [spelling.setdefault(name_key(seat.label), seat.label) for seat in entry.seats]
        ranks = _ranks(store, entry)
        for player, name in enumerate(names):
            key = name, entry.rules.name
            if key not in found:
                found[key] = Career(*key, is_person=entry.seats[player].is_person)
            career = found[key]
            games[key].append((entry, player))
            if not entry.marks:
                _add_result(career, entry, player, names, ranks)
            if entry.grades and entry.shows_skill and entry.seats[player].is_person:
                decisions, cost, *_ = entry.grades[player]
                if decisions:
                    career.skill.append(SkillPoint(entry.number, decisions, cost / decisions))
    for key, career in found.items():
        career.assessment = assess(store, games[key][::-1], progress) if career.is_person else None
    for name, game, answers in store.setting(PRACTISED):
        key = spelling.setdefault(name_key(name), name), game
        found.setdefault(key, Career(*key)).practice = answers
    shown = [each for each in found.values() if each.results() or each.skill or each.practice]
    return sorted(shown, key=_busyness, reverse=True)


def _busyness(career: Career) -> tuple[int, int]:
    return sum(each.won + each.lost for each in career.outright.values()), len(career.skill)


def _ranks(store: Store, entry: Entry) -> Sequence[int]:
    """Return a number for each seat of a finished game, which is higher the better they came."""
    if entry.rules.target_wins:
        return entry.scores
    seats = range(len(entry.seats))
    if len(seats) > 2 and entry.winner is not None:  # only the moves tell who stayed in longest
        with suppress(RollholdError):
            game = store.load(entry.number).game
            return [-standings(game, game.replay()).index(player) for player in seats]
    return [player == entry.winner for player in seats]


def _add_result(
    career: Career, entry: Entry, player: int, names: list[str], ranks: Sequence[int]
) -> None:
    """Add one game to a career. Each player has beaten those below them in the standings."""
    if (turn := entry.best_turns[player]) is not None:
        best = max if entry.rules.target_wins else min
        career.best_turn = turn if career.best_turn is None else best(turn, career.best_turn)
    if entry.winner is None:
        return
    career.games_played += 1
    for other, name in enumerate(names):
        if ranks[other] != ranks[player]:
            is_above = ranks[player] > ranks[other]
            career.against.setdefault(name, Results()).add(is_above)
            if entry.winner in (player, other):
                career.outright.setdefault(name, Results()).add(is_above)
    if entry.winner == player:
        career.games_won += 1
        career.streak = max(career.streak, 0) + 1
    else:
        career.streak = min(career.streak, 0) - 1
    career.longest_streak = max(career.longest_streak, career.streak)


def career_baselines(store: Store, career: Career, progress: Progress) -> Baselines | None:
    """Return the baselines for a career's rules, or None if solving them would be slow."""
    return career.assessment and quick_baselines(store, career.assessment.rules, progress)
