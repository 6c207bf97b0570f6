"""The SQLite file: where it is, its format version, and what to do when it fails."""

import os
import re
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from rollhold.errors import RollholdError

Result = TypeVar("Result")

VERSION = 1
_SCHEMA = (
    """CREATE TABLE games (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        touched INTEGER NOT NULL,  -- highest for the game played or imported last
        id TEXT, date TEXT,
        game TEXT NOT NULL, variant TEXT, target INTEGER NOT NULL,
        name1 TEXT NOT NULL, name2 TEXT NOT NULL, computer TEXT, bot_path BLOB,
        first INTEGER NOT NULL, start1 INTEGER NOT NULL, start2 INTEGER NOT NULL,
        seed TEXT, given_dice INTEGER NOT NULL, faces TEXT NOT NULL, stream TEXT NOT NULL,
        moves TEXT NOT NULL, picked TEXT NOT NULL, hinted INTEGER NOT NULL,
        story TEXT NOT NULL, summary TEXT NOT NULL, grades TEXT  -- derived, and kept for speed
    )""",
    "CREATE INDEX games_by_touch ON games (touched)",
    "CREATE INDEX games_by_id ON games (id, story)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA user_version = {VERSION}",
)


class Unavailable(RollholdError):
    """The store cannot be read or written just now."""


class Damaged(Exception):
    """The file is a database, but not ours."""


def _is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)  # unreadable text has none
    wrong_schema = re.search("no such (table|column)|has no column", str(error))
    return bool(wrong_schema) or code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def data_folder() -> Path:
    if folder := os.environ.get("ROLLHOLD_HOME"):
        return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (Path's own can raise)
    import platformdirs

    return platformdirs.user_data_path("rollhold", appauthor=False)


class Database:
    """Runs each piece of work as one transaction on its own connection, so threads may share it."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.path = data_folder() / "rollhold.sqlite3"
        self._tell = tell

    def run(self, work: Callable[[sqlite3.Connection], Result], write: bool = False) -> Result:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            before = self._identity()
            try:
                return self._transact(work, write)
            except (sqlite3.DatabaseError, Damaged) as error:
                if not _is_damage(error):
                    raise
                if self._identity() == before:  # if not, another process has seen to it
                    self._set_aside()
                return self._transact(work, write)
        except (sqlite3.Error, OSError, Damaged) as error:
            raise Unavailable(f"Cannot use {self.path}: {self._cause(error)}.") from None

    def _transact(self, work: Callable[[sqlite3.Connection], Result], write: bool) -> Result:
        with closing(sqlite3.connect(self.path, timeout=5, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            is_new = self._version(db) == 0
            db.execute("BEGIN IMMEDIATE" if write or is_new else "BEGIN")
            if is_new and self._version(db) == 0:  # asked again, now that we hold the lock
                if db.execute("SELECT 1 FROM sqlite_master").fetchone():
                    raise Damaged
                for statement in _SCHEMA:
                    db.execute(statement)
            result = work(db)
            db.execute("COMMIT")
            return result

    def _version(self, db: sqlite3.Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise Unavailable(
                f"{self.path} is from a newer Rollhold (format {version}; this one reads "
                f"{VERSION}), and is left as it is. Upgrade to use it."
            )
        return version

    def _identity(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def _set_aside(self) -> None:
        stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        aside = self.path.rename(self.path.with_name(f"damaged-{stamp}.sqlite3"))
        with suppress(FileNotFoundError):
            Path(f"{self.path}-journal").rename(f"{aside}-journal")
        self._tell(f"The store of games was damaged. It is kept as {aside}, and a new one begun.")

    def _cause(self, error: Exception) -> str:
        if isinstance(error, FileExistsError):
            return "its folder's name is taken by a file"
        if isinstance(error, OSError):
            return str(error.strerror).lower()
        if not os.access(self.path.parent, os.W_OK):
            return "its folder is read-only"
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_IOERR_WRITE:
            return "writing failed, and the disk may be full"
        return str(error) or "it is damaged"
