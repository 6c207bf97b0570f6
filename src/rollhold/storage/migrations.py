"""The store's formats. Each is a migration: a step from the format before.

To change the format, add a step at the end. Never edit one that has been released.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

Migration = Callable[[sqlite3.Connection], None]


def _format_1(db: sqlite3.Connection) -> None:
    """Create the tables of games and settings."""
    db.execute(
        """CREATE TABLE games (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        touched INTEGER NOT NULL,  -- highest for the game played or imported last
        id TEXT, date TEXT,
        game TEXT NOT NULL, variant TEXT, target INTEGER NOT NULL,
        name1 TEXT NOT NULL, name2 TEXT NOT NULL, computer TEXT, bot_path BLOB,
        first INTEGER NOT NULL, start1 INTEGER NOT NULL, start2 INTEGER NOT NULL,
        seed TEXT, given_dice INTEGER NOT NULL, faces TEXT NOT NULL, stream TEXT NOT NULL,
        moves TEXT NOT NULL, picked TEXT NOT NULL, hinted INTEGER NOT NULL,
        story TEXT NOT NULL, summary TEXT NOT NULL, grades TEXT  -- derived, and kept for speed
    )"""
    )
    db.execute("CREATE INDEX games_by_touch ON games (touched)")
    db.execute("CREATE INDEX games_by_id ON games (id, story)")
    db.execute("CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)")


def _format_2(db: sqlite3.Connection) -> None:
    """Add two to six seats, real dice, and the tables that `rollhold host` has open."""
    db.execute(
        """CREATE TABLE new_games (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        touched INTEGER NOT NULL,  -- highest for the game played or imported last
        id TEXT, date TEXT,
        game TEXT NOT NULL, variant TEXT, target INTEGER NOT NULL,
        seats TEXT NOT NULL,  -- JSON: [name, computer, its bot's path in hex, starting score]
        first INTEGER NOT NULL, seed TEXT, given_dice INTEGER NOT NULL, real_dice INTEGER NOT NULL,
        faces TEXT NOT NULL, stream TEXT NOT NULL,
        moves TEXT NOT NULL, picked TEXT NOT NULL, hinted INTEGER NOT NULL,
        undone TEXT NOT NULL, series TEXT NOT NULL, hosted INTEGER NOT NULL,
        fingerprint TEXT NOT NULL, summary TEXT NOT NULL, grades TEXT  -- derived, kept for speed
    )"""
    )
    db.execute(
        """INSERT INTO new_games SELECT number, touched, id, date, game, variant, target,
        json_array(
            json_array(CAST(name1 AS TEXT), NULL, '', 0 + start1),
            json_array(CAST(name2 AS TEXT), CAST(computer AS TEXT), hex(bot_path), 0 + start2)
        ),
        first, seed, given_dice, 0, faces, stream, moves, picked, hinted, '', '[]', 0,
        story, summary, grades FROM games"""
    )
    # The number of a deleted game is never given out again.
    db.execute("DELETE FROM sqlite_sequence WHERE name = 'new_games'")
    db.execute("UPDATE sqlite_sequence SET name = 'new_games' WHERE name = 'games'")
    db.execute("DROP TABLE games")
    db.execute("ALTER TABLE new_games RENAME TO games")
    db.execute("CREATE INDEX games_by_touch ON games (touched)")
    db.execute("CREATE INDEX games_by_id ON games (id, fingerprint)")
    db.execute("CREATE TABLE hosted (code TEXT PRIMARY KEY, touched INTEGER, state TEXT NOT NULL)")


def _format_3(db: sqlite3.Connection) -> None:
    """Mark the games in which a seat changed hands."""
    db.execute("ALTER TABLE games ADD COLUMN changed_hands INTEGER NOT NULL DEFAULT 0")


# A store's format is the number of these steps that it has been through.
MIGRATIONS: list[Migration] = [_format_1, _format_2, _format_3]


def format_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def migrate(db: sqlite3.Connection, path: Path) -> None:
    """Bring the store up to date. Each step is a transaction, and follows a backup."""
    is_new = format_of(db) == 0
    while True:
        db.execute("BEGIN IMMEDIATE")
        version = format_of(db)  # read under the lock, as another process may be migrating too
        if version >= len(MIGRATIONS):
            db.execute("ROLLBACK")
            return
        if not is_new:
            _back_up(path, path.with_name(f"backup-format-{version}.sqlite3"))
        MIGRATIONS[version](db)
        db.execute(f"PRAGMA user_version = {version + 1}")
        db.execute("COMMIT")


def _back_up(path: Path, copy: Path) -> None:
    with (
        draft_of(copy) as draft,
        closing(sqlite3.connect(path)) as source,
        closing(sqlite3.connect(draft)) as target,
    ):
        source.backup(target)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Yield a file in which to build a database, and move it to `path` once it is complete.

    The caller holds a lock on the store. So any other draft was left by a process that was
    killed, and is deleted.
    """
    for stale in path.parent.glob(".*.draft.sqlite3*"):
        stale.unlink()
    draft = path.with_name(f".{path.stem}.draft.sqlite3")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
