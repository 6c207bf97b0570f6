"""Damage costs only the games that it touches, on stores as families really leave them."""

import random
import shutil
import sqlite3
import subprocess
from contextlib import chdir, closing, suppress
from pathlib import Path
from typing import NamedTuple

import pytest

from rollhold.app.preferences import PREFERENCES
from rollhold.app.reviews import review_game
from rollhold.errors import RollholdError
from rollhold.games.pig.rules import PigRules
from rollhold.play.game import LiveGame
from rollhold.records.reading import read_record
from rollhold.records.writing import write_record
from rollhold.storage import rows
from rollhold.storage.migrations import MIGRATIONS, migrate
from rollhold.storage.saved_table import SavedTable
from rollhold.storage.store import Store
from tests.storage.family import FORMATS, SAMPLES, spend_an_evening
from tests.support import ROLLHOLD, in_the_sweep, random_game, scripted

pytestmark = pytest.mark.slow

PAGE = 4096
FORMAT_BYTE = 63
# Each format as its release left it, and after each later migration. "today" is made afresh.
STORES = [f"{made} to {opened}" for made in FORMATS for opened in FORMATS[made - 1 :]]
every_store = pytest.mark.parametrize("family", [*STORES, "today"], indirect=True)
LONG = LiveGame(read_record("game: pig\n" + "Al: 6-1\nBo: 6-1\n" * 250))


class Family(NamedTuple):
    data: bytes
    games: dict  # by their numbers, the latest first
    entries: list
    others: list  # the settings and the hosted tables


@pytest.fixture(scope="module")
def family(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("family") / "rollhold.sqlite3"
    with pytest.MonkeyPatch.context() as patch, chdir(path.parent):
        patch.setenv("ROLLHOLD_HOME", str(path.parent))
        if request.param == "today":
            spend_an_evening()
        else:
            made, opened = map(int, request.param.split(" to "))
            sample = SAMPLES / f"family-{made}.sqlite3"
            assert sample.exists(), "A new format needs its sample: python -m tests.storage.family"
            shutil.copy(sample, path)
            with patch.context() as release, closing(connect(path)) as db:
                release.setattr("rollhold.storage.migrations.MIGRATIONS", MIGRATIONS[:opened])
                db.execute("PRAGMA secure_delete = OFF")  # as on Windows: old rows stay behind
                migrate(db, path)
        data, store = path.read_bytes(), Store(pytest.fail)
        return Family(data, games_in(store), store.entries(), others_in(path))


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "rollhold.sqlite3"


def connect(path):
    return sqlite3.connect(path, isolation_level=None)


def spoilt(data, at, new):
    return data[:at] + new + data[at + len(new) :]


def games_in(store):
    games = {}
    for entry in store.entries():
        with suppress(RollholdError):  # it is damaged
            games[entry.number] = store.load(entry.number).live
    return games


def others_in(path):
    with closing(connect(path)) as db:
        return [sorted(db.execute(f"SELECT * FROM {table}")) for table in ("settings", "hosted")]


def page_of(family, number):
    """Return where the page that holds a game starts."""
    return family.data.index(str(family.games[number].stream).encode()) // PAGE * PAGE


def lost_from(family, path, data):
    """Open a damaged store, save a long game in it, and return the games that are not whole."""
    for old in path.parent.iterdir():
        old.unlink()
    path.write_bytes(data)
    store = Store(lambda notice: None)
    store.save(LONG)
    return set(family.games.values()) - set(games_in(store).values())


@every_store
def test_a_bad_byte_in_a_name_loses_nothing(family, path, store, notices):
    path.write_bytes(family.data.replace(b"Mum", b"M\xffm"))

    def named(entry):
        return repr(entry).replace("M\ufffdm", "Mum")

    assert list(map(named, store.entries())) == list(map(named, family.entries))
    assert f"saved from it: {len(family.games)}. Games lost: 0." in notices[0]
    assert sum(bool(entry.grades) for entry in family.entries) == len(family.entries) - 1


@pytest.mark.parametrize("family", [*in_the_sweep(*STORES), "today"], indirect=True)
def test_a_zeroed_page_costs_only_its_own_games(family, path):
    for at in range(0, len(family.data), PAGE):
        page, data = family.data[at : at + PAGE], spoilt(family.data, at, bytes(PAGE))
        for live in lost_from(family, path, data):
            # The seed of a game's dice is near the start of its row, and its moves are at the end.
            is_long = len(live.game.moves) > 500
            assert str(live.stream).encode() in page or (is_long and b"61,61," in page), at


@pytest.mark.parametrize("changes", [8, *in_the_sweep(24)])
@pytest.mark.parametrize("family", STORES, indirect=True)
def test_a_changed_byte_costs_one_game_at_most(family, path, changes, request):
    """Half of the changes are at the start of a page, where a byte matters to several games."""
    rng, data = random.Random(request.node.name), family.data
    in_use = [at for at in range(len(data)) if data[at] and at != FORMAT_BYTE]
    in_headers = [at for at in in_use if at < 120 or at % PAGE < 18]
    for at in rng.sample(in_use, changes // 2) + rng.sample(in_headers, changes // 2):
        new = rng.choice([0, 255, data[at] // 2, data[at] ^ 1, (data[at] + 2) % 256])
        assert len(lost_from(family, path, spoilt(data, at, bytes([new])))) <= 1, (at, new)


@pytest.mark.parametrize("family", ["1 to 1", STORES[-1]], indirect=True)
def test_damage_that_sqlite_does_not_notice_loses_no_game(family, path):
    data = family.data
    with closing(connect(":memory:")) as db:
        db.deserialize(spoilt(data, 18, b"\1\1"))
        roots = dict(db.execute("SELECT name, (rootpage - 1) * 4096 FROM sqlite_master"))
    games = page_of(family, 3)
    free_list = (int.from_bytes(data[32:36]) - 1) * PAGE
    changes = {
        "an index lists too few games": (roots["games_by_touch"] + 4, 2),
        "a page counts too few games": (games + 4, 1),
        "a page is of no known kind": (games, 7),
        "a page offers room that is taken": (games + 5, 15),
        "a page of games is listed as free": (free_list + 11, games // PAGE + 1),
        "SQLite's own version is too high": (18, 9),
        "the format is another of ours": (FORMAT_BYTE, data[FORMAT_BYTE] % len(FORMATS) + 1),
    }
    for what, (at, new) in changes.items():
        assert lost_from(family, path, spoilt(data, at, bytes([new]))) == set(), what


@every_store
def test_a_broken_header_loses_no_game_grade_setting_or_table(family, path, store, notices):
    path.write_bytes(spoilt(family.data, 0, b"broken"))
    assert (games_in(store), store.entries()) == (family.games, family.entries)
    assert others_in(path) == family.others and store.setting(PREFERENCES).theme == "dark"
    assert f"saved from it: {len(family.games)}. Games lost: 0." in notices[0]
    assert store.save(LONG).number == max(family.games) + 1


@pytest.mark.parametrize("family", [STORES[-1]], indirect=True)
def test_the_games_of_a_zeroed_page_are_counted(family, path, store, notices):
    at = page_of(family, 3)
    path.write_bytes(spoilt(family.data, at, bytes(PAGE)))
    saved = games_in(store)
    assert 3 not in saved and list(saved) == [number for number in family.games if number in saved]
    lost = len(family.games) - len(saved)
    assert f"saved from it: {len(saved)}. Games lost: {lost}." in notices[0]


def test_a_format_with_as_many_columns_as_another_is_told_from_it(path, store, monkeypatch):
    def reshuffle(db):
        db.execute("ALTER TABLE games ADD COLUMN kept TEXT NOT NULL DEFAULT ''")
        db.execute("UPDATE games SET kept = moves")
        db.execute("ALTER TABLE games DROP COLUMN moves")
        db.execute("ALTER TABLE games RENAME COLUMN kept TO moves")

    sound = (SAMPLES / f"family-{FORMATS[-1]}.sqlite3").read_bytes()
    path.write_bytes(sound)
    games = games_in(store)
    MIGRATIONS.append(reshuffle)
    try:
        assert games_in(store) == games
        for data in (path.read_bytes(), sound):
            path.write_bytes(spoilt(data, 0, b"broken"))
            assert games_in(store) == games
    finally:
        MIGRATIONS.pop()


@every_store
def test_importing_a_damaged_store_adds_the_games_that_are_missing(family, rollhold, write, store):
    damaged = spoilt(family.data, 0, b"broken")
    write("known.txt", write_record(family.games[2].game))
    rollhold("import known.txt")
    rollhold("play pig --terminal --name Since", "r\n")
    said = rollhold(["import", write("damaged-1.sqlite3", damaged)]).out
    assert f"added {len(family.games) - 1} games. Already stored: 1." in said
    since, known, *restored = games_in(store).values()
    assert (since.game.names[0], known.game) == ("Since", family.games[2].game)
    assert restored == [live for number, live in family.games.items() if number != 2]
    assert sum(bool(entry.grades) for entry in store.entries()) == len(family.games) - 1
    assert "added 0 games" in rollhold("import damaged-1.sqlite3").out
    assert Path("damaged-1.sqlite3").read_bytes() == damaged


@pytest.mark.parametrize("family", [STORES[-1]], indirect=True)
def test_a_store_that_only_looks_newer_can_be_imported(family, path, rollhold, store):
    path.write_bytes(spoilt(family.data, FORMAT_BYTE, b"\x09"))
    assert "move it away, and `rollhold import` it" in rollhold.refuses("history")
    path.rename("moved.sqlite3")
    rollhold("import moved.sqlite3")
    assert list(games_in(store).values()) == list(family.games.values())


@pytest.mark.parametrize(
    ("content", "why"),
    [(b"", "No whole game"), (b"junk" * 9999, "No whole game"), (None, "Cannot read")],
    ids=["empty", "junk", "absent"],
)
def test_a_file_with_no_games_in_it_is_refused(content, why, rollhold, write):
    if content is not None:
        write("damaged.sqlite3", content)
    assert why in rollhold.refuses("import damaged.sqlite3")


@pytest.fixture
def full(path, store):
    """The latest format's family store, in its place."""
    shutil.copy(SAMPLES / f"family-{FORMATS[-1]}.sqlite3", path)
    return games_in(store)


@pytest.mark.sweep
def test_no_bad_byte_in_the_header_or_the_schema_loses_a_game(store, path):
    live = LiveGame(random_game(PigRules(20), 1))
    store.save(live)
    review_game(store, live.game)
    sound = path.read_bytes()
    for at in [*range(100), *range(sound.index(b"CREATE"), PAGE, 23)]:
        path.write_bytes(spoilt(sound, at, b"\xff"))
        store = Store(lambda notice: None)  # as in a new process
        store.save(store.load(1).live, store.load(1))
        assert games_in(store) == {1: live}, at


def test_a_deleted_game_is_not_brought_back(full, path, store):
    with closing(connect(path)) as db:
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("DELETE FROM games WHERE number BETWEEN 2 AND 13")
    path.write_bytes(spoilt(path.read_bytes(), 0, b"broken"))
    assert list(games_in(store)) == [number for number in full if not 2 <= number <= 13]


def test_a_mistake_in_our_own_sql_leaves_the_store_alone(full, path, store, home, monkeypatch):
    monkeypatch.setattr(rows, "ENTRY_COLUMNS", "nonsense")
    with pytest.raises(RollholdError, match="no such column"):
        store.entries()
    assert list(home.iterdir()) == [path]


def test_eight_processes_repair_a_store_once(full, path, home):
    path.write_bytes(spoilt(path.read_bytes(), 47, b"\xff"))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    running = [subprocess.Popen([*ROLLHOLD, "history", "--json"], **pipes) for _ in range(8)]
    outputs = [each.communicate() for each in running]
    assert [out.count(b'"id"') for out, _ in outputs] == [len(full)] * 8
    assert sum(bool(err) for _, err in outputs) == len(list(home.glob("damaged-*.sqlite3"))) == 1


def test_a_program_that_is_reading_does_not_hold_up_a_move(full, path, store, notices):
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games").fetchone()
        table = SavedTable(store, scripted(PigRules(), "34"))
        table.roll()
        assert (table.number, notices) == (max(full) + 1, [])


@pytest.mark.parametrize("version", [1, 2])
def test_a_game_that_is_cut_short_is_lost_and_counted(version, store, path, notices):
    data = (SAMPLES / f"store-{version}.sqlite3").read_bytes()
    path.write_bytes(data)
    whole = games_in(store)
    page = {1: 1, 2: 7}[version] * PAGE  # where the games are
    counts = set()
    for cut in range(page + PAGE - 900, page + PAGE, 7):
        notices.clear()
        path.write_bytes(data[:cut])
        saved = games_in(store)
        assert saved.items() <= whole.items(), cut
        told = f"saved from it: {len(saved)}. Games lost: {len(whole) - len(saved)}"
        assert told in notices[0] or (not saved and "No game could" in notices[0]), cut
        counts.add(told in notices[0] and len(saved) < len(whole))
    assert True in counts


def test_a_game_whose_moves_have_changed_is_lost(store, path, notices):
    store.save(LiveGame(read_record("game: pig\nRed: 34 56 hold")))
    path.write_bytes(b"broken" + path.read_bytes()[6:].replace(b"/34 /56", b"/34 /55"))
    assert store.entries() == [] and "Games lost: 1." in notices[0]
