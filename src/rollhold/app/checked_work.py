"""Each student's work, and what the checker has made of it so far."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rollhold.app.checking import Course, as_report_of
from rollhold.grading.assignment.checking import Checker
from rollhold.grading.assignment.mending import MendedCopy
from rollhold.grading.downloads.files import File
from rollhold.grading.results import Report, ToDo
from rollhold.progress import Progress

WAITING = "It has not been checked yet."


class Checked(NamedTuple):
    """The checker's results for one student."""

    report: Report  # the one that counts
    handed_in: Report
    mended: Report | None  # that of the teacher's copy, if they have changed it
    advice: ToDo | None  # on mending

    @property
    def is_waiting(self) -> bool:
        return any(each and each.problem == WAITING for each in (self.handed_in, self.mended))


class CheckedWork:
    """Stores a class's new uploads, and reads the work of each of its students."""

    def __init__(self, folder: Path, course: Course, checker: Checker) -> None:
        self._folder, self._students, self.checker = folder, course.owners.students, checker
        self.works = course.store()
        self.copies = [MendedCopy(folder, work) for work in self.works]

    def check(self, students: Sequence[int], progress: Progress) -> None:
        """Run the work of the students in these places, unless its results are known."""
        self.checker.reports([files for at in students for files in self._files_of(at)], progress)

    def is_checked(self, at: int) -> bool:
        return all(map(self.checker.known, self._files_of(at)))

    def team_of(self, at: int) -> list[int]:
        """Return all who have the very same work as a student, as the members of a group do."""
        own = self.works[at].folder, self.works[at].digest
        return [other for other, work in enumerate(self.works) if (work.folder, work.digest) == own]

    def of(self, at: int) -> Checked:
        """Return what is known of one student's work. No code is run."""
        student, work, copy = self._students[at], self.works[at], self.copies[at]
        handed_in = as_report_of(student, work, self._known(work.files))
        mended = as_report_of(student, work, self._known(copy.files)) if copy.files else None
        report, advice = copy.choose(handed_in, mended)
        advice = advice and advice._replace(student=student.name, id=student.id)
        return Checked(report, handed_in, mended, advice)

    def read_copies_again(self) -> set[int]:
        """Read the folder `mended` again. Return the students whose copies have changed."""
        old, self.copies = self.copies, [MendedCopy(self._folder, work) for work in self.works]
        return {at for at, copy in enumerate(self.copies) if copy.changed != old[at].changed}

    def _files_of(self, at: int) -> list[list[File]]:
        """Return a student's work, and the same as it is mended, if it is."""
        own, mended = self.works[at].files, self.copies[at].files
        return [own, mended] if mended else [own]

    def _known(self, files: list[File]) -> Report:
        return self.checker.known(files) or self.checker.unchecked(files, WAITING)
