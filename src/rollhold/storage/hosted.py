"""Saves the tables that are open to guests, so that they survive a restart of the server."""

import sqlite3
import time

from rollhold.storage.store import Store


def load_hosted(store: Store, within: float) -> dict[str, str]:
    """Return each table's state by its code. First forget any older than `within` seconds."""

    def work(db: sqlite3.Connection) -> dict[str, str]:
        db.execute("DELETE FROM hosted WHERE touched < ?", (time.time() - within,))
        return dict(map(tuple, db.execute("SELECT code, state FROM hosted ORDER BY touched")))

    return store.database.run(work, write=True)


def save_hosted(store: Store, code: str, state: str | None) -> None:
    """Save a table's state, or forget the table if the state is None."""

    def work(db: sqlite3.Connection) -> None:
        db.execute("DELETE FROM hosted WHERE code = ?", (code,))
        if state is not None:
            db.execute("INSERT INTO hosted VALUES (?, ?, ?)", (code, int(time.time()), state))

    store.write_or_warn(work)
