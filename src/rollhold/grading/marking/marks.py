"""`marks.csv`, in which the teacher gives each student the points that only a person can.

The file is the teacher's. We add rows and columns to it, and never change or move a mark.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rollhold.errors import RollholdError, quoted
from rollhold.grading.downloads.roster import Person, Student
from rollhold.grading.marking.points import MOST_POINTS
from rollhold.grading.marking.row_owners import RowOwners
from rollhold.grading.marking.sheet import Row, Sheet, number_in, plain_heading, read_sheet_file
from rollhold.grading.results import ToDo, Topic
from rollhold.system.files import escape_formula, write_bytes

MARKS_FILE = "marks.csv"
STUDENT, ID, NO_COVER_PAGE, DAYS_LATE = "student", "id", "no_cover_page", "days_late"
EXTENSION, ADJUSTMENT, COMMENT = "extension", "adjustment", "comment"
MARKED_UPLOAD = "marked_upload"  # which of the student's uploads the marks are for, from 1
LAST_COLUMNS = (NO_COVER_PAGE, DAYS_LATE, EXTENSION, ADJUSTMENT, COMMENT, MARKED_UPLOAD)
MOST_DAYS = 365
_YES, _NO = ("x", "yes", "y", "true", "1", "missing"), ("", "no", "n", "false", "0", "-")


class Marks(NamedTuple):
    """What the teacher has entered for one student."""

    by_hand: Mapping[str, float | None]  # None for a mark that is missing
    no_cover_page: bool = False
    days_late: int | None = None
    extension: int = 0  # in days
    adjustment: float = 0
    comment: str = ""


class MarksFile:
    """The marks of a class. `by_hand` has the most points for each of the teacher's parts."""

    def __init__(self, folder: Path, by_hand: Mapping[str, float]) -> None:
        self._path, self._by_hand = folder / MARKS_FILE, by_hand
        data = read_sheet_file(self._path) if self._path.exists() else b""
        self._sheet = Sheet(self._path, data or f"{STUDENT},{ID}\r\n".encode(), _are_headings)
        self._as_read = self._sheet.text() if data else ""
        if not self._sheet.headings:
            raise RollholdError(
                f"{self._path} needs a row of headings, with {STUDENT} and {ID} among them."
            )
        self._sheet.move_headings_up()
        for number, row in self._sheet.body():
            if len(row) > len(self._sheet.headings):
                self._refuse_if_shifted(number, row)
        self._columns = {
            name: self._column(name) for name in (STUDENT, ID, *by_hand, *LAST_COLUMNS)
        }
        self.warnings: list[ToDo] = []

    def marks_of(
        self, students: Sequence[Student], uploads: Sequence[int], absent: Sequence[Person]
    ) -> list[Marks]:
        """Return each student's marks, and add a row for any who has none.

        `uploads` has the number of each student's latest upload. A row may also be meant for
        one of the `absent`, who have handed in nothing.
        """
        rows, marks = self._rows_of(RowOwners(students, absent)), []
        for at, student in enumerate(students):
            if at not in rows:
                self._sheet.rows.append([""] * len(self._sheet.headings))
                rows[at] = len(self._sheet.rows), self._sheet.rows[-1]
            number, row = rows[at]
            row[self._columns[STUDENT]] = escape_formula(student.name)
            row[self._columns[ID]] = escape_formula(student.id)
            try:
                marks.append(self._read(row))
                self._note_upload(row, student, uploads[at])
            except RollholdError as error:
                raise RollholdError(
                    f"{self._path}, row {number} ({student.name}): {error}"
                ) from None
        return marks

    def save(self) -> None:
        """Write the file, if anything was added. If a spreadsheet has locked it, only warn."""
        self._sheet.rows = [row for row in self._sheet.rows if row is not _DROPPED]
        if (text := self._sheet.text()) != self._as_read:
            try:
                write_bytes(self._path, text.encode("utf-8-sig"))  # with the mark that Excel needs
            except RollholdError as error:
                self.warnings.append(
                    ToDo(Topic.MARKS, f"{error} Close it, and check again, to get its new rows.")
                )

    def _column(self, name: str) -> int:
        """Return the place of a column, which is added at the end if it is not there."""
        headings = self._sheet.headings
        found = [
            at
            for at, heading in enumerate(headings)
            if plain_heading(heading) == plain_heading(name)
        ]
        if len(found) > 1:
            raise RollholdError(f"{self._path} has two columns called {name}.")
        if not found:
            headings.append(name)
        return found[0] if found else len(headings) - 1

    def _refuse_if_shifted(self, number: int, row: Row) -> None:
        if any(map(str.strip, row[len(self._sheet.headings) :])):
            raise RollholdError(
                f"{self._path}, row {number} has a cell with no heading. Give it one, or put "
                f"quotes round any cell that has a {quoted(self._sheet.delimiter)} in it."
            )

    def _rows_of(self, finder: RowOwners) -> dict[int, tuple[int, Row]]:
        """Return the row of each student who has one, with its number."""
        rows: dict[int, tuple[int, Row]] = {}
        # Where a student has two rows, the one with marks counts.
        for number, row in sorted(
            self._sheet.body(), key=lambda each: not self._has_marks(each[1])
        ):
            name, own_id = (row[self._columns[column]].strip() for column in (STUDENT, ID))
            try:
                at = finder.find(name, own_id)
            except RollholdError as error:
                raise RollholdError(f"{self._path}, row {number}: {error}") from None
            if at is not None and at not in rows:
                rows[at] = number, row
            elif not self._has_marks(row):
                self._sheet.rows[number - 1] = _DROPPED
            elif at is None:
                text = (
                    f"The row of {quoted(name)} in {MARKS_FILE} fits nobody's name and id. "
                    "It is kept, and not used."
                )
                self.warnings.append(ToDo(Topic.OWNER, text))
            else:
                raise RollholdError(
                    f"{self._path} has marks for {name} twice, in rows {rows[at][0]} and {number}."
                )
        return rows

    def _has_marks(self, row: Row) -> bool:
        ours = [self._columns[name] for name in (STUDENT, ID, MARKED_UPLOAD)]
        return any(cell.strip() for at, cell in enumerate(row) if at not in ours)

    def _note_upload(self, row: Row, student: Student, latest: int) -> None:
        """Record which of a student's uploads a row's marks are for.

        While the row has no marks, that is simply the latest upload. Once it has marks, the number
        stays, and the teacher is warned of any newer upload.
        """
        marked = self._days(row, MARKED_UPLOAD)
        if marked is None or not self._has_marks(row):
            row[self._columns[MARKED_UPLOAD]] = str(latest)
        elif marked < latest:
            text = (
                "There is a newer upload than the one that you marked. "
                f"Once you have looked at it, set {MARKED_UPLOAD} to {latest} in {MARKS_FILE}."
            )
            self.warnings.append(ToDo(Topic.RECHECK, text, student.name, student.id))

    def _read(self, row: Row) -> Marks:
        cover = row[self._columns[NO_COVER_PAGE]].strip().lower()
        if cover not in (*_YES, *_NO):
            raise RollholdError(f"{NO_COVER_PAGE} must be x or empty, and is {quoted(cover)}.")
        return Marks(
            {part: self._number(row, part, 0, most) for part, most in self._by_hand.items()},
            cover in _YES,
            self._days(row, DAYS_LATE),
            self._days(row, EXTENSION) or 0,
            self._number(row, ADJUSTMENT, -MOST_POINTS, MOST_POINTS) or 0,
            row[self._columns[COMMENT]].strip(),
        )

    def _number(self, row: Row, column: str, least: float, most: float) -> float | None:
        """Read a cell, which may be empty. "8/10" means 8, if the most is 10."""
        cell = row[self._columns[column]].strip()
        number = number_in(re.sub(rf"^'|\s*/\s*{most:g}$", "", cell))
        if cell and (number is None or not least <= number <= most):
            raise RollholdError(
                f"{column} must be a number from {least:g} to {most:g}, and is {quoted(cell)}."
            )
        return number

    def _days(self, row: Row, column: str) -> int | None:
        days = self._number(row, column, 0, MOST_DAYS)
        if days is not None and not days.is_integer():
            raise RollholdError(f"{column} must be a whole number, and is {days:g}.")
        return None if days is None else int(days)


_DROPPED: Row = []  # takes the place of a row with no marks that belongs to nobody


def _are_headings(row: Row) -> bool:
    return {STUDENT, ID} <= set(map(plain_heading, row))
