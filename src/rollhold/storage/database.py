"""The SQLite file: where it is, and what to do when it fails."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TypeVar

import platformdirs

from rollhold.errors import RollholdError
from rollhold.storage.migrations import MIGRATIONS, format_of, migrate
from rollhold.storage.repair import (
    NEWEST_CONCEIVABLE,
    Damaged,
    error_code,
    is_damaged,
    may_be_damage,
    rebuild,
    strict_text,
)
from rollhold.system.lock import locked

Result = TypeVar("Result")
Work = Callable[[sqlite3.Connection], Result]

PATIENCE = 5.0  # seconds to wait for another writer
BRIEF_PATIENCE = 0.05  # once that has run out, so that each move is not held up again


class StoreUnavailable(RollholdError):
    """The store cannot be read or written just now."""


def data_folder() -> Path:
    if folder := os.environ.get("ROLLHOLD_HOME"):
        return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (Path's own can raise)
    return platformdirs.user_data_path("rollhold", appauthor=False)


class Database:
    """Runs each piece of work as one transaction on its own connection, so threads may share it."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.path = data_folder() / "rollhold.sqlite3"
        self._tell = tell
        self._patience = PATIENCE
        self._writing = threading.Lock()  # threads queue here, as SQLite would have them sleep

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        """Makes saving quicker, as SQLite tidies up whenever its last connection closes."""
        self.run(lambda db: None, write=True)
        with closing(self._connect()) as idle:
            format_of(idle)
            yield

    def run(self, work: Work[Result], write: bool = False) -> Result:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                return self._transact(work, write)
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                if not write and self._can_only_look(error):
                    return self._look(work)
                if not may_be_damage(error):
                    raise
            self._repair()
            return self._transact(work, write)
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            self._patience = BRIEF_PATIENCE
            raise StoreUnavailable(f"Cannot use {self.path}: {self._cause(error)}.") from None

    def _transact(self, work: Work[Result], write: bool) -> Result:
        turn = self._writing if write else nullcontext()
        with turn, locked(self.path.parent), closing(self._connect()) as db:
            self._bring_up_to_date(db)
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            result = work(db)
            db.execute("COMMIT")
            if write:
                self._patience = PATIENCE
                with suppress(sqlite3.OperationalError):  # it will be tried again
                    db.execute("PRAGMA busy_timeout = 0")
                    db.execute("PRAGMA journal_mode = WAL")  # so that no reader holds up a move
            return result

    def _connect(self, options: str = "") -> sqlite3.Connection:
        name = f"{self.path.as_uri()}?{options}" if options else self.path
        db = sqlite3.connect(name, self._patience, isolation_level=None, uri=bool(options))
        db.row_factory = sqlite3.Row
        db.text_factory = strict_text
        return db

    def _can_only_look(self, error: Exception) -> bool:
        """To read in its usual way SQLite makes files, which a read-only or full folder refuses."""
        code, log = error_code(error), Path(f"{self.path}-wal")
        refused = code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR)
        return refused and self.path.is_file() and not (log.exists() and log.stat().st_size)

    def _look(self, work: Work[Result]) -> Result:
        """Read without writing anything. An older format is brought up to date in memory."""
        with (
            closing(self._connect("immutable=1")) as db,
            closing(self._connect("mode=memory")) as copy,
        ):
            if self._format(db) == len(MIGRATIONS):
                return work(db)
            db.backup(copy)
            for step in MIGRATIONS[format_of(db) :]:
                step(copy)
            return work(copy)

    def _bring_up_to_date(self, db: sqlite3.Connection) -> None:
        if self._format(db) < len(MIGRATIONS):
            migrate(db, self.path)

    def _format(self, db: sqlite3.Connection) -> int:
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        version, parts = db.execute(query).fetchone()
        if not 0 <= version <= NEWEST_CONCEIVABLE or (version == 0 and parts):
            raise Damaged
        if version > len(MIGRATIONS):
            raise StoreUnavailable(
                f"{self.path} is from a newer Rollhold (format {version}; this one reads "
                f"{len(MIGRATIONS)}), and is left as it is. Upgrade to use it."
            )
        return int(version)

    def _repair(self) -> None:
        with locked(
            self.path.parent, exclusive=True
        ):  # another process may have seen to it meanwhile
            news = rebuild(self.path) if is_damaged(self.path) else ""
        if news:
            self._tell(news)

    def _cause(self, error: Exception) -> str:
        if isinstance(error, FileExistsError):
            return "its folder's name is taken by a file"
        if not os.access(self.path.parent, os.W_OK):
            return "its folder is read-only"
        if isinstance(error, OSError):
            return str(error.strerror).lower()
        code = error_code(error)
        if code == sqlite3.SQLITE_IOERR:
            return "writing failed, and the disk may be full"
        if code == sqlite3.SQLITE_BUSY:
            return "another program has locked it"
        return str(error) or "it is damaged"
