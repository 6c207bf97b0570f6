"""Downloads and gradebooks, as each course system makes them."""

import csv
import io
import zipfile
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tests.grading.students import changed, solution

GOOD, WRONG = solution("pig.py"), changed("pig.py", "Welcome to Pig!", "")  # 90 and 88 points
ON_TIME = datetime(2026, 10, 29, 9, 26)


class Pupil(NamedTuple):
    first: str
    last: str
    number: int

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def login(self):
        return f"u_{self.number}"


RED, BLUE, GREEN = Pupil("Al", "Red", 11), Pupil("Bo", "Blue", 12), Pupil("Zoë", "Green", 13)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def named(system, pupil, file, time=ON_TIME, upload=1, late=False):
    """Return what a system calls one of a pupil's files. `upload` must differ for each file."""
    first, last, number = pupil
    clock = f"{time.hour % 12 or 12}{time:%M %p}"
    return {
        "canvas": f"{(last + first).lower()}{'_LATE' * late}_{number}_{9000 + upload}_{file}",
        "quiz": f"{last.lower()}_{first.lower()}{number}_question_77_{9000 + upload}_{file}",
        "moodle": f"{pupil.name}_{number}_assignsubmission_file/{file}",
        "blackboard": f"Pig_{pupil.login}_attempt_{time:%Y-%m-%d-%H-%M-%S}_{file}",
        "brightspace": f"{number}-982 - {pupil.name} - {time:%b} {time.day}, 2026 {clock}/{file}",
        "folders": f"{pupil.name}/{file}",
        "sections": f"sec{number % 2}/{pupil.name}/{file}",
    }[system]


def gradebook(system, pupils, cells=None, times=None, groups=None):
    """Return a system's export. The last three give some pupils' grades, times and groups."""
    if system == "moodle":
        rows = [["Identifier", "Full name", "Email address", "Status", "Group", "Grade"]]
        rows[0] += ["Maximum Grade", "Grade can be changed", "Last modified (submission)"]
        rows[0] += ["Last modified (grade)", "Feedback comments"]
    elif system == "blackboard":
        rows = [
            ["Last Name", "First Name", "Username", "Student ID", "Pig [Total Pts: 100 Score] |123"]
        ]
    elif system == "brightspace":
        rows = [["OrgDefinedId", "Username", "Last Name", "First Name"]]
        rows[0] += ["Pig Points Grade <Numeric MaxPoints:100>", "End-of-Line Indicator"]
    else:
        rows = [["Student", "ID", "SIS User ID", "Section", "Essay (1)", "Pig (2)"]]
        rows += [["    Points Possible", "", "", "", "5.00", "100.00"]]
    for pupil in pupils:
        (first, last, number), cell = pupil, (cells or {}).get(pupil, "")
        other = str(number + 1)  # an id of another kind, which is some classmate's in the download
        if system == "moodle":
            time = f"{(times or {}).get(pupil, ON_TIME):%A, %d %B %Y, %I:%M %p}"
            row = [f"Participant {number}", pupil.name, f"{pupil.login}@example.org", "Submitted"]
            row += [(groups or {}).get(pupil, ""), cell, "100.00", "Yes", time, "-", ""]
        elif system == "blackboard":
            row = [last, first, pupil.login, other, cell]
        elif system == "brightspace":
            row = [f"#{other}", f"#{pupil.login}", last, first, cell, "#"]
        else:
            row = [f"{last}, {first}", str(number), other, "A", "4", cell]
        rows.append(row)
    return as_csv(rows)


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def rows_of(text):
    """Return a CSV file's rows, each as a dictionary. It takes the file's path or its text."""
    text = text.read_text(encoding="utf-8-sig") if isinstance(text, Path) else text
    return list(csv.DictReader(io.StringIO(text), delimiter=max(",;", key=text[:40].count)))


def grades_in(text):
    """Return the cells of a gradebook's column for Pig, in the order of its pupils."""
    rows = [row for row in rows_of(text) if "Points Possible" not in row.get("Student", "")]
    return [
        next(row[key] for key in row if key.startswith("Pig") or key == "Grade") for row in rows
    ]
