"""`who.csv`, in which the teacher says whose some work is."""

from collections.abc import Sequence
from pathlib import Path

from rollhold.errors import RollholdError, quoted
from rollhold.grading.downloads.owners import Question
from rollhold.grading.downloads.roster import Roster
from rollhold.grading.marking.teachers_sheet import TeachersSheet
from rollhold.system.files import escape_formula

WHO_FILE = "who.csv"
WORK, STUDENT, SUGGESTION = "work", "student", "suggestion"


class AnswersFile:
    """The questions of one assignment. `answers` has each answer, under its work's label."""

    def __init__(self, folder: Path) -> None:
        self.sheet = sheet = TeachersSheet(folder / WHO_FILE, (WORK, SUGGESTION, STUDENT))
        self.answers: dict[str, str] = {}
        for number, row in sheet.rows:
            work, answer = (sheet.cell(row, each).removeprefix("'") for each in (WORK, STUDENT))
            if answer and self.answers.setdefault(work, answer) != answer:
                raise RollholdError(f"{sheet.path}, row {number}: {quoted(work)} has two answers.")

    def ask(self, questions: Sequence[Question], everyone: Roster) -> None:
        """Give each open question a row. One that is no longer asked loses its empty row."""
        sheet, asked = self.sheet, {escape_formula(question.work) for question in questions}
        empty = [row for _, row in sheet.rows if not sheet.cell(row, STUDENT)]
        sheet.drop([row for row in empty if sheet.cell(row, WORK) not in asked])
        have_rows = {sheet.cell(row, WORK) for _, row in sheet.rows}
        for work, _, suggested in questions:
            if have_rows.isdisjoint([work, escape_formula(work)]):
                self.add(work, "", " or ".join(map(everyone.sure_name, suggested)))

    def answer(self, work: str, student: str) -> None:
        """Fill in the row of one work, or else add one."""
        rows = [
            row
            for _, row in self.sheet.rows
            if self.sheet.cell(row, WORK).removeprefix("'") == work
        ]
        for row in rows:
            self.sheet.put(row, STUDENT, escape_formula(student))
        if not rows:
            self.add(work, student)

    def add(self, work: str, student: str, suggestion: str = "") -> None:
        _, row = self.sheet.add_row()
        for column, text in ((WORK, work), (SUGGESTION, suggestion), (STUDENT, student)):
            self.sheet.put(row, column, escape_formula(text))
