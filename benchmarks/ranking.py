"""Ranking a class of 30 bots."""

import os
from pathlib import Path

from benchmarks.measuring import command, report

BOT = "def roll_again(p):\n    return p.points < {} + (p.theirs - p.mine) / {}\n"


def run():
    paths = [Path(os.environ["ROLLHOLD_HOME"], f"bot{number}.py") for number in range(30)]
    for number, path in enumerate(paths):
        path.write_text(BOT.format(10 + number, 4 + number % 7), encoding="utf-8")
    measured = command("match", "pig", *map(str, paths))
    report("30 Pig bots, 435 pairings", "{:.0f} s, {:.0f} MiB".format(*measured))
