from contextlib import suppress
from pathlib import Path

import pytest

from rollhold import PigRules, Position, RollholdError, SevensRules, match
from rollhold.errors import BrokenBot
from rollhold.lab.simulation import simulate
from rollhold.players import bot, find_player
from rollhold.system.child import Child, NoReply
from tests.support import ROOT

pytestmark = pytest.mark.slow

RULES = PigRules(12)
HEAD = "import os, random, sys, time\ndef roll_again(p):\n"
AT = "    if (p.mine, p.theirs, p.points) == (2, 3, 5):\n        {}\n    return True\n"
WHERE = "Position(mine=2, theirs=3, points=5, dice_left=2, target=12)"


def fault_of(path):
    with pytest.raises(BrokenBot) as caught:
        match(RULES, path, "classic")
    assert str(caught.value).startswith(path)
    return str(caught.value)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(bot, "TIMEOUT", 0.5)
    monkeypatch.setattr(bot, "GRACE", 60)  # the child reports for itself, however late it starts


@pytest.mark.parametrize(
    "source",
    [
        HEAD + "    return p.points < 7",
        HEAD
        + "    print('x' * 999); os.write(1, b'y'); os.write(2, b'z')\n    return p.points < 7",
        "import numpy\n" + HEAD + "    return numpy.int64(p.points) < 7",
        HEAD + "    return p.points < 7\nif __name__ == '__main__':\n    input()",
        "from helper import N\n" + HEAD + "    return p.points < N",
        ("# Zoë\r\n" + HEAD + "    return p.points < 7").encode("utf-16"),
        ("# Zoë\r\n" + HEAD + "    return p.points < 7").encode("cp1252"),
    ],
)
def test_a_bots_file_plays_as_it_says(source, write):
    write("helper.py", "N = 7")
    write("json.py", "raise SystemExit('a student file must not replace the library')")
    found = match(RULES, write("bot.py", source), "classic")
    assert found[2:] == match(RULES, "hold-at-7", "classic")[2:]


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("1 / 0", ["line 4", "ZeroDivisionError", WHERE]),
        ("return None", ["line 4", "None, not True or False", WHERE]),
        ("return 1", ["line 4", "1, not True or False", WHERE]),
        ("sys.exit(3)", ["line 4", "SystemExit", WHERE]),
        ("input()", ["line 4", "EOFError", WHERE]),
        ("roll_again(p)", ["line ", "RecursionError", WHERE]),
        ("os._exit(0)", ["process ended", WHERE]),
        ("if p", ["line 4", "SyntaxError"]),
    ],
)
def test_a_broken_bot_is_told_where(statement, words, write):
    fault = fault_of(write("bot.py", HEAD + AT.format(statement)))
    assert [word for word in words if word not in fault] == []


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (HEAD + AT.format("while True: p.mine"), ["line 4", WHERE]),
        (HEAD + AT.format("time.sleep(999)"), ["line 4", WHERE]),
        ("import time\ntime.sleep(999)", ["line 2"]),
    ],
)
def test_a_bot_that_never_answers_is_stopped(source, words, write, impatient):
    fault = fault_of(write("bot.py", source))
    assert [word for word in ["no answer", *words] if word not in fault] == []


def test_a_bot_that_is_stuck_in_one_operation_is_stopped(write, monkeypatch):
    """No thread in the child can look on, so Rollhold gives up, once the bot is stuck."""
    receive = Child.receive

    def give_up_once_stuck(child, timeout):
        while not Path("stuck").exists():
            with suppress(NoReply):
                return receive(child, 0.1)
        return receive(child, 1)

    monkeypatch.setattr(Child, "receive", give_up_once_stuck)
    fault = fault_of(write("bot.py", HEAD + AT.format("open('stuck', 'w'); 9 ** 9 ** 99")))
    assert "no answer" in fault and WHERE in fault


def test_a_bot_too_slow_to_grade_is_stopped(write, impatient):
    assert "too slow" in fault_of(write("bot.py", HEAD + "    time.sleep(0.05)\n    return True"))


def test_a_bot_that_tosses_a_coin_has_no_exact_chance(write):
    assert "both answers" in fault_of(write("bot.py", HEAD + "    return random.random() < 0.5"))


@pytest.mark.parametrize("limit", [2, 3, 4, 6])
def test_a_bot_that_counts_its_rolls_has_no_exact_chance(limit, write):
    source = f"import itertools\nn = itertools.count(1)\n{HEAD}    return next(n) % {limit} > 0"
    assert "both answers" in fault_of(write("bot.py", source))


COUNTS_ROLLS = """
last = n = 0
def roll_again(p):
    global last, n
    n = n + 1 if p.points > last else 1
    last = p.points
    return n < 3
"""


def test_a_bot_with_a_memory_is_sent_to_simulate_which_plays_it_in_order(write):
    with pytest.raises(BrokenBot, match=r"has a memory.*simulate"):
        match(PigRules(), write("bot.py", COUNTS_ROLLS), "classic")
    result = simulate(PigRules(), "bot.py", "classic", games=600, seed=1)
    assert result.exact is None and result.interval[0] < 0.49 < result.interval[1] < 0.6


@pytest.mark.parametrize("source", [COUNTS_ROLLS, HEAD + "    return random.random() < 0.9"])
def test_the_same_goes_for_a_function(source):
    exec(source, names := {})
    with pytest.raises(BrokenBot, match="has a memory"):
        match(PigRules(30), names["roll_again"], "classic")
    assert simulate(PigRules(30), "easy", names["roll_again"], games=9).exact is None


@pytest.mark.parametrize("name", ["limit.txt", "class/limit.txt"])
def test_a_bot_finds_a_file_beside_it(name, write):
    Path("class").mkdir()
    write("class/limit.txt", "7")
    path = write("class/bot.py", f"N = int(open({name!r}).read())\n{HEAD}    return p.points < N")
    assert match(RULES, path, "hold-at-7").overall == pytest.approx(0.5)


def test_a_missing_file_or_function(write):
    assert "no such file" in fault_of("absent.py")
    assert "no function roll_again" in fault_of(write("bot.py", "def rollAgain(p): return True"))


@pytest.mark.parametrize(
    ("rules", "check"),
    [(RULES, "4 <= p.points < 12 - p.mine"), (SevensRules(9), "2 * p.dice_left in (4, 8)")],
)
def test_a_bot_is_asked_only_where_there_is_a_choice(rules, check, write):
    path = write("bot.py", HEAD + f"    assert {check}\n    return True")
    assert match(rules, path, path).overall == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("rules", "name"), [(PigRules(), "keep_pace.py"), (SevensRules(), "beat_the_average.py")]
)
def test_the_example_bots_beat_classic(rules, name):
    assert match(rules, ROOT / "bots" / name, "classic").overall > 0.51


@pytest.mark.parametrize(
    ("rules", "name", "answers"),
    [
        (PigRules(), "Hold-At-9", [True, False, False]),
        (SevensRules(), "pass-at-9", [False, False, True]),
    ],
)
def test_threshold_players(rules, name, answers):
    player = find_player(name, rules)
    assert [player.roll_again(Position(0, 0, points, 2, 77)) for points in (8, 9, 10)] == answers


@pytest.mark.parametrize("name", ["pass-at-9", "hold-at-", "hold-at--1", "genius", "best-response"])
def test_an_unknown_player_is_refused(name):
    with pytest.raises(RollholdError, match="perfect"):
        find_player(name, PigRules())
