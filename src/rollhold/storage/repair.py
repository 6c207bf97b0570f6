"""Tells whether a store is really damaged, and makes a new one from what is left of it."""

import os
import sqlite3
import time
from collections import deque
from contextlib import closing, suppress
from pathlib import Path

from rollhold.storage import rows
from rollhold.storage.migrations import MIGRATIONS, format_of, migrate
from rollhold.storage.salvage import Remains, Values, read_remains

NEWEST_CONCEIVABLE = 100  # a higher format is a damaged header, and not a future release


class Damaged(sqlite3.DatabaseError):
    """What SQLite does not count as damage, but we do."""


def strict_text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise Damaged from None


def error_code(error: Exception) -> int:
    """SQLite's main reason, without the detail in the upper bits. It is 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def may_be_damage(error: Exception) -> bool:
    """A full disk or a lock says nothing about the file."""
    around_it = (
        sqlite3.SQLITE_BUSY,
        sqlite3.SQLITE_LOCKED,
        sqlite3.SQLITE_FULL,
        sqlite3.SQLITE_IOERR,
        sqlite3.SQLITE_CANTOPEN,
        sqlite3.SQLITE_PROTOCOL,
    )
    return error_code(error) not in around_it


def is_damaged(path: Path) -> bool:
    """Looks at the file itself, so that a mistake in our own SQL is never taken for damage."""
    with path.open("rb") as file:
        if max(file.read(20)[18:], default=0) > 2:  # SQLite would take it for read-only
            return True
    try:
        with closing(sqlite3.connect(path)) as db:
            db.text_factory = strict_text
            _examine(db)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        return may_be_damage(error) and error_code(error) != sqlite3.SQLITE_READONLY
    return False


def _examine(db: sqlite3.Connection) -> None:
    version = format_of(db)
    with closing(sqlite3.connect(":memory:")) as model:
        for step in MIGRATIONS[: max(0, version)]:
            step(model)
        tables = _tables(model)
    known = 0 <= version <= len(MIGRATIONS) and tables.items() <= _tables(db).items()
    if not known or (version == 0 and _tables(db)):
        raise Damaged
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damaged
    for table in tables:
        deque(db.execute(f"SELECT * FROM {table}"), maxlen=0)  # reading it all checks the text


def _tables(db: sqlite3.Connection) -> dict[str, list[tuple[object, ...]]]:
    """Each table with its columns."""
    names = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    query = "SELECT * FROM pragma_table_info(?)"
    return {name: db.execute(query, (name,)).fetchall() for name in names}


def rebuild(path: Path) -> str:
    """Keep the damaged file beside a new store, and say what became of the games."""
    stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
    aside, draft = path.with_name(f"damaged-{stamp}.sqlite3"), path.with_name(f"new-{stamp}")
    try:
        with closing(sqlite3.connect(draft, isolation_level=None)) as db:
            migrate(db, draft)
            outcome = _carry_over(read_remains(path), db)
        for ending in ("", "-journal", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{path}{ending}").rename(f"{aside}{ending}")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return f"The store of games was damaged. {outcome} The damaged file is kept as {aside}."


def _carry_over(remains: Remains, db: sqlite3.Connection) -> str:
    # An index entry with a name in front is a setting's. All others are games'.
    known = {e[-1] for e in remains.index_entries if e and (len(e) > 2 or type(e[0]) is int)}
    saved, highest, games = set(), 0, []
    db.execute("BEGIN")
    for number, values in remains.rows:
        match values:
            case ["games", int(highest)]:  # SQLite's own note of the last number given out
                db.execute("DELETE FROM sqlite_sequence")
                db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (highest,))
            case [str(name), str(value)]:
                db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))
            case [str(), int(), str()]:
                db.execute("INSERT OR REPLACE INTO hosted VALUES (?, ?, ?)", values)
            case [None, int(), _, _, _, _, *_]:  # the row's own number stands in for the None
                known.add(number)
                games.append([number, *values[1:]])
    for old in _in_todays_format(games):
        with suppress(*rows.UNREADABLE, sqlite3.Error, OverflowError):
            _insert(db, old)
            saved.add(old["number"])
    db.execute("COMMIT")
    if not known:
        return "No game could be read from it."
    lost = f"{len(known - saved):,}{'' if highest in known else ' that are known of'}"
    return f"Games saved from it: {len(saved):,}. Games lost: {lost}."


def _in_todays_format(games: list[Values]) -> list[sqlite3.Row]:
    """Migrates the rows in memory. Each joins at the format that has its number of columns."""
    with closing(sqlite3.connect(":memory:")) as model:
        for step in MIGRATIONS:
            step(model)
            width = len(_tables(model)["games"])
            query = f"INSERT OR IGNORE INTO games VALUES ({', '.join('?' * width)})"
            model.executemany(query, (values for values in games if len(values) == width))
        model.row_factory = sqlite3.Row
        model.text_factory = lambda data: data.decode(errors="replace")
        return model.execute("SELECT * FROM games").fetchall()


def _insert(db: sqlite3.Connection, old: sqlite3.Row) -> None:
    """The game is replayed, so that only a legal one is carried over."""
    row = rows.to_row(rows.to_game(old)) | {"number": old["number"], "touched": old["touched"]}
    with suppress(*rows.UNREADABLE):
        rows.to_entry(row | {"grades": old["grades"]})
        row["grades"] = old["grades"]
    slots = ", ".join(f":{column}" for column in row)
    db.execute(f"INSERT INTO games ({', '.join(row)}) VALUES ({slots})", row)
