"""A teacher at the command line, with a class of three."""

import json
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import pytest

from tests.grading.courses import BLUE, GOOD, GREEN, RED, WRONG, as_csv, named, rows_of, zipped

MARKS, UPLOAD = Path("project/marks.csv"), Path("project/upload")
WHO = Path("project/who.csv")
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

    def answer(self, work, student):
        """Fill in one row of who.csv."""
        rows = [row | {"student": student} if row["work"] == work else row for row in rows_of(WHO)]
        assert any(row["work"] == work for row in rows)
        self.write(WHO, as_csv([rows[0], *(row.values() for row in rows)]))

    def questions(self):
        """Return the suggestion for each work that has no answer."""
        rows = rows_of(WHO) if WHO.exists() else []
        return {row["work"]: row["suggestion"] for row in rows if not row["student"]}

    def why(self, own_id):
        """Return why a student's grade moved in the last check, or None if it did not."""
        return next((each["why"] for each in self.found["changes"] if each["id"] == own_id), None)

    def to_do(self, student):
        return " ".join(each["text"] for each in self.found["to_do"] if each["student"] == student)


class Killed(BaseException):
    """Stands for the end of the process."""


@contextmanager
def killed_at(step):
    """End the command at one of its changes to the disk. None after that has any effect."""
    steps = [step]

    def or_killed(change):
        def changing(path, *given, **options):
            if not path.exists():
                return change(path, *given, **options)
            steps[0] -= 1
            if steps[0] <= 0:
                raise Killed
            return change(path, *given, **options)

        return changing

    with pytest.MonkeyPatch.context() as patch:
        for name in ("rename", "replace", "unlink"):
            patch.setattr(Path, name, or_killed(getattr(Path, name)))
        yield


def handed_in(system, **options):
    texts = {RED: GOOD, BLUE: WRONG, GREEN: GOOD}
    return {named(system, pupil, "pig.py", **options): text for pupil, text in texts.items()}
