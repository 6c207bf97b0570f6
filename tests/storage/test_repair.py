import re
import sqlite3
import subprocess
from contextlib import closing

import pytest

from rollhold.app.preferences import PREFERENCES, Preferences
from rollhold.errors import RollholdError
from rollhold.games.pig.rules import PigRules
from rollhold.play.game import LiveGame
from rollhold.records.reading import read_record
from rollhold.storage import rows
from rollhold.storage.saved_table import SavedTable
from tests.support import ROLLHOLD, ROOT, random_game, scripted

pytestmark = pytest.mark.slow

PAGE = 4096
DARK = Preferences(theme="dark")


@pytest.fixture
def path(store, home):
    """A store of 60 games, one of them longer than a page, and a setting."""
    for seed in range(59):
        store.save(LiveGame(random_game(PigRules(20), seed, names=(f"Red{seed:02}", "Blue"))))
    store.save(LiveGame(read_record("game: pig\n" + "Red: 6-1\nBlue: 6-1\n" * 2000)))
    store.save_setting(PREFERENCES, DARK)
    return home / "rollhold.sqlite3"


def spoil(path, at, data):
    old = path.read_bytes()
    path.write_bytes(old[:at] + data + old[at + len(data) :])


def games_in(store):
    return {entry.number: store.load(entry.number).game for entry in store.entries()}


def test_a_zeroed_page_costs_only_its_own_games(path, store, notices):
    before, data = games_in(store), path.read_bytes()
    at = next(
        at for at in range(0, len(data), PAGE) if data[at] == 13 and b"Red30" in data[at:][:PAGE]
    )
    lost = set(re.findall(rb"Red\d\d", data[at : at + PAGE]))
    spoil(path, at, bytes(PAGE))
    after = games_in(store)
    assert after == {n: game for n, game in before.items() if game.names[0].encode() not in lost}
    assert f"saved from it: {60 - len(lost)}. Games lost: {len(lost)}." in notices[0]
    assert (list(after), store.setting(PREFERENCES)) == (sorted(after)[::-1], DARK)


def test_a_bad_byte_in_a_name_loses_no_game(path, store, notices):
    path.write_bytes(path.read_bytes().replace(b"Red30", b"R\xffd30"))
    assert (len(store.entries()), store.entry(31).names[0]) == (60, "R\ufffdd30")
    assert "saved from it: 60. Games lost: 0." in notices[0]


def test_no_bad_byte_in_the_header_or_the_schema_loses_a_game(store, home):
    game, path = random_game(PigRules(20), 1), home / "rollhold.sqlite3"
    store.save(LiveGame(game))
    sound = path.read_bytes()
    for at in [*range(100), *range(sound.index(b"CREATE"), PAGE, 23)]:
        path.write_bytes(sound)
        spoil(path, at, b"\xff")
        store.save(store.load(1).live, store.load(1))
        assert games_in(store) == {1: game}, at


def test_a_deleted_game_is_not_brought_back(path, store):
    for number in range(10, 50):
        store.delete(number)
    spoil(path, 0, b"broken")
    assert len(store.entries()) == 20


def test_a_mistake_in_our_own_sql_leaves_the_store_alone(path, store, home, monkeypatch):
    monkeypatch.setattr(rows, "ENTRY_COLUMNS", "nonsense")
    with pytest.raises(RollholdError, match="no such column"):
        store.entries()
    assert list(home.iterdir()) == [path]


def test_eight_processes_repair_a_store_once(path, home):
    spoil(path, 47, b"\xff")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    running = [subprocess.Popen([*ROLLHOLD, "history", "--json"], **pipes) for _ in range(8)]
    outputs = [each.communicate() for each in running]
    assert [out.count(b'"id"') for out, _ in outputs] == [60] * 8
    assert sum(bool(err) for _, err in outputs) == len(list(home.glob("damaged-*.sqlite3"))) == 1


def test_a_program_that_is_reading_does_not_hold_up_a_move(path, store, notices):
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games").fetchone()
        table = SavedTable(store, scripted(PigRules(), "34"))
        table.roll()
        assert (table.number, notices) == (61, [])


@pytest.mark.parametrize("version", [1, 2])
def test_a_game_that_is_cut_short_is_lost_and_counted(version, store, home, notices):
    home.mkdir()
    path, data = (
        home / "rollhold.sqlite3",
        (ROOT / f"tests/samples/store-{version}.sqlite3").read_bytes(),
    )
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


def test_a_game_whose_moves_have_changed_is_lost(store, home, notices):
    path = home / "rollhold.sqlite3"
    store.save(LiveGame(read_record("game: pig\nRed: 34 56 hold")))
    path.write_bytes(b"broken" + path.read_bytes()[6:].replace(b"/34 /56", b"/34 /55"))
    assert store.entries() == [] and "Games lost: 1." in notices[0]
