import shutil
import sqlite3
from contextlib import closing

import pytest

from rollhold.errors import RollholdError
from rollhold.games.pig.rules import PigRules
from rollhold.play.game import LiveGame
from rollhold.storage.migrations import MIGRATIONS, format_of
from tests.support import random_game


@pytest.fixture
def next_release(store):
    """A store with a game in it, and then a list of migrations that the test may add to."""
    store.save(LiveGame(random_game(PigRules(), 1)))
    released = len(MIGRATIONS)
    yield MIGRATIONS
    del MIGRATIONS[released:]


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return format_of(db), db.execute("SELECT date FROM games").fetchall()


def dated(date):
    return lambda db: db.execute("UPDATE games SET date = ?", (date,))


def test_migrations_run_once_in_order_each_after_a_backup(next_release, store, home):
    old, dates = contents(home / "rollhold.sqlite3")
    next_release += [dated("one"), dated("two")]
    assert [store.entries()[0].date for _ in range(2)] == ["two", "two"]
    assert contents(home / f"backup-format-{old}.sqlite3") == (old, dates)
    assert contents(home / f"backup-format-{old + 1}.sqlite3") == (old + 1, [("one",)])
    assert contents(home / "rollhold.sqlite3") == (old + 2, [("two",)])


def test_a_migration_that_fails_halfway_changes_nothing(next_release, store, home):
    def fail(db):
        dated("half")(db)
        raise OSError(28, "The disk is full")

    before = contents(home / "rollhold.sqlite3")
    next_release.append(fail)
    with pytest.raises(RollholdError, match="disk is full"):
        store.entries()
    assert contents(home / "rollhold.sqlite3") == before


def test_a_new_store_needs_no_backup(next_release, store, home):
    shutil.rmtree(home)
    next_release.append(dated("one"))
    assert (store.entries(), list(home.glob("backup*"))) == ([], [])


def test_drafts_that_a_killed_migration_left_are_cleared_away(next_release, store, home):
    old, dates = contents(home / "rollhold.sqlite3")
    for name in (
        f".backup-format-{old}.draft.sqlite3",
        ".77.draft.sqlite3",
        ".77.draft.sqlite3-journal",
    ):
        (home / name).write_bytes(b"half written")
    next_release.append(dated("one"))
    assert store.entries()[0].date == "one"
    assert list(home.glob(".*")) == []
    assert contents(home / f"backup-format-{old}.sqlite3") == (old, dates)
