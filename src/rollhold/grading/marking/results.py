"""What is checked, and what came of it. Every report is drawn from these."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from rollhold.errors import RollholdError


class Check(NamedTuple):
    """One requirement of a handout."""

    name: str
    points: float
    section: str
    requirement: str


class Listing(NamedTuple):
    """One of a student's source files, for their feedback to show."""

    name: str
    text: str


class Place(NamedTuple):
    """Where a method begins, in one of a report's listings."""

    method: str
    listing: int
    line: int


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    BLOCKED = "not judged"  # because of another fault; it earns nothing
    UNSURE = "for the teacher"  # a message that only a person can judge; it earns its points


class Result(NamedTuple):
    check: Check
    status: Status
    detail: str = ""
    replay: str = ""  # the calls that show a failure
    share: float = 1.0  # of the points, where it is not all or nothing
    method: str = ""  # the handout's name for the method that has the fault
    place: Place | None = None  # of the student's own method

    @property
    def is_good(self) -> bool:
        return self.status in (Status.PASSED, Status.UNSURE)

    @property
    def score(self) -> float:
        return (
            round(self.check.points * self.share, 1 if self.share < 1 else 2) if self.is_good else 0
        )


class Alert(str):
    """A note that the teacher must not miss, as the wrong file may have been checked."""


class Line(NamedTuple):
    """One line of the sum that makes a grade."""

    words: str
    points: float | None  # None if the teacher has yet to say
    column: str = ""  # where they say it, in marks.csv


class Grade(NamedTuple):
    """A student's final grade, and how it comes about."""

    lines: list[Line]
    out_of: float
    comment: str = ""

    @property
    def missing(self) -> list[str]:
        return [line.column for line in self.lines if line.points is None]

    @property
    def total(self) -> float | None:
        """The grade itself. There is none while a mark is missing."""
        return None if self.missing else round(sum(line.points or 0 for line in self.lines), 2)


class Report(NamedTuple):
    """One student's results."""

    student: str
    id: str
    late: bool
    file: str  # the one that was checked
    results: list[Result]
    notes: list[str]
    listings: list[Listing]
    problem: str = ""  # why nothing could be checked, such as the compiler's message
    habits: Sequence[tuple[str, str]] = ()  # of a bot, each as a heading and advice
    window_title: str | None = None  # if a window was played
    files: Sequence[str] = ()  # all that were handed in
    compiles: bool = True  # as it was handed in
    grade: Grade | None = None  # only in an assignment's folder

    @property
    def who(self) -> tuple[str, str]:
        return self.student, self.id

    @property
    def final(self) -> tuple[float | None, float]:
        """The grade and what it is out of, or the score where there are no grades."""
        return (self.grade.total, self.grade.out_of) if self.grade else (self.score, self.out_of)

    @property
    def score(self) -> float:
        return round(sum(result.score for result in self.results), 2)

    @property
    def out_of(self) -> float:
        return round(sum(result.check.points for result in self.results), 2)

    @property
    def sections(self) -> list[tuple[str, float, float, list[Result]]]:
        """Each with its title, score, points and results."""
        grouped = [(at, list(own)) for at, own in groupby(self.results, lambda r: r.check.section)]
        return [
            (title, sum(r.score for r in own), sum(r.check.points for r in own), own)
            for title, own in grouped
        ]

    @property
    def summary(self) -> str:
        if self.problem:
            return self.problem.splitlines()[0]
        if len(self.results) == 1:
            return self.results[0].detail
        found = ((status, len(self.having(status))) for status in list(Status)[1:])
        return ", ".join(f"{number} {status}" for status, number in found if number) or "all passed"

    def having(self, status: Status) -> list[Result]:
        return [result for result in self.results if result.status is status]


class Topic(StrEnum):
    """The headings of the teacher's list of things to do, in its order."""

    OWNER = "Whose work is this?"
    MARKS = "Missing marks"
    RECHECK = "Marks to look at again"
    COMPILING = "Code that does not compile"
    FILES = "Doubtful files"
    JUDGE = "For you to judge"
    ABSENT = "Nothing was handed in"
    UPLOAD = "Before you upload"


class ToDo(NamedTuple):
    """Something that the teacher must do or know."""

    topic: Topic
    text: str
    student: str = ""
    id: str = ""


class Graded(NamedTuple):
    """All that came of one download, or of an assignment's whole class."""

    game: str
    reports: list[Report]
    strays: list[str]
    for_a_person: str
    warnings: Sequence[ToDo] = ()  # those that the reports themselves do not show
    alike: Sequence[Sequence[Report]] = ()  # each group whose solutions are the same
    download: str = ""  # what kind of download was read, if one was

    def labels(self) -> dict[tuple[str, str], str]:
        """Return what to call each student in a list of the class. Namesakes get their ids."""
        names = Counter(report.student for report in self.reports)
        return {
            r.who: r.student if names[r.student] == 1 else f"{r.student} ({r.id})"
            for r in self.reports
        }

    def with_warnings(self, more: Iterable[ToDo]) -> "Graded":
        return self._replace(warnings=[*self.warnings, *more])

    @property
    def commonest_faults(self) -> list[tuple[Check, list[Report]]]:
        """Each check that anyone failed, with who did."""
        failed: dict[Check, list[Report]] = defaultdict(list)
        for report in self.reports:
            for result in report.having(Status.FAILED):
                failed[result.check].append(report)
        return sorted(failed.items(), key=lambda each: -len(each[1]))


class CannotCheck(RollholdError):
    """There is no solution, or it does not compile or load."""


class DoesNotCompile(CannotCheck):
    """The solution does not compile. In Python, that means that it cannot be loaded."""
