"""An assignment's class over the term: from each download to the final grades."""

from collections.abc import Iterator
from pathlib import Path

from rollhold.errors import RollholdError
from rollhold.grading.assignment.checking import Checker
from rollhold.grading.assignment.joining import Joiner
from rollhold.grading.assignment.kept import Kept
from rollhold.grading.assignment.mending import MENDED_FOLDER, Mending
from rollhold.grading.assignment.settings import OWN_FOLDER, Settings
from rollhold.grading.assignment.works import Work, Works
from rollhold.grading.downloads.layouts import read_download, with_window_beside
from rollhold.grading.downloads.roster import Student, students_of
from rollhold.grading.downloads.submissions import Download, Layout, Submission
from rollhold.grading.marking.alike import alike
from rollhold.grading.marking.cache import Cache
from rollhold.grading.marking.grades import days_late, grade_of
from rollhold.grading.marking.marks import DAYS_LATE, MARKS_FILE, MarksFile
from rollhold.grading.marking.results import Graded, Report, ToDo, Topic
from rollhold.grading.marking.to_do import roster_warnings
from rollhold.grading.solutions import SolutionGrader
from rollhold.progress import Progress


class Term:
    """The class of one assignment's folder. Nothing is stored until `grade` is called."""

    def __init__(
        self,
        folder: Path,
        settings: Settings,
        grader: SolutionGrader,
        gradebook: Path | None,
        column: str | None,
    ) -> None:
        self._folder, self._settings, handout = folder, settings, settings.handout
        version = handout.game, handout.numbers, handout.renamed, settings.plays_window
        self.cache = Cache(folder / OWN_FOLDER / "cache", version)
        self._checker = Checker(settings, grader, self.cache)
        self._kept = Kept(folder, likely=[handout.game, folder.resolve().name, handout.class_name])
        self.gradebook = self._kept.gradebook(gradebook, column)
        self._roster = self.gradebook.roster if self.gradebook else None
        self._works = Works(folder)
        self._mending = Mending(folder, self._works)
        self._warnings = list(self._mending.warnings)

    def read(self, path: Path, layout: Layout | None) -> Download:
        download = read_download(path, self._checker.is_solution, layout, self._roster)
        return with_window_beside(download, path, self._settings.handout.window_name)

    def add(self, download: Download, student: str | None) -> list[Submission]:
        """Add a download to the class, and return its submissions as they are now known.

        One student's files are added only if it is clear whose they are. If not, there are none.
        """
        joiner = Joiner(self._works, self._roster, self._kept.old_gradebook)
        if download.layout is not Layout.SINGLE:
            self._warnings += joiner.add(download.submissions)
            strays = [file.full_name for file in download.strays]
            is_whole = len(download.submissions) > len(self._works) / 2  # and not a late addition
            self._kept.strays = strays if is_whole else sorted({*strays, *self._kept.strays})
            return download.submissions
        name = student or joiner.name_in(download.submissions[0])
        return [joiner.add_for(name, download.submissions[0])] if name else []

    def grade(self, progress: Progress) -> tuple[list[Student], Graded]:
        """Store what has been added, and grade the whole class. Each student has one report."""
        settings, policy = self._settings, self._settings.policy
        students, works = self._students()
        marks_file = MarksFile(self._folder, settings.by_hand)
        all_marks = marks_file.marks_of(students, [work.upload for work in works])
        # The marks are saved before the long work, during which the teacher may edit them.
        marks_file.save()
        self._works.save()
        self._kept.save()

        reports = []
        for student, marks, report in zip(
            students, all_marks, self._reports(students, works, progress), strict=True
        ):
            days = days_late(student, marks, policy)
            is_known = days is not None and (policy.due or marks.days_late is not None)
            grade = grade_of(report, marks, days, settings.by_hand, policy)
            reports.append(
                report._replace(
                    late=bool(days) if is_known else student.is_called_late, grade=grade
                )
            )
        self._works.save()
        untimed = [each for each, m in zip(students, all_marks, strict=True) if m.days_late is None]
        warnings = [
            *roster_warnings(students, self._roster),
            *marks_file.warnings,
            *self._warnings,
            *self._about_times(untimed),
        ]
        same = alike(students, reports, self.cache)
        return students, Graded(
            settings.handout.game, reports, self._kept.strays, "", warnings, same
        )

    def _students(self) -> tuple[list[Student], list[Work]]:
        """Return the class by name, and each student's work. A group's members share theirs."""
        works = {(work.submission.student, work.submission.id): work for work in self._works}
        if not works:
            raise RollholdError(f"{self._folder} has no work yet. Name a download after it.")
        students = students_of([work.submission for work in works.values()], self._roster)
        if self.gradebook and not any(student.person for student in students):
            raise RollholdError(
                f"None of the students has a row in {self.gradebook.name}. Is it this class's?"
            )
        students.sort(key=lambda each: (each.name.casefold(), each.id))
        own = [works[each.submission.student, each.submission.id] for each in students]
        for at, (student, work) in enumerate(zip(students, own, strict=True)):
            if student.person and student.person.time and work.old_gradebook == self._kept.digest:
                students[at] = student._replace(
                    person=student.person._replace(time=None, lacks_time=True)
                )
        return students, own

    def _reports(
        self, students: list[Student], works: list[Work], progress: Progress
    ) -> Iterator[Report]:
        """Check each student's work, and then any mended copy of work that does not compile."""
        reports = self._checker.reports([work.submission.files for work in works], progress)
        copies = {at: self._mending.files_of(work) for at, work in enumerate(works)}
        needed = {at: files for at, files in copies.items() if files and not reports[at].compiles}
        mended = dict(
            zip(needed, self._checker.reports(list(needed.values()), progress), strict=True)
        )
        for at, (student, work, report) in enumerate(zip(students, works, reports, strict=True)):
            if advice := self._about_mending(work, report, mended.get(at)):
                self._warnings.append(ToDo(Topic.COMPILING, advice, student.name, student.id))
            if at in mended and mended[at].compiles:
                error = " ".join(" ".join(report.problem.splitlines()[:2]).split())
                note = f"Your teacher mended your code, and the checks are of that copy. {error}"
                report = mended[at]._replace(
                    compiles=False, notes=[note.strip(), *mended[at].notes], files=report.files
                )
            notes = [*work.submission.notes, *report.notes]
            yield report._replace(student=student.name, id=student.id, notes=notes)

    def _about_mending(self, work: Work, report: Report, mended: Report | None) -> str:
        """Return what the teacher should know or do about a mended copy, if anything."""
        place = f"{MENDED_FOLDER}/{work.stem}"
        if report.compiles:
            is_there = self._mending.files_of(work) or self._mending.is_outdated(work)
            return f"Their latest upload needs no mending, so delete {place}." if is_there else ""
        if self._mending.is_outdated(work):
            return (
                f"{place} is from an earlier upload, and is not used. Delete it to get a new copy."
            )
        if mended:
            error = " ".join(mended.problem.splitlines()[1:2]) or "".join(mended.notes[-1:])
            return (
                "" if mended.compiles else f"The copy in {place} does not compile either. {error}"
            )
        self._mending.offer(work)
        return f"To have it checked, mend the copy in {place}. The penalty still applies."

    def _about_times(self, students: list[Student]) -> Iterator[ToDo]:
        """Yield a warning if lateness should cost points, but cannot be seen."""
        is_due = self._settings.policy.due
        for each in students:
            is_told = each.time or each.submission.layout is Layout.CANVAS or each.is_called_late
            if is_due and not (is_told or (each.person and each.person.lacks_time)):
                text = f"This has no time. If it was late, enter {DAYS_LATE} in {MARKS_FILE}."
                yield ToDo(Topic.UPLOAD, text, each.name, each.id)
            elif not is_due and each.is_called_late:
                yield ToDo(
                    Topic.UPLOAD,
                    "This was late, which costs nothing until you set `due`.",
                    each.name,
                    each.id,
                )
