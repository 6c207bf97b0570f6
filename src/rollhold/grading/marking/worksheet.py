"""Moodle's grading worksheet.

In English its columns are known by their headings. In another language they are known by their
order: the participant, the name, the status and any group, the grade, its maximum, and two times.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from rollhold.errors import RollholdError
from rollhold.grading.downloads.roster import Person
from rollhold.grading.downloads.times import read_time
from rollhold.grading.marking.sheet import Row, columns_like, number_in

_PARTICIPANT = re.compile(r"\D+(\d+)\s*")  # "Participant 12", in any language
_STATUS = "status|statut|estado|estatus|stato"
_SCALE = "scale|skala|barème|escala|scala|schaal"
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
    if columns_like(_SCALE, headings):
        raise RollholdError(
            "This worksheet is graded by a scale of words, which cannot take points. In the "
            "assignment's settings in Moodle, set the grade's type to Point, and download it again."
        )
    cells = [{cell.strip() for cell in each} for each in zip(*own.values(), strict=False)]
    shared = [at for at, each in enumerate(cells) if len(each) == 1 and number_in(min(each))]
    if (most := column("maximum grade", max(shared, default=-1))) < 0:
        return None
    grade = column("grade", most - 1)
    columns = cache(lambda pattern: columns_like(pattern, headings))
    people = [_person(at, row, columns, number, grade) for at, row in own.items()]
    comments = columns_like("feedback comments", headings) or [
        at for at in columns_like(_COMMENTS, headings) if at > most
    ]
    return Worksheet(people, grade, max(cells[most]), max(comments, default=None))


def _person(
    at: int, row: Row, columns: Callable[[str], list[int]], number: int, grade: int
) -> Person:
    def cells(pattern: str) -> list[str]:
        return [row[column].strip() for column in columns(pattern)]

    is_anonymous = 1 in columns(_STATUS)  # then there is no column of names
    name = cells("full name") or ["" if is_anonymous else row[1].strip()]
    before = [cell.strip() for cell in row[1 if is_anonymous else 2 : grade]]
    # Of the two headings such as "Last modified (grade)", the first is the submission's.
    times = cells(r".*\(submission\)") or cells(r".*\(.*\)")[-2:-1]
    # A status has digits only if it says "1 day 2 hours late", or has the date of an extension.
    remark = next((status for status in cells(_STATUS) if re.search(r"\d", status)), "")
    is_extended = bool(re.search(r"(?i)extension|\d{4}", remark))
    due = cells("due date")
    # In another language, we cannot tell which of a student's own dates is the due date.
    other_dates = due or cells(r"[^()]*")
    has_own_date = any(re.search(r"\d{4}\D+\d\d?:\d\d", cell) for cell in other_dates)
    own_due = read_time(due[0]) if due else None
    return Person(
        at,
        name[0],
        _PARTICIPANT.sub(r"\1", row[number]),
        logins=tuple(cell.partition("@")[0] for cell in before if "@" in cell),
        groups=tuple(cells("group") or before),
        time=read_time(times[0]) if times else None,
        due=own_due,
        late=bool(remark) and not is_extended,
        lacks_time=times in (["-"], [""]),
        has_extension=is_extended or (has_own_date and not own_due),
        is_draft=any(status.casefold().startswith("draft") for status in cells(_STATUS)),
    )
