"""All the tables that are open to guests, and the key that lets guests in."""

import base64
import os
import time
from contextlib import suppress

from rollhold.app.hosting.table import HostedTable
from rollhold.errors import RollholdError
from rollhold.storage.hosted import load_hosted, save_hosted
from rollhold.storage.rows import UNREADABLE
from rollhold.storage.settings import Setting
from rollhold.storage.store import Store

MOST_TABLES = 200
# Seconds with none of its players here, after which a table is closed. Its game stays in History.
ABANDONED_WAITING, ABANDONED_PLAYING = 10 * 60, 60 * 60
FORGOTTEN = 24 * 60 * 60  # while the server is not running
_KEY = Setting[str]("host key", "", lambda key: key if key.isalnum() else "")


class Lobby:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.key = store.setting(_KEY)
        if not self.key:
            self.replace_key()
        self.tables: dict[str, HostedTable] = {}
        for code, state in load_hosted(store, FORGOTTEN).items():
            with suppress(*UNREADABLE):  # a damaged table is dropped
                (table := HostedTable(store, code)).restore(state)
                self.tables[code] = table

    def replace_key(self) -> None:
        self.key = base64.b32encode(os.urandom(15)).decode().lower()
        self._store.save_setting(_KEY, self.key)

    def table_for(self, secret: str) -> HostedTable:
        """A new table, unless this request has been seen before."""
        code = secret[:10]  # of the secret's digest, so it gives nothing away
        if code not in self.tables and len(self.tables) >= MOST_TABLES:
            raise RollholdError(
                f"All {MOST_TABLES} tables are in use. Join one, or try again later."
            )
        return self.tables.setdefault(code, HostedTable(self._store, code))

    def close(self, table: HostedTable) -> None:
        if table.referee:
            table.referee.close()
        save_hosted(self._store, table.code, None)


def is_abandoned(table: HostedTable) -> bool:
    limit = ABANDONED_PLAYING if table.referee else ABANDONED_WAITING
    gone = [place.gone_since for place in table.places if place.secret]
    return all(since is not None and time.monotonic() - since > limit for since in gone)
