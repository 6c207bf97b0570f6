"""Checking solutions in Java, and bots."""

import os
from pathlib import Path

from benchmarks.measuring import command, report
from benchmarks.ranking import BOT
from tests.grading.students import WINDOW, changed, solution


def check_class(students, files, *options):
    """Return how long it takes to check a class. `files` gives each student's files by name."""
    folder = Path(os.environ["ROLLHOLD_HOME"], f"{'-'.join(options)}-{students}")
    for number in range(students):
        (folder / f"student{number}").mkdir(parents=True)
        for name, text in files(number).items():
            (folder / f"student{number}" / name).write_text(text, encoding="utf-8")
    return command("check", *options, str(folder))[0]


def own_copy(number, name, *fault):
    """Return a student's own copy of a solution. Every other student has the fault, if given."""
    text = changed(name, *fault) if fault and number % 2 else solution(name)
    return f"{text}\n// By student {number}\n"


def pig(number):
    return {"Pig.java": own_copy(number, "Pig.java", "< 20", "< 19")}


def sevens(number):
    game = own_copy(number, "Sevens.java", "== 7)", "== 8)")
    return {"Sevens.java": game, WINDOW: own_copy(number, WINDOW)}


def run():
    for title, files, options in (
        ("Pig.java", pig, ["pig"]),
        ("Sevens.java with its window", sevens, ["sevens", "--window"]),
    ):
        one, some, all_ = (check_class(size, files, *options) for size in (1, 25, 100))
        report(
            f"{title}: 1, 25 and 100 students",
            f"{one:.1f} s, {some:.0f} s, {all_:.0f} s: {all_ / some:.1f} times for 4 times",
        )
    spent = check_class(
        100, lambda n: {"bot.py": BOT.format(10 + n % 30, 4 + n % 7)}, "pig", "--bots"
    )
    report("100 Pig bots", f"{spent:.0f} s")
