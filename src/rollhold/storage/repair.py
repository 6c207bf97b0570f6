"""Builds a new store from what can be salvaged of a damaged one."""

import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from rollhold.storage import rows
from rollhold.storage.damage import columns_by_table
from rollhold.storage.migrations import MIGRATIONS, draft_of, migrate
from rollhold.storage.salvage import Salvage, Values, read_salvage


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
    """Put the salvaged rows into a new store, and say how many games were saved and lost.

    A salvaged row does not say which table it is from, so we tell by the types of its values.
    """
    highest, games, pages_of_games = 0, [], set()
    db.execute("BEGIN")
    for page, number, values in salvage.rows:
        match values:
            case ["games", int(highest)]:  # SQLite's own note of the last number given out
                db.execute("DELETE FROM sqlite_sequence")
                db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (highest,))
            case [str(), str()]:
                db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", values)
            case [str(), int(), str()]:
                db.execute("INSERT OR REPLACE INTO hosted VALUES (?, ?, ?)", values)
            case [None, int() | None, _, _, _, _, *_]:  # SQLite stores None for a game's number
                games.append([number, *values[1:]])
                pages_of_games.add(page)
    saved = sum(_save_game(db, row) for row in _in_todays_format(games))
    db.execute("COMMIT")
    # An index entry that starts with a name is a setting's. The others end in a game's number.
    known = {e[-1] for e in salvage.index_entries if e and (len(e) > 2 or type(e[0]) is int)}
    found = {number for number, *_ in games}
    if not (known := known | found):
        return "No game could be read from it."
    cut_off = sum(page in pages_of_games for page in salvage.cut_off)
    lost = max(len(known), len(found) + cut_off) - saved
    return (
        f"Games saved from it: {saved:,}. "
        f"Games lost: {lost:,}{'' if highest in known else ' that are known of'}."
    )


def _in_todays_format(games: list[Values]) -> list[sqlite3.Row]:
    """Migrate salvaged rows in memory. A row's number of columns tells which format it is in."""
    with closing(sqlite3.connect(":memory:")) as model:
        for step in MIGRATIONS:
            step(model)
            width = len(columns_by_table(model)["games"])
            # IGNORE drops a row that lacks a required value, as one that was cut short does.
            query = f"INSERT OR IGNORE INTO games VALUES ({', '.join('?' * width)})"
            model.executemany(query, (values for values in games if len(values) == width))
        model.row_factory = sqlite3.Row
        model.text_factory = lambda data: data.decode(errors="replace")
        return model.execute("SELECT * FROM games").fetchall()


def _save_game(db: sqlite3.Connection, row: sqlite3.Row) -> bool:
    """Save a salvaged game if it is whole and legal, and return whether it was."""
    try:
        live = rows.to_game(row)
        # The fingerprint ends with a second copy of the moves, which shows if any have changed.
        if not row["fingerprint"].endswith(f"]{live.game.line_of_play}"):
            return False
        number = rows.insert(db, live, row["number"])  # this replays the game
    except (*rows.UNREADABLE, sqlite3.Error, OverflowError):
        return False
    db.execute("UPDATE games SET touched = ? WHERE number = ?", (row["touched"], number))
    with suppress(*rows.UNREADABLE):  # damaged grades are left out, and will be worked out again
        rows.to_entry(row)
        db.execute("UPDATE games SET grades = ? WHERE number = ?", (row["grades"], number))
    return True
