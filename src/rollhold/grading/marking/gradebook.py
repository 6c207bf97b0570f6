"""A course system's gradebook: the class's roster, and a copy with one column filled in."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollhold.errors import RollholdError, quoted
from rollhold.games.words import count
from rollhold.grading.downloads.owners import Student
from rollhold.grading.marking.columns import Columns, are_headings
from rollhold.grading.marking.grades import sum_in_words
from rollhold.grading.marking.sheet import WORKBOOKS, Row, Sheet, number_in, workbook_as_csv
from rollhold.grading.results import Report, ToDo, Topic

_EXCUSED = re.compile("(?i)ex|excused|exempt")
_NO_GRADE = re.compile("(?i)|-|needs (grading|marking).*|in progress|n/a")


class Filled(NamedTuple):
    """A gradebook with the grades in it."""

    data: bytes
    cells: int  # how many were filled
    summary: str
    warnings: list[ToDo]


class Gradebook:
    """An export from a course system. All but the grades and their comments stays as it is.

    The grades go into the `column` with this heading, or else the one with a `likely` title.
    """

    def __init__(self, name: str, data: bytes, column: str | None, likely: Sequence[str]) -> None:
        self.name = name
        self.data = workbook_as_csv(name, data) if data.startswith(WORKBOOKS) else data
        sheet = self._sheet()
        rows = [row for _, row in sheet.body()]
        if not (sheet.headings and rows):
            raise RollholdError(
                f"{name} is not a gradebook: it needs headings, and a row for each student."
            )
        columns = Columns(sheet.headings, rows)
        self._column = columns.grade(column, likely, name)
        self._comments, self._most = columns.comments(self._column), columns.most(self._column)
        self.heading, self.roster = sheet.headings[self._column].strip(), columns.roster()

    def filled(self, students: Sequence[Student], reports: Sequence[Report]) -> Filled:
        """Fill in each student who has a row and a grade. `reports` is in the students' order."""
        sheet = self._sheet()
        rows = [row for _, row in sheet.body()]
        scale, warnings = self._scale(reports[0])
        has_commas = "," in self._most or (not self._most and sheet.delimiter == ";")
        cells = 0
        for student, report in zip(students, reports, strict=True):
            if not student.person or (points := report.final[0]) is None:
                continue
            grade = f"{round(points * scale, 2):g}".replace(".", "," if has_commas else ".")
            row = None if student.person.row is None else rows[student.person.row]
            if row is None:
                news = [f"They have no row in the gradebook, so enter {grade} by hand."]
            elif _EXCUSED.fullmatch(old := row[self._column].strip()):
                news = [f"They are excused, so {old} stays in their cell."]
            else:
                news = list(self._fill(row, grade, report))
                cells += 1
            warnings += [ToDo(Topic.UPLOAD, text, *report.who) for text in news]
        # A comment is HTML, so a letter that the file's encoding lacks can be written as a number.
        data = sheet.text().encode(sheet.encoding, errors="xmlcharrefreplace")
        summary = f"Filled in {count(cells, 'cell')} of the column {quoted(self.heading)}."
        if not cells:
            warnings.append(ToDo(Topic.UPLOAD, f"{summary} There is nothing to upload yet."))
        return Filled(data, cells, summary, warnings)

    def _sheet(self) -> Sheet:
        return Sheet(self.name, self.data, are_headings)

    def _fill(self, row: Row, grade: str, report: Report) -> Iterator[str]:
        """Put in a grade and its comment. Yield a sentence for anything that they replace."""
        old, row[self._column] = row[self._column].strip(), grade
        if not _NO_GRADE.fullmatch(old) and number_in(old) != number_in(grade):
            yield f"Their grade changes from {old} to {grade}."
        if self._comments is not None and report.grade:
            comment = html.escape(
                f"{sum_in_words(report.grade)} {report.grade.comment}", quote=False
            ).strip()
            old, row[self._comments] = row[self._comments].strip(), comment
            if old not in ("", "-", comment):
                yield f"Their comment is replaced. It was {quoted(old)}."

    def _scale(self, report: Report) -> tuple[float, list[ToDo]]:
        """Return what to multiply each grade by, and what the teacher should know of that."""
        ours, theirs, scale = report.final[1], number_in(self._most), 1.0
        if theirs == ours or not ours:
            return scale, []
        if not theirs:
            news = (
                "The gradebook does not give its column's maximum. "
                f"These grades are out of {ours:g}, so make sure that the column is too."
            )
        elif theirs < ours or report.grade:
            scale = theirs / ours
            news = (
                f"The column is out of {theirs:g}, so the grades were scaled to that from {ours:g}."
            )
        else:  # a score leaves room for the points that a person gives
            news = f"The column is out of {theirs:g}, and these scores only out of {ours:g}."
        return scale, [ToDo(Topic.UPLOAD, news)]
