"""One grading of an assignment's class: the checks, the marks, and what has moved."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rollhold.app.checking import Course, as_report_of
from rollhold.grading.assignment.checking import Checker
from rollhold.grading.assignment.making import is_handout_outdated
from rollhold.grading.assignment.memory import MEMORY_FILE, Memory
from rollhold.grading.assignment.mending import MENDED_FOLDER, MendedCopy
from rollhold.grading.assignment.reading import read_settings
from rollhold.grading.assignment.settings import OWN_FOLDER, SETTINGS_FILE, Settings
from rollhold.grading.assignment.stored import write_stored
from rollhold.grading.assignment.upload_folder import (
    FEEDBACK_ZIP,
    GRADEBOOK,
    publish_upload,
)
from rollhold.grading.assignment.work_folder import Work
from rollhold.grading.downloads.files import digest_of
from rollhold.grading.marking.alike import alike
from rollhold.grading.marking.answers import WHO_FILE, AnswersFile
from rollhold.grading.marking.changes import Basis, History
from rollhold.grading.marking.grades import grade_of
from rollhold.grading.marking.lateness import lateness_of, lateness_warnings, times_of
from rollhold.grading.marking.marks import DAYS_LATE, MARKED_UPLOAD, MARKS_FILE, MarksFile
from rollhold.grading.results import Graded, Report, ToDo, Topic
from rollhold.progress import Progress

# What a program that syncs folders calls its copy, when two machines have changed one file.
_SYNC_COPIES = (
    *("assignment[ .]*.toml", "marks[ .]*.csv", "who[ .]*.csv", "upload *"),
    *(f"{OWN_FOLDER}/class?*.json", "work/*/*/.upload?*.json"),
)


class FinalGrades:
    """Grades a class. `graded` has a report for each of `students`. `filled` is the gradebook."""

    def __init__(
        self,
        folder: Path,
        settings: Settings,
        course: Course,
        checker: Checker,
        memory: Memory,
        who: AnswersFile,
        progress: Progress,
    ) -> None:
        self.folder, self._settings, self._course = folder, settings, course
        self._memory, self._who, self.cache = memory, who, checker.cache
        self.students, self.roster = course.owners.students, course.roster
        self._marks = MarksFile(folder, settings.by_hand, course.owners)  # it may be refused
        self._history, self._marked_files = History(self.students, memory.given), list[str]()
        write_stored(folder / MEMORY_FILE, memory)
        works = course.store()
        # The sheets are saved before the long work, during which the teacher may begin to mark.
        warnings = [*self._tie_marks_to_uploads(works), *self._save_sheets()]

        handed_in = course.reports(checker, works, progress)
        self._copies = [MendedCopy(folder, work) for work in works]
        mended = checker.reports([copy.files for copy in self._copies if copy.files], progress)
        reports = []
        for at, student in enumerate(self.students):
            work, copy = works[at], self._copies[at]
            as_mended = as_report_of(student, work, mended.pop(0)) if copy.files else None
            report, advice = copy.choose(handed_in[at], as_mended)
            if advice:
                warnings.append(ToDo(Topic.COMPILING, advice, *student.who))
            reports.append(self._with_grade(at, report, work))
            warnings += lateness_warnings(student, self._marks.marks[at], settings.policy)

        self.filled = course.gradebook.filled(self.students, reports) if course.gradebook else None
        warnings += course.warnings(f"Say whose it is in {WHO_FILE}.")
        warnings += [*self._marks.warnings, *self._history.warnings()]
        warnings += self._folder_warnings(works)
        warnings += self.filled.warnings if self.filled else []
        same, changes = alike(self.students, handed_in, self.cache), self._history.changes
        game, strays = settings.handout.game, sorted(memory.strays)
        self.graded = Graded(game, reports, strays, "", warnings, same, changes=changes)

    def publish(self, feedback_zip: bytes | None) -> bool:
        """Make the folder `upload`. Return False if the teacher has changed something meanwhile."""
        if (
            self._marks.sheet.is_changed_on_disk
            or self._who.sheet.is_changed_on_disk
            or any(copy.is_changed_on_disk for copy in self._copies)
            or read_settings(self.folder).digest != self._settings.digest
        ):
            return False
        files = {GRADEBOOK: self.filled.data} if self.filled and self.filled.cells else {}
        if feedback_zip:
            files[FEEDBACK_ZIP] = feedback_zip
        if files:
            systems = {student.handed_in.sender.layout for student in self.students}
            publish_upload(self.folder, files, systems)
        return True

    def remember(self) -> None:
        """Keep these grades as the last given. Call it once the teacher has been shown them."""
        self._memory.given = self._history.given
        write_stored(self.folder / MEMORY_FILE, self._memory)

    def _tie_marks_to_uploads(self, works: Sequence[Work]) -> Iterator[ToDo]:
        """Record which upload each student's marks are for, and warn if it is not the latest."""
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
            yield ToDo(Topic.RECHECK, text, *self.students[at].who)

    def _save_sheets(self) -> Iterator[ToDo]:
        self._who.ask(self._course.owners.questions, self._course.owners.everyone)
        for topic, sheet in ((Topic.OWNER, self._who.sheet), (Topic.MARKS, self._marks.sheet)):
            if warning := sheet.save():
                yield ToDo(topic, warning)

    def _with_grade(self, at: int, report: Report, work: Work) -> Report:
        """Add its grade to one student's report, and note what that was worked out from."""
        student, marks = self.students[at], self._marks.marks[at]
        grade = grade_of(report, student, marks, self._settings.by_hand, self._settings.policy)
        days, is_late, needs = lateness_of(student, marks, self._settings.policy)
        basis = Basis(
            upload=work.number,
            files=work.digest,
            marked_files=self._marked_files[at],
            mended=digest_of(self._copies[at].files),
            marks=marks,
            settings=self._settings.digest,
            times=times_of(student),
            days_late=None if needs else days,
            score=report.score,
            compiles=report.compiles,
        )
        self._history.note(at, grade.total, basis)
        return report._replace(late=is_late, grade=grade)

    def _folder_warnings(self, works: Sequence[Work]) -> Iterator[ToDo]:
        if is_handout_outdated(self.folder, self._settings):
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
        for path in sorted([*self._course.work.unused, *unused]):
            text = "is not used. If syncing made it, see that it has nothing newer, and delete it."
            yield ToDo(Topic.FILES, f"{path.relative_to(self.folder).as_posix()} {text}")
