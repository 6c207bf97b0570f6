"""Reviews games, and stores their grades so that statistics need no solving."""

from contextlib import suppress
from typing import NamedTuple

from rollhold.app.view import turn_view
from rollhold.coach.review import Review, review
from rollhold.errors import RollholdError
from rollhold.games import Rules, words_for
from rollhold.play.game import Game
from rollhold.play.grade import Grade
from rollhold.progress import Progress, no_progress
from rollhold.solver import solve
from rollhold.storage.database import StoreUnavailable
from rollhold.storage.rows import Entry
from rollhold.storage.store import Store

QUICK_TARGET = 100  # up to this, solving takes a moment; above it, we solve only when asked
BATCH = 200  # games graded between saves, so that an interrupted run keeps most of its work


class DecisionRow(NamedTuple):
    """A decision, as a row of text in a list."""

    move: int
    player: str
    scores: str
    played: str
    best: str
    cost: str
    label: str


def is_quick_to_solve(rules: Rules) -> bool:
    return rules.target <= QUICK_TARGET


def review_game(store: Store | None, game: Game, progress: Progress = no_progress) -> Review:
    """Review a game and, if a store is given, save its grades there."""
    reviewed = review(solve(game.rules, progress), game)
    if store:
        save_grades(store, [reviewed])
    return reviewed


def game_to_review(store: Store, game: Game) -> Game:
    """Return the game or, if nobody has rolled in it yet, the one before, if that is finished."""
    if not game.moves:
        with suppress(RollholdError):  # with no store, or a damaged game, there is none
            latest = store.latest_own(game.rules.name)
            if latest and latest.winner is not None:
                return store.load(latest.number).game
    return game


def decision_rows(reviewed: Review) -> list[DecisionRow]:
    """List every decision in a review, as rows of text."""
    words, rows = words_for(reviewed.game.rules), []
    for move, decision in reviewed.numbered_decisions:
        at = decision.position
        played = (
            "left a pair"
            if decision.left_pair
            else f"{words.action(decision.played)} on {at.points}"
        )
        rows.append(
            DecisionRow(
                move,
                reviewed.game.names[decision.player],
                f"{at.mine}-{at.theirs}",
                played + ("*" if decision.helped else ""),
                words.action(decision.best),
                f"{100 * decision.cost:.1f}" if decision.cost else "",
                decision.label or "",
            )
        )
    return rows


def turn_rows(reviewed: Review) -> list[DecisionRow]:
    """At a larger table, list the turns that do not end in a decision with an exact cost."""
    decided, rows = dict(reviewed.numbered_decisions), []
    for move, step in enumerate(reviewed.steps, start=1):
        if step.ends_turn and move not in decided and not reviewed.is_for_two:
            name, gain, _ = turn_view(reviewed.game, step)
            rows.append(
                DecisionRow(move, name, str(step.before.scores[step.player]), gain, "", "", "")
            )
    return rows


def save_grades(store: Store, reviews: list[Review]) -> list[list[Grade]]:
    """Save every seat's grade for each game, and return them."""
    graded = [(each.game, list(map(each.grade, range(len(each.game.seats))))) for each in reviews]
    with suppress(StoreUnavailable):  # a read-only store is graded afresh each time
        store.save_grades(graded)
    return [grades for _, grades in graded]


def graded_entries(store: Store, progress: Progress, limit: int = -1) -> list[Entry]:
    """List the games, the latest first, and grade any that lack grades and are quick to solve."""
    entries = store.entries(limit)
    due = [
        entry
        for entry in entries
        if is_quick_to_solve(entry.rules) and (not entry.grades or entry.grades[0].tally is None)
    ]
    due.sort(key=lambda entry: repr(entry.rules))  # so that each set of rules is solved once
    found: dict[int, list[Grade]] = {}
    for start in range(0, len(due), BATCH):
        reviews: dict[int, Review] = {}
        for entry in due[start : start + BATCH]:
            progress("Grading games", (len(found) + len(reviews)) / len(due))
            with suppress(RollholdError):  # a game deleted since, or damaged, has no grade
                reviews[entry.number] = review_game(None, store.load(entry.number).game)
        found.update(zip(reviews, save_grades(store, list(reviews.values())), strict=True))
    return [e._replace(grades=found[e.number]) if e.number in found else e for e in entries]
