"""Tells a damaged store from one that is only locked, full or read-only."""

import sqlite3
from collections import deque
from contextlib import closing
from pathlib import Path

from rollhold.storage.migrations import MIGRATIONS, format_of


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite itself does not notice, such as text that is not UTF-8."""


def strict_text(data: bytes) -> str:
    """Decode a text value from the store. Raise Damaged if it is not UTF-8."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise Damaged from None


def error_code(error: Exception) -> int:
    """Return SQLite's primary result code for an error, or 0 if it is not from SQLite."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def may_be_damage(error: Exception) -> bool:
    """Whether an error could come from the file's contents. A lock or a full disk cannot."""
    return error_code(error) not in (
        sqlite3.SQLITE_BUSY,
        sqlite3.SQLITE_LOCKED,
        sqlite3.SQLITE_FULL,
        sqlite3.SQLITE_IOERR,
        sqlite3.SQLITE_CANTOPEN,
        sqlite3.SQLITE_PROTOCOL,
    )


def is_damaged(path: Path) -> bool:
    """Examine the whole file, so that a mistake in our own SQL is never taken for damage."""
    with path.open("rb") as file:
        # Bytes 18 and 19 are SQLite's own versions. If they are wrong, it says only "read-only".
        if max(file.read(20)[18:], default=0) > 2:
            return True
    try:
        with closing(sqlite3.connect(path)) as db:
            db.text_factory = strict_text
            _examine(db)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        return may_be_damage(error) and error_code(error) != sqlite3.SQLITE_READONLY
    return False


def _examine(db: sqlite3.Connection) -> None:
    """Raise an error unless the store has the tables of its format, and all of them can be read."""
    version = format_of(db)
    with closing(sqlite3.connect(":memory:")) as model:
        for step in MIGRATIONS[: max(0, version)]:
            step(model)
        expected = columns_by_table(model)
    found = columns_by_table(db)
    known = 0 <= version <= len(MIGRATIONS) and expected.items() <= found.items()
    if not known or (version == 0 and found):
        raise Damaged
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damaged
    for table in expected:
        deque(db.execute(f"SELECT * FROM {table}"), maxlen=0)  # reading every row checks its text


def columns_by_table(db: sqlite3.Connection) -> dict[str, list[tuple[object, ...]]]:
    names = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    query = "SELECT * FROM pragma_table_info(?)"
    return {name: db.execute(query, (name,)).fetchall() for name in names}
