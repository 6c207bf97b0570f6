import csv
import json
import os
import subprocess
from pathlib import Path
from textwrap import dedent

import pytest

from rollhold import __version__
from rollhold.ui.terminal import output
from tests.support import ROLLHOLD, posix_only

RECORD = "game: pig\nRed: 34 hold\nBlue: 66 41\n"
BOT = "def roll_again(p):\n    print('thinking')\n    return p.points < {}\n"


def rows_of(name):
    with Path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_help_has_examples_and_the_version_is_given(rollhold):
    assert "rollhold play sevens" in rollhold("--help").out
    assert rollhold("--version").out == f"rollhold {__version__}\n"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("chess", "No such command"),
        ("play", "GAME"),
        ("play chess", "pig or sevens"),
        ("play pig --dice 37", "no face 7"),
        ("auto pig --dice 37", "no face 7"),
        ("auto pig --target 50", "--target"),
        ("play pig --target 0", "2 to 300"),
        ("play pig --target many", "--target"),
        ("play pig --scores 100 0", "0 to 99"),
        ("play pig --first 3", "only 2"),
        ("play pig --scores 1 2 3", "Give 2 scores"),
        ("play pig --real-dice --seed 1", "no seed"),
        ("history --rename A B", "No person called 'A'"),
        ("play sevens --variant big", "no variants"),
        ("play pig" + " --computer easy" * 6, "two to six"),
        ("play pig --computer absent.py", "no such file"),
        ("play pig --computer best-response", "only in"),
        ("odds sevens --mine 0 --theirs 0 --points 9", "both"),
        ("odds pig --mine 0 --theirs 0 --points 1", "nearest"),
        ("odds pig --mine 0", "--theirs"),
        ("solve pig --plot map.gif", ".png"),
        ("solve pig --csv absent/table.csv", "no folder"),
        ("solve pig --target 2 --plot map.png", "never a choice"),
        ("match pig perfect", "two players"),
        ("match pig perfect genius easy", "no player 'genius'"),
        ("match pig perfect absent.py", "no such file"),
        ("match pig best-response best-response", "only once"),
        ("simulate pig easy easy --games 1000000001", "1,000,000,000"),
        ("resume", "No game is unfinished"),
        ("resume 3", "no game 3"),
        ("export", "No games"),
        ("review absent.txt", "Cannot read"),
        ("import .", "Cannot read"),
        ("history --delete 3", "no game 3"),
        ("stats --plot skill.png", "no skill"),
    ],
)
def test_bad_input_is_refused_in_a_line_or_two(line, why, rollhold):
    assert why in rollhold.refuses(line)


@posix_only
@pytest.mark.parametrize("line", ["auto pig", "play pig --terminal", "history --json", "--help"])
def test_a_closed_pipe_ends_a_command_quietly(line):
    reader, writer = os.pipe()
    os.close(reader)
    pipes = {"stdin": subprocess.DEVNULL, "stdout": writer, "stderr": subprocess.PIPE}
    done = subprocess.run([*ROLLHOLD, *line.split()], text=True, **pipes)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


def test_auto_prints_the_transcript_and_stores_nothing(rollhold, home):
    lines = rollhold("auto PIG --dice 34 --seed 15").out.splitlines()
    assert lines[1:5] == [
        "die1: 3  die2: 4",
        "Round Score: 7",
        "die1: 2  die2: 1",
        "Round Score: 0",
    ]
    assert lines[-1].startswith("Total turns: ")
    assert rollhold("auto sevens --seed 15").out.startswith("Player 1: 0\n2 1 5 6 1 2\n")
    assert not home.exists()


def test_odds(rollhold):
    odds = rollhold.json("odds sevens --mine 70 --theirs 70 --points 6 --dice-left 2")
    assert (odds["roll"], odds["stop"]) == pytest.approx((0.365865900333, 0.577608788046))
    start = rollhold.json("odds pig --mine 0 --theirs 0")
    assert (odds["threshold"], start["threshold"]) == (6, 21)
    assert (odds["best"], start["stop"], start["best"]) == ("stop", None, "roll")


def test_solve_writes_every_position_once(rollhold):
    first = rollhold.json("solve sevens --target 30 --csv table.csv")["first_player"]
    rows = rows_of("table.csv")
    table = {tuple(int(row[key]) for key in list(row)[:4]): row for row in rows}
    assert len(table) == len(rows) == 30 * 30 * (1 + 21 + 11)
    assert float(table[0, 0, 0, 6]["roll"]) == first == pytest.approx(0.389749282008)
    odds = rollhold.json("odds sevens --target 30 --mine 3 --theirs 20 --points 5 --dice-left 2")
    assert list(table[3, 20, 5, 2].values())[4:] == [
        str(odds[key]) for key in ("roll", "stop", "best")
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "mark"), [("a.png", b"\x89PNG"), ("a.SVG", b"<svg"), ("a.pdf", b"%PDF")]
)
def test_plots_come_in_three_formats(name, mark, rollhold):
    assert rollhold(f"solve pig --target 20 --plot {name}").status == 0
    assert mark in Path(name).read_bytes()[:400]
    assert [path.name for path in Path().iterdir()] == [name]


def test_a_ranking_reports_a_broken_bot_and_ranks_the_rest(rollhold, write):
    write("good.py", BOT.format(15))
    write("=timid.py", BOT.format(2))
    write("broken.py", BOT.format("undefined"))
    ran = rollhold("match pig --target 30 broken.py =timid.py good.py perfect --json --csv out.csv")
    found = json.loads(ran.out)
    assert ran.status == 1 and "broken.py, line 3: NameError" in ran.err
    pairs = [(pairing["a"], pairing["b"]) for pairing in found["pairings"]]
    assert pairs == [("=timid.py", "good.py"), ("=timid.py", "perfect"), ("good.py", "perfect")]
    assert [(row["rank"], row["player"], bool(row["fault"])) for row in rows_of("out.csv")] == [
        ("1", "perfect", False),
        ("2", "good.py", False),
        ("3", "'=timid.py", False),
        ("", "broken.py", True),
    ]
    assert [leak["best"] for leak in found["leaks"]["=timid.py"]] == ["roll"] * 5


def test_a_bots_habits_are_told_and_add_up_to_its_loss(rollhold, write):
    write("bot.py", BOT.format(9))
    found = rollhold.json("match pig --target 30 bot.py perfect")
    habits, lost = found["habits"]["bot.py"], 0.5 - found["pairings"][0]["overall"]
    assert sum(habit["cost"] for habit in habits) == pytest.approx(lost, abs=1e-9)
    assert list(found["habits"]) == ["bot.py"] and len({h["name"] for h in habits}) == len(habits)
    told = rollhold("match pig --target 30 bot.py classic").out
    assert f"gives away {100 * lost:.1f} wins" in told
    assert f"{100 * habits[0]['cost']:.1f} wins in 100: it {habits[0]['name']}" in told


@pytest.mark.parametrize("command", ["match", "simulate"])
def test_the_bot_in_the_help_works(command, rollhold, write):
    shown = rollhold(f"{command} --help").out.split("\n\n")
    write("bot.py", dedent(next(part for part in shown if "def roll_again" in part)))
    (pairing,) = rollhold.json("match pig --target 30 bot.py classic")["pairings"]
    assert pairing["overall"] == pytest.approx(0.5)


@pytest.mark.slow
def test_a_plot_of_a_match_draws_the_bot_wherever_it_is_named(rollhold, write):
    write("bot.py", BOT.format(9))
    assert "the map of bot.py" in rollhold("match pig --target 30 easy bot.py --plot a.svg").out
    assert "the map of easy" in rollhold("match sevens --target 30 perfect easy --plot b.svg").out
    assert all(b"<svg" in Path(name).read_bytes() for name in ("a.svg", "b.svg"))
    assert "no map to draw" in rollhold.refuses("match pig --target 2 easy bot.py --plot c.svg")


@pytest.mark.slow
@pytest.mark.parametrize("games", [1, 300])
@pytest.mark.parametrize("player", ["easy", "remembers.py"])
def test_a_plot_of_a_simulation_leaves_its_result_alone(player, games, rollhold, write):
    write("remembers.py", "n = iter(range(10**9))\ndef roll_again(p): return next(n) % 3 > 0")
    line = f"simulate pig --target 30 {player} classic --games {games} --seed 1"
    assert rollhold.json(f"{line} --plot a.png") == rollhold.json(line)
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_a_forgotten_csv_name_does_not_overwrite_a_bot(rollhold, write):
    write("a.py", BOT.format(9))
    assert "left as it is" in rollhold.refuses("match pig --csv a.py easy classic")
    assert Path("a.py").read_text(encoding="utf-8") == BOT.format(9)
    assert [rollhold("history --csv games.txt").status for _ in range(2)] == [0, 0]


def test_a_game_to_a_large_target_is_graded_by_its_review_and_never_stalls_stats(rollhold, write):
    rollhold(["import", write("a.txt", "game: sevens\ntarget: 101\nRed: 166666 pass")])
    assert "1 game to a target over 100 will count once reviewed" in rollhold("stats").out
    rollhold("review")
    assert rollhold.json("stats")["players"][0]["mean_cost"] > 0.05


def test_long_work_shows_progress_on_standard_error_only(rollhold, monkeypatch):
    monkeypatch.setattr(output, "QUIET_SECONDS", 0)
    monkeypatch.setattr(output, "LOG_SECONDS", 0)
    ran = rollhold("simulate sevens easy classic --games 20000 --seed 1 --json")
    assert "Playing: 100%" in ran.err
    assert sum(json.loads(ran.out)["wins"]) == 20_000


def test_import_export_review_and_delete(rollhold, write):
    write("good.txt", RECORD)
    write("bad.txt", RECORD + "Red: 77")
    ran = rollhold("import bad.txt good.txt good.txt")
    assert (ran.status, ran.err.startswith("rollhold: bad.txt, line 4: ")) == (2, True)
    (game,) = rollhold.json("history")["games"]
    assert (game["id"], game["players"], game["scores"], game["winner"]) == (
        1,
        ["Red", "Blue"],
        [7, 0],
        None,
    )
    write("exported.txt", rollhold("export 1").out)
    assert (
        rollhold.json("review")
        == rollhold.json("review exported.txt")
        == rollhold.json("review good.txt")
    )
    assert rollhold("review --plot a.png").status == rollhold("stats --plot b.png").status == 0
    assert Path("a.png").stat().st_size > 5000 < Path("b.png").stat().st_size
    for answer, left in (("", 1), ("n\n", 1), ("y\n", 0)):
        rollhold("history --delete 1", answer)
        assert len(rollhold.json("history")["games"]) == left


@pytest.mark.parametrize(
    "name", ["=1+1", "'); drop table games; --", "[red]x", "[/x]", "{0}%s", "李雷"]
)
def test_a_name_stays_text_everywhere(name, rollhold):
    arguments = ["play", "pig", "--terminal", "--target", "12", "--dice", "34 66", "--name", name]
    assert f"{name}: 19" in rollhold(arguments, "r\nr\n").out
    assert rollhold.json("history")["games"][0]["winner"] == name
    assert all(name[:17] in rollhold(line).out for line in ("history", "review", "export"))
    rollhold("history --csv games.csv")
    assert rows_of("games.csv")[0]["winner"] == ("'=1+1" if name == "=1+1" else name)


def test_a_csv_file_has_a_byte_order_mark_only_for_excel(rollhold):
    for flag, start in (("", b"id,"), ("--excel", b"\xef\xbb\xbfid,"), ("", b"id,")):
        assert rollhold(f"history --csv games.txt {flag}").status == 0
        assert Path("games.txt").read_bytes().startswith(start)


def test_a_ranking_is_not_lost_to_a_locked_file(rollhold, write, monkeypatch):
    def locked(path, mode="r", *more, opens=Path.open, **options):
        if path.name == "out.csv" and mode != "rb":
            raise PermissionError(13, "Permission denied")
        return opens(path, mode, *more, **options)

    write("out.csv", "old")
    monkeypatch.setattr(Path, "open", locked)
    ran = rollhold("match pig --target 20 easy classic perfect --csv out.csv")
    assert (ran.status, "Rank" in ran.out, "Saved as out-2.csv" in ran.err) == (2, True, True)
    assert len(rows_of("out-2.csv")) == 3


def test_export_writes_a_file_itself_and_history_says_where_the_store_is(rollhold, write, home):
    rollhold(["import", write("a.txt", RECORD.replace("Red", "李"))])
    rollhold("export --output b.txt")
    assert "already stored" in rollhold("import b.txt").out
    assert rollhold("history --where").out == f"{home / 'rollhold.sqlite3'}\n"


def test_ctrl_c_at_a_question_is_an_interruption_and_deletes_nothing(rollhold, write, monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    rollhold(["import", write("a.txt", RECORD)])
    monkeypatch.setattr("click.termui.visible_prompt_func", interrupt)
    assert rollhold("history --delete 1").status == 130
    assert len(rollhold.json("history")["games"]) == 1
