"""All that the desk's screens show, as values. `screens.py` fills them in."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from rollhold.app.desk.requests import Address
from rollhold.grading.downloads.owners import Question
from rollhold.grading.listings import Hint, Listing
from rollhold.grading.marking.desk_marks import Deduction, Penalty
from rollhold.grading.results import Check, Graded, Report, ToDo


class State(StrEnum):
    WAITING = "being checked"
    TO_MARK = "to mark"
    NEEDS_YOU = "needs you"  # they have been marked, but something is still open
    DONE = "done"


class Entry(NamedTuple):
    """One student in the list of the class."""

    key: str
    name: str
    state: State
    grade: float | None


class Offer(NamedTuple):
    """A deduction that the teacher can give."""

    deduction: Deduction
    digit: int | None
    part: str
    users: int  # how many students have it
    as_set: Deduction | None  # in assignment.toml, if it is from there


class Choice(NamedTuple):
    """One of two versions of something, of which the teacher must keep one."""

    source: str
    lines: list[str]


class Owner(NamedTuple):
    """A question of whose some work is."""

    question: Question
    suggested: list[str]  # names that each fit just one person


class Kind(StrEnum):
    """How a file can be shown."""

    TEXT = "text"
    PDF = "pdf"
    PICTURE = "picture"
    OTHER = "other"  # it can be saved
    ABSENT = "absent"  # it was not kept


class OtherFile(NamedTuple):
    """A file that is not among a report's listings."""

    path: str
    kind: Kind

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


class StudentView(NamedTuple):
    key: str
    shown: str  # changes when their files do, so that no mark is made on what was not seen
    state: State
    report: Report  # its grade is what pressing Done would give
    by_hand: list[str]  # the parts that the teacher gives
    marked: dict[str, float]  # the teacher's numbers so far, by their columns in marks.csv
    penalties: dict[Penalty, bool]  # each that they have, and whether it is waived
    has_due_date: bool
    to_do: list[ToDo]
    hints: list[Hint]
    sharing: dict[str, int]  # for each check that went wrong, how many have that same failure
    boxes: list[tuple[Check, bool]]  # each with whether it is ticked
    versions: list[Choice]  # of their marks, if there is more than one
    owner: Owner | None
    team: list[str]  # the others whose work this is
    folder: Path
    others: list[OtherFile]

    @property
    def mendable(self) -> list[Listing]:
        return [] if self.report.compiles else self.report.listings


class Published(NamedTuple):
    """The files to upload, while no mark has changed since they were made."""

    files: list[Path]
    how_to: str
    warnings: Sequence[ToDo]


class ClassView(NamedTuple):
    graded: Graded
    waiting: int  # how many have not been checked yet
    owners: dict[tuple[str, str], list[Owner]]  # under the name and id that the work has for now
    disputes: dict[str, list[Choice]]  # under the id of the deduction or the ruling
    published: Published | None


class PairView(NamedTuple):
    """Two of a group of like solutions."""

    pair: tuple[Report, Report]
    group: Sequence[Report]
    labels: dict[tuple[str, str], str]


class Screen(NamedTuple):
    address: Address
    title: str
    entries: list[Entry]
    offers: list[Offer]
    parts: list[str]  # those that a deduction can come off
    people: list[str]  # names for an answer about whose work it is
    next_to_mark: str  # that student's key, if there is one
    view: StudentView | ClassView | PairView
