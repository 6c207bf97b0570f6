"""Decides whether an imported game is new, is here already, or goes on from one that is."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rollhold.play.game import Game, with_person_renamed
from rollhold.storage import rows


class Twin(NamedTuple):
    """A stored game that is the imported one, as far as the shorter of them goes."""

    number: int
    outcome: str  # "known", "continued" or "undone"


def twin_of(db: sqlite3.Connection, game: Game) -> Twin | None:
    mine = rows.fingerprint(game)
    # Find the longest game whose fingerprint starts with this one's, or the other way round.
    # This is done in SQL, as there may be thousands to compare.
    query = """SELECT number, length(fingerprint) AS size FROM games WHERE id IS :id
        AND substr(fingerprint, 1, :size) = substr(:mine, 1, length(fingerprint))
        ORDER BY size DESC"""
    found = db.execute(query, {"id": game.id, "mine": mine, "size": len(mine)}).fetchone()
    if found and found["size"] >= len(mine):
        return Twin(found["number"], "known")
    return _taken_back(db, game) or (Twin(found["number"], "continued") if found else None)


def _taken_back(db: sqlite3.Connection, game: Game) -> Twin | None:
    setup, line = rows.fingerprint(replace(game, moves=())), game.line_of_play
    query = "SELECT number, fingerprint, undone FROM games WHERE id IS ? AND undone != ''"
    for number, fingerprint, undone in db.execute(query, (game.id,)).fetchall():
        if fingerprint.startswith(setup) and any(old.startswith(line) for old in undone.split()):
            return Twin(number, "undone")
    return None


def under_later_names(game: Game, renamings: object) -> Iterator[Game]:
    """The game as it is, and as it would be had it been here for the last so many renamings."""
    yield game
    steps = renamings if isinstance(renamings, list) else []
    for first in range(len(steps)):
        later = game
        with suppress(*rows.UNREADABLE):
            for old, new in steps[first:]:
                later = with_person_renamed(later, old, new)
            if later is not game:
                yield later


def continued(old: Game, new: Game) -> Game:
    """The longer game, with the marks of both and the old one's bots and dice to come."""
    helped = {number for number, move in enumerate(old.moves) if move.helped}
    return replace(
        old,
        moves=tuple(m._replace(helped=m.helped or n in helped) for n, m in enumerate(new.moves)),
        picked=new.picked,
        hinted=False,
        seed=new.seed if old.seed is None and not old.real_dice else old.seed,
        given_dice=old.given_dice or (new.given_dice and not old.real_dice),
    )
