"""Tells a damaged store from one that is only locked, full or read-only."""

import sqlite3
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


def has_bad_versions(path: Path) -> bool:
    """Whether SQLite's own versions, in bytes 18 and 19, are wrong. It calls that "read-only"."""
    with path.open("rb") as file:
        return max(file.read(20)[18:], default=0) > 2


def is_damaged(path: Path) -> bool:
    """Examine the whole file, so that a mistake in our own SQL is never taken for damage."""
    if has_bad_versions(path):
        return True
    try:
        with closing(sqlite3.connect(path)) as db:
            db.text_factory = strict_text
            check_integrity(db)
            for table in _our_tables(format_of(db)):
                for _ in db.execute(f"SELECT * FROM {table}"):
                    pass  # reading a row checks its text
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        return may_be_damage(error) and error_code(error) != sqlite3.SQLITE_READONLY
    return False


def check_integrity(db: sqlite3.Connection) -> None:
    """Raise Damaged unless the store has its format's tables, and its pages and indexes agree."""
    version, found = format_of(db), columns_by_table(db)
    if not 0 <= version <= len(MIGRATIONS) or (version == 0 and found):
        raise Damaged
    if not _our_tables(version).items() <= found.items():
        raise Damaged
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damaged


def _our_tables(version: int) -> dict[str, list[tuple[object, ...]]]:
    """Return the tables that a store has in one format, each with its columns."""
    with closing(sqlite3.connect(":memory:")) as model:
        for step in MIGRATIONS[:version]:
            step(model)
        return columns_by_table(model)


def columns_by_table(db: sqlite3.Connection) -> dict[str, list[tuple[object, ...]]]:
    names = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    query = "SELECT * FROM pragma_table_info(?)"
    return {name: list(map(tuple, db.execute(query, (name,)))) for name in names}
