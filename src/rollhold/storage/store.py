"""The user's games and settings."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from rollhold.coach.review import Grade
from rollhold.errors import ChangedElsewhere, RollholdError
from rollhold.play.game import Game, with_person_renamed
from rollhold.storage import rows
from rollhold.storage.database import Database, StoreUnavailable
from rollhold.storage.importing import continued, twin_of, under_later_names
from rollhold.storage.rows import Entry

_RENAMINGS = "renamings"  # so that an export from before one is still known
_NEXT_TOUCH = "(SELECT coalesce(max(touched), 0) + 1 FROM games)"


class Stored(NamedTuple):
    number: int
    game: Game


class Imported(NamedTuple):
    number: int
    outcome: str  # "added", or one of a Twin's


class Store:
    """`tell` gets what the user should know about the store while their game goes on."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.tell = tell  # a window puts its own here once it is open
        self.database = Database(lambda notice: self.tell(notice))
        self._warned = False

    def warn_once(self, problem: StoreUnavailable) -> None:
        if not self._warned:
            self._warned = True
            self.tell(f"{problem} You can play on, but nothing is being saved.")

    @property
    def path(self) -> Path:
        """Where the file really is. Python from the Microsoft Store moves it without saying."""
        return self.database.path.resolve()

    def entries(self, limit: int = -1) -> list[Entry]:
        """The games, the latest first."""
        return self._entries("?", True, limit)

    def latest_own(self, kind: str | None) -> Entry | None:
        """The latest game, or the latest of one kind, that was not the user's guests'."""
        return next(iter(self._entries("game = coalesce(?, game) AND NOT hosted", kind, 1)), None)

    def entry(self, number: int) -> Entry:
        if not (found := self._entries("number = ?", str(number), 1)):
            raise no_such_game(number)
        return found[0]

    def latest_unfinished(self) -> Entry | None:
        no_winner = "CASE WHEN json_valid(summary) THEN json_extract(summary, ?) IS NULL END"
        return next(iter(self._entries(f"{no_winner} AND NOT hosted", "$[1]", 1)), None)

    def count(self) -> int:
        query = "SELECT count(*) FROM games"
        return int(self.database.run(lambda db: db.execute(query).fetchone()[0]))

    def _entries(self, condition: str, value: object, limit: int) -> list[Entry]:
        chosen = f"WHERE {condition} ORDER BY touched DESC LIMIT ?"
        query = f"SELECT {rows.ENTRY_COLUMNS} FROM games {chosen}"
        entries = []
        for row in self.database.run(lambda db: db.execute(query, (value, limit)).fetchall()):
            try:
                entries.append(rows.to_entry(row))
            except rows.UNREADABLE:
                self.tell(_unreadable(row["number"]))
        return entries

    def reload(self, stored: Stored) -> Stored:
        """A game as it stands now, under whatever number."""

        def work(db: sqlite3.Connection) -> Stored:
            row = _find(db, stored)
            return _fetch(db, row["number"]) if row else stored

        return self.database.run(work)

    def load(self, number: int | None = None) -> Stored:
        """A game by its number, by default the latest."""
        if number is None:
            if not (latest := self.entries(limit=1)):
                raise RollholdError("No games are stored yet. `rollhold play pig` starts one.")
            number = latest[0].number
        return self.database.run(lambda db: _fetch(db, number))

    def save(self, game: Game, before: Stored | None) -> Stored:
        """Store a game, over what it was before. Raises Overtaken if that has moved on."""

        def work(db: sqlite3.Connection) -> int:
            if before and (row := _find(db, before)):
                renamed_elsewhere = rows.read_seats(row["seats"])[0] != before.game.seats
                if row["moves"] != rows.write_moves(before.game) or renamed_elsewhere:
                    raise ChangedElsewhere("This game has gone on in another window or terminal.")
                return _update(db, row["number"], game)
            return _insert(db, game)  # new, or deleted elsewhere while it was being played

        stored = Stored(self.database.run(work, write=True), game)
        self._warned = False  # so that a new failure is told
        return stored

    def add_record(self, game: Game) -> Imported:
        """Store an imported game, unless it is here already."""
        renamings = self.setting(_RENAMINGS)

        def work(db: sqlite3.Connection) -> Imported:
            for each in under_later_names(game, renamings):
                if twin := twin_of(db, each):
                    if twin.outcome == "continued":
                        _update(db, twin.number, continued(_fetch(db, twin.number).game, each))
                    return Imported(*twin)
            return Imported(_insert(db, game), "added")

        return self.database.run(work, write=True)

    def delete(self, number: int) -> None:
        query = "DELETE FROM games WHERE number = ?"
        self.database.run(lambda db: db.execute(query, (number,)), write=True)

    def people(self) -> list[str]:
        """Everyone who has played, the latest first, in their latest spelling."""
        query = "SELECT seats FROM games GROUP BY seats ORDER BY max(touched) DESC"
        found: dict[str, str] = {}
        for row in self.database.run(lambda db: db.execute(query).fetchall()):
            with suppress(*rows.UNREADABLE):
                for seat in filter(lambda seat: seat.is_person, rows.read_seats(row[0])[0]):
                    found.setdefault(seat.name.casefold(), seat.name)
        return list(found.values())

    def rename(self, old: str, new: str, only_check: bool = False) -> int:
        """Rename a person in all their games or, if any refuses it, in none. Gives how many."""

        def work(db: sqlite3.Connection) -> int:
            changes = []
            for row in db.execute(f"SELECT {rows.GAME_COLUMNS} FROM games"):
                try:
                    game = rows.to_game(row)
                except rows.UNREADABLE:
                    continue
                try:
                    changed = with_person_renamed(game, old, new)
                except RollholdError:
                    raise RollholdError(
                        f"{old} and {new} both played in game {row['number']}, "
                        f"so they are not one person."
                    ) from None
                if changed is not game:
                    changes.append(
                        (rows.write_seats(changed), rows.fingerprint(changed), row["number"])
                    )
            if not only_check:
                query = "UPDATE games SET seats = ?, fingerprint = ? WHERE number = ?"
                db.executemany(query, changes)
            return len(changes)

        games = self.database.run(work, write=True)
        if not only_check:
            earlier = self.setting(_RENAMINGS)
            self.keep_setting(
                _RENAMINGS, [*(earlier if isinstance(earlier, list) else []), [old, new]]
            )
        return games

    def keep_grades(self, graded: list[tuple[Game, list[Grade]]]) -> None:
        """A game that is not stored, or has moved on since, is passed over."""
        query = "UPDATE games SET grades = ? WHERE id IS ? AND fingerprint = ? AND moves = ?"
        values = [
            (json.dumps(grades), game.id, rows.fingerprint(game), rows.write_moves(game))
            for game, grades in graded
        ]
        self.database.run(lambda db: db.executemany(query, values), write=True)

    def setting(self, name: str) -> Any:
        """A setting's value, or None. Like `keep_setting`, it never stops a game."""
        query = "SELECT value FROM settings WHERE name = ?"
        try:
            row = self.database.run(lambda db: db.execute(query, (name,)).fetchone())
            return json.loads(row["value"]) if row else None
        except StoreUnavailable as problem:
            self.warn_once(problem)
        except (ValueError, TypeError):
            pass  # a damaged value counts as none
        return None

    def keep_setting(self, name: str, value: object) -> None:
        query = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
        try:
            self.database.run(lambda db: db.execute(query, (name, json.dumps(value))), write=True)
        except StoreUnavailable as problem:
            self.warn_once(problem)


def no_such_game(number: int) -> RollholdError:
    return RollholdError(f"There is no game {number}. `rollhold history` lists them.")


def _unreadable(number: int) -> str:
    return f"Game {number} is damaged, and cannot be read. It is left as it is."


def _find(db: sqlite3.Connection, stored: Stored) -> sqlite3.Row | None:
    """Not by its number alone: a game that is deleted and played on comes back under another."""
    query = """SELECT number, seats, moves FROM games WHERE id IS ? AND stream = ?
        ORDER BY number = ? DESC"""
    values = stored.game.id, str(stored.game.stream), stored.number
    row: sqlite3.Row | None = db.execute(query, values).fetchone()
    return row


def _fetch(db: sqlite3.Connection, number: int) -> Stored:
    # As text, because a typed number may be too large for SQLite.
    query = f"SELECT {rows.GAME_COLUMNS} FROM games WHERE number = ?"
    row = db.execute(query, (str(number),)).fetchone()
    if row is None:
        raise no_such_game(number)
    try:
        game = rows.to_game(row)
        game.replay()
    except rows.UNREADABLE:
        raise RollholdError(_unreadable(number)) from None
    return Stored(number, game)


def _insert(db: sqlite3.Connection, game: Game) -> int:
    row = rows.to_row(game)
    slots = ", ".join(f":{column}" for column in row)
    query = f"INSERT INTO games (touched, {', '.join(row)}) VALUES ({_NEXT_TOUCH}, {slots})"
    return db.execute(query, row).lastrowid or 0


def _update(db: sqlite3.Connection, number: int, game: Game) -> int:
    row = rows.to_row(game)
    changes = ", ".join(f"{column} = :{column}" for column in row)
    query = f"UPDATE games SET touched = {_NEXT_TOUCH}, {changes} WHERE number = :number"
    db.execute(query, {**row, "number": number})
    return number
