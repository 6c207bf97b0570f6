"""What is checked, and what came of it. Every report is drawn from these."""

from collections import defaultdict
from collections.abc import Sequence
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
    leaks: Sequence[tuple[str, ...]] = ()  # of a bot, as a header and then rows
    window_title: str | None = None  # if a window was played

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


class Graded(NamedTuple):
    """All that came of one download."""

    game: str
    reports: list[Report]
    strays: list[str]
    for_a_person: str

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
