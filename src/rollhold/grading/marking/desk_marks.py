"""The marks that are made at the desk, as they are stored.

Each student has their `OwnMarks`. A deduction, a ruling on a common failure and a notice that has
been seen are shared by the class.
"""

from datetime import datetime
from enum import StrEnum

import msgspec

from rollhold.grading.listings import Style
from rollhold.grading.results import Status

STYLE = "style"  # the part of the grade that a deduction usually comes off
MOST_LETTERS = 2000  # in any one thing that a teacher writes


class Penalty(StrEnum):
    """The penalties that can be waived."""

    COMPILING = "not compiling"
    LATENESS = "lateness"


class Comment(msgspec.Struct, frozen=True, omit_defaults=True):
    """One use of a deduction, on a line of a student's or on their work as a whole."""

    deduction: str  # its id
    detail: str = ""  # words for this student alone
    path: str = ""
    line: int = 0
    code: str = ""  # what was on that line
    version: str = ""  # of the file that it was in. See `following.py`


class Ruling(msgspec.Struct, frozen=True):
    """The teacher's own points for a check. They count while the check has this status."""

    check: str
    status: Status
    points: float
    reason: str


class OwnMarks(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that has been marked for one student."""

    format: int
    student: str
    id: str
    files: str  # the hash of the work that was marked
    folder: str = ""  # where that is, in `work`
    saved_by: str = ""
    saved_at: datetime | None = None
    # For each part that has been marked, such as style: what its deductions come off. That is None
    # for the part's full points, unless the teacher has typed a number for it.
    starts: dict[str, float | None] = {}
    numbers: dict[str, float] = {}  # those of the other columns of marks.csv
    comment: str = ""
    comments: tuple[Comment, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    unmet: tuple[str, ...] = ()  # the checks of a Python window whose boxes are not ticked
    waived: tuple[Penalty, ...] = ()
    typed: tuple[str, ...] = ()  # each cell that has been taken from marks.csv, as "style=7"
    versions: dict[str, str] = {}  # the fingerprint of each file that a comment was made on


class Deduction(msgspec.Struct, frozen=True, tag="deduction", omit_defaults=True):
    """A comment that any student may get, and what it costs each time."""

    id: str
    words: str
    points: float
    part: str = STYLE
    number: int = 0  # its place in the list
    replaces: "Deduction | None" = None  # the one in assignment.toml that it was changed from


class CommonRuling(msgspec.Struct, frozen=True, tag="ruling"):
    """A ruling for everyone whose check has this same detail."""

    id: str
    detail: str
    ruling: Ruling


class Seen(msgspec.Struct, frozen=True, tag="seen"):
    """A notice that the teacher has taken off the list of things to do."""

    id: str
    text: str
    about: tuple[tuple[str, str, int], ...]  # each student's name, id and last upload


Shared = Deduction | CommonRuling | Seen

USUAL_DEDUCTIONS = (
    Deduction(Style.NO_COMMENT.value, "Give each method a comment.", 2),
    Deduction(Style.OPEN_FIELD.value, "Make each field private.", 1),
    Deduction(Style.OPEN_HELPER.value, "Make each helper method private.", 1),
    Deduction(Style.BARE_TARGET.value, "Use a named constant, not a bare number.", 1),
    Deduction(Style.BAD_NAME.value, "Use clear names that follow the convention.", 1),
    Deduction(Style.OLD_TITLE.value, "Put your name in the window's title.", 1),
)
