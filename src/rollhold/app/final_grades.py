"""One grading of an assignment's class: the checks, the marks, and what has moved."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from rollhold.app.checked_work import Checked, CheckedWork
from rollhold.app.checking import Course
from rollhold.grading.assignment.checking import Checker
from rollhold.grading.assignment.making import is_handout_outdated
from rollhold.grading.assignment.mark_book import MarkBook, Version
from rollhold.grading.assignment.marks_folder import MarksFolder
from rollhold.grading.assignment.memory import MEMORY_FILE, Memory
from rollhold.grading.assignment.mending import MENDED_FOLDER
from rollhold.grading.assignment.reading import read_settings
from rollhold.grading.assignment.settings import OWN_FOLDER, SETTINGS_FILE, Settings
from rollhold.grading.assignment.stored import write_stored
from rollhold.grading.assignment.upload_folder import FEEDBACK_ZIP, GRADEBOOK, publish_upload
from rollhold.grading.downloads.files import digest_of
from rollhold.grading.listings import Listing
from rollhold.grading.marking.alike import alike
from rollhold.grading.marking.answers import WHO_FILE, AnswersFile
from rollhold.grading.marking.changes import Basis, History, Moves
from rollhold.grading.marking.desk_marks import OwnMarks
from rollhold.grading.marking.gradebook import Filled
from rollhold.grading.marking.grades import grade_of
from rollhold.grading.marking.lateness import lateness_of, lateness_warnings, times_of
from rollhold.grading.marking.marks import DAYS_LATE, MARKED_UPLOAD, MARKS_FILE, Marks
from rollhold.grading.marking.marks_sheet import MarksSheet
from rollhold.grading.marking.rubric import WINDOW_BY_HAND
from rollhold.grading.results import AT_THE_DESK, Graded, Report, ToDo, Topic

# What a program that syncs folders calls its copy, when two machines have changed one file.
_SYNC_COPIES = (
    *("assignment[ .]*.toml", "marks[ .]*.csv", "who[ .]*.csv", "upload *"),
    *(f"{OWN_FOLDER}/class?*.json", "work/*/*/.upload?*.json"),
)


class Marked(NamedTuple):
    """One student, with their grade."""

    report: Report
    checked: Checked
    versions: list[Version]  # of their marks. There is only one, unless the teacher must choose
    basis: Basis
    warnings: list[ToDo]

    @property
    def own(self) -> OwnMarks:
        return self.versions[0].own


class Outcome(NamedTuple):
    """The whole class, with its grades."""

    graded: Graded
    filled: Filled | None  # the gradebook
    moves: Moves


class FinalGrades:
    """Grades a class, as far as its work has been checked. A student is known by their place.

    `has_lock` says that no other check is running, so that what has been added can be remembered.
    """

    def __init__(
        self,
        folder: Path,
        settings: Settings,
        course: Course,
        checker: Checker,
        memory: Memory,
        who: AnswersFile,
        has_lock: bool,
    ) -> None:
        self.folder, self.settings, self.course = folder, settings, course
        self.memory, self.who, self.cache = memory, who, checker.cache
        self.students = course.owners.students
        # Marks that cannot be read are refused before any new work is stored.
        marks = MarksFolder(folder), MarksSheet(folder, settings.by_hand, course.owners)
        self._history, self._unsaved = History(self.students, memory.given), list[ToDo]()
        if has_lock:
            write_stored(folder / MEMORY_FILE, memory)
        self.work = CheckedWork(folder, course, checker)
        self.book = MarkBook(settings, *marks, self.work.works, self._history)
        self._marked: dict[int, Marked] = {}

    def save_sheets(self) -> None:
        """Bring who.csv and marks.csv up to date. If one is locked, that is a thing to do."""
        self.who.ask(self.course.owners.questions, self.course.owners.everyone)
        warnings = {Topic.OWNER: self.who.sheet.save(), Topic.UPLOAD: self.book.save()}
        self._unsaved = [ToDo(topic, text) for topic, text in warnings.items() if text]
        self._marked.clear()

    def student(self, at: int) -> Marked:
        """Return one student's grade. It is worked out once, until `forget` is called."""
        if at not in self._marked:
            self._marked[at] = self._mark(at)
        return self._marked[at]

    def forget(self, students: Collection[int]) -> None:
        for at in students:
            self._marked.pop(at, None)

    def outcome(self) -> Outcome:
        marked = [self.student(at) for at in range(len(self.students))]
        reports, book = [each.report for each in marked], self.course.gradebook
        filled = book.filled(self.students, reports) if book else None
        moves = self._history.compare(
            [None if m.checked.is_waiting else (m.report.final[0], m.basis) for m in marked]
        )
        warnings = [*self._unsaved, *(warning for each in marked for warning in each.warnings)]
        warnings += self.course.warnings(f"Say whose it is in {WHO_FILE}, or {AT_THE_DESK}.")
        warnings += [*self.book.warnings(), *moves.warnings(), *self._folder_warnings()]
        warnings += filled.warnings if filled else []
        same = self.alike()
        game, strays = self.settings.handout.game, sorted(self.memory.strays)
        graded = Graded(game, reports, strays, "", warnings, same, "", moves.changes, self.seen())
        return Outcome(graded, filled, moves)

    def alike(self) -> list[list[Report]]:
        everyone = range(len(self.students))
        return alike(self.students, [self.student(at).checked.handed_in for at in everyone])

    def seen(self) -> set[tuple[str, str, str]]:
        """Return the text, name and id of each notice that has been seen since its last upload."""
        uploads = self.uploads()
        return {
            (seen.text, name, own_id)
            for seen in self.book.rubric.seen
            for name, own_id, number in seen.about
            if uploads.get((name, own_id), 0) == number
        }

    def uploads(self) -> dict[tuple[str, str], int]:
        """Return the number of each student's last upload, under their name and id."""
        return {s.who: work.number for s, work in zip(self.students, self.work.works, strict=True)}

    def publish(self, filled: Filled | None, feedback_zip: bytes | None) -> bool:
        """Make the folder `upload`. Return False if the teacher has changed something meanwhile."""
        settings = read_settings(self.folder)
        if (
            any(sheet.is_changed_on_disk for sheet in (self.book.sheet.file, self.who.sheet))
            or self.book.files.is_changed_on_disk
            or any(copy.is_changed_on_disk for copy in self.work.copies)
            or settings.digest != self.settings.digest
            or settings.deductions != self.settings.deductions
        ):
            return False
        files = {GRADEBOOK: filled.data} if filled and filled.cells else {}
        if feedback_zip:
            files[FEEDBACK_ZIP] = feedback_zip
        if files:
            systems = {student.handed_in.sender.layout for student in self.students}
            publish_upload(self.folder, files, systems)
        return True

    def remember(self, moves: Moves) -> None:
        """Keep these grades as the last given. Call it once the teacher has been shown them."""
        self.memory.given = moves.given
        write_stored(self.folder / MEMORY_FILE, self.memory)

    def with_marks(self, at: int, report: Report, own: OwnMarks, marks: Marks) -> Report:
        """Put marks on a student's report: the rulings, the comments, and the grade they make."""
        rubric, student, policy = self.book.rubric, self.students[at], self.settings.policy
        results = [rubric.with_ruling(result, own) for result in report.results]
        marks.ruled = {result.check.name: result.score for result in results if result.ruled}
        if any(each.ruled and each.ruled.common in rubric.disputed for each in results):
            marks.doubt = "They have a ruling of which there are two versions."
        more = {each.path for each in own.comments} - {each.path for each in report.listings}
        others = [file for file in self.work.works[at].files if more and file.full_name in more]
        listings = [*report.listings, *(Listing(file.full_name, file.text) for file in others)]
        boxes = self.settings.boxes if WINDOW_BY_HAND in marks.numbers else []
        report = report._replace(
            results=results,
            listings=listings,
            remarks=list(rubric.remarks(own, listings)),
            unmet=[check for check in boxes if check.name in own.unmet],
            late=lateness_of(student, marks, policy).is_late,
        )
        return report._replace(
            grade=grade_of(report, student, marks, self.settings.by_hand, policy)
        )

    def _mark(self, at: int) -> Marked:
        student, work, checked = self.students[at], self.work.works[at], self.work.of(at)
        versions, marks = self.book.versions(at), self.book.marks(at)
        report = self.with_marks(at, checked.report, versions[0].own, marks)
        days, _, needs = lateness_of(student, marks, self.settings.policy)
        basis = Basis(
            upload=work.number,
            files=work.digest,
            marked_files=versions[0].own.files,
            mended=digest_of(self.work.copies[at].files),
            marks=marks,
            settings=self.settings.digest,
            times=times_of(student),
            days_late=None if needs else days,
            score=checked.report.score,
            compiles=report.compiles,
        )
        return Marked(report, checked, versions, basis, list(self._warnings(at, checked, basis)))

    def _warnings(self, at: int, checked: Checked, basis: Basis) -> Iterator[ToDo]:
        student, marks = self.students[at], basis.marks
        if marks.doubt:
            text, how = (
                f"{marks.doubt} There is no grade until you choose.",
                f"Do so {AT_THE_DESK}.",
            )
            yield ToDo(Topic.DISPUTED, text, *student.who, how=how)
        if basis.marked_files != basis.files:
            days = f" and at {DAYS_LATE}" if DAYS_LATE in marks.numbers else ""
            how = (
                f"Once you have looked at it{days}, set {MARKED_UPLOAD} to {basis.upload} in "
                f"{MARKS_FILE}, or mark it again {AT_THE_DESK}."
            )
            text = "Their work is no longer the upload that you marked."
            yield ToDo(Topic.RECHECK, text, *student.who, how=how)
        if checked.advice:
            yield checked.advice
        yield from lateness_warnings(student, marks, self.settings.policy)

    def _folder_warnings(self) -> Iterator[ToDo]:
        if is_handout_outdated(self.folder, self.settings):
            text = (
                "The target or the names are not those in the students' files, and the checks "
                f"follow {SETTINGS_FILE}. Change them back, or run `rollhold assign` again."
            )
            yield ToDo(Topic.UPLOAD, text)
        used = {work.folder for work in self.work.works}
        unused = [
            path for path in self.folder.glob(f"{MENDED_FOLDER}/[!.]*") if path.name not in used
        ]
        unused += [path for pattern in _SYNC_COPIES for path in self.folder.glob(pattern)]
        for path in sorted([*self.course.work.unused, *unused]):
            text = "is not used. If syncing made it, see that it has nothing newer, and delete it."
            yield ToDo(Topic.FILES, f"{path.relative_to(self.folder).as_posix()} {text}")
