"""Grades stored games, once each, so that statistics need no solving."""

from contextlib import suppress

from rollhold.coach.decisions import WITHOUT_PAIR
from rollhold.coach.review import Review, review
from rollhold.errors import RollholdError
from rollhold.game import Game
from rollhold.games.words import count
from rollhold.progress import Progress
from rollhold.records.database import Unavailable
from rollhold.records.rows import Entry, Grade
from rollhold.records.store import Store

WORST_KEPT = 3  # of each player's decisions in a game, for practice
QUICK_TARGET = 100  # up to this a game is solved in a moment; larger ones wait for a review
BATCH = 200  # games to a commit, so that an interrupted run keeps most of its work


def _grade(reviewed: Review, player: int) -> Grade:
    own = [d for d in reviewed.decisions if d.player == player and not d.helped]
    puzzles = [(d.cost, *d.position[:4]) for d in own if d.label and d.played != WITHOUT_PAIR]
    return Grade(len(own), sum(d.cost for d in own), sorted(puzzles, reverse=True)[:WORST_KEPT])


def keep_grades(store: Store, reviews: list[Review]) -> list[list[Grade]]:
    """Store both players' grades for each game, and return them."""
    graded = [(each.game, [_grade(each, 0), _grade(each, 1)]) for each in reviews]
    with suppress(Unavailable):  # a read-only store is graded afresh each time
        store.keep_grades(graded)
    return [grades for _, grades in graded]


def grade_if_quick(store: Store, game: Game) -> None:
    """For a game that has just ended or been imported."""
    if game.rules.target <= QUICK_TARGET:
        keep_grades(store, [_review(game)])


def graded_entries(store: Store, progress: Progress) -> list[Entry]:
    """All games, the latest first. Only those to a large target may still lack their grades."""
    entries = store.entries()
    due = [e for e in entries if e.grades is None and e.rules.target <= QUICK_TARGET]
    due.sort(key=lambda entry: repr(entry.rules))  # so that each set of rules is solved once
    found: dict[int, list[Grade]] = {}
    for start in range(0, len(due), BATCH):
        reviews: dict[int, Review] = {}
        for entry in due[start : start + BATCH]:
            progress("Grading games", (len(found) + len(reviews)) / len(due))
            with suppress(RollholdError):  # a game deleted since, or damaged, has no grade
                reviews[entry.number] = _review(store.load(entry.number).game)
        found.update(zip(reviews, keep_grades(store, list(reviews.values())), strict=True))
    return [e._replace(grades=found[e.number]) if e.number in found else e for e in entries]


def ungraded_note(entries: list[Entry]) -> str:
    waiting = sum(entry.grades is None and entry.dice_were_unknown for entry in entries)
    note = f"{count(waiting, 'game')} to a target over {QUICK_TARGET} will count once reviewed."
    return f"Skill: {note}" if waiting else ""


def _review(game: Game) -> Review:
    from rollhold.solver.solution import solve

    return review(solve(game.rules), game)
