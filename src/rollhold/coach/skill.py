"""Grades stored games, once each, so that statistics need no solving."""

from contextlib import suppress

from rollhold.coach.decisions import WITHOUT_PAIR
from rollhold.coach.review import Review, review
from rollhold.errors import RollholdError
from rollhold.game import Game
from rollhold.progress import Progress, quietly
from rollhold.records.database import Unavailable
from rollhold.records.rows import Entry, Grade
from rollhold.records.store import Store

WORST_KEPT = 3  # of each player's decisions in a game, for practice
QUICK_TARGET = 100  # up to this, a game is solved in a fraction of a second
BATCH = 200  # games to a commit, so that an interrupted run keeps most of its work


def grade(reviewed: Review, player: int) -> Grade:
    own = [d for d in reviewed.decisions if d.player == player and not d.helped]
    puzzles = [(d.cost, *d.position[:4]) for d in own if d.label and d.played != WITHOUT_PAIR]
    return Grade(len(own), sum(d.cost for d in own), sorted(puzzles, reverse=True)[:WORST_KEPT])


def grade_if_quick(store: Store, number: int) -> None:
    """Grade a game that has just ended or been imported, unless solving it would take long."""
    with suppress(RollholdError):
        stored = store.load(number)
        if stored.game.rules.target <= QUICK_TARGET:
            store.keep_grades([(stored, _grades(stored.game, quietly))])


def graded_entries(store: Store, progress: Progress) -> list[Entry]:
    """All games, the latest first, each with its grades."""
    entries = store.entries()
    due = [entry for entry in entries if entry.grades is None]
    due.sort(key=lambda entry: repr(entry.rules))  # so that each set of rules is solved once
    found: dict[int, list[Grade]] = {}
    for start in range(0, len(due), BATCH):
        progress("Grading games", start / len(due))
        graded = []
        for entry in due[start : start + BATCH]:
            with suppress(RollholdError):  # a game deleted since, or damaged, has no grade
                stored = store.load(entry.number)
                found[entry.number] = _grades(stored.game, progress)
                graded.append((stored, found[entry.number]))
        with suppress(Unavailable):  # a read-only store is graded afresh each time
            store.keep_grades(graded)
    return [e._replace(grades=found[e.number]) if e.number in found else e for e in entries]


def _grades(game: Game, progress: Progress) -> list[Grade]:
    from rollhold.solver.solution import solve

    reviewed = review(solve(game.rules, progress), game)
    return [grade(reviewed, 0), grade(reviewed, 1)]
