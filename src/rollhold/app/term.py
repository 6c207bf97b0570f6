"""An assignment's class over the term: from each download to the final grades.

with open_term(folder, gradebook, column) as term:
    term.add(path, layout, student)
    checked = term.grade(progress)
    term.publish(checked.filled, feedback_zip)
    ...                                  # show the teacher
    term.remember()
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rollhold.app.checking import Checked, Course, as_report_of, read
from rollhold.errors import RollholdError
from rollhold.games.words import listed
from rollhold.grading.assignment.checking import Checker
from rollhold.grading.assignment.format_1 import upgrade
from rollhold.grading.assignment.making import is_handout_outdated
from rollhold.grading.assignment.memory import MEMORY_FILE, read_memory
from rollhold.grading.assignment.mending import MENDED_FOLDER, MendedCopy
from rollhold.grading.assignment.reading import read_settings
from rollhold.grading.assignment.settings import OWN_FOLDER, SETTINGS_FILE, Settings
from rollhold.grading.assignment.stored import write_stored
from rollhold.grading.assignment.upload_folder import (
    FEEDBACK_ZIP,
    GRADEBOOK,
    publish_upload,
    withdraw_upload,
)
from rollhold.grading.assignment.work_folder import Work
from rollhold.grading.downloads.files import digest_of
from rollhold.grading.downloads.submissions import Download, Layout
from rollhold.grading.marking.alike import alike
from rollhold.grading.marking.answers import WHO_FILE, AnswersFile
from rollhold.grading.marking.cache import Cache
from rollhold.grading.marking.changes import Basis, History
from rollhold.grading.marking.gradebook import Filled, Gradebook
from rollhold.grading.marking.grades import grade_of
from rollhold.grading.marking.lateness import lateness_of, lateness_warnings, times_of
from rollhold.grading.marking.marks import DAYS_LATE, MARKED_UPLOAD, MARKS_FILE, MarksFile
from rollhold.grading.marking.sheet import read_sheet_file
from rollhold.grading.results import Graded, Report, ToDo, Topic
from rollhold.grading.solutions import SolutionGrader
from rollhold.progress import Progress
from rollhold.system.lock import locked

# What a program that syncs folders calls its copy, when two machines have changed one file.
_SYNC_COPIES = (
    *("assignment[ .]*.toml", "marks[ .]*.csv", "who[ .]*.csv", "upload *"),
    *(f"{OWN_FOLDER}/class?*.json", "work/*/*/.upload?*.json"),
)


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
            with SolutionGrader(settings.handout, settings.plays_window) as grader:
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
        self.cache = Cache(folder / OWN_FOLDER / "cache", (settings.rules, settings.plays_window))
        self._checker = Checker(grader, self.cache, settings)
        self._download: Download | None = None
        self._added = ""  # what the download was read as

    def add(self, path: Path, layout: Layout | None, student: str | None) -> bool:
        """Add a download to the class, and return whether it was.

        One student's files are added only if it is clear whose they are.
        """
        course, memory = self.course, self._memory
        download = read(self.grader, path, layout, course.gradebook, with_window=True)
        self._added = download.summary
        if download.layout is Layout.SINGLE:
            (own,) = download.submissions
            if not (sender := course.sender_of(own, student)):
                return False
            download = download._replace(submissions=[own._replace(sender=sender)])
            self._added = f"the work of {sender.name}"
        course.new.refuse_another_assignments(download.submissions)
        number = 1 + max([memory.last_import, *(upload.number for upload in course.work.uploads)])
        course.add(download, number, path.resolve().name)
        if course.new.uploads:
            memory.last_import = number
            self._added += f". To take it back, check with --undo {number}"
        if len(download.submissions) > max(1, len(course.owners.students) / 2):  # the whole class
            memory.strays = {}
        memory.strays |= {file.full_name: number for file in download.strays}
        self._download = download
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

    def grade(self, progress: Progress) -> Checked:
        """Store what has been added, and grade the whole class."""
        course, settings, students = self.course, self.settings, self.course.owners.students
        withdraw_upload(self.folder)
        course.refuse_anonymous_work()
        self._refuse_if_nobody_fits()
        self._marks = MarksFile(self.folder, settings.by_hand, course.owners)
        self._history = History(students, self._memory.given)
        write_stored(self.folder / MEMORY_FILE, self._memory)
        works = course.store()
        # The sheets are saved before the long work, during which the teacher may begin to mark.
        warnings = [*self._tie_marks_to_uploads(works), *self._save_sheets()]

        handed_in = course.reports(self._checker, works, progress)
        self._copies = [MendedCopy(self.folder, work) for work in works]
        mended = self._checker.reports(
            [copy.files for copy in self._copies if copy.files], progress
        )
        reports = []
        for at, (student, work, copy) in enumerate(zip(students, works, self._copies, strict=True)):
            as_mended = as_report_of(student, work, mended.pop(0)) if copy.files else None
            report, advice = copy.choose(handed_in[at], as_mended)
            if advice:
                warnings.append(ToDo(Topic.COMPILING, advice, *student.who))
            reports.append(self._with_grade(at, report, work))
            warnings += lateness_warnings(student, self._marks.marks[at], settings.policy)

        filled = course.gradebook.filled(students, reports) if course.gradebook else None
        warnings += course.warnings(f"Say whose it is in {WHO_FILE}.")
        warnings += [
            *self._marks.warnings,
            *self._history.warnings(),
            *self._folder_warnings(works),
        ]
        warnings += filled.warnings if filled else []
        graded = Graded(settings.handout.game, reports, sorted(self._memory.strays), "", warnings)
        graded = graded._replace(
            alike=alike(students, handed_in, self.cache),
            download=self._added,
            changes=self._history.changes,
        )
        return Checked(students, graded, filled, self._download.layout if self._download else None)

    def publish(self, filled: Filled | None, feedback_zip: bytes | None) -> bool:
        """Make the folder `upload`. Return False if the teacher has changed something meanwhile."""
        if (
            self._marks.sheet.is_changed_on_disk
            or self._who.sheet.is_changed_on_disk
            or any(copy.is_changed_on_disk for copy in self._copies)
            or read_settings(self.folder).digest != self.settings.digest
        ):
            return False
        files = {GRADEBOOK: filled.data} if filled and filled.cells else {}
        if feedback_zip:
            files[FEEDBACK_ZIP] = feedback_zip
        if files:
            systems = {student.handed_in.sender.layout for student in self.course.owners.students}
            publish_upload(self.folder, files, systems)
        return True

    def remember(self) -> None:
        """Keep these grades as the last given. Call it once the teacher has been shown them."""
        self._memory.given = self._history.given
        write_stored(self.folder / MEMORY_FILE, self._memory)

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
            raise RollholdError(f"{self.folder} has no work yet. Name a download after it.")
        senders = [student.handed_in.sender for student in students]
        has_rows = any(student.person and student.person.row is not None for student in students)
        if book and not has_rows and all(sender.layout.is_course_system for sender in senders):
            raise RollholdError(
                f"None of the students has a row in {book.name}. Is it this class's?"
            )

    def _tie_marks_to_uploads(self, works: Sequence[Work]) -> Iterator[ToDo]:
        """Record which upload each student's marks are for, and warn if it is not the latest."""
        self._marked_files = []
        for at, (marks, work) in enumerate(zip(self._marks.marks, works, strict=True)):
            files = self._history.marked_files(at, marks, work.number, work.digest)
            self._marked_files.append(files if self._marks.is_marked(at) else work.digest)
            if self._marked_files[at] == work.digest:
                self._marks.set_upload(at, work.number)
                continue
            if marks.upload in (None, work.number):  # as after a change of group
                self._marks.set_upload(at, 0)
            days = f" and at {DAYS_LATE}" if DAYS_LATE in marks.numbers else ""
            text = (
                f"Their work is no longer the upload that you marked. Once you have looked at it"
                f"{days}, set {MARKED_UPLOAD} to {work.number} in {MARKS_FILE}."
            )
            yield ToDo(Topic.RECHECK, text, *self.course.owners.students[at].who)

    def _save_sheets(self) -> Iterator[ToDo]:
        self._who.ask(self.course.owners.questions, self.course.owners.everyone)
        for topic, sheet in ((Topic.OWNER, self._who.sheet), (Topic.MARKS, self._marks.sheet)):
            if warning := sheet.save():
                yield ToDo(topic, warning)

    def _with_grade(self, at: int, report: Report, work: Work) -> Report:
        """Add its grade to one student's report, and note what that was worked out from."""
        student, marks = self.course.owners.students[at], self._marks.marks[at]
        grade = grade_of(report, student, marks, self.settings.by_hand, self.settings.policy)
        days, is_late, needs = lateness_of(student, marks, self.settings.policy)
        basis = Basis(
            upload=work.number,
            files=work.digest,
            marked_files=self._marked_files[at],
            mended=digest_of(self._copies[at].files),
            marks=marks,
            settings=self.settings.digest,
            times=times_of(student),
            days_late=None if needs else days,
            score=report.score,
            compiles=report.compiles,
        )
        self._history.note(at, grade.total, basis)
        return report._replace(late=is_late, grade=grade)

    def _folder_warnings(self, works: Sequence[Work]) -> Iterator[ToDo]:
        if is_handout_outdated(self.folder, self.settings):
            text = (
                "The target or the names are not those in the students' files, and the checks "
                f"follow {SETTINGS_FILE}. Change them back, or run `rollhold assign` again."
            )
            yield ToDo(Topic.UPLOAD, text)
        used = {work.folder for work in works}
        unused = [
            path for path in self.folder.glob(f"{MENDED_FOLDER}/[!.]*") if path.name not in used
        ]
        unused += [path for pattern in _SYNC_COPIES for path in self.folder.glob(pattern)]
        for path in sorted([*self.course.work.unused, *unused]):
            text = "is not used. If syncing made it, see that it has nothing newer, and delete it."
            yield ToDo(Topic.FILES, f"{path.relative_to(self.folder).as_posix()} {text}")
