"""Checking solutions in Java, and bots."""

import os
from pathlib import Path

from benchmarks.measuring import command, report
from benchmarks.ranking import BOT
from tests.grading.students import solution


def check_class(students, name, text, *options):
    folder = Path(os.environ["ROLLHOLD_HOME"], f"{name}-{students}")
    for number in range(students):
        (folder / f"student{number}").mkdir(parents=True)
        (folder / f"student{number}" / name).write_text(text(number), encoding="utf-8")
    return command("check", *options, str(folder))[0]


def run():
    for name, bound in (("Pig.java", "< 20"), ("Sevens.java", "== 7)")):

        def text(number, name=name, bound=bound):  # every other student has a fault to shrink
            return solution(name).replace(
                bound, bound.replace("20", "19").replace("7", "8") if number % 2 else bound
            )

        one, some, all_ = (check_class(size, name, text, name[:-5]) for size in (1, 25, 100))
        report(
            f"{name}: 1, 25 and 100 students",
            f"{one:.1f} s, {some:.0f} s, {all_:.0f} s: {all_ / some:.1f} times for 4 times",
        )
    spent = check_class(
        100, "bot.py", lambda n: BOT.format(10 + n % 30, 4 + n % 7), "pig", "--bots"
    )
    report("100 Pig bots", f"{spent:.0f} s")
