"""`marks.csv`, in which the teacher gives each student the points that only a person can."""

import csv
import re
from collections.abc import Mapping
from pathlib import Path

import msgspec

from rollhold.errors import RollholdError, quoted
from rollhold.grading.downloads.owners import Owners
from rollhold.grading.marking.points import MOST_POINTS
from rollhold.grading.marking.row_owners import RowOwners
from rollhold.grading.marking.sheet import Row, number_in
from rollhold.grading.marking.teachers_sheet import TeachersSheet
from rollhold.grading.results import ToDo, Topic
from rollhold.system.files import escape_formula

MARKS_FILE = "marks.csv"
STUDENT, ID, NO_COVER_PAGE, DAYS_LATE = "student", "id", "no_cover_page", "days_late"
EXTENSION, ADJUSTMENT, COMMENT = "extension", "adjustment", "comment"
MARKED_UPLOAD = "marked_upload"  # the number of the upload that the marks were made on
LAST_COLUMNS = (NO_COVER_PAGE, DAYS_LATE, EXTENSION, ADJUSTMENT, COMMENT, MARKED_UPLOAD)
MOST_DAYS = 365
_YES, _NO = ("x", "yes", "y", "true", "1", "missing"), ("", "no", "n", "false", "0", "-")


class Marks(msgspec.Struct):
    """What the teacher has entered for one student."""

    numbers: dict[str, float]  # by column, for each cell that is not empty. An x is 1
    comment: str = ""
    upload: int | None = None  # the one that they were made on
    is_whole: bool = True  # False if their row, or one of its columns, was missing


class MarksFile:
    """The marks of a class. `by_hand` has the most points for each of the teacher's parts.

    `marks` has each student's, in the students' order. A row is added for any who has none.
    """

    def __init__(self, folder: Path, by_hand: Mapping[str, float], owners: Owners) -> None:
        self.sheet = TeachersSheet(folder / MARKS_FILE, (STUDENT, ID, *by_hand, *LAST_COLUMNS))
        self._by_hand = by_hand
        self.warnings: list[ToDo] = []
        self.marks: list[Marks] = []
        self._rows: list[Row] = []
        found = self._rows_by_student(owners)
        for at, student in enumerate(owners.students):
            number, row = found.get(at) or self.sheet.add_row()
            self.sheet.put(row, STUDENT, escape_formula(student.name))
            self.sheet.put(row, ID, escape_formula(student.id))
            try:
                self.marks.append(self._read(row, at in found and not self.sheet.added_columns))
            except RollholdError as error:
                place = f"{self.sheet.path}, row {number} ({student.name})"
                raise RollholdError(f"{place}: {error}") from None
            self._rows.append(row)

    def is_marked(self, at: int) -> bool:
        return self._has_marks(self._rows[at])

    def set_upload(self, at: int, number: int) -> None:
        """Say which upload the marks of one student are for."""
        self.marks[at].upload = number
        self.sheet.put(self._rows[at], MARKED_UPLOAD, str(number))

    def _rows_by_student(self, owners: Owners) -> dict[int, tuple[int, Row]]:
        """Return the row of each student who has one, with its number. Empty ones are dropped."""
        sheet, rows, empty = self.sheet, dict[int, tuple[int, Row]](), []
        students, finder = owners.students, RowOwners(owners.students, owners.absent)
        # Where a student has two rows, the one with marks counts.
        for number, row in sorted(sheet.rows, key=lambda each: not self._has_marks(each[1])):
            name = sheet.cell(row, STUDENT)
            try:
                self._refuse_swallowed_rows(row, finder)
                at = finder.find(name, sheet.cell(row, ID))
            except RollholdError as error:
                raise RollholdError(f"{sheet.path}, row {number}: {error}") from None
            if at is not None and at not in rows:
                rows[at] = number, row
            elif not self._has_marks(row):
                empty.append(row)
            elif at is None:
                text = f"The row of {quoted(name)} in {MARKS_FILE} fits nobody who has work here."
                self.warnings.append(ToDo(Topic.OWNER, f"{text} It is kept, and not used."))
            else:
                twice = f"{students[at].name} twice, in rows {rows[at][0]} and {number}"
                raise RollholdError(f"{sheet.path} has marks for {twice}. Keep one of them.")
        sheet.drop(empty)
        return rows

    def _refuse_swallowed_rows(self, row: Row, finder: RowOwners) -> None:
        """Refuse a cell with a classmate's row in it. Two stray quotes may look like a pair."""
        name, own_id = self.sheet.columns[STUDENT], self.sheet.columns[ID]
        for line in (line for cell in row for line in cell.splitlines()[1:]):
            cells = next(csv.reader([line], delimiter=self.sheet.delimiter))
            if len(cells) > max(name, own_id) and finder.knows(cells[name], cells[own_id]):
                raise RollholdError(f"a quote is not closed before the line of {cells[name]}.")

    def _has_marks(self, row: Row) -> bool:
        ours = [self.sheet.columns[name] for name in (STUDENT, ID, MARKED_UPLOAD)]
        return any(cell.strip() for at, cell in enumerate(row) if at not in ours)

    def _read(self, row: Row, is_whole: bool) -> Marks:
        cover = self.sheet.cell(row, NO_COVER_PAGE).lower()
        if cover not in (*_YES, *_NO):
            raise RollholdError(f"{NO_COVER_PAGE} must be x or empty, and is {quoted(cover)}.")
        cells = {part: self._number(row, part, 0, most) for part, most in self._by_hand.items()}
        cells[NO_COVER_PAGE] = 1 if cover in _YES else None
        cells |= {column: self._whole(row, column, MOST_DAYS) for column in (DAYS_LATE, EXTENSION)}
        cells[ADJUSTMENT] = self._number(row, ADJUSTMENT, -MOST_POINTS, MOST_POINTS)
        numbers = {column: number for column, number in cells.items() if number is not None}
        upload = self._whole(row, MARKED_UPLOAD, 100_000)
        return Marks(numbers, self.sheet.cell(row, COMMENT), upload, is_whole)

    def _number(self, row: Row, column: str, least: float, most: float) -> float | None:
        """Read a cell, which may be empty. "8/10" means 8, if the most is 10."""
        cell = self.sheet.cell(row, column)
        number = number_in(re.sub(rf"^'|\s*/\s*{most:g}$", "", cell))
        if cell and (number is None or not least <= number <= most):
            raise RollholdError(
                f"{column} must be a number from {least:g} to {most:g}, and is {quoted(cell)}."
            )
        return number

    def _whole(self, row: Row, column: str, most: int) -> int | None:
        number = self._number(row, column, 0, most)
        if number is not None and not number.is_integer():
            raise RollholdError(f"{column} must be a whole number, and is {number:g}.")
        return None if number is None else int(number)
