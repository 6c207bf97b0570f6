"""Adds an imported game to the store, unless the store has it already."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from rollhold.errors import RollholdError
from rollhold.play.game import Game, LiveGame, with_person_renamed
from rollhold.storage import rows
from rollhold.storage.recovery import Recovered, insert_recovered
from rollhold.storage.renaming import RENAMINGS
from rollhold.storage.store import Store


class ImportOutcome(StrEnum):
    ADDED = "added"  # it was new
    KNOWN = "known"  # the store has all of its moves, and perhaps more
    CONTINUED = "continued"  # the store had only its first moves, and now has the rest
    UNDONE = "undone"  # the store had its moves, and a player took them back


class Imported(NamedTuple):
    number: int  # the game's number in the store
    outcome: ImportOutcome


def add_record(store: Store, record: Game) -> Imported:
    """Store an imported game. If it is a stored game with more moves, add those moves to it."""

    def work(db: sqlite3.Connection) -> Imported:
        found = _join_stored(db, record)
        return found or Imported(rows.insert(db, LiveGame(record)), ImportOutcome.ADDED)

    return store.database.run(work, write=True)


def add_recovered(store: Store, games: list[Recovered]) -> list[Imported]:
    """Store those of another store's games that are missing here, as `add_record` would.

    They keep their dice to come, their grades and their order. They are listed as older than all
    the others, since the coach takes the latest games for how someone plays now.
    """

    def work(db: sqlite3.Connection) -> list[Imported]:
        oldest = db.execute("SELECT coalesce(min(touched), 1) FROM games").fetchone()[0]
        outcomes = []
        in_order = sorted(games, key=lambda game: game.touched)
        for touched, game in enumerate(in_order, start=oldest - len(games)):
            found = _join_stored(db, game.live.game)
            if not found:
                number = insert_recovered(db, game._replace(touched=touched), None)
                found = Imported(number, ImportOutcome.ADDED)
            outcomes.append(found)
        return outcomes

    return store.database.run(work, write=True)


def _join_stored(db: sqlite3.Connection, record: Game) -> Imported | None:
    """Find a game in the store, and add any moves that it lacks. Return None if it is not there."""
    for game in _ways_it_may_be_stored(record, RENAMINGS.read(db)):
        if found := _find_duplicate(db, game):
            if found.outcome is ImportOutcome.CONTINUED:
                stored = rows.fetch(db, found.number)
                rows.update(db, found.number, _continued(stored, game))
            return found
    return None


def _ways_it_may_be_stored(record: Game, renamings: list[tuple[str, str]]) -> Iterator[Game]:
    """Yield the record as it is, and then as it would look if its players were renamed since.

    We do not know when it was exported, so we try starting from each renaming in turn. A record
    with no moves may not say who starts, so for that we also try each player.
    """
    since_each = [renamings[first:] for first in range(len(renamings))]
    for applied in ([], *since_each):
        game = record
        with suppress(RollholdError):  # these renamings would give two players one name
            for old, new in applied:
                game = with_person_renamed(game, old, new)
            yield game
            if not game.moves:
                yield from (replace(game, first=player) for player in range(len(game.seats)))


def _find_duplicate(db: sqlite3.Connection, game: Game) -> Imported | None:
    """Find a stored game that has the same setup, and the same moves as far as both go."""
    mine = rows.fingerprint(game)
    # Find the longest fingerprint that starts with this one, or that this one starts with.
    # This is done in SQL, as there may be thousands to compare.
    query = """SELECT number, length(fingerprint) AS size FROM games WHERE id IS :id
        AND substr(fingerprint, 1, :size) = substr(:mine, 1, length(fingerprint))
        ORDER BY size DESC"""
    found = db.execute(query, {"id": game.id, "mine": mine, "size": len(mine)}).fetchone()
    if found and found["size"] >= len(mine):
        return Imported(found["number"], ImportOutcome.KNOWN)
    setup, line = rows.fingerprint(replace(game, moves=())), game.line_of_play
    query = "SELECT number, fingerprint, undone FROM games WHERE id IS ? AND undone != ''"
    for number, fingerprint, undone in db.execute(query, (game.id,)).fetchall():
        if fingerprint.startswith(setup) and any(old.startswith(line) for old in undone.split()):
            return Imported(number, ImportOutcome.UNDONE)
    return Imported(found["number"], ImportOutcome.CONTINUED) if found else None


def _continued(stored: LiveGame, longer: Game) -> LiveGame:
    """Give a stored game the moves of a longer record. Help and marks from either one are kept."""
    old = stored.game
    helped = {number for number, move in enumerate(old.moves) if move.helped}
    game = replace(
        old,
        moves=tuple(m._replace(helped=m.helped or n in helped) for n, m in enumerate(longer.moves)),
        picked=longer.picked,
        seed=longer.seed if old.seed is None and not old.real_dice else old.seed,
        given_dice=old.given_dice or (longer.given_dice and not old.real_dice),
        changed_hands=old.changed_hands or longer.changed_hands,
    )
    return replace(stored, game=game, hinted=False)
