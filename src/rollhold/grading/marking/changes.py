"""Compares each grade with the one last given, and says why it has moved."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from rollhold.games.words import listed
from rollhold.grading.downloads.owners import Student
from rollhold.grading.marking.marks import MARKS_FILE, Marks
from rollhold.grading.results import Change, ToDo, Topic


class Basis(msgspec.Struct):
    """All that one grade was worked out from. The texts are only compared, and some are hashes."""

    upload: int
    files: str
    marked_files: str  # those that the teacher's marks were made on
    mended: str
    marks: Marks
    settings: str
    times: str  # what the course system says of when the work came, and when it was due
    days_late: int | None
    score: float | None
    compiles: bool


class Given(msgspec.Struct):
    """The grade that one student was last given."""

    name: str
    id: str
    work: str  # as in `Student`
    grade: float | None
    basis: Basis | None  # format 1 kept none
    has_had_grade: bool = True
    unseen: list[Change] = []  # the moves that the teacher neither made nor has seen


class Moves:
    """The grades that have moved, and what to keep as the grades last given."""

    def __init__(self) -> None:
        self.given: list[Given] = []
        self.changes: list[Change] = []

    def warnings(self) -> Iterator[ToDo]:
        for given in self.given:
            for change in given.unseen:
                how = "Once you have looked, check again with --seen."
                yield ToDo(Topic.MOVED, str(change), given.name, given.id, how)

    def note(self, before: Given | None, now: Given) -> None:
        self.given.append(now)
        if not (before and before.has_had_grade):  # a first grade is no move
            now.has_had_grade = now.grade is not None
            return
        now.unseen = before.unseen
        if before.grade != now.grade:
            teachers, others = _causes(before.basis, now.basis)
            change = Change(now.name, now.id, before.grade, now.grade, listed(others + teachers))
            self.changes.append(change)
            if now.unseen and now.unseen[0].before == now.grade:  # back where it was last seen
                now.unseen = []
            elif others:
                now.unseen = [*now.unseen, change]


class History:
    """The grades last given to some students."""

    def __init__(self, students: Sequence[Student], earlier: Sequence[Given]) -> None:
        self._students, self._before = students, dict[int, Given]()
        # A name or an id may change when a gradebook or an answer says more, so we try three keys.
        for key in (attrgetter("name", "id"), attrgetter("name"), attrgetter("work")):
            left, waiting = defaultdict(list), defaultdict(list)
            for given in earlier:
                left[key(given)].append(given)
            for at, student in enumerate(students):
                if at not in self._before:
                    waiting[key(student)].append(at)
            for each, places in waiting.items():
                if each and len(places) == len(left[each]) == 1:
                    self._before[places[0]] = left[each].pop()
            earlier = [given for rest in left.values() for given in rest]
        self._gone = [given for given in earlier if given.has_had_grade]

    def marked_files(self, at: int, marks: Marks, number: int, files: str) -> str:
        """Return the hash of the files that a student's marks were made on, or "" if unknown.

        `number` and `files` are those of their latest upload.
        """
        if not (before := self._before[at].basis if at in self._before else None):
            return files if marks.upload is None or marks.upload >= number else ""
        if marks.upload is None or marks.upload == before.marks.upload:
            return before.marked_files
        has_looked = marks.upload == before.upload or marks.upload > (before.marks.upload or 0)
        return before.files if has_looked else ""

    def compare(self, grades: Sequence[tuple[float | None, Basis] | None]) -> Moves:
        """Compare each student's grade with their last. None stands for one not yet worked out."""
        moves = Moves()
        for gone in self._gone:
            basis = gone.basis and replace(gone.basis, files="")
            moves.note(gone, replace(gone, grade=None, basis=basis))
        for at, (student, now) in enumerate(zip(self._students, grades, strict=True)):
            if now:
                moves.note(self._before.get(at), Given(*student.who, student.work, *now))
            elif at in self._before:
                moves.given.append(self._before[at])
        return moves


def _causes(old: Basis | None, new: Basis | None) -> tuple[list[str], list[str]]:
    """Return the causes of a move that are the teacher's doing, and those that are not."""
    if not (old and new):
        return [], ["the checker's new release, or a mark or an upload since the last check"]
    teachers, others = [], []
    if new.files != old.files:
        others.append("an upload" if new.files else "an upload that is gone, or is another's")
    elif new.mended != old.mended:
        teachers.append("a mark (your mended copy)")
    if new.times != old.times and new.days_late != old.days_late:
        others.append("lateness")
    before, after = old.marks.numbers, new.marks.numbers
    if columns := ", ".join(c for c in before | after if before.get(c) != after.get(c)):
        if new.marks.is_whole or new.settings != old.settings:
            teachers.append(f"a mark ({columns})")
        else:
            others.append(f"a mark whose row or column is gone from {MARKS_FILE} ({columns})")
    if new.marks.ruled != old.marks.ruled:
        teachers.append("a mark (your points for a check)")
    if (new.marks.waived, new.marks.deducted) != (old.marks.waived, old.marks.deducted):
        teachers.append("a mark (a waiver or a comment)")
    if new.marks.doubt != old.marks.doubt:
        teachers.append("marks that disagreed")
    if new.settings != old.settings:
        teachers.append("a setting")
    is_same_task = (new.files, new.mended, new.settings) == (old.files, old.mended, old.settings)
    has_failed = None in (old.score, new.score)
    if (new.score, new.compiles) != (old.score, old.compiles) and (is_same_task or has_failed):
        others.append("the checker")
    if not (teachers or others):
        others.append("the question of whose upload it is")
    return teachers, others
