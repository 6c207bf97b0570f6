import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from rollhold import PigRules, RollholdError, SevensRules
from rollhold.app.opening import resume_or_start
from rollhold.app.preferences import PREFERENCES, Preferences
from rollhold.app.setup import default_game, last_setup, remember_setup, set_up
from rollhold.errors import ChangedElsewhere
from rollhold.play.game import Game, LiveGame, with_dice
from rollhold.play.table import Table
from rollhold.records.reading import open_record, read_record
from rollhold.records.writing import write_record
from rollhold.storage.importing import add_record
from rollhold.storage.renaming import rename_person
from rollhold.storage.saved_table import SavedTable
from tests.support import ROOT, every_game, play_at_random, random_game, reopen, scripted

SAMPLES = ROOT / "tests/samples"
TYPED = "game: pig\nRed: 34 hold\nBlue: 55"


def alter(home, statement):
    with closing(sqlite3.connect(home / "rollhold.sqlite3")) as db, db:
        db.execute(statement)


@every_game
def test_reopening_after_every_move_changes_neither_the_game_nor_the_dice_to_come(rules, store):
    game = scripted(replace(rules, target=30), "34 2")
    table, unbroken = SavedTable(store, game), Table(game)
    while table.winner is None:
        for each in (table, unbroken):
            play_at_random(each, seed=len(each.steps), moves=len(each.steps) + 1)
        table = reopen(store, 1)
        assert (table.game, table.steps) == (unbroken.game, unbroken.steps)


def test_picked_dice_and_a_hint_are_remembered(store):
    table = SavedTable(store, scripted(SevensRules(), "243315"))
    table.roll()
    table.pick(3)
    table.note_help()
    live = resume_or_start(store).table.live
    assert (live.game.picked, live.hinted) == ((3,), True)


def test_a_game_with_no_roll_is_not_stored(store):
    table = SavedTable(store, LiveGame(Game(SevensRules())))
    table.pick_pair()
    table.note_help()
    assert store.entries() == []


def test_the_table_that_is_behind_overwrites_nothing(store):
    ahead = SavedTable(store, scripted(PigRules(), "34 61"))
    ahead.roll()
    behind = reopen(store, 1)
    ahead.roll()
    with pytest.raises(ChangedElsewhere):
        behind.stop()
    assert len(behind.steps) == 1
    assert behind.catch_up() and behind.steps == ahead.steps


def test_a_game_deleted_elsewhere_is_stored_again_by_its_next_move(store):
    table = SavedTable(store, scripted(PigRules(), "34"))
    table.roll()
    store.delete(1)
    table.stop()
    assert [(entry.number, entry.scores) for entry in store.entries()] == [(2, (7, 0))]


def test_the_latest_game_is_the_one_played_last(store):
    first, second = (SavedTable(store, scripted(PigRules(), "34")) for _ in range(2))
    for move in (first.roll, second.roll, first.stop):
        move()
    assert [entry.number for entry in store.entries()] == [1, 2]


@pytest.mark.parametrize("header", ["", "id: abc\n"])
def test_importing_keeps_one_game_and_its_longest_telling(header, store):
    def imported(text):
        return tuple(add_record(store, read_record(header + text)))

    assert imported(TYPED) == (1, "added")
    assert imported(TYPED.upper()) == (1, "known")
    assert imported(TYPED + " 22 hold") == (1, "continued")
    assert imported(TYPED) == (1, "known")
    assert imported(TYPED + " 23 hold") == (2, "added")
    assert imported(TYPED + " 23 hold") == (2, "known")
    assert imported("target: 50\n" + TYPED) == (3, "added")
    assert imported("id: other\n" * (not header) + TYPED.replace("Red", "Rod")) == (4, "added")
    assert [entry.scores for entry in store.entries()][2:] == [(7, 15), (7, 14)]


@every_game
def test_importing_an_export_adds_nothing(rules, store):
    game = random_game(rules, 1)
    store.save(LiveGame(game))
    assert add_record(store, read_record(write_record(game))) == (1, "known")


def test_a_table_is_told_when_an_import_has_continued_its_game(store):
    table = SavedTable(store, scripted(PigRules(), "34"))
    table.roll()
    add_record(store, read_record(write_record(table.game) + "Blue: 2-2"))
    with pytest.raises(ChangedElsewhere):
        table.roll()


def test_a_setup_is_remembered_for_each_game(store):
    assert default_game(store).rules == PigRules()
    pig = set_up(PigRules(50, "big"), ["Ada"], ["easy"], scores=(5, 0))
    remember_setup(store, pig)
    borrowed = default_game(store, "sevens")
    assert (borrowed.rules, borrowed.names, borrowed.seats[1].computer) == (
        SevensRules(),
        pig.names,
        "easy",
    )
    remember_setup(store, set_up(SevensRules(), ["Ada", "Ben"]))
    assert default_game(store).names == ("Ada", "Ben")
    assert replace(last_setup(store, "pig"), id=pig.id) == pig
    assert default_game(store, "pig").scores == (0, 0)


@pytest.mark.parametrize("value", ["{", "7", '{"target": 1000}', "null"])
def test_damaged_settings_count_as_none(value, store, home):
    remember_setup(store, set_up(SevensRules(30)))
    alter(home, f"UPDATE settings SET value = '{value}'")
    assert (default_game(store).rules, default_game(store, "sevens").rules) == (
        PigRules(),
        SevensRules(),
    )


def test_one_damaged_game_does_not_stop_play(store, home, notices):
    store.save(LiveGame(random_game(PigRules(), 1, moves=3)))
    alter(home, "UPDATE games SET moves = '/99'")
    assert resume_or_start(store).game.moves == ()
    assert notices == ["Game 1 is damaged, and cannot be read. It is left as it is."]
    with pytest.raises(RollholdError, match="no game 10000000000000000000000"):
        store.load(10**22)


def test_one_unreadable_row_leaves_the_other_games_listed(store, home, notices):
    for seed in (1, 2):
        store.save(LiveGame(random_game(PigRules(), seed)))
    alter(home, "UPDATE games SET variant = 'hog' WHERE number = 2")
    assert [entry.number for entry in store.entries()] == [1]
    assert (len(notices), [path.name for path in home.iterdir()]) == (1, ["rollhold.sqlite3"])


def test_a_continuation_keeps_the_marks_of_both_tellings(store):
    add_record(store, read_record("seed: 3\n" + TYPED.replace("hold", "hold*")))
    add_record(store, read_record("dice: given\n" + TYPED + " hold"))
    game = store.load(1).game
    assert game.marks == ["given dice", "given seed"]
    assert [move.helped for move in game.moves] == [False, True, False, False]


def test_a_store_of_format_1_opens_whole(store, home, notices):
    home.mkdir()
    shutil.copy(SAMPLES / "store-1.sqlite3", home / "rollhold.sqlite3")
    sevens, pig = store.entries()
    assert (pig.names, pig.seats[1].computer, pig.scores, pig.winner) == (
        ("Zoë", "Computer"),
        "classic",
        (21, 0),
        0,
    )
    assert (pig.grades[0].decisions, sevens.marks) == (
        1,
        ["given dice", "given seed", "starting scores"],
    )
    table = reopen(store, sevens.number)
    assert (table.state.faces, table.pair, table.live.hinted) == ((5, 4, 3, 6, 6, 2), (0, 5), True)
    assert table.roll() == (2, 1)
    assert (default_game(store).names, store.setting(PREFERENCES)) == (
        ("Red", "Blue"),
        Preferences(theme="dark"),
    )
    assert notices == []


def test_a_record_of_format_1_opens_whole():
    game = open_record(SAMPLES / "record-1.txt")
    assert write_record(game) == (SAMPLES / "record-1.txt").read_text(encoding="utf-8")
    assert (Table(LiveGame(game)).scores, game.first, game.seats[1].computer) == (
        (31, 26),
        1,
        "pass-at-9",
    )


def test_a_game_deleted_under_two_tables_comes_back_as_one(store):
    one = SavedTable(store, scripted(PigRules(), "34 25"))
    one.roll()
    two = reopen(store, 1)
    store.delete(1)
    one.roll()
    with pytest.raises(ChangedElsewhere):
        two.stop()
    assert (store.count(), two.catch_up(), two.steps) == (1, True, one.steps)


def test_a_continuation_keeps_the_games_bot(store):
    table = SavedTable(store, with_dice(set_up(PigRules(), ["Red"], ["bot.py"]), None, "34"))
    table.roll()
    add_record(store, read_record(write_record(table.game) + "Computer: 2-2"))
    assert store.load(1).game.seats[1].bot_path == str(Path("bot.py").absolute())


def test_format_2_opens_whole(store, home, notices):
    home.mkdir()
    shutil.copy(SAMPLES / "store-2.sqlite3", home / "rollhold.sqlite3")
    live = store.load().live
    game = live.game
    assert (Table(live).scores, live.series, game.seats[0].computer) == (
        (24, 5, 7),
        (0, 1, 0),
        "easy",
    )
    assert game == open_record(SAMPLES / "record-2.txt") and live.undone and notices == []
    assert write_record(game) == (SAMPLES / "record-2.txt").read_text(encoding="utf-8")


def test_format_3_opens_whole(store, home, notices):
    home.mkdir()
    shutil.copy(SAMPLES / "store-3.sqlite3", home / "rollhold.sqlite3")
    live = store.load().live
    assert (Table(live).scores, live.game.changed_hands, notices) == ((5, 24), True, [])
    assert live.game == open_record(SAMPLES / "record-3.txt")
    assert write_record(live.game) == (SAMPLES / "record-3.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("damaged", [False, True])
def test_games_of_format_1_are_still_known_and_keep_their_numbers(damaged, store, home):
    home.mkdir()
    data = (SAMPLES / "store-1.sqlite3").read_bytes()
    (home / "rollhold.sqlite3").write_bytes(b"broken" + data[6:] if damaged else data)
    for entry in store.entries():
        record = write_record(store.load(entry.number).game)
        assert record.startswith("rollhold 1")
        assert add_record(store, read_record(record)) == (entry.number, "known")
    store.delete(2)
    assert store.save(LiveGame(random_game(PigRules(), 1))).number == 3
    (kept,) = home.glob("damaged-*" if damaged else "backup-format-1.sqlite3")
    assert b"Zo" in kept.read_bytes()


def test_a_renaming_that_fails_at_its_last_step_changes_nothing(store, home):
    game = random_game(PigRules(), 1)
    store.save(LiveGame(game))
    remember_setup(store, game)
    alter(
        home, "CREATE TRIGGER fail BEFORE INSERT ON settings BEGIN SELECT RAISE(ABORT, 'no'); END"
    )
    with pytest.raises(RollholdError):
        rename_person(store, "Red", "Ada")
    assert store.people() == ["Red", "Blue"]
    alter(home, "DROP TRIGGER fail")
    assert rename_person(store, "Red", "Ada") == 1
    assert default_game(store).names[0] == "Ada"
    assert add_record(store, game) == (1, "known")
