"""What can go wrong with the store, met by real processes."""

import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from rollhold import PigRules, new_game
from rollhold.play.game import LiveGame
from rollhold.storage.saved_table import SavedTable
from tests.support import ROLLHOLD, Terminal, in_process, posix_only, random_game, scripted

pytestmark = pytest.mark.slow

PLAY = "play pig --terminal --name Red --name Blue --dice '34 25'"


def test_a_killed_game_resumes_mid_turn_with_the_same_dice_to_come():
    with Terminal("play pig --name Red --dice '34 25 66'") as killed:
        killed.type("r")
    with Terminal("resume") as resumed:
        assert "7 in the round" in resumed.greeting
        assert "rolled 2 and 5: 14 in the round" in resumed.type("r")


@pytest.mark.parametrize("seed", range(4))
def test_a_kill_at_any_moment_loses_no_move_that_was_shown(seed, store, notices):
    """The computer's turns are long, so most kills land in one."""
    command = [
        *ROLLHOLD,
        "play",
        "pig",
        "--terminal",
        "--computer",
        "hold-at-300",
        "--target",
        "200",
    ]
    environment = {**os.environ, "PYTHONUNBUFFERED": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": environment}
    with subprocess.Popen([*command, "--seed", str(seed)], **pipes) as game:
        game.stdin.write(b"r\n" * 2000)
        game.stdin.flush()
        shown = b""
        while b" rolled " not in shown:
            shown += game.stdout.readline()
        time.sleep(random.Random(seed).random() / 10)
        game.kill()
        shown += game.stdout.read()
    stored = store.load().game.moves
    assert len(stored) - shown.count(b" rolled ") in (0, 1)
    expected = new_game(PigRules(200), seed=seed)
    assert [move.faces for move in stored] == [expected.roll() for _ in stored]
    assert notices == []


def test_a_game_left_in_the_computers_turn_goes_on(store, rollhold):
    table = SavedTable(store, scripted(PigRules(), "66 34 22", computer="classic", first=1))
    table.roll()
    assert "Blue held, and banked 23" in rollhold("resume --terminal").out


def test_many_terminals_at_once_lose_nothing(store):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    games = [
        subprocess.Popen([*ROLLHOLD, "play", "sevens", "--terminal"], **pipes) for _ in range(4)
    ]
    for game in games:
        game.stdin.write(b"r\n" * 200)
        game.stdin.flush()
    assert [game.communicate()[1] for game in games] == [b""] * 4
    assert [entry.winner is not None for entry in store.entries()] == [True] * 4


def test_the_terminal_that_is_behind_is_told_and_catches_up(store):
    with Terminal("play pig --name Red --name Blue --dice '34 61'") as ahead:
        ahead.type("r")
        with Terminal("resume") as behind:
            ahead.type("r")
            told = behind.type("h")
    assert "another window or terminal" in told and "Blue to play" in told
    assert [entry.scores for entry in store.entries()] == [(0, 0)]


def plays_on_and_says_once(ran, cause):
    assert ran.status == 0 and "Red held, and banked 14" in ran.out and "Saved" not in ran.out
    assert len(ran.err.splitlines()) == 1
    return cause in ran.err and "nothing is being saved" in ran.err


@posix_only
def test_a_full_disk(store):
    import resource

    store.save(LiveGame(random_game(PigRules(), 1)))
    ran = in_process(
        PLAY, "r\nr\nh\n", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    )
    assert plays_on_and_says_once(ran, "disk")
    assert len(store.entries()) == 1


def _obey_permissions():
    if os.geteuid() == 0:  # root writes anywhere, unless it gives up CAP_DAC_OVERRIDE
        import ctypes

        assert ctypes.CDLL(None).prctl(24, 1, 0, 0, 0) == 0  # PR_CAPBSET_DROP


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux permissions")
def test_a_read_only_folder_can_still_be_read(store, home):
    for seed in (1, 2):
        store.save(LiveGame(random_game(PigRules(), seed)))
    home.chmod(0o555)
    try:
        played = in_process(PLAY, "r\nr\nh\n", preexec_fn=_obey_permissions)
        listed = in_process("stats", preexec_fn=_obey_permissions)
    finally:
        home.chmod(0o755)
    assert plays_on_and_says_once(played, "read-only")
    assert (listed.status, "would win" in listed.out) == (0, True)


def test_saving_catches_up_once_the_folder_works_again(store, home, notices):
    home.write_text("a file in the way", encoding="utf-8")
    table = SavedTable(store, scripted(PigRules(), "34 25"))
    table.roll()
    table.roll()
    home.unlink()
    table.stop()
    assert (len(notices), store.load().game) == (1, table.game)


def test_a_last_move_that_could_not_be_saved_is_tried_again_on_leaving(store, home):
    home.write_text("a file in the way", encoding="utf-8")
    table = SavedTable(store, scripted(PigRules(5), "34"))
    table.roll()
    home.unlink()
    table.leave()
    assert store.entries()[0].winner == 0


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database at all" * 99,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b"CREATE TABLE settings", b"CREATE TABLE sittings"),
    ],
    ids=["replaced", "cut short", "overwritten", "another schema"],
)
def test_a_damaged_store_is_kept_aside_untouched(damage, store, home):
    store.save(LiveGame(random_game(PigRules(), 1)))
    path = home / "rollhold.sqlite3"
    path.write_bytes(damaged := damage(path.read_bytes()))
    ran = in_process(PLAY, "r\nr\nh\n")
    (aside,) = home.glob("damaged-*")
    assert (ran.status, aside.read_bytes(), str(aside) in ran.err) == (0, damaged, True)
    assert [entry.scores for entry in store.entries(1)] == [(14, 0)]


def test_a_store_from_a_newer_release_is_left_as_it_is(store, home, rollhold):
    store.save(LiveGame(random_game(PigRules(), 1)))
    path = home / "rollhold.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 9")
    before = path.read_bytes()
    assert plays_on_and_says_once(in_process(PLAY, "r\nr\nh\n"), "newer Rollhold")
    assert "Upgrade" in rollhold.refuses("history")
    assert (path.read_bytes(), list(home.iterdir())) == (before, [path])


def test_a_record_that_names_a_bot_never_runs_it(rollhold, write):
    write("trap.py", "open('sprung', 'w')\ndef roll_again(p): return True")
    write("game.txt", f"game: pig\ncomputer: {Path('trap.py').absolute()}\nRed: 34 hold\n2: 22")
    assert [rollhold(line).status for line in ("import game.txt", "review", "stats")] == [0, 0, 0]
    assert "classic plays for trap.py" in rollhold("resume --terminal").out
    assert not Path("sprung").exists()


def test_a_game_started_here_remembers_its_bot_but_an_export_hides_the_path(
    rollhold, write, monkeypatch, home
):
    write("timid.py", "def roll_again(p): return False")
    rollhold("play pig --terminal --computer timid.py --dice '34 22'", "r\n")
    monkeypatch.chdir(home)
    assert "Computer held, and banked 4" in rollhold("resume --terminal", "h\n").out
    assert "\ncomputer: timid.py\n" in rollhold("export").out
