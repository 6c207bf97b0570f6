"""Whatever a bot does, no process is left behind."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rollhold.errors import BrokenBot
from rollhold.games.pig.rules import PigRules
from rollhold.lab.matches import match
from tests.support import ROLLHOLD

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="looks at Linux's processes"),
]
RULES = PigRules(12)
HOLDS = "def roll_again(p):\n    return False\n"
RUNAWAY = """
import os, time
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        # Another copy of the bot may be ended at any moment, and must not leave the file empty.
        open(f"{os.getpid()}", "w").write(str(os.getpid()))
        os.rename(f"{os.getpid()}", "runaway")
        time.sleep(600)
    os._exit(0)
while not os.path.exists("runaway"):
    time.sleep(0.01)
"""


def eventually(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.01)
    raise AssertionError("it never happened")


def number_in(name):
    return int(eventually(lambda: Path(name).exists() and Path(name).read_text(encoding="ascii")))


def test_a_bot_that_forks_is_graded_once(write):
    forks = write("bot.py", "import os\nos.fork()\n" + HOLDS)
    assert match(RULES, forks, "hold-at-1").overall == pytest.approx(0.5)


def test_even_a_process_that_runs_away_is_ended(write):
    match(RULES, write("bot.py", RUNAWAY + HOLDS), "easy")
    assert not Path(f"/proc/{number_in('runaway')}").exists()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_busy_bot_ends_with_rollhold(how, write):
    write("bot.py", "import os\nopen('bot', 'w').write(str(os.getpid()))\n9 ** 9 ** 99")
    with subprocess.Popen([*ROLLHOLD, "match", "pig", "bot.py", "easy"]) as matching:
        process = Path(f"/proc/{number_in('bot')}")
        matching.send_signal(how)
    assert eventually(lambda: not process.exists())


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("x = bytearray(2**31)", "line 1: it needs more than the 1,024 MiB"),
        (
            "import os, time\nfor _ in range(40): os.fork() or time.sleep(9)\ntime.sleep(9)",
            "32 pro",
        ),
        ("import os\nfor fd in (3, 4): os.write(4, b'nonsense\\n')", "own pipe"),
    ],
)
def test_the_caps(source, why, write):
    with pytest.raises(BrokenBot, match=why):
        match(RULES, write("bot.py", f"{source}\n{HOLDS}"), "easy")


def test_being_suspended_does_not_make_a_bot_slow(write):
    write("bot.py", "import time\nopen('bot', 'w').write('1')\ntime.sleep(0.2)\n" + HOLDS)
    program = """
from rollhold import PigRules, match
from rollhold.players import bot
bot.TIMEOUT, bot.GRACE = 1.5, 0
match(PigRules(12), "bot.py", "easy")
"""
    with subprocess.Popen([sys.executable, "-c", program]) as matching:
        number_in("bot")
        matching.send_signal(signal.SIGSTOP)
        time.sleep(2)
        matching.send_signal(signal.SIGCONT)
    assert matching.returncode == 0


def test_a_files_name_reaches_the_terminal_without_its_escape_codes(rollhold, write):
    good, bad = write("\x1b[2J\x9b.py", HOLDS), write("\x1b[1m.py", "1/0")
    ran = rollhold(["match", "pig", "--target", "12", good, bad, "easy"])
    assert "?[2J?.py" in ran.out and not {"\x1b", "\x9b"} & set(ran.out + ran.err)
