"""Practice: sets of puzzles, some from a player's own errors and some new."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from rollhold.app.assessment import GAMES_SEARCHED, assess_player
from rollhold.app.baselines import rule_line
from rollhold.app.replays import play_from
from rollhold.app.reviews import graded_entries
from rollhold.app.view import View, view_of
from rollhold.coach.decisions import in_wins
from rollhold.coach.habits import Habit
from rollhold.coach.hints import Hint, explain
from rollhold.coach.practice import Puzzle, fair_answer, gap_at, puzzle_near_the_line
from rollhold.errors import RollholdError
from rollhold.games import Action, Position, Rules, secret_seed, words_for
from rollhold.play.game import Game, Seat
from rollhold.play.names import name_key, shorten
from rollhold.play.table import Table
from rollhold.progress import Progress, no_progress
from rollhold.solver import Solution, solve
from rollhold.storage.database import StoreUnavailable
from rollhold.storage.practised import Practised, add_answers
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
    number: str  # its place in the set
    view: View  # the position, with the player in the first seat
    question: str


class Feedback(NamedTuple):
    """What a player is told after answering a puzzle."""

    right: bool
    outcome: str
    hint: Hint
    source: str  # where the puzzle was met before, if it was


class Learner(NamedTuple):
    """Who is practising, and by which rules. With no name, nobody's habits or progress count."""

    rules: Rules
    name: str | None = None


def learners_at(game: Game) -> list[Learner]:
    """List the people at a table who could be practising.

    Unless there is exactly one, the list starts with an anonymous learner, so that nobody's
    progress is changed until a name is chosen.
    """
    people = [Learner(game.rules, seat.name) for seat in game.seats if seat.is_person]
    return people if len(people) == 1 else [Learner(game.rules), *people]


class Drill(NamedTuple):
    """A habit that puzzles can drill, and the rules under which it was found."""

    habit: Habit
    rules: Rules


def drills_for(store: Store, learner: Learner, progress: Progress = no_progress) -> list[Drill]:
    """List the drills for a person's habits, the costliest first."""
    rules, name = learner
    found = assess_player(store, name, rules.name, progress) if name else None
    return [Drill(habit, found.rules) for habit in found.habits if habit.best] if found else []


class Practice:
    """One set of puzzles, on one habit or mixed. Making it and calling `deal` can be slow."""

    def __init__(
        self,
        store: Store,
        learner: Learner,
        habit: Habit | None = None,
        progress: Progress = no_progress,
    ) -> None:
        from rollhold.lab.rule_of_thumb import tuned_rule  # this loads NumPy

        self._store, self._learner, self._habit = store, learner, habit
        self.answers: list[bool] = []
        rng, solution = random.Random(secret_seed()), solve(learner.rules, progress)
        self._rule = tuned_rule(solution, progress)
        rule, familiar = self._rule.roll_again, self._familiar(solution, progress)
        # About half of the answers are "roll", so that always guessing one move does not pay. The
        # exact number varies, so that the last answer cannot be worked out by counting.
        rolls = SET_SIZE // 2 + rng.choice([-1, 0, 1])
        self.puzzles: list[Puzzle] = []
        for best, wanted in ((Action.ROLL, rolls), (Action.STOP, SET_SIZE - rolls)):
            own = [each for each in familiar if fair_answer(solution, rule, each.position) is best]
            # Each of these makes one new puzzle after another, until there is none to be found.
            new = partial(puzzle_near_the_line, solution, rule, rng, best)
            found = chain(own, iter(partial(new, habit), None), iter(new, None))
            self.puzzles += islice(found, wanted)
        if len(self.puzzles) < SET_SIZE:  # or one answer would do for them all
            raise RollholdError("With so low a target there are no puzzles. Try a higher one.")
        rng.shuffle(self.puzzles)

    def _familiar(self, solution: Solution, progress: Progress) -> list[Puzzle]:
        """Choose some puzzles that were missed, and some errors from the stored games."""
        store, (rules, name), habit = self._store, self._learner, self._habit
        try:
            entries = graded_entries(store, progress, GAMES_SEARCHED)
        except StoreUnavailable:
            entries = []
        seen = {*store.setting(MASTERED), *store.setting(MISSED)}
        errors = [p for p in own_puzzles(entries, rules.name, name or "") if p.key not in seen]

        def suits(puzzle: Puzzle) -> bool:
            if puzzle.rules != rules or (habit and not habit.fits(rules, puzzle.position)):
                return False
            return bool(fair_answer(solution, self._rule.roll_again, puzzle.position))

        return [
            *islice(filter(suits, self._missed()), MAX_MISSED),
            *islice(filter(suits, errors), MAX_OWN),
        ]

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

    @property
    def cure(self) -> str:
        """The rule that would have answered every puzzle, for a player who has missed one."""
        return "" if all(self.answers) else rule_line(self._rule.words)

    def deal(self, progress: Progress = no_progress) -> PuzzleView:
        """Return the first puzzle that has not been answered."""
        rules, position, _ = self.puzzles[len(self.answers)]
        self._solution, words = solve(rules, progress), words_for(rules)
        name = self._learner.name or "You"
        other = next(each for each in ("Opponent", "Rival") if name_key(each) != name_key(name))
        table = Table(play_from(Game(rules, (Seat(name), Seat(other, "perfect"))), position))
        table.pick_pair()
        number = f"Puzzle {len(self.answers) + 1} of {len(self.puzzles)}"
        return PuzzleView(number, view_of(table), f"{words.goal()}. Roll, or {words.stop}?")

    def answer(self, action: Action) -> Feedback:
        """Mark an answer to the puzzle that was dealt, and remember it if it was missed."""
        puzzle = self.puzzles[len(self.answers)]
        self.answers.append(right := action is self._solution.odds_at(puzzle.position).best)
        self._remember(MISSED, puzzle, not right)
        self._remember(MASTERED, puzzle, right and bool(puzzle.source))
        if self._learner.name:
            answered = Practised(self._learner.name, puzzle.rules.name, [right])
            self._store.write_or_warn(partial(add_answers, new=answered))
        cost = in_wins(gap_at(self._solution, puzzle.position))
        outcome = "Right!" if right else f"Wrong: that costs {cost}."
        # Told any sooner, where a puzzle came from would hint at its answer.
        return Feedback(right, outcome, explain(self._solution, puzzle.position), puzzle.source)

    def _missed(self) -> Iterator[Puzzle]:
        for key in self._store.setting(MISSED):
            with suppress(ValueError, TypeError):  # a damaged key is skipped
                yield Puzzle.from_key(key, "This one was missed before.")

    def _remember(self, setting: Setting[list[str]], puzzle: Puzzle, belongs: bool) -> None:
        """Add a puzzle to a stored list if it `belongs` there, and otherwise take it out."""
        before = self._store.setting(setting)
        after = [key for key in before if key != puzzle.key]
        if belongs:
            after.append(puzzle.key)
        if after != before:
            self._store.save_setting(setting, after[-MAX_REMEMBERED:])


def own_puzzles(entries: list[Entry], game: str, name: str) -> list[Puzzle]:
    """Make puzzles of people's past errors: the named player's first, and the worst first."""
    found = []
    for entry in entries:
        for seat, grade in zip(entry.seats, entry.grades or [], strict=False):
            if entry.rules.name == game and seat.is_person and not entry.changed_hands:
                source = f"{shorten(seat.name)} met this in game {entry.number} of the history."
                for cost, *where in grade.worst:
                    position = Position._make((*where, entry.rules.target))
                    order = seat.key != name_key(name), -cost
                    found.append((order, Puzzle(entry.rules, position, source)))
    unique: dict[str, Puzzle] = {}
    for _, puzzle in sorted(found, key=lambda each: each[0]):
        unique.setdefault(puzzle.key, puzzle)
    return list(unique.values())
