"""A student's marks as the grade needs them, whether they came from the desk or `marks.csv`."""

import re
from collections.abc import Mapping

import msgspec

from rollhold.errors import RollholdError, quoted
from rollhold.grading.marking.desk_marks import Penalty
from rollhold.grading.marking.points import MOST_POINTS
from rollhold.grading.marking.sheet import number_in

MARKS_FILE = "marks.csv"
STUDENT, ID, NO_COVER_PAGE, DAYS_LATE = "student", "id", "no_cover_page", "days_late"
EXTENSION, ADJUSTMENT, COMMENT = "extension", "adjustment", "comment"
MARKED_UPLOAD = "marked_upload"  # the number of the upload that the marks were made on
FROM_DESK = "from_desk"  # what we last copied into the row from the desk
NUMBER_COLUMNS = (NO_COVER_PAGE, DAYS_LATE, EXTENSION, ADJUSTMENT)
LAST_COLUMNS = (*NUMBER_COLUMNS, COMMENT, MARKED_UPLOAD)
MOST_DAYS = 365
_YES, _NO = ("x", "yes", "y", "true", "1", "missing"), ("", "no", "n", "false", "0", "-")


class Marks(msgspec.Struct):
    """What the teacher has given one student."""

    numbers: dict[str, float]  # by column, for each that is not empty. An x is 1
    comment: str = ""
    upload: int | None = None  # the one that they were made on
    is_whole: bool = True  # False if their row, or one of its columns, was missing
    deducted: float = 0  # by comments, in an assignment that has no part for them to come off
    beyond: dict[str, float] = {}  # what a part has, beyond what its deductions would leave
    ruled: dict[str, float] = {}  # the teacher's own points, for some of the checks
    waived: tuple[Penalty, ...] = ()
    doubt: str = ""  # why they cannot be added up until the teacher has chosen


def read_mark(column: str, text: str, by_hand: Mapping[str, float]) -> float | None:
    """Read what was typed for one of a student's numbers. Return None if that is nothing.

    `by_hand` has the most points for each of the teacher's parts.
    """
    text = text.strip()
    if column == NO_COVER_PAGE:
        if text.lower() not in (*_YES, *_NO):
            raise RollholdError(f"{column} must be x or empty, and is {quoted(text.lower())}.")
        return 1 if text.lower() in _YES else None
    if column == ADJUSTMENT:
        return read_number(column, text, -MOST_POINTS, MOST_POINTS)
    if column in by_hand:
        return read_number(column, text, 0, by_hand[column])
    number = read_number(column, text, 0, 100_000 if column == MARKED_UPLOAD else MOST_DAYS)
    if number is not None and not number.is_integer():
        raise RollholdError(f"{column} must be a whole number, and is {number:g}.")
    return number


def read_number(name: str, text: str, least: float, most: float) -> float | None:
    """Read a number, which may be left out. "8/10" means 8, if the most is 10."""
    number = number_in(re.sub(rf"^'|\s*/\s*{most:g}$", "", text.strip()))
    if text.strip() and (number is None or not least <= number <= most):
        raise RollholdError(
            f"{name} must be a number from {least:g} to {most:g}, and is {quoted(text)}."
        )
    return number
