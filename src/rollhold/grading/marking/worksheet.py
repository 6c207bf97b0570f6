"""Moodle's grading worksheet.

In English its columns are known by their headings. In another language they are known by their
order: the participant, the name, the status and any group, the grade, its maximum, and two times.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rollhold.grading.downloads.roster import Person
from rollhold.grading.downloads.times import read_time
from rollhold.grading.marking.sheet import Row, columns_like, number_in

_PARTICIPANT = re.compile(r"\D+(\d+)\s*")  # "Participant 12", in any language
_STATUS = "status|statut|estado|estatus|stato"
_COMMENTS = ".*(feedback|kommentar|comment|coment|opmerking).*"


class Worksheet(NamedTuple):
    people: list[Person]
    grade: int  # its column
    most: str  # the highest grade, as it is written
    comments: int | None  # their column


def worksheet_in(headings: Row, rows: Sequence[Row]) -> Worksheet | None:
    """Read a gradebook as a worksheet, if it is one. The headings are in small letters."""

    def column(pattern: str, otherwise: int) -> int:
        return next(iter(columns_like(pattern, headings)), otherwise)

    number = column("identifier", 0)
    own = {at: row for at, row in enumerate(rows) if _PARTICIPANT.fullmatch(row[number])}
    if 2 * len(own) <= len(rows) or columns_like("section|username|student", headings):
        return None
    cells = [{cell.strip() for cell in each} for each in zip(*own.values(), strict=False)]
    shared = [at for at, each in enumerate(cells) if len(each) == 1 and number_in(min(each))]
    if (most := column("maximum grade", max(shared, default=-1))) < 0:
        return None
    grade = column("grade", most - 1)
    people = [_person(at, row, headings, number, grade) for at, row in own.items()]
    comments = columns_like("feedback comments", headings) or [
        at for at in columns_like(_COMMENTS, headings) if at > most
    ]
    return Worksheet(people, grade, max(cells[most]), max(comments, default=None))


def _person(at: int, row: Row, headings: Row, number: int, grade: int) -> Person:
    def cells(pattern: str) -> list[str]:
        return [row[column].strip() for column in columns_like(pattern, headings)]

    is_anonymous = 1 in columns_like(_STATUS, headings)  # then there is no column of names
    name = cells("full name") or ["" if is_anonymous else row[1].strip()]
    before = [cell.strip() for cell in row[1 if is_anonymous else 2 : grade]]
    # Of the two headings such as "Last modified (grade)", the first is the submission's.
    times = cells(r".*\(submission\)") or cells(r".*\(.*\)")[-2:-1]
    # A status has digits only if it gives an extension, or says "1 day 2 hours late".
    remark = next((status for status in cells(_STATUS) if re.search(r"\d", status)), "")
    has_extension = "extension" in remark.casefold()
    return Person(
        at,
        name[0],
        _PARTICIPANT.sub(r"\1", row[number]),
        logins=tuple(cell.partition("@")[0] for cell in before if "@" in cell),
        groups=tuple(cells("group") or before),
        time=read_time(times[0]) if times else None,
        late=bool(remark) and not has_extension,
        lacks_time=times in (["-"], [""]),
        has_extension=has_extension,
        is_draft=any(status.casefold().startswith("draft") for status in cells(_STATUS)),
    )
