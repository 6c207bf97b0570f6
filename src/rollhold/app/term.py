"""An assignment's class over the term: from each download to the final grades.

with open_term(folder, gradebook, column) as term:
    term.add(path, layout, student)
    final = term.grade(progress)
    outcome = final.outcome()
    final.publish(outcome.filled, feedback_zip)
    ...                                  # show the teacher
    final.remember(outcome.moves)
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rollhold.app.checking import Course, read
from rollhold.app.final_grades import FinalGrades
from rollhold.errors import RollholdError
from rollhold.games.words import listed
from rollhold.grading.assignment.checking import Checker
from rollhold.grading.assignment.format_1 import upgrade
from rollhold.grading.assignment.memory import read_memory
from rollhold.grading.assignment.reading import read_settings
from rollhold.grading.assignment.settings import OWN_FOLDER, Settings
from rollhold.grading.assignment.upload_folder import (
    withdraw_upload,
)
from rollhold.grading.downloads.submissions import Layout
from rollhold.grading.marking.answers import AnswersFile
from rollhold.grading.marking.cache import Cache
from rollhold.grading.marking.gradebook import Gradebook
from rollhold.grading.marking.sheet import read_sheet_file
from rollhold.grading.solutions import SolutionGrader
from rollhold.progress import Progress
from rollhold.system.lock import locked


def grader_for(settings: Settings) -> SolutionGrader:
    return SolutionGrader(settings.handout, settings.plays_window)


@contextmanager
def open_term(
    folder: Path, gradebook: Path | None = None, column: str | None = None
) -> Iterator["Term"]:
    """Open an assignment's class, with any new gradebook. Only one process can have it open."""
    (folder / OWN_FOLDER).mkdir(exist_ok=True)
    with locked(folder / OWN_FOLDER, exclusive=True) as is_ours:
        if not is_ours:
            raise RollholdError(f"Another check of {folder} is running. Wait until it has ended.")
        try:
            settings = read_settings(folder)
            with grader_for(settings) as grader:
                yield Term(folder, settings, grader, gradebook, column)
        except BaseException:
            withdraw_upload(folder)  # we cannot tell if it has the marks as they are now
            raise


class Term:
    """The class of one assignment's folder. No work or mark is written until `grade` is called."""

    def __init__(
        self,
        folder: Path,
        settings: Settings,
        grader: SolutionGrader,
        gradebook: Path | None,
        column: str | None,
    ) -> None:
        self.folder, self.settings, self.grader = folder, settings, grader
        titles = [settings.handout.game, folder.resolve().name, settings.handout.class_name]
        upgrade(folder, titles)
        self._memory, self._who = read_memory(folder), AnswersFile(folder)
        book = self._gradebook(gradebook, column, titles)
        self.course = Course(folder, grader, book, self._who.answers)
        cache = Cache(folder / OWN_FOLDER / "cache", (settings.rules, settings.plays_window))
        self._checker = Checker(grader, cache, settings)
        self.layout: Layout | None = None  # that of the download, if one has been added
        self.added = ""  # what the download was read as

    def add(self, path: Path, layout: Layout | None, student: str | None) -> bool:
        """Add a download to the class, and return whether it was.

        One student's files are added only if it is clear whose they are.
        """
        course, memory = self.course, self._memory
        download = read(self.grader, path, layout, course.gradebook, with_window=True)
        self.added = download.summary
        if download.layout is Layout.SINGLE:
            (own,) = download.submissions
            if not (sender := course.sender_of(own, student)):
                return False
            download = download._replace(submissions=[own._replace(sender=sender)])
            self.added = f"the work of {sender.name}"
        number = 1 + max([memory.last_import, *(upload.number for upload in course.work.uploads)])
        course.add(download, number, path.resolve().name)
        if course.new.uploads:
            course.new.refuse_another_assignments(download.submissions)
            memory.last_import = number
            self.added += f". To take it back, check with --undo {number}"
        if len(download.submissions) > max(1, len(course.owners.students) / 2):  # the whole class
            memory.strays = {}
        memory.strays |= {file.full_name: number for file in download.strays}
        self.layout = download.layout
        return True

    def undo(self, number: int) -> None:
        """Take back every upload that one import brought."""
        work, memory = self.course.work, self._memory
        imports = {upload.number: upload.download for upload in work.uploads if upload.download}
        if number not in imports:
            known = listed([f"{each} ({imports[each]})" for each in sorted(imports)] or ["none"])
            raise RollholdError(f"There is no import {number}. Those that can be undone: {known}.")
        withdraw_upload(self.folder)
        for upload in work.uploads:
            if upload.number == number:
                work.take_back(upload)
        memory.strays = {name: each for name, each in memory.strays.items() if each != number}
        self.course = Course(self.folder, self.grader, self.course.gradebook, self._who.answers)

    def acknowledge_changes(self) -> None:
        """Take the grades that have moved so far off the list of things to do."""
        for given in self._memory.given:
            given.unseen = []

    def grade(self, progress: Progress) -> FinalGrades:
        """Store what has been added, and grade the whole class."""
        withdraw_upload(self.folder)
        final = self.grades_so_far(has_lock=True)
        final.save_sheets()  # before the long work, during which the teacher may begin to mark
        final.work.check(range(len(final.students)), progress)
        return final

    def grades_so_far(self, has_lock: bool = False) -> FinalGrades:
        """Store what has been added, and return the class without running any code."""
        self.course.refuse_anonymous_work()
        self._refuse_if_nobody_fits()
        parts = self.course, self._checker, self._memory, self._who
        return FinalGrades(self.folder, self.settings, *parts, has_lock)

    def _gradebook(
        self, path: Path | None, column: str | None, titles: list[str]
    ) -> Gradebook | None:
        """Open a new gradebook, or else the last one. A column's name is remembered."""
        memory = self._memory
        if path:
            memory.gradebook_name, memory.gradebook = path.name, read_sheet_file(path)
        elif not memory.gradebook:
            if column:
                raise RollholdError("--column is a gradebook's: give --gradebook too.")
            return None
        memory.column = column or memory.column
        return Gradebook(memory.gradebook_name, memory.gradebook, memory.column, titles)

    def _refuse_if_nobody_fits(self) -> None:
        students, book = self.course.owners.students, self.course.gradebook
        if not students:
            raise RollholdError(
                f"{self.folder} has no work yet. To add a download, name it after the folder in "
                "`rollhold check`."
            )
        senders = [student.handed_in.sender for student in students]
        has_rows = any(student.person and student.person.row is not None for student in students)
        if book and not has_rows and all(sender.layout.is_course_system for sender in senders):
            raise RollholdError(
                f"None of the students has a row in {book.name}. Is it this class's?"
            )
