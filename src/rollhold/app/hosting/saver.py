"""Keeps one hosted table's state in the store."""

import time

from rollhold.storage.hosted import TableState, save_hosted
from rollhold.storage.store import Store

# A move leaves the table's own state as it was. So it is saved again only this often, in seconds,
# to show that the table is still in use.
RENEW_AFTER = 60


class Saver:
    def __init__(self, store: Store, code: str) -> None:
        self._store, self._code = store, code
        self._saved: TableState | None = None
        self._saved_at = 0.0
        self._is_behind = False  # whether anything has happened since the last save that worked

    def save(self, state: TableState) -> None:
        """Note that the table has been used, and save its state if that is due."""
        self._is_behind = True
        if state != self._saved or time.time() - self._saved_at > RENEW_AFTER:
            self.flush(state)

    def flush(self, state: TableState) -> None:
        """Save now, if the table has been used since it was last saved."""
        if self._is_behind and save_hosted(self._store, self._code, state):
            self._saved, self._saved_at, self._is_behind = state, time.time(), False

    def forget(self) -> None:
        self._is_behind = False
        save_hosted(self._store, self._code, None)
