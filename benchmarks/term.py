"""An assignment's folder: grading again after the marks are edited, for up to 1,000 students."""

import os
from pathlib import Path

from benchmarks.grading import sevens
from benchmarks.measuring import command, report
from tests.grading.courses import Pupil, as_csv, gradebook, named, rows_of, zipped
from tests.grading.students import changed


def new_class(game, students, files):
    """Make and check a class from Moodle. Return its command, with its time and memory."""
    folder = Path(os.environ["ROLLHOLD_HOME"], f"term-{game}-{students}")
    command("assign", game, str(folder))
    pupils = [Pupil("Al", f"Red{number}", number) for number in range(students)]
    download = {
        named("moodle", p, name): text for p in pupils for name, text in files(p.number).items()
    }
    (folder / "all.zip").write_bytes(zipped(download))
    (folder / "export.csv").write_bytes(gradebook("moodle", pupils).encode())
    line = ["check", folder, folder / "all.zip", "--gradebook", folder / "export.csv"]
    return folder, list(map(str, line)), command(*map(str, line))


def enter_marks(folder, style):
    rows = [row | {"style": style} for row in rows_of(folder / "marks.csv")]
    (folder / "marks.csv").write_bytes(as_csv([rows[0], *(row.values() for row in rows)]).encode())


def pig(number):
    return {"Pig.java": changed("Pig.java", "class Pig {", f"class Pig {{ int mine = {number};")}


def run():
    folder, line, (first, _) = new_class("sevens", 100, sevens)
    for title, again in ((", with the download again", line), ("", line[:2])):
        enter_marks(folder, style=len(again))
        spent = command(*again)[0]
        report(
            f"100 Sevens after marks{title}", f"{spent:.1f} s, {spent / first:.1%} of {first:.0f} s"
        )

    figures = []
    for students in (100, 1000):
        folder, line, first = new_class("pig", students, pig)
        enter_marks(folder, style=9)
        figures.append((first, command(*line)))
    for title, ((few, low), (many, high)) in zip(
        ("at first", "after marks"), zip(*figures, strict=True), strict=True
    ):
        report(
            f"100 and 1,000 Pigs, {title}",
            f"{few:.1f} s and {many:.1f} s: {many / few:.1f} times. {low:.0f} and {high:.0f} MiB",
        )
