"""A teacher at the command line, with a class of three."""

import json
from datetime import datetime
from pathlib import Path

from tests.grading.courses import BLUE, GOOD, GREEN, RED, WRONG, as_csv, named, rows_of, zipped

MARKS, UPLOAD = Path("project/marks.csv"), Path("project/upload")
CLASS = [RED, BLUE, GREEN]
BROKEN = GOOD.replace("def restart(self):", "def restart(self)")
MONDAY = datetime(2026, 11, 2, 10)


class Teacher:
    def __init__(self, rollhold, write):
        self.rollhold, self.write = rollhold, write
        write("project/assignment.toml", 'game = "pig"\nlanguage = "python"\n# due = ')

    def check(self, files=None, options="", book=None):
        """Check the class, with any new download. Return each student's grade."""
        line = f"check project {self.write('all.zip', zipped(files)) if files else ''} {options}"
        line += f" --gradebook {self.write('export.csv', book)}" if book else ""
        ran = self.rollhold(f"{line} --json")
        assert ran.status < 2, ran.err
        self.found = json.loads(ran.out)
        return {each["student"]: each["grade"] for each in self.found["submissions"]}

    def mark(self, own_id=None, **cells):
        """Enter marks for one student, or for all."""
        rows = [row | cells if own_id in (None, row["id"]) else row for row in rows_of(MARKS)]
        self.write(MARKS, as_csv([rows[0], *(row.values() for row in rows)]))

    def to_do(self, student):
        return " ".join(each["text"] for each in self.found["to_do"] if each["student"] == student)


def handed_in(system, **options):
    texts = {RED: GOOD, BLUE: WRONG, GREEN: GOOD}
    return {named(system, pupil, "pig.py", **options): text for pupil, text in texts.items()}
