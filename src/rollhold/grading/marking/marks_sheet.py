"""`marks.csv`, in which the teacher may mark, and which has a copy of the desk's marks."""

import csv
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from rollhold.errors import RollholdError, quoted
from rollhold.grading.downloads.owners import Owners
from rollhold.grading.marking.marks import (
    COMMENT,
    FROM_DESK,
    ID,
    LAST_COLUMNS,
    MARKED_UPLOAD,
    MARKS_FILE,
    NO_COVER_PAGE,
    NUMBER_COLUMNS,
    STUDENT,
    Marks,
    read_mark,
)
from rollhold.grading.marking.row_owners import RowOwners
from rollhold.grading.marking.sheet import Row, number_in
from rollhold.grading.marking.teachers_sheet import TeachersSheet
from rollhold.grading.results import ToDo, Topic
from rollhold.system.files import escape_formula


def as_copied(marks: Marks) -> dict[str, str]:
    """Return a short text for each column that is not empty, by which marks can be compared."""
    texts = {column: f"{number:g}" for column, number in marks.numbers.items()}
    if words := " ".join(marks.comment.split()):
        texts[COMMENT] = f"{zlib.crc32(words.encode()):x}"
    return texts


class MarksSheet:
    """The rows of a class. `by_hand` has the most points for each of the teacher's parts.

    `marks` has each student's, in the students' order. A row is added for any who has none.

    A row that is a copy says in its last cell what we copied. So we can tell which cells the
    teacher has changed since, even if the spreadsheet has been open all day.
    """

    def __init__(self, folder: Path, by_hand: Mapping[str, float], owners: Owners) -> None:
        columns = STUDENT, ID, *by_hand, *LAST_COLUMNS
        self.file = TeachersSheet(folder / MARKS_FILE, columns, optional=[FROM_DESK])
        self._by_hand, self.columns = by_hand, [*by_hand, *NUMBER_COLUMNS, COMMENT]
        self.students, self.owners = owners.students, RowOwners(owners.students, owners.absent)
        self.warnings: list[ToDo] = []
        self.marks: list[Marks] = []
        self.has_unsaved_copies = False
        self._rows: list[Row] = []
        found = self._rows_by_student()
        for at, student in enumerate(owners.students):
            number, row = found.get(at) or self.file.add_row()
            self.file.put(row, STUDENT, escape_formula(student.name))
            self.file.put(row, ID, escape_formula(student.id))
            try:
                self.marks.append(self._read(row))
            except RollholdError as error:
                place = f"{self.file.path}, row {number} ({student.name})"
                raise RollholdError(f"{place}: {error}") from None
            self.marks[at].is_whole = at in found and not self.file.added_columns
            self._rows.append(row)
            if copied := self._copied(row):  # a column that was deleted has not been emptied
                kept = {c: each for c, each in copied.items() if c not in self.file.added_columns}
                self.file.put(row, FROM_DESK, urlencode(kept))

    def is_marked(self, at: int) -> bool:
        return self._has_marks(self._rows[at])

    def copied(self, at: int) -> dict[str, str]:
        """Return what we last copied into a student's row, as `as_copied` writes it."""
        return self._copied(self._rows[at])

    def edited(self, at: int) -> list[str]:
        """Return the columns of a student's row that are not as we copied them."""
        now, copied = as_copied(self.marks[at]), self.copied(at)
        return [column for column in self.columns if now.get(column) != copied.get(column)]

    def set_upload(self, at: int, number: int) -> None:
        """Say which upload the marks of one student are for."""
        self.marks[at].upload = number
        self.file.put(self._rows[at], MARKED_UPLOAD, str(number))

    def copy(self, at: int, marks: Marks) -> None:
        """Make a student's row a copy of these marks. A cell that agrees is left as typed."""
        row, old, new = self._rows[at], as_copied(self.marks[at]), as_copied(marks)
        for column in self.columns:
            if old.get(column) != new.get(column):
                self.file.put(row, column, self._cell_for(column, marks))
        self.set_upload(at, marks.upload or 0)
        if FROM_DESK not in self.file.columns:
            self.file.add_column(FROM_DESK)
        self.file.put(row, FROM_DESK, urlencode(new | {MARKED_UPLOAD: str(marks.upload or 0)}))
        self.marks[at] = Marks(dict(marks.numbers), marks.comment, marks.upload or 0)
        self.has_unsaved_copies = True

    def save(self) -> str:
        """Write the file, if we have changed it. Return a warning if that cannot be done."""
        warning = self.file.save()
        self.has_unsaved_copies = self.has_unsaved_copies and bool(warning)
        return warning

    def _rows_by_student(self) -> dict[int, tuple[int, Row]]:
        """Return the row of each student who has one, with its number. Spare ones are dropped."""
        sheet, rows, spare = self.file, dict[int, tuple[int, Row]](), []

        def is_teachers(row: Row) -> bool:
            with suppress(RollholdError):  # a wrong cell is refused later, with its row's number
                return self._has_marks(row) and not self._is_only_a_copy(row)
            return True

        # Where a student has two rows, the one with the teacher's own marks counts.
        for number, row in sorted(sheet.rows, key=lambda each: not is_teachers(each[1])):
            name = sheet.cell(row, STUDENT)
            try:
                self._refuse_swallowed_rows(row)
                at = self.owners.find(name, sheet.cell(row, ID))
            except RollholdError as error:
                raise RollholdError(f"{sheet.path}, row {number}: {error}") from None
            if at is not None and at not in rows:
                rows[at] = number, row
            elif at is None and self._has_marks(row):
                text = f"The row of {quoted(name)} in {MARKS_FILE} fits nobody who has work here."
                self.warnings.append(ToDo(Topic.OWNER, f"{text} It is kept, and not used."))
            elif at is None or not is_teachers(row):
                spare.append(row)
            else:
                twice = f"{self.students[at].name} twice, in rows {rows[at][0]} and {number}"
                raise RollholdError(f"{sheet.path} has marks for {twice}. Keep one of them.")
        sheet.drop(spare)
        return rows

    def _refuse_swallowed_rows(self, row: Row) -> None:
        """Refuse a cell with a classmate's row in it. Two stray quotes may look like a pair."""
        name, own_id = self.file.columns[STUDENT], self.file.columns[ID]
        for line in (line for cell in row for line in cell.splitlines()[1:]):
            cells = next(csv.reader([line], delimiter=self.file.delimiter))
            if len(cells) > max(name, own_id) and self.owners.knows(cells[name], cells[own_id]):
                raise RollholdError(f"a quote is not closed before the line of {cells[name]}.")

    def _has_marks(self, row: Row) -> bool:
        ours = [self.file.columns.get(name) for name in (STUDENT, ID, MARKED_UPLOAD, FROM_DESK)]
        return any(cell.strip() for at, cell in enumerate(row) if at not in ours)

    def _is_only_a_copy(self, row: Row) -> bool:
        """Whether a row says nothing that is not in the desk's files. Git may leave two such."""
        copied = self._copied(row)
        return copied.pop(MARKED_UPLOAD, None) is not None and copied == as_copied(self._read(row))

    def _copied(self, row: Row) -> dict[str, str]:
        text = self.file.cell(row, FROM_DESK) if FROM_DESK in self.file.columns else ""
        return dict(parse_qsl(text))

    def _read(self, row: Row) -> Marks:
        numbers, copied = {}, self._copied(row)
        for column in (*self._by_hand, *NUMBER_COLUMNS):
            cell = self.file.cell(row, column)
            # What we copied is not refused, even if the part is now out of fewer points.
            number = number_in(cell)
            if number is None or f"{number:g}" != copied.get(column):
                number = read_mark(column, cell, self._by_hand)
            if number is not None:
                numbers[column] = number
        upload = read_mark(MARKED_UPLOAD, self.file.cell(row, MARKED_UPLOAD), {})
        comment = self.file.cell(row, COMMENT)
        if escape_formula(comment[1:]) == comment:
            comment = comment[1:]
        return Marks(numbers, comment, None if upload is None else int(upload))

    def _cell_for(self, column: str, marks: Marks) -> str:
        if column == COMMENT:
            return escape_formula(marks.comment)
        if column not in marks.numbers:
            return ""
        text = "x" if column == NO_COVER_PAGE else f"{marks.numbers[column]:g}"
        return text.replace(".", ",") if self.file.delimiter == ";" else text
