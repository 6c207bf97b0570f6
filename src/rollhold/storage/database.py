"""The SQLite file: where it is, how work is done on it, and what happens when that fails."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TypeVar

import platformdirs

from rollhold.errors import RollholdError
from rollhold.storage.damage import (
    Damaged,
    check_integrity,
    error_code,
    has_bad_versions,
    is_damaged,
    may_be_damage,
    strict_text,
)
from rollhold.storage.migrations import MIGRATIONS, format_of, migrate
from rollhold.system.lock import locked

Result = TypeVar("Result")
Work = Callable[[sqlite3.Connection], Result]

TIMEOUT = 5.0  # seconds to wait for another writer
SHORT_TIMEOUT = 0.05  # used after a failure, so that a locked file cannot slow every move
MAX_FORMAT = 100  # a higher format means a damaged header, and not a future release


class StoreUnavailable(RollholdError):
    """The store cannot be read or written just now."""


def data_folder() -> Path:
    """Return the folder of the user's data: ROLLHOLD_HOME, or else the system's usual place."""
    if folder := os.environ.get("ROLLHOLD_HOME"):
        return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (Path's own can raise)
    return platformdirs.user_data_path("rollhold", appauthor=False)


class Database:
    """Runs work on the store.

    Each piece of work is one transaction on its own connection, so threads may share this object.
    """

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.path = data_folder() / "rollhold.sqlite3"
        self._tell = tell
        self._timeout = TIMEOUT
        self._is_checked = False
        self._writing = threading.Lock()  # threads queue on this; SQLite would make them sleep

    @contextmanager
    def held_open(self) -> Iterator[None]:
        """Keep a spare connection open, which speeds up saving.

        SQLite tidies its files whenever the last connection closes, and that takes time.
        """
        self.run(lambda db: None, write=True)
        with closing(self._connect()) as idle:
            format_of(idle)
            yield

    def empty_log(self) -> None:
        """Clear SQLite's log of recent changes, which still holds rows that have been deleted.

        If another program is using the store, SQLite does this later, when the last one closes it.
        """
        with suppress(sqlite3.Error), self._writing, closing(self._connect()) as db:
            db.execute("PRAGMA busy_timeout = 0")
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def check_once(self) -> None:
        """Look through the whole file for damage, and repair it, unless that has been done.

        SQLite notices most damage by itself, but not all. A bad index can hide games from a list,
        and a bad page can make the next write land on top of other games.
        """
        if not self._is_checked:
            self.run(check_integrity)
            self._is_checked = True

    def run(self, work: Work[Result], write: bool = False) -> Result:
        """Call `work` in a transaction, and return its result.

        An old store is migrated first, and a damaged one repaired. Raise StoreUnavailable if the
        store cannot be used.
        """
        if write:
            self.check_once()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                return self._transact(work, write)
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                if not write and self._is_read_only(error):
                    return self._read_only(work)
                if not may_be_damage(error):
                    raise
            self._repair()
            return self._transact(work, write)
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            self._timeout = SHORT_TIMEOUT
            raise StoreUnavailable(f"Cannot use {self.path}: {self._cause(error)}.") from None

    def _transact(self, work: Work[Result], write: bool) -> Result:
        """Make one attempt at the work."""
        turn = self._writing if write else nullcontext()
        with turn, locked(self.path.parent), closing(self._connect()) as db:
            if self._format(db) < len(MIGRATIONS):
                check_integrity(db)  # since a migration writes
                migrate(db, self.path)
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            result = work(db)
            db.execute("COMMIT")
            if write:
                self._timeout = TIMEOUT
                with suppress(sqlite3.OperationalError):  # the next write will try again
                    db.execute("PRAGMA busy_timeout = 0")
                    db.execute("PRAGMA journal_mode = WAL")  # so that no reader holds up a move
            return result

    def _connect(self, options: str = "") -> sqlite3.Connection:
        name = f"{self.path.as_uri()}?{options}" if options else self.path
        db = sqlite3.connect(name, self._timeout, isolation_level=None, uri=bool(options))
        db.row_factory = sqlite3.Row
        db.text_factory = strict_text
        return db

    def _is_read_only(self, error: Exception) -> bool:
        """Whether reading failed only because SQLite could not make its helper files."""
        code, log = error_code(error), Path(f"{self.path}-wal")
        refused = code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR)
        if not (refused and self.path.is_file()) or has_bad_versions(self.path):
            return False
        return not (log.exists() and log.stat().st_size)

    def _read_only(self, work: Work[Result]) -> Result:
        """Do the work without writing anything. An older format is migrated in memory."""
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

    def _format(self, db: sqlite3.Connection) -> int:
        """Return the store's format. Raise an error if it is impossible, or newer than ours."""
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        version, parts = db.execute(query).fetchone()
        if not 0 <= version <= MAX_FORMAT or (version == 0 and parts):
            raise Damaged
        if version > len(MIGRATIONS):
            raise StoreUnavailable(
                f"{self.path} is from a newer Rollhold (format {version}; this one reads "
                f"{len(MIGRATIONS)}), and is left as it is. Upgrade to use it. If there is no "
                "newer Rollhold, the file is damaged: move it away, and `rollhold import` it."
            )
        return int(version)

    def _repair(self) -> None:
        """Rebuild the store if it is really damaged, and tell the user."""

        from rollhold.storage.repair import rebuild  # hardly ever needed, so not loaded at launch

        with locked(self.path.parent, exclusive=True):
            # Check again under the lock, as another process may have repaired it meanwhile.
            news = rebuild(self.path) if is_damaged(self.path) else ""
        if news:
            self._tell(news)

    def _cause(self, error: Exception) -> str:
        """Put an error's cause into a user's words."""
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
