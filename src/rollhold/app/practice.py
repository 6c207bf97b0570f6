"""Practice: sets of puzzles, some from a player's own errors and some new."""

import random
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from rollhold.app.assessment import GAMES_SEARCHED, assess_player
from rollhold.app.reviews import graded_entries
from rollhold.coach.decisions import in_wins
from rollhold.coach.habits import Habit
from rollhold.coach.hints import Hint, explain
from rollhold.coach.practice import Puzzle, instructive_puzzles
from rollhold.errors import RollholdError
from rollhold.games import Action, Position, Rules, secret_seed, words_for
from rollhold.play.game import Game, Seat
from rollhold.play.names import default_name, name_key, shorten
from rollhold.players import STAND_IN
from rollhold.progress import Progress, no_progress
from rollhold.solver import solve
from rollhold.storage.database import StoreUnavailable
from rollhold.storage.rows import Entry
from rollhold.storage.settings import Setting
from rollhold.storage.store import Store

SET_SIZE = 10
MAX_MISSED, MAX_OWN = 3, 4  # in one set
# Each is a list of puzzles' keys.
MASTERED = Setting[list[str]]("puzzles mastered", [], lambda keys: list(map(str, keys)))
MISSED = replace(MASTERED, name="puzzles missed")
MAX_REMEMBERED = 500


class PuzzleView(NamedTuple):
    source: str
    scores: str
    points: str
    question: str
    roll: str  # the buttons' labels
    stop: str


class Feedback(NamedTuple):
    """What a player is told after answering a puzzle."""

    right: bool
    outcome: str
    hint: Hint


def practice_game(rules: Rules, name: str) -> Game:
    """Make a game that stands for one person, who may not be at the table, and some rules."""
    other = next(each for each in map(default_name, (0, 1)) if name_key(each) != name_key(name))
    return Game(rules, (Seat(name), Seat(other, STAND_IN)))


def habits_to_practise(store: Store, game: Game, progress: Progress = no_progress) -> list[Habit]:
    """List the habits of the first person at the table who has any, the costliest first."""
    for seat in game.seats:
        assessment = seat.is_person and assess_player(store, seat.name, game.rules.name, progress)
        if assessment and (habits := [habit for habit in assessment.habits if habit.best]):
            return habits
    return []


class Practice:
    """One set of puzzles, on one habit or mixed. Making it and calling `deal` can be slow."""

    def __init__(
        self, store: Store, game: Game, habit: Habit | None = None, progress: Progress = no_progress
    ) -> None:
        self._store = store
        self.answers: list[bool] = []
        rng, solution = random.Random(secret_seed()), solve(game.rules, progress)
        try:
            entries = graded_entries(store, progress, GAMES_SEARCHED)
        except StoreUnavailable:
            entries = []
        seen = {*store.setting(MASTERED), *store.setting(MISSED)}
        own = [p for p in own_puzzles(entries, game.rules.name, game.names) if p.key not in seen]

        def suits(puzzle: Puzzle) -> bool:
            if puzzle.rules.name != game.rules.name:
                return False
            if habit is None:
                return True
            is_like = puzzle.rules == game.rules and habit.fits(puzzle.rules, puzzle.position)
            return is_like and solution.odds_at(puzzle.position).best is habit.best

        familiar = [
            *islice(filter(suits, self._missed()), MAX_MISSED),
            *islice(filter(suits, own), MAX_OWN),
        ]
        fresh = instructive_puzzles(solution, rng, habit)
        self.puzzles = list(islice(chain(familiar, fresh), SET_SIZE))
        if not self.puzzles:
            raise RollholdError("With so low a target there are no puzzles. Try a higher one.")
        rng.shuffle(self.puzzles)

    @property
    def is_over(self) -> bool:
        return len(self.answers) == len(self.puzzles)

    @property
    def summary(self) -> str:
        right, missed = sum(self.answers), self.answers.count(False)
        later = (
            f"The {missed} that you missed will come back later." if missed else "A perfect set!"
        )
        return f"{right} of {len(self.answers)} right. {later}"

    def deal(self, progress: Progress = no_progress) -> PuzzleView:
        """Return the first puzzle that has not been answered."""
        rules, position, source = self.puzzles[len(self.answers)]
        self._solution, words = solve(rules, progress), words_for(rules)
        return PuzzleView(
            f"Puzzle {len(self.answers) + 1} of {len(self.puzzles)}. {source}".strip(),
            f"You {position.mine}, your opponent {position.theirs}",
            f"{words.points}: {position.points}",
            (
                f"{words.goal()}. You are to play, {words.turn_so_far(position)}. "
                f"Roll, or {words.stop}?"
            ),
            f"Roll {position.dice_left} dice" if rules.has_pairs else "Roll",
            f"{words.stop.title()} +{position.points}",
        )

    def answer(self, action: Action) -> Feedback:
        """Mark an answer to the puzzle that was dealt, and remember it if it was missed."""
        puzzle = self.puzzles[len(self.answers)]
        odds = self._solution.odds_at(puzzle.position)
        self.answers.append(right := action is odds.best)
        self._remember(MISSED, puzzle, not right)
        self._remember(MASTERED, puzzle, right and bool(puzzle.source))
        cost = in_wins(abs(odds.roll - (odds.stop or 0.0)))
        outcome = "Right!" if right else f"Wrong: that costs {cost}."
        return Feedback(right, outcome, explain(self._solution, puzzle.position))

    def _missed(self) -> Iterator[Puzzle]:
        for key in self._store.setting(MISSED):
            with suppress(ValueError, TypeError):  # a damaged key is skipped
                yield Puzzle.from_key(key, "You missed this one before.")

    def _remember(self, setting: Setting[list[str]], puzzle: Puzzle, belongs: bool) -> None:
        """Add a puzzle to a stored list if it `belongs` there, and otherwise take it out."""
        before = self._store.setting(setting)
        after = [key for key in before if key != puzzle.key] + [puzzle.key] * belongs
        if after != before:
            self._store.save_setting(setting, after[-MAX_REMEMBERED:])


def own_puzzles(entries: list[Entry], game: str, names: Collection[str]) -> list[Puzzle]:
    """Make puzzles of people's past errors: the named players' first, and the worst first."""
    wanted = set(map(name_key, names))
    found = []
    for entry in entries:
        for seat, grade in zip(entry.seats, entry.grades or [], strict=False):
            if entry.rules.name == game and seat.is_person and not entry.changed_hands:
                source = f"{shorten(seat.name)} met this in game {entry.number}."
                for cost, *where in grade.worst:
                    position = Position._make((*where, entry.rules.target))
                    order = seat.key not in wanted, -cost
                    found.append((order, Puzzle(entry.rules, position, source)))
    unique: dict[str, Puzzle] = {}
    for _, puzzle in sorted(found, key=lambda each: each[0]):
        unique.setdefault(puzzle.key, puzzle)
    return list(unique.values())
