"""What is stored about hosted tables, and how it follows the host's History."""

import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from rollhold.app.hosting import saver
from rollhold.app.hosting.lobby import FORGOTTEN, Lobby
from rollhold.storage import hosted
from rollhold.storage.database import StoreUnavailable
from rollhold.storage.renaming import rename_person
from tests.app.hosting.party import Party
from tests.support import ROOT


def test_moves_renew_a_tables_day(playing, monkeypatch):
    now = [time.time()]
    for module in (saver, hosted):
        monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: now[0]))
    for roll in ("22", "23"):
        now[0] += FORGOTTEN - 10
        playing.enter("Red", roll)
    assert list(Lobby(playing.store).tables) == [playing.table.code]
    now[0] += FORGOTTEN + 10
    assert Lobby(playing.store).tables == {}


def test_stopping_stores_a_game_whose_saving_had_failed(playing, store, monkeypatch):
    def fail(*_, **__):
        raise StoreUnavailable("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(store.database, "run", fail)
        playing.enter("Red", "23")
        playing.choose("Green", "give up", "Green")
    assert store.count() == 0
    playing.table.put_away()
    playing.restart()
    assert len(playing.game.moves) == 1 and playing.listing.open_seat == "Green"


@pytest.mark.parametrize("is_running", [True, False])
def test_a_renamed_player_keeps_the_new_name(is_running, playing, store):
    playing.enter("Red", "23")
    rename_person(store, "Red", "Ruby")
    if not is_running:
        playing.restart()
    for old, new in playing.lobby.new_renamings():
        playing.table.rename(old, new)
    playing.enter("Red", "23")
    assert playing.seats_of("Red") == ["Ruby"] and store.entry(1).names[0] == "Ruby"
    assert not store.load().game.changed_hands


def test_a_deleted_games_table_does_not_return(playing, store):
    playing.enter("Red", "23")
    store.delete(1)
    assert playing.lobby.with_deleted_games() == [playing.table]
    assert Lobby(store).tables == {}


@pytest.fixture
def from_sample(store, clock, home):
    """Opens one of a sample's tables, as if it had been used just now."""

    def open_(sample, code):
        home.mkdir(exist_ok=True)
        store.path.write_bytes((ROOT / "tests/samples" / sample).read_bytes())
        with closing(sqlite3.connect(store.path)) as db, db:
            db.execute("UPDATE hosted SET touched = ?", (int(time.time()),))
        return Party(store, clock, code * 10)

    return open_


SAMPLES = ["store-2-hosting.sqlite3", "store-3.sqlite3"]


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_stored_waiting_room_opens(sample, from_sample):
    seen = from_sample(sample, "a").seen_by("Red")
    assert (seen.title, seen.hints, seen.waiting.i_lead) == ("Sevens to 50", True, True)
    assert [sitter.computer for sitter in seen.sitters] == [None, "easy"]


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_stored_game_goes_on_with_its_seats_and_series(sample, from_sample):
    party = from_sample(sample, "b")
    assert party.listing.open_seat == "Green" and party.wins[0] == 1
    party.enter("Blue", "23")
    assert party.seen_by("Red").board.ending.result.startswith("Blue wins")


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_stored_ending_keeps_its_winner_and_gives_the_newcomer_no_win(sample, from_sample):
    party = from_sample(sample, "c")
    assert party.seats_of("Gold") == ["Gold"] and party.game.names[0] == "Red"
    party.sleep()
    party.wish("Gold")
    assert party.game.names[0] == "Gold" and not any(party.wins)
