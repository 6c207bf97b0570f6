"""All the tables that are open to guests, the keys that let people in, and the limits on tables."""

import base64
import hmac
import os
from contextlib import suppress

from rollhold.app.hosting.guests import Guest
from rollhold.app.hosting.table import HostedTable
from rollhold.errors import RollholdError
from rollhold.storage.database import StoreUnavailable
from rollhold.storage.hosted import TableState, load_hosted
from rollhold.storage.renaming import RENAMINGS
from rollhold.storage.rows import UNREADABLE
from rollhold.storage.settings import Setting
from rollhold.storage.store import Store

MOST_TABLES = 200
MOST_FROM_AN_ADDRESS = 40  # a whole class may share one address, behind a school's router
# Seconds with none of its players here, after which a table is closed. Its game stays in History.
ABANDONED_WAITING, ABANDONED_PLAYING = 10 * 60, 60 * 60
FORGOTTEN = 24 * 60 * 60  # since it was last used, if the server has been stopped
_GUESTS_KEY, _HOSTS_KEY = (
    Setting[str](name, "", lambda key: key if key.isalnum() else "")
    for name in ("host key", "host's own key")
)


class Lobby:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.key = store.setting(_GUESTS_KEY) or self._new_key(_GUESTS_KEY)
        self.host_key = store.setting(_HOSTS_KEY) or self._new_key(_HOSTS_KEY)
        self.tables: dict[str, HostedTable] = {}
        self._made_from: dict[str, str | None] = {}  # the address of each table's maker
        self._renamings_seen = len(store.setting(RENAMINGS))
        for code, state in load_hosted(store, FORGOTTEN).items():
            with suppress(*UNREADABLE):  # a damaged table is dropped
                self.tables[code] = HostedTable(store, code, state)

    def replace_keys(self) -> None:
        self.key, self.host_key = self._new_key(_GUESTS_KEY), self._new_key(_HOSTS_KEY)

    def is_host_key(self, given: str) -> bool:
        return hmac.compare_digest(given.encode(errors="replace"), self.host_key.encode())

    def tables_of(self, guest: Guest) -> list[HostedTable]:
        return [table for table in self.tables.values() if table.seating.owned_by(guest)]

    def table_of_namesake(self, guest: Guest, name: str, first: str = "") -> str | None:
        """Return the code of a table where another browser has a seat under this name.

        Look at the table `first` before the others. Return None if the name has been this guest's.
        """
        owners = {
            code: table.seating.places[player].all_owners
            for code, table in self.tables.items()
            if (player := table.seating.find(name)) is not None
        }
        if any(owner in guest.ids for own in owners.values() for owner in own):
            return None
        return next((code for code in (first, *owners) if owners.get(code)), None)

    def new_table(self, address: str | None) -> HostedTable:
        """Open an empty table. `address` is its maker's, or None if they are on this machine."""
        if len(self.tables) >= MOST_TABLES:
            raise RollholdError(f"All {MOST_TABLES} tables are in use. Join one, or try later.")
        if address and list(self._made_from.values()).count(address) >= MOST_FROM_AN_ADDRESS:
            raise RollholdError(
                f"{MOST_FROM_AN_ADDRESS} tables were made from your address. Join one."
            )
        code = os.urandom(5).hex()
        self.tables[code], self._made_from[code] = (
            HostedTable(self._store, code, TableState()),
            address,
        )
        return self.tables[code]

    def take_out(self, table: HostedTable) -> None:
        """Stop listing a table. The caller then closes it."""
        del self.tables[table.code]
        self._made_from.pop(table.code, None)

    # What the host has done in their History, perhaps from another window or terminal.

    def new_renamings(self) -> list[tuple[str, str]]:
        """Return each old and new name, from the renamings since this was last asked."""
        renamings = self._store.setting(RENAMINGS)[self._renamings_seen :]
        self._renamings_seen += len(renamings)
        return renamings

    def with_deleted_games(self) -> list[HostedTable]:
        """List the tables whose games have been deleted."""
        by_number = {
            number: table
            for table in list(self.tables.values())
            if (game := table.game) and (number := game.referee.table.number)
        }
        try:
            return [by_number[number] for number in self._store.deleted(list(by_number))]
        except StoreUnavailable:
            return []

    def _new_key(self, setting: Setting[str]) -> str:
        key = base64.b32encode(os.urandom(15)).decode().lower()
        self._store.save_setting(setting, key)
        return key


def is_abandoned(table: HostedTable) -> bool:
    limit, seating = ABANDONED_PLAYING if table.game else ABANDONED_WAITING, table.seating
    return all(seating.attendance.gone_for(owner) > limit for owner in seating.owners)
