import contextlib
import io
import os
import re
import signal
import subprocess
import sys

import pytest

from rollhold.ui.terminal.dice_art import FANCY, draw_dice
from rollhold.ui.terminal.encoding import can_print
from tests.support import ROLLHOLD, Terminal, in_process, posix_only

pytestmark = pytest.mark.slow

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about X11 and its libraries")


def test_a_whole_game_of_pig_against_the_computer(rollhold, store):
    ran = rollhold(
        "play pig --terminal --name Red --target 30 --dice '34 66 34 22 66 66'", "\nHOLD\nRoll\nr\n"
    )
    assert (ran.status, ran.err) == (0, "")
    assert "Computer held, and banked 23" in ran.out and "Red wins, 31 to 23!" in ran.out
    assert store.entries()[0].grades[0].decisions == 2


def test_sevens_sets_the_pair_aside_and_passes_a_turn_that_is_over(rollhold):
    out = rollhold(
        "play sevens --terminal --first 2 --dice '243315 6666 243315'", "r\nr\nr\np\n"
    ).out
    assert "Player 2 passed and took 24" in out and "Player 1: 11   Player 2: 24" in out


def test_the_game_goes_on_after_nonsense_and_illegal_moves(rollhold):
    ran = rollhold(
        "play sevens --terminal --dice 243315", "p\nbanana\n\x1b[2J\nrules\nr\np\nq\nr\n"
    )
    assert "Roll first" in ran.out and "'banana' is not a move" in ran.out and "\x1b" not in ran.out
    assert (ran.status, ran.out.count(" rolled 2"), "took 11" in ran.out) == (0, 1, True)


def test_a_hint_marks_its_turn_as_helped(rollhold):
    out = rollhold("play pig --terminal --name A --name B --dice '34 25'", "?\nr\n?\nr\nh\n").out
    assert "Roll. At these scores, aim for 21." in out and "11 of the 36" in out
    assert "A: 34 25* hold*" in rollhold("export").out


def test_tips_do_not_come_back(rollhold):
    games = [
        rollhold("play pig --terminal --name A --name B --dice '34 61'", "r\nr\n") for _ in range(2)
    ]
    assert [ran.out.count("Tip:") for ran in games] == [3, 0]


def test_with_no_command_it_resumes_or_else_starts_a_game_like_the_last(rollhold):
    assert rollhold("--terminal").out.startswith("Pig: Player 1 against Computer")
    rollhold(
        "play sevens --terminal --name A --name B --target 30 --dice '246622 246622 246622'", "r\n"
    )
    assert "A: 22   B: 0" in rollhold("--terminal", "r\nr\n").out
    assert "is over" in rollhold.refuses("resume 1")
    assert re.search("First to 30 loses.*A: 0   B: 0", rollhold("--terminal").out, re.DOTALL)


@pytest.mark.parametrize("width", [40, 80])
@pytest.mark.parametrize(("fancy", "pip"), [(True, "●"), (False, "o")])
def test_drawn_dice_have_their_pips_and_fit(width, fancy, pip):
    for face in range(1, 7):
        drawn = draw_dice([face] * 6, ["aside"] * 6, width, fancy)
        assert drawn.count(pip) == 6 * face
        assert max(map(len, drawn.splitlines())) <= width


def test_output_that_cannot_be_utf8():
    ascii_only = {"PYTHONIOENCODING": "ascii"}
    ran = in_process("play pig --terminal --name 李雷 --dice 34", "r\né\n", ascii_only)
    assert ran.status == 0 and ran.out.isascii() and "?? rolled 3 and 4" in ran.out
    assert "李雷: 34" in in_process("export", environment=ascii_only).out


def on_a_terminal(line, typed, **environment):
    """What a 40-column terminal would be sent."""
    import pty
    import termios

    screen, line_end = pty.openpty()
    termios.tcsetwinsize(line_end, (24, 40))
    kept = {key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "COLUMNS")}
    settings = {
        "stdin": subprocess.PIPE,
        "stdout": line_end,
        "env": {**kept, "TERM": "xterm", **environment},
    }
    with subprocess.Popen([*ROLLHOLD, *line.split()], **settings) as process:
        os.close(line_end)
        process.stdin.write(typed.encode())
        process.stdin.close()
        sent = b""
        with contextlib.suppress(OSError):  # Linux ends a terminal's output with an error
            while data := os.read(screen, 4096):
                sent += data
    os.close(screen)
    return sent.decode()


@posix_only
def test_forty_columns_and_no_color():
    play = f"play sevens --terminal --name [red]{'x' * 55} --name B --target 40"
    assert re.search(r"\x1b\[(1;)?3\dm", on_a_terminal(play, "r\n"))
    for line in (play, "history", "review", "stats", "match sevens easy classic perfect"):
        sent = on_a_terminal(line, "r\n?\n" + "r\n" * 99, NO_COLOR="1")
        assert not re.search(r"\x1b\[[\d;]*3\dm", sent)
        lines = re.sub(r"\x1b\[[\d;]*m", "", sent).splitlines()
        assert 0 < max(map(len, lines)) <= 40
        assert "[red]x" in sent or line.startswith("match")


@posix_only
def test_ctrl_c_leaves_with_the_game_saved():
    def obey_ctrl_c():  # a test run in the background would pass on its own deafness to it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with Terminal("play pig --dice 34", preexec_fn=obey_ctrl_c) as game:
        game.type("r")
        for _ in range(5):  # Python misses a signal that comes just as it starts to read
            game.process.send_signal(signal.SIGINT)
            with contextlib.suppress(subprocess.TimeoutExpired):
                game.process.wait(timeout=5)
        assert game.process.returncode == 0
        assert "Saved" in game.process.stdout.read()


def without_a_window(**environment):
    unset = dict.fromkeys(["QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"])
    settings = unset | environment
    ran = in_process("play pig --dice 34", "r\nh\n", settings)
    assert (ran.status, "held, and banked 7" in ran.out, ran.err.count("\n")) == (0, True, 1)
    return ran.err


@linux_only
def test_with_no_display_it_says_so_and_plays_in_the_terminal():
    assert "no display" in without_a_window()


@linux_only
def test_with_a_dead_display_or_a_wrong_platform(tmp_path):
    said = without_a_window(DISPLAY=f"unix:{tmp_path}/no-socket")
    assert "does not answer" in said or "apt install" in said  # the second, on a bare machine
    assert "Playing in the terminal" in without_a_window(QT_QPA_PLATFORM="nonsense")


@linux_only
@pytest.mark.parametrize(
    ("library", "package"), [("libEGL.so.1", "libegl1"), ("libxcb-icccm.so.4", "libxcb-icccm4")]
)
def test_a_missing_library_is_named_with_its_package(library, package, write, tmp_path):
    write(library, "")  # found first, and cannot be loaded
    said = without_a_window(DISPLAY=f"unix:{tmp_path}/no-socket", LD_LIBRARY_PATH=str(tmp_path))
    assert f"apt install {package})" in said


@linux_only
def test_a_missing_wayland_library_is_named_too(write, tmp_path):
    for library in ("libwayland-cursor.so.0", "libwayland-client.so.0"):
        write(library, "")
    said = without_a_window(WAYLAND_DISPLAY=f"{tmp_path}/no-socket", LD_LIBRARY_PATH=str(tmp_path))
    assert "apt install libwayland-" in said


def test_the_letters_work_under_a_russian_layout(rollhold):
    assert "banked 7" in rollhold("play pig --terminal --dice 34", "\u043a\n\u0440\n").out


def test_a_family_with_real_dice(rollhold):
    line = (
        "play --name A --name B --computer easy --scores 1 2 3 "
        "pig --target 20 --real-dice --terminal"
    )
    out = rollhold(line, "34\n3\nh\n6-1\n5 5\nu\nu\n66\n66\n66\nu\n6-6\n\n").out
    assert "2 dice, not 1" in out and "Taken back: Computer held" in out
    assert out.count("A wins, with 20!") == 1
    (game,) = rollhold.json("history")["games"]
    assert (game["computers"], game["real_dice"]) == ([None, None, "easy"], True)
    assert rollhold.json("review")["start"] is None and rollhold("review --plot a.png").status == 0


@pytest.mark.parametrize(("encoding", "pip"), [("utf-8", "●"), ("ascii", "o"), ("cp1252", "o")])
def test_dice_are_drawn_in_characters_that_the_output_has(encoding, pip, monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    assert draw_dice([5], [""], 80, can_print(FANCY)).count(pip) == 5
