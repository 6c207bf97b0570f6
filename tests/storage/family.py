"""A store as a family really leaves it, made through the product.

`python -m tests.storage.family` saves one as the sample of today's format, together with what the
commands print about it. Later releases are tested on both.
"""

import io
import json
import os
import shlex
import shutil
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from rollhold.app.preferences import PREFERENCES, Preferences
from rollhold.storage.migrations import MIGRATIONS
from rollhold.storage.store import Store
from rollhold.ui.cli import main
from tests.app.hosting.party import Clock, Party
from tests.support import ROOT

SAMPLES = ROOT / "tests/samples"
FORMATS = range(1, len(MIGRATIONS) + 1)
TO_THE_END = "r\nr\nh\n" * 300
FILES = {
    "typed.txt": "Friday's game\ngame: pig\ntarget: 20\nRed: 34 25 hold\nBlue: 66 44\n",
    "sent.txt": "game: sevens\nid: abc\ndate: May\nRed: 243315 (43) 5662 (52) 46 pass\n李: 246622",
    "long.txt": "game: pig\n" + "Red: 6-1\nBlue: 6-1\n" * 350,  # longer than one of SQLite's pages
    "timid.py": "def roll_again(p): return p.points < 9",
}
QUESTIONS = [
    *("history", "stats", "review 1", "odds pig --mine 50 --theirs 50 --points 15"),
    *("solve sevens", "match sevens easy classic", "simulate sevens easy easy --games 99 --seed 1"),
]


def run(line, typed=""):
    """Run a command in this process, and return what it printed."""
    printed = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with patch("sys.stdin", io.StringIO(typed)), redirect_stdout(printed):
        try:
            with redirect_stderr(io.StringIO()) as complaints:
                main(shlex.split(line))
        except SystemExit as end:
            assert not end.code, (line, complaints.getvalue())
    return printed.buffer.getvalue().decode()


def play(options, typed=TO_THE_END):
    run(f"play {options} --terminal", typed)


def spend_an_evening():
    """Fill the store in ROLLHOLD_HOME. The files to import are written to the current folder."""
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    for _ in range(4):
        play("pig --name Zoë", f"r\n?\n{TO_THE_END}")
        play("sevens --name Mum --computer easy")
    play("pig --name Zoë --name Dad --variant big --target 30 --seed 5 --scores 9 0")
    play("pig --name Dad --computer timid.py --target 30 --dice '34 25'")
    run("import typed.txt sent.txt long.txt long.txt")
    for number in (14, 15):  # these leave pages that are no longer in use
        Path("gone.txt").write_text(f"id: {number}\n{FILES['long.txt']}", encoding="utf-8")
        run("import gone.txt")
    play("sevens --name Zoë --name Dad --dice 243315", "r\n?\n")  # left with a pair picked
    _with_guests()
    run("stats")  # which grades every game
    play("pig --name Mum --target 120", "r\nh\nr\n")  # too slow to solve, so it has no grades
    for number in (14, 15):
        run(f"history --delete {number}", "y\n")
    Store(print).save_setting(PREFERENCES, Preferences(theme="dark"))


def _with_guests():
    play("pig --name Zoë --name Dad --real-dice --target 20", "34\n25\nu\n66\n22\n\n")
    play("sevens --name Zoë --name Dad --name Mum --computer easy --computer classic")
    run("history --rename Dad Papá")
    run("practice pig --name Zoë", "r\nh\n" * 5)
    party = Party(Store(print), Clock()).start("Red", "Blue", "Green", target=10, real_dice=True)
    party.enter("Red", "66")
    for guest in ("Red", "Blue", "Green"):
        party.wish(guest)
    party.enter("Blue", "34")
    party.choose("Green", "give up", "Green")
    party.join("Gold", "Green")


def save_sample():
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["ROLLHOLD_HOME"] = folder
        spend_an_evening()
        sample = SAMPLES / f"family-{FORMATS[-1]}.sqlite3"
        if sample.exists():
            sys.exit(f"{sample.name} is left as it is: it shows what a release has stored.")
        shutil.copy("rollhold.sqlite3", sample)
        printed = {f"{line} --json": json.loads(run(f"{line} --json")) for line in QUESTIONS}
        for game in printed["history --json"]["games"]:
            printed[f"export {game['id']}"] = run(f"export {game['id']}")
        lines = (f"{json.dumps(line)}: {json.dumps(said)}" for line, said in printed.items())
        sample.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    save_sample()
