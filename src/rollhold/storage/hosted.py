"""The tables that are open to guests, so that they outlast the server."""

import sqlite3
import time

from rollhold.storage.database import StoreUnavailable
from rollhold.storage.store import Store


def load_hosted(store: Store, within: float) -> dict[str, str]:
    """Each table's state by its code. Any not kept in the last so many seconds is forgotten."""

    def work(db: sqlite3.Connection) -> dict[str, str]:
        db.execute("DELETE FROM hosted WHERE touched < ?", (time.time() - within,))
        return dict(map(tuple, db.execute("SELECT code, state FROM hosted ORDER BY touched")))

    return store.database.run(work, write=True)


def keep_hosted(store: Store, code: str, state: str | None) -> None:
    """A state of None forgets the table. Like a setting, this never stops a game."""

    def work(db: sqlite3.Connection) -> None:
        db.execute("DELETE FROM hosted WHERE code = ?", (code,))
        if state is not None:
            db.execute("INSERT INTO hosted VALUES (?, ?, ?)", (code, int(time.time()), state))

    try:
        store.database.run(work, write=True)
    except StoreUnavailable as problem:
        store.warn_once(problem)
