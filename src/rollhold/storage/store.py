"""The store: the user's games and settings."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rollhold.errors import ChangedElsewhere, RollholdError
from rollhold.play.game import Game, LiveGame
from rollhold.play.grade import Grade
from rollhold.storage import rows
from rollhold.storage.database import Database, StoreUnavailable, Work
from rollhold.storage.rows import Entry
from rollhold.storage.settings import Setting, Value


class Stored(NamedTuple):
    """A game as it was last read or saved, with its number in the store."""

    number: int
    live: LiveGame

    @property
    def game(self) -> Game:
        return self.live.game


class Store:
    """Lists, loads and saves games and settings.

    `tell` is called with any news that the user should see, such as that saving has failed.
    """

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.tell = tell  # the window replaces this once it is open
        self.database = Database(lambda notice: self.tell(notice))
        self._warned = False

    @property
    def path(self) -> Path:
        """Where the file really is. Python from the Microsoft Store moves it without saying."""
        return self.database.path.resolve()

    def entries(self, limit: int = -1) -> list[Entry]:
        """List the games, the latest first. A limit of -1 means all of them."""
        self.database.check_once()
        return self._entries("TRUE", limit=limit)

    def entry(self, number: int) -> Entry:
        if not (found := self._entries("number = ?", str(number))):
            raise rows.no_such_game(number)
        return found[0]

    def latest_own(self, kind: str | None) -> Entry | None:
        """Find the latest game, or the latest of one kind. Guests' games do not count."""
        return next(iter(self._entries("game = coalesce(?, game) AND NOT hosted", kind)), None)

    def latest_unfinished(self) -> Entry | None:
        """Find the latest game that has no winner. Guests' games do not count."""
        no_winner = "CASE WHEN json_valid(summary) THEN json_extract(summary, '$[1]') IS NULL END"
        return next(iter(self._entries(f"{no_winner} AND NOT hosted")), None)

    def count(self) -> int:
        return int(self._select("SELECT count(*) FROM games")[0][0])

    def people(self) -> list[str]:
        """List everyone who has played, the latest first, as each name was last spelt."""
        found: dict[str, str] = {}
        for row in self._select(
            "SELECT seats FROM games GROUP BY seats ORDER BY max(touched) DESC"
        ):
            with suppress(*rows.UNREADABLE):
                for seat in filter(lambda seat: seat.is_person, rows.read_seats(row[0])[0]):
                    found.setdefault(seat.key, seat.name)
        return list(found.values())

    def load(self, number: int | None = None) -> Stored:
        """Load a game by its number, or by default the latest."""
        if number is None:
            if not (latest := self.entries(limit=1)):
                raise RollholdError("No games are stored yet. `rollhold play pig` starts one.")
            number = latest[0].number
        return Stored(number, self.database.run(partial(rows.fetch, number=number)))

    def reload(self, stored: Stored) -> Stored:
        """Load a game again, as it is now. If it is no longer in the store, return it as it was."""

        def work(db: sqlite3.Connection) -> Stored:
            row = _find(db, stored)
            return Stored(row["number"], rows.fetch(db, row["number"])) if row else stored

        return self.database.run(work)

    def save(self, live: LiveGame, before: Stored | None = None) -> Stored:
        """Save a game, in place of what it was `before`.

        Raise ChangedElsewhere if another window has changed the stored game since then.
        """

        def work(db: sqlite3.Connection) -> int:
            if not (before and (row := _find(db, before))):
                return rows.insert(db, live)  # it is new, or was deleted while being played
            renamed_elsewhere = rows.read_seats(row["seats"])[0] != before.game.seats
            if row["moves"] != rows.write_moves(before.game) or renamed_elsewhere:
                raise ChangedElsewhere("This game has gone on in another window or terminal.")
            rows.update(db, row["number"], live)
            return int(row["number"])

        stored = Stored(self.database.run(work, write=True), live)
        self._warned = False  # so that the user hears of the next failure
        return stored

    def delete(self, number: int) -> None:
        """Delete a game, and any hosted table that it is on, which would otherwise replay it."""
        its_table = """DELETE FROM hosted WHERE (SELECT id FROM games WHERE number = ? AND hosted)
            = CASE WHEN json_valid(state) THEN json_extract(state, '$.game.id') END"""

        def work(db: sqlite3.Connection) -> None:
            db.execute(its_table, (number,))
            db.execute("DELETE FROM games WHERE number = ?", (number,))

        self.database.run(work, write=True)

    def deleted(self, numbers: list[int]) -> set[int]:
        """Return those of these games' numbers that are no longer in the store."""
        query = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT number FROM games)"
        return {row[0] for row in self._select(query, json.dumps(numbers))}

    def save_grades(self, graded: list[tuple[Game, list[Grade]]]) -> None:
        """Save each game's grades. Skip a game that is not stored, or has had more moves since."""
        query = "UPDATE games SET grades = ? WHERE id IS ? AND fingerprint = ? AND moves = ?"
        values = [
            (json.dumps(grades), game.id, rows.fingerprint(game), rows.write_moves(game))
            for game, grades in graded
        ]
        self.database.run(lambda db: db.executemany(query, values), write=True)

    def setting(self, setting: Setting[Value]) -> Value:
        """Return a setting's value, or its default if it cannot be read."""
        try:
            return self.database.run(setting.read)
        except StoreUnavailable as problem:
            self.warn_once(problem)
            return setting.default

    def save_setting(self, setting: Setting[Value], value: Value) -> None:
        self.write_or_warn(partial(setting.write, value=value))

    def write_or_warn(self, work: Work[None]) -> bool:
        """Write something that is not worth stopping a game for. If that fails, warn and say so."""
        try:
            self.database.run(work, write=True)
        except StoreUnavailable as problem:
            self.warn_once(problem)
            return False
        return True

    def warn_once(self, problem: StoreUnavailable) -> None:
        """Tell the user that nothing is being saved, unless they have been told already."""
        if not self._warned:
            self._warned = True
            self.tell(f"{problem} You can play on, but nothing is being saved.")

    def _select(self, query: str, *values: object) -> list[sqlite3.Row]:
        return self.database.run(lambda db: db.execute(query, values).fetchall())

    def _entries(self, condition: str, *values: object, limit: int = 1) -> list[Entry]:
        """List the games that meet an SQL condition, in which `values` replace each `?`."""
        query = f"""SELECT {rows.ENTRY_COLUMNS} FROM games WHERE {condition}
            ORDER BY touched DESC LIMIT ?"""
        entries = []
        for row in self._select(query, *values, limit):
            try:
                entries.append(rows.to_entry(row))
            except rows.UNREADABLE:
                self.tell(str(rows.damaged_game(row["number"])))
        return entries


def _find(db: sqlite3.Connection, stored: Stored) -> sqlite3.Row | None:
    """Find a game's row by its id and its dice.

    Its number is not enough: a game that is deleted while being played comes back with a new one.
    """
    query = """SELECT number, seats, moves FROM games WHERE id IS ? AND stream = ?
        ORDER BY number = ? DESC"""
    values = stored.game.id, str(stored.live.stream), stored.number
    row: sqlite3.Row | None = db.execute(query, values).fetchone()
    return row
