"""The SQLite file: where it is, and what to do when it fails."""

import os
import re
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

import platformdirs

from rollhold.errors import RollholdError
from rollhold.storage.migrations import MIGRATIONS, migrate

Result = TypeVar("Result")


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
            self._bring_up_to_date(db)
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            result = work(db)
            db.execute("COMMIT")
            return result

    def _bring_up_to_date(self, db: sqlite3.Connection) -> None:
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        version, parts = db.execute(query).fetchone()
        if version > len(MIGRATIONS):
            raise Unavailable(
                f"{self.path} is from a newer Rollhold (format {version}; this one reads "
                f"{len(MIGRATIONS)}), and is left as it is. Upgrade to use it."
            )
        if version <= 0 and parts:
            raise Damaged
        if version < len(MIGRATIONS):
            migrate(db, self.path)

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
