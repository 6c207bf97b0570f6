"""Renames a person everywhere in the store."""

import sqlite3
from contextlib import suppress

from rollhold.errors import RollholdError
from rollhold.games import GAMES
from rollhold.play.game import with_person_renamed
from rollhold.storage import rows
from rollhold.storage.hosted import rename_at_tables
from rollhold.storage.practised import rename_in_practice
from rollhold.storage.settings import Setting, setup_of
from rollhold.storage.store import Store

# Every renaming so far, the oldest first. With these, a record that was exported under an old
# name is still recognised when it is imported.
RENAMINGS = Setting[list[tuple[str, str]]](
    "renamings", [], lambda pairs: [(str(old), str(new)) for old, new in pairs]
)


def rename_person(store: Store, old: str, new: str, only_check: bool = False) -> int:
    """Rename a person in all their games, setups and the rest, and return how many games changed.

    It is one transaction, so it happens completely or not at all. It is refused if the old and
    the new name ever played each other. With `only_check`, nothing is changed.
    """

    def work(db: sqlite3.Connection) -> int:
        changes = _changed_rows(db, old, new)
        if not only_check:
            db.executemany("UPDATE games SET seats = ?, fingerprint = ? WHERE number = ?", changes)
            RENAMINGS.write(db, [*RENAMINGS.read(db), (old, new)])
            rename_at_tables(db, old, new)
            rename_in_practice(db, old, new)
            for setup in map(setup_of, GAMES):
                with suppress(RollholdError):  # a setup that has both names stays as it is
                    if game := setup.read(db):
                        setup.write(db, with_person_renamed(game, old, new))
        return len(changes)

    return store.database.run(work, write=True)


def _changed_rows(db: sqlite3.Connection, old: str, new: str) -> list[tuple[str, str, int]]:
    """List the new seats, the new fingerprint and the number of each game that would change."""
    changes = []
    for row in db.execute(f"SELECT {rows.GAME_COLUMNS} FROM games"):
        try:
            game = rows.to_game(row).game
        except rows.UNREADABLE:
            continue
        try:
            changed = with_person_renamed(game, old, new)
        except RollholdError:
            raise RollholdError(
                f"{old} and {new} both played in game {row['number']}, so they are not one person."
            ) from None
        if changed != game:
            changes.append((rows.write_seats(changed), rows.fingerprint(changed), row["number"]))
    return changes
