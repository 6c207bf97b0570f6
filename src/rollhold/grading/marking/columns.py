"""Finds out what a gradebook's columns hold, and reads its people."""

import re
from collections.abc import Sequence

from rollhold.errors import RollholdError, quoted
from rollhold.grading.downloads.names import personal_words, words_in
from rollhold.grading.downloads.roster import Person, Roster
from rollhold.grading.downloads.submissions import Layout
from rollhold.grading.marking.sheet import Row, columns_like, number_in, plain_heading
from rollhold.grading.marking.worksheet import worksheet_in

_FULL_NAME = "student|student name|name|full name"
_FIRST_NAME = "first ?name|given name|vorname|prénom|nombre|nome|voornaam"
_LAST_NAME = (
    "last ?name|surname|family name|nachname|nom|nom de famille|apellido.*"
    "|cognome|sobrenome|achternaam"
)
_LOGIN = (
    "id|identifier|username|student id|id number|orgdefinedid|sis user id|sis login id|e-?mail.*"
)
_PERSONAL = f"{_FULL_NAME}|{_FIRST_NAME}|{_LAST_NAME}|{_LOGIN}"
_MOST = re.compile(r"(?:Pts: (?:up to )?|MaxPoints:)([\d.,]+)")
_POINTS_ROW = "points( ?possible)?"
_NO_PERSON = f"{_POINTS_ROW}|date|class average|"  # Canvas's and Google Classroom's other rows


def are_headings(row: Row) -> bool:
    """Whether a row has headings, and is not a title above them."""
    cells = [plain_heading(cell) for cell in row if cell.strip()]
    is_known = any(re.fullmatch(_PERSONAL, cell) for cell in cells)
    return len(cells) > (1 if is_known else 3)


class Columns:
    """The columns of a course system's export."""

    def __init__(self, headings: Row, rows: Sequence[Row]) -> None:
        self._headings, self._rows = headings, rows
        self._plain = list(map(plain_heading, headings))
        self._worksheet = worksheet_in(self._plain, rows)

    def grade(self, wanted: str | None, likely: Sequence[str], source: object) -> int:
        """Return the column that is `wanted`, or else the one with any of the `likely` titles."""
        if self._worksheet and not wanted:
            return self._worksheet.grade
        found = [
            at for at, each in enumerate(self._plain) if wanted and each == plain_heading(wanted)
        ]
        titles = [wanted] if wanted else likely
        for title in titles:
            words = r"\W*".join(map(re.escape, re.findall(r"\d+|[^\W\d_]+", title.casefold())))
            if words and not found:
                found = self._having(rf".*(?<!\w){words}(?!\w).*")
        # Moodle's export may have the same grade as a percentage and a letter, and its feedback.
        found = [at for at in found if self._plain[at].endswith("(real)")] or found
        if wanted and set(found) & set(self._having(_PERSONAL)):
            raise RollholdError(
                f"The column {quoted(wanted)} says whose each row is. Choose another."
            )
        if len(found) == 1 and not wanted and self._may_be_another_assignments(found[0], likely):
            found = []
        if len(found) != 1:
            choices = ", ".join(
                quoted(self._headings[at].strip()) for at in found or range(len(self._plain))
            )
            raise RollholdError(
                f"Which column of {source} gets the grades? Give --column one of: {choices}."
            )
        return found[0]

    def most(self, column: int) -> str:
        """Return a column's highest grade as it is written there, or "" if it is not given."""
        if found := _MOST.search(self._headings[column]):
            return re.sub(r"(?<=^\d)[.,](?=\d{3}\b)", "", found[1])  # 1,000 is a thousand
        if self._worksheet and column == self._worksheet.grade:
            return self._worksheet.most
        possible = (row for row in self._rows if re.fullmatch(_POINTS_ROW, plain_heading(row[0])))
        return next((row[column] for row in possible), "")

    def comments(self, column: int) -> int | None:
        """Return Moodle's column for comments on the grades in `column`, if it has one."""
        if self._worksheet:
            return self._worksheet.comments
        found = self._having(re.escape(self._plain[column].removesuffix("(real)") + "(feedback)"))
        return found[-1] if found else None

    def roster(self) -> Roster:
        if self._worksheet:
            return Roster(self._worksheet.people, Layout.MOODLE)
        system, ids = self._system_and_ids()
        names = [*self._having(_FIRST_NAME)[:1], *self._having(_LAST_NAME)[:1]]
        logins, people = self._having(_LOGIN), []
        if len(names) < 2:
            names = self._having(_FULL_NAME)[:1] or names
        if not names and 0 not in logins:
            names = [0]  # no heading says so, but the first column is usually the name
        for at, row in enumerate(self._rows):
            name = " ".join(" ".join(row[column] for column in names).split())
            own_id = row[ids[0]].strip() if ids else ""
            own_logins = tuple(row[column].strip(" #").partition("@")[0] for column in logins)
            if any(own_logins) or not re.fullmatch(_NO_PERSON, name.casefold()):
                people.append(Person(at, name, own_id, own_logins))
        return Roster(people, system)

    def _may_be_another_assignments(self, column: int, likely: Sequence[str]) -> bool:
        """Whether a column has grades already, and a title such as "Pig Latin quiz"."""
        title = re.split(r"[(\[<]|points grade", self._plain[column])[0]
        usual = {"a", "the", "lab", "grade", "score", *words_in(" ".join(likely))}
        other_words = {word for word in personal_words(title) if not word.isdigit()} - usual
        grades = (
            row[column]
            for row in self._rows
            if not re.fullmatch(_POINTS_ROW, plain_heading(row[0]))
        )
        return bool(other_words) and any(number_in(grade) is not None for grade in grades)

    def _having(self, pattern: str) -> list[int]:
        return columns_like(pattern, self._plain)

    def _system_and_ids(self) -> tuple[Layout | None, list[int]]:
        """Return the course system, if the headings tell, and the column with its ids."""
        if self._having("orgdefinedid|end-of-line indicator"):
            return Layout.BRIGHTSPACE, []
        if self._having("student") and self._having("id") and self._having("section|sis .*"):
            return Layout.CANVAS, self._having("id")
        if self._having("username") and self._having(r".*\|\d+"):
            return Layout.BLACKBOARD, self._having("username")
        if self._having(r".*\(real\)|last downloaded from this course"):
            return Layout.MOODLE, []  # its "ID number" is not the participant's
        return None, self._having("id|identifier") or self._having("username")
