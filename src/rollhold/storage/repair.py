"""Builds a new store from what can be salvaged of a damaged one."""

import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from rollhold.storage.migrations import draft_of, migrate
from rollhold.storage.recovery import insert_recovered, recover_games
from rollhold.storage.salvage import Salvage, read_salvage


def rebuild(path: Path) -> str:
    """Replace a damaged store, and return a message that says what became of its games.

    The damaged file is copied aside first. The caller holds the folder's exclusive lock.
    """
    stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
    aside = path.with_name(f"damaged-{stamp}.sqlite3")
    with draft_of(path) as draft:
        with closing(sqlite3.connect(draft, isolation_level=None)) as db:
            migrate(db, draft)
            outcome = _carry_over(read_salvage(path), db)
        shutil.copyfile(path, aside)  # a copy, so that a kill here cannot leave us with no store
        for ending in ("-journal", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{path}{ending}").rename(f"{aside}{ending}")
    return f"The store of games was damaged. {outcome} The damaged file is kept as {aside}."


def _carry_over(salvage: Salvage, db: sqlite3.Connection) -> str:
    """Put the salvaged rows into a new store, and say how many games were saved and lost."""
    games, lost, last_number, may_be_more = recover_games(salvage)
    db.execute("BEGIN")
    for row in salvage.rows:
        match row.values:  # a row does not say which table it is from, but its types do
            case [str(), str()]:
                db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", row.values)
            case [str(), int(), str()]:
                db.execute("INSERT OR REPLACE INTO hosted VALUES (?, ?, ?)", row.values)
    # So that no number is given out twice, even that of a game that is lost.
    last_number = max([last_number, *(game.number for game in games)])
    db.execute("DELETE FROM sqlite_sequence")
    db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (last_number,))
    taken = set()
    for game in games:
        taken.add(insert_recovered(db, game, None if game.number in taken else game.number))
    db.execute("COMMIT")
    if not (games or lost):
        return "No game could be read from it."
    return (
        f"Games saved from it: {len(games):,}. "
        f"Games lost: {lost:,}{' that are known of' if may_be_more else ''}."
    )
