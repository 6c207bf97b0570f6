"""An assignment's class over the term: from each download to the final grades."""

from dataclasses import replace
from pathlib import Path

from rollhold.errors import RollholdError
from rollhold.grading.assignment.checking import Checker
from rollhold.grading.assignment.joining import Joiner
from rollhold.grading.assignment.kept import Kept
from rollhold.grading.assignment.mending import Mending, note_mended_copies
from rollhold.grading.assignment.settings import OWN_FOLDER, Settings
from rollhold.grading.assignment.works import Work, Works
from rollhold.grading.downloads.layouts import read_download, with_window_beside
from rollhold.grading.downloads.roster import Student, absent_from, students_of
from rollhold.grading.downloads.submissions import Download, Layout
from rollhold.grading.marking.alike import alike
from rollhold.grading.marking.cache import Cache
from rollhold.grading.marking.grades import lateness_warnings, with_grade
from rollhold.grading.marking.marks import MarksFile
from rollhold.grading.marking.to_do import roster_warnings
from rollhold.grading.results import Graded, Report, ToDo, Topic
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
        rules = repr((handout.game, handout.numbers, handout.renamed))
        self.cache = Cache(folder / OWN_FOLDER / "cache", (rules, settings.plays_window))
        self._checker, self._is_solution = Checker(settings, grader, self.cache), grader.is_solution
        self._kept = Kept(folder, likely=[handout.game, folder.resolve().name, handout.class_name])
        self.gradebook = self._kept.gradebook(gradebook, column)
        self._roster = self.gradebook.roster if self.gradebook else None
        self._works = Works(folder)
        note_mended_copies(folder, self._works)  # before any newer upload comes in
        self._warnings: list[ToDo] = []
        if self._kept.rules not in ("", rules):
            text = "The target or the names have changed, so everyone has been checked again."
            self._warnings.append(ToDo(Topic.UPLOAD, text))
        self._kept.rules = rules
        self._added = ""  # what the download was read as

    def read(self, path: Path, layout: Layout | None) -> Download:
        download = read_download(path, self._is_solution, layout, self._roster)
        return with_window_beside(download, path, self._settings.handout.window_name)

    def add(self, download: Download, student: str | None) -> bool:
        """Add a download to the class, and return whether it was.

        One student's files are added only if it is clear whose they are.
        """
        joiner = Joiner(self._works, self._roster, self._is_solution)
        if download.layout is Layout.SINGLE:
            if name := student or joiner.name_in(download.submissions[0]):
                self._added = f"the work of {joiner.add_for(name, download.submissions[0])}"
            return bool(name)
        self._warnings += joiner.add(download.submissions)
        strays = [file.full_name for file in download.strays]
        is_whole = len(download.submissions) > len(self._works) / 2  # and not a late addition
        self._kept.strays = strays if is_whole else sorted({*strays, *self._kept.strays})
        self._added = download.summary
        return True

    def grade(self, progress: Progress) -> tuple[list[Student], Graded]:
        """Store what has been added, and grade the whole class. Each student has one report."""
        settings = self._settings
        mending = note_mended_copies(self._folder, self._works)
        students, works = self._students()
        marks_file = MarksFile(self._folder, settings.by_hand)
        absent = absent_from(students, self._roster)
        marks = marks_file.marks_of(students, [work.upload for work in works], absent)
        # The marks are saved before the long work, during which the teacher may edit them.
        marks_file.save()
        self._works.save()
        self._kept.save()

        handed_in = self._checker.reports([work.submission.files for work in works], progress)
        handed_in = list(map(_as_report_of, students, handed_in))
        checked = self._with_mended(mending, students, works, handed_in, progress)
        reports = [
            with_grade(report, student, own, settings.by_hand, settings.policy)
            for report, student, own in zip(checked, students, marks, strict=True)
        ]
        warnings = [
            *roster_warnings(students, self._roster),
            *self._warnings,
            *marks_file.warnings,
            *mending.warnings,
            *lateness_warnings(students, marks, settings.policy),
        ]
        same = alike(students, handed_in, self.cache)
        game, strays = settings.handout.game, self._kept.strays
        return students, Graded(game, reports, strays, "", warnings, same, self._added)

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
        students = list(map(self._with_time, students, own))
        return students, [self._works[work.stem] for work in own]  # now with their times

    def _with_time(self, student: Student, work: Work) -> Student:
        """Copy the gradebook's hand-in time into a student's work, if the work has no time.

        It is stored because the next gradebook may have no times. If the time belongs to an earlier
        upload, it is not copied, and the student is returned with their time marked as unknown.
        """
        person = student.person
        if not person or work.submission.time:
            return student
        if person.time and work.old_time and person.time <= work.old_time:
            return student._replace(person=person._replace(time=None, lacks_time=True))
        timed = work.submission._replace(time=person.time, late=student.is_called_late)
        self._works.put(replace(work, submission=timed))
        return student

    def _with_mended(
        self,
        mending: Mending,
        students: list[Student],
        works: list[Work],
        reports: list[Report],
        progress: Progress,
    ) -> list[Report]:
        """Put the report on a mended copy in place of each one on code that does not compile."""
        copies = {at: mending.files_of(work) for at, work in enumerate(works)}
        needed = {at: files for at, files in copies.items() if files and not reports[at].compiles}
        checked = self._checker.reports(list(needed.values()), progress)
        mended = {
            at: _as_report_of(students[at], each) for at, each in zip(needed, checked, strict=True)
        }
        chosen = [mending.choose(works[at], own, mended.get(at)) for at, own in enumerate(reports)]
        self._works.save()  # with the new copies that have been offered
        return chosen


def _as_report_of(student: Student, report: Report) -> Report:
    notes = [*student.submission.notes, *report.notes]
    return report._replace(student=student.name, id=student.id, notes=notes)
