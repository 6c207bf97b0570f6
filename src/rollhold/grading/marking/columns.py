"""Finds out what a gradebook's columns hold, and reads its people."""

import re
from collections.abc import Sequence

from rollhold.errors import RollholdError, quoted
from rollhold.grading.downloads.roster import Person, Roster
from rollhold.grading.downloads.submissions import Layout
from rollhold.grading.downloads.times import read_time
from rollhold.grading.marking.sheet import Row, number_in, plain_heading

_FULL_NAME = "student|student name|name|full name"
_FIRST_NAME = "first ?name|given name|vorname|prénom|nombre|nome|voornaam"
_LAST_NAME = (
    "last ?name|surname|family name|nachname|nom|nom de famille|apellido.*"
    "|cognome|sobrenome|achternaam"
)
_LOGIN = (
    "id|identifier|username|student id|id number|orgdefinedid|sis user id|sis login id|e-?mail.*"
)
_STATUS = "status|statut|estado|estatus|stato"
_COMMENTS = "feedback|kommentar|comment|coment|opmerking"
_PARTICIPANT = re.compile(r"\D+(\d+)")  # "Participant 12", in any language
_MOST = re.compile(r"(?:Pts: (?:up to )?|MaxPoints:)([\d.,]+)")
_NO_PERSON = "points ?possible|"  # Canvas has such rows below its headings


def are_headings(row: Row) -> bool:
    """Whether a row has headings, and is not a title above them."""
    cells = [plain_heading(cell) for cell in row if cell.strip()]
    is_known = any(re.fullmatch(f"{_FULL_NAME}|{_LAST_NAME}|{_LOGIN}", cell) for cell in cells)
    return len(cells) > (1 if is_known else 3)


class Columns:
    """The columns of an export from Canvas, Moodle, Blackboard or Brightspace."""

    def __init__(self, headings: Row, rows: Sequence[Row]) -> None:
        self._headings, self._rows = headings, rows
        self._plain = list(map(plain_heading, headings))
        self._moodles_most = self._find_moodles_most()

    def grade(self, wanted: str | None, likely: Sequence[str], source: object) -> int:
        """Return the column that is `wanted`, or else the one with any of the `likely` titles."""
        if self._moodles_most and not wanted:
            return self._moodles_most - 1
        found = [
            at for at, each in enumerate(self._plain) if wanted and each == plain_heading(wanted)
        ]
        for title in [wanted] if wanted else likely:
            words = r"\W*".join(map(re.escape, re.findall(r"\d+|[^\W\d_]+", title.casefold())))
            found = found or self._having(rf".*(?<!\w){words}(?!\w).*" if words else "(?!)")
        # Moodle's export may have the same grade as a percentage and a letter, and its feedback.
        found = [at for at in found if self._plain[at].endswith("(real)")] or found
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
            return found[1]
        if column + 1 == self._moodles_most:
            return self._rows[0][column + 1]
        possible = (
            row for row in self._rows if re.fullmatch("points ?possible", plain_heading(row[0]))
        )
        return next((row[column] for row in possible), "")

    def comments(self, column: int) -> int | None:
        """Return Moodle's column for comments on the grades in `column`, if it has one."""
        if self._moodles_most:
            found = [at for at in self._having(f".*({_COMMENTS}).*") if at > self._moodles_most]
        else:
            found = self._having(
                re.escape(self._plain[column].removesuffix("(real)") + "(feedback)")
            )
        return found[-1] if found else None

    def roster(self) -> Roster:
        if self._moodles_most:
            rows = enumerate(self._rows)
            return Roster([self._participant(at, row) for at, row in rows], Layout.MOODLE)
        system, ids = self._system_and_ids()
        names = [*self._having(_FIRST_NAME)[:1], *self._having(_LAST_NAME)[:1]]
        logins, people = self._having(_LOGIN), []
        if len(names) < 2:
            names = self._having(_FULL_NAME)[:1] or names or ([] if 0 in logins else [0])
        for at, row in enumerate(self._rows):
            name = " ".join(" ".join(row[column] for column in names).split())
            own_id = row[ids[0]].strip() if ids else ""
            own_logins = tuple(row[column].strip(" #").partition("@")[0] for column in logins)
            if any(own_logins) or not re.fullmatch(_NO_PERSON, name.casefold()):
                people.append(Person(at, name, own_id, own_logins))
        return Roster(people, system)

    def _having(self, pattern: str) -> list[int]:
        return [at for at, heading in enumerate(self._plain) if re.fullmatch(pattern, heading)]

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

    # Moodle's grading worksheet. Its headings may be in any language, but their order is fixed.

    def _find_moodles_most(self) -> int:
        """Return the column of the maximum, which all rows share, or 0 if it is no worksheet."""
        if self._having("section|username|student") or not all(
            _PARTICIPANT.fullmatch(row[0].strip()) for row in self._rows
        ):
            return 0
        columns = [{cell.strip() for cell in cells} for cells in zip(*self._rows, strict=False)]
        shared = [
            at for at, cells in enumerate(columns) if len(cells) == 1 and number_in(min(cells))
        ]
        return [0, *(self._having("maximum grade") or shared)][-1]

    def _participant(self, at: int, row: Row) -> Person:
        """Read one row. The name, the status and any group all come before the grade."""
        most, number = self._moodles_most, _PARTICIPANT.sub(r"\1", row[0].strip())
        has_name = 1 not in self._having(_STATUS)
        before = [cell.strip() for cell in row[1 + has_name : most - 1]]
        statuses = [row[column] for column in self._having(_STATUS)]
        status = next((cell for cell in statuses if re.search(r"\d", cell)), "")
        # Of the two headings such as "Last modified (grade)", the first is the submission's.
        dated = [column for column in self._having(r".*\(.*\)") if column > most][:-1]
        times = [row[column].strip() for column in self._having(r".*\(submission\)") or dated]
        has_extension = "extension" in status.casefold()  # then `due` does not hold for them
        return Person(
            at,
            row[1].strip() if has_name else "",
            number,
            logins=tuple(cell.partition("@")[0] for cell in before if "@" in cell),
            groups=tuple(before),
            time=read_time(times[0]) if times and not has_extension else None,
            late=bool(status) and not has_extension,  # as in "Submitted - 1 day 2 hours late"
            lacks_time=has_extension or times[:1] in (["-"], [""]),
        )
