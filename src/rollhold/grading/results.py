"""What is checked, and what came of it. Every report is drawn from these."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple, Self

from rollhold.errors import RollholdError
from rollhold.games.dice import Faces
from rollhold.grading.listings import CompileError, Hint, Listing, Place, Remark

AT_THE_DESK = "with `rollhold mark`"


class Check(NamedTuple):
    """One requirement of a handout."""

    name: str
    points: float
    section: str
    requirement: str


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    BLOCKED = "not judged"  # because of another fault; it earns nothing
    UNSURE = "for the teacher"  # a message that only a person can judge; it earns its points


class Step(NamedTuple):
    """One thing that really happened on the way to a failure."""

    words: str  # such as "playerRolls rolls"
    rolls: Sequence[Faces] = ()
    remark: str = ""  # such as "and gives true"

    def __str__(self) -> str:
        dice = ", ".join(" ".join(map(str, faces)) for faces in self.rolls)
        return " ".join(part for part in (self.words, dice, self.remark) if part)


class Failure(NamedTuple):
    """What went wrong, and the steps that show it. It was the last step that went wrong."""

    lead: str  # one plain sentence
    start: str = ""  # how the game stood before the steps
    steps: Sequence[Step] = ()
    expected: str = ""
    found: str = ""

    def lines(self) -> list[str]:
        lines = [self.lead, self.start]
        lines += [f"{number}. {step}." for number, step in enumerate(self.steps, start=1)]
        if self.expected:
            lines += [f"Expected: {self.expected}.", f"Found: {self.found}."]
        return [line for line in lines if line]


class Ruled(NamedTuple):
    """The teacher's own points for a check."""

    points: float
    reason: str
    common: str = ""  # the ruling's id, if it is for all who have the same failure


class Result(NamedTuple):
    check: Check
    status: Status
    detail: str = ""
    replay: str = ""  # the calls that show a failure
    share: float = 1.0  # of the points, where it is not all or nothing
    method: str = ""  # the handout's name for the method that has the fault
    place: Place | None = None  # of the student's own method
    failure: Failure | None = None  # if some calls show it. `detail` has the same, as a paragraph
    ruled: Ruled | None = None

    @property
    def lines(self) -> list[str]:
        return self.failure.lines() if self.failure else [self.detail]

    @property
    def is_good(self) -> bool:
        return self.status in (Status.PASSED, Status.UNSURE)

    @property
    def is_open(self) -> bool:
        """Whether it is waiting for the teacher's judgement."""
        return self.status in (Status.BLOCKED, Status.UNSURE) and not self.ruled

    @property
    def score(self) -> float:
        if self.ruled:
            return min(self.ruled.points, self.check.points)
        return (
            round(self.check.points * self.share, 1 if self.share < 1 else 2) if self.is_good else 0
        )


class Alert(str):
    """A note that the teacher must not miss, as the wrong file may have been checked."""


class Line(NamedTuple):
    """One line of the sum that makes a grade."""

    words: str
    points: float | None  # None if it is not yet known
    column: str = ""  # where the teacher says it, in marks.csv


class Grade(NamedTuple):
    """A student's final grade, and how it comes about."""

    lines: list[Line]
    out_of: float
    comment: str = ""
    times: str = ""  # when the work came and when it was due, if it was late or given longer

    @property
    def missing(self) -> list[str]:
        return [line.column for line in self.lines if line.points is None and line.column]

    @property
    def total(self) -> float | None:
        """The grade itself. There is none while any of its parts is missing."""
        if any(line.points is None for line in self.lines):
            return None
        return round(sum(line.points or 0 for line in self.lines), 2)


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
    compile_error: str = ""  # the first, in the class or its window as they were handed in
    is_checked: bool = True  # False if the checker itself failed, so that there is no score
    errors: Sequence[CompileError] = ()  # those that are in one of the listings
    hints: Sequence[Hint] = ()
    kept: Sequence[str] = ()  # the handout's own names and target, where the teacher's differ
    shape: str = ""  # the same for solutions that are alike. See `alike.py`
    # The rest are only in an assignment's folder.
    grade: Grade | None = None
    remarks: Sequence[Remark] = ()
    unmet: Sequence[Check] = ()  # those of a Python window that the teacher has not ticked

    @property
    def who(self) -> tuple[str, str]:
        return self.student, self.id

    @property
    def compiles(self) -> bool:
        return not self.compile_error

    @property
    def final(self) -> tuple[float | None, float]:
        """The grade and what it is out of, or the score where there are no grades."""
        return (self.grade.total, self.grade.out_of) if self.grade else (self.score, self.out_of)

    @property
    def score(self) -> float | None:
        return round(sum(result.score for result in self.results), 2) if self.is_checked else None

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
        return [result for result in self.results if result.status == status]


class Topic(StrEnum):
    """The headings of the teacher's list of things to do, in its order."""

    MOVED = "Grades that moved without you"
    UNCHECKED = "Not checked"
    OWNER = "Whose work is this?"
    DISPUTED = "Marks that disagree"
    MARKS = "Missing marks"
    RECHECK = "Marks to look at again"
    COMPILING = "Code that does not compile"
    FILES = "Doubtful files"
    STRAYS = "Files that belong to nobody"
    KEPT = "The handout's own names or target"
    JUDGE = "For you to judge"
    ABSENT = "Nothing was handed in"
    UPLOAD = "Before you upload"


class ToDo(NamedTuple):
    """Something that the teacher must do or know."""

    topic: Topic
    text: str
    student: str = ""
    id: str = ""
    how: str = ""  # the way to do it with files and commands. The desk has buttons for that

    def __str__(self) -> str:
        return f"{self.text} {self.how}".strip()

    @property
    def who(self) -> tuple[str, str]:
        return self.student, self.id

    @property
    def is_notice(self) -> bool:
        """Whether the teacher need only know of it. Such a thing can be taken off the list."""
        needs_doing = (Topic.UNCHECKED, Topic.DISPUTED, Topic.MARKS, Topic.RECHECK, Topic.JUDGE)
        is_question = self.topic is Topic.OWNER and bool(self.student)
        return not (self.topic in needs_doing or is_question)


class Change(NamedTuple):
    """A grade that has moved. A student may have had none before, or have none now."""

    student: str
    id: str
    before: float | None
    after: float | None
    why: str

    def __str__(self) -> str:
        before, after = ("no grade" if g is None else f"{g:g}" for g in (self.before, self.after))
        return f"From {before} to {after}, because of {self.why}."


class Graded(NamedTuple):
    """All that came of one download, or of an assignment's whole class."""

    game: str
    reports: list[Report]
    strays: list[str]
    for_a_person: str
    warnings: Sequence[ToDo] = ()  # those that the reports themselves do not show
    alike: Sequence[Sequence[Report]] = ()  # each group whose solutions are the same
    download: str = ""  # what kind of download was read, if one was
    changes: Sequence[Change] = ()  # since the check before
    seen: Collection[tuple[str, str, str]] = ()  # the text, student and id of each notice seen

    def labels(self) -> dict[tuple[str, str], str]:
        return labels_for([report.who for report in self.reports])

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


def labels_for(students: Sequence[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """Return what to call each name and id in a list of the class. Namesakes get their ids."""
    names = Counter(name for name, _ in students)
    return {(name, id_): name if names[name] == 1 else f"{name} ({id_})" for name, id_ in students}


class CannotCheck(RollholdError):
    """There is no solution, or it does not compile or load."""


class DoesNotCompile(CannotCheck):
    """The solution does not compile. In Python, that means that it cannot be loaded."""

    def __init__(self, heading: str, errors: str) -> None:
        super().__init__(f"{heading}\n{errors}")
        self.errors = errors

    @classmethod
    def with_version(cls, language: str, errors: str) -> Self:
        return cls(f"It does not compile with {language}.", errors)


class CheckerFailed(RollholdError):
    """Something went wrong that is not the student's doing, such as a process being killed."""

    def __init__(self, why: str) -> None:
        super().__init__(f"The checker failed, which is no fault of the solution: {why}.")
