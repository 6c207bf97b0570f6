"""Checks a class: from a download, through the folder `work`, to a report for each student.

`check_once` does that in a temporary folder. `term.py` does it in an assignment's, and adds marks.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

import msgspec

from rollhold.errors import RollholdError
from rollhold.grading.assignment.checking import Checker
from rollhold.grading.assignment.importing import Import, sender_called, sender_named_in
from rollhold.grading.assignment.settings import Settings
from rollhold.grading.assignment.work_folder import Work, WorkFolder
from rollhold.grading.downloads import canvas
from rollhold.grading.downloads.files import File, as_checked
from rollhold.grading.downloads.layouts import read_download, with_window_beside
from rollhold.grading.downloads.owners import Owners, Question, Student
from rollhold.grading.downloads.submissions import Download, Layout, Sender, Submission
from rollhold.grading.grader import Grader
from rollhold.grading.marking.alike import alike
from rollhold.grading.marking.cache import Cache
from rollhold.grading.marking.gradebook import Filled, Gradebook
from rollhold.grading.marking.lateness import lateness_of, take_time_from_gradebook
from rollhold.grading.marking.marks import Marks
from rollhold.grading.marking.policy import Policy
from rollhold.grading.results import Graded, Report, ToDo, Topic
from rollhold.grading.running.scratch import scratch_folder
from rollhold.grading.solutions import SolutionGrader
from rollhold.progress import Progress


class Course:
    """The work in one folder, and whose it is. Nothing is written until `store` is called."""

    def __init__(
        self, folder: Path, grader: Grader, gradebook: Gradebook | None, answers: dict[str, str]
    ) -> None:
        self.work, self.gradebook = WorkFolder(folder), gradebook
        self.roster = gradebook.roster if gradebook else None
        self._grader, self._answers = grader, answers
        self.new = Import(self.work, self.is_solution)
        self.owners = self._owners()

    def is_solution(self, file: File) -> bool:
        return self._grader.is_solution(as_checked(file))

    def sender_of(self, submission: Submission, student: str | None) -> Sender | None:
        """Return whose one student's files are, by the teacher's word or else by their names."""
        if student:
            return sender_called(student, self.owners.everyone)
        # In a class of plain folders with no gradebook, one more folder is one more student.
        may_be_new = bool(self.work.uploads) and not self.owners.has_class_list
        return sender_named_in(submission, self.owners.everyone, self.is_solution, may_be_new)

    def add(self, download: Download, number: int, name: str) -> None:
        """Add a download's submissions, as the import with this number and name."""
        for submission in download.submissions:
            self.new.add(submission, number, name)
        if self.new.uploads:
            self.owners = self._owners()
        if self.new.drop_repeats(self.owners.students):
            self.owners = self._owners()

    def refuse_anonymous_work(self) -> None:
        senders = (student.handed_in.sender for student in self.owners.students)
        if self.gradebook and any(map(canvas.is_anonymous, senders)):
            raise RollholdError(
                "The work is from Canvas's anonymous download, whose ids are in no gradebook. "
                "Check it with no gradebook, or turn off anonymous grading and download it again."
            )

    def store(self) -> list[Work]:
        """Write what has been added. Then read each student's files from the folder."""
        for student in self.owners.students:
            if take_time_from_gradebook(student) and student.handed_in.folder:  # it is not new
                self.work.save_record(student.handed_in)
        self.new.store(self.owners.students)
        return [self.work.work_of(student.uploads) for student in self.owners.students]

    def reports(self, checker: Checker, works: Sequence[Work], progress: Progress) -> list[Report]:
        checked = checker.reports([work.files for work in works], progress)
        return list(map(as_report_of, self.owners.students, works, checked))

    def questions(self) -> list[tuple[Student, Question]]:
        """Return each question of whose some work is, with the student who has it for now."""
        by_work = {upload.sender.label: s for s in self.owners.students for upload in s.uploads}
        return [(by_work[question.work], question) for question in self.owners.questions]

    def warnings(self, how_to_answer: str) -> Iterator[ToDo]:
        """Yield each question about whose work something is, and each person who has no work."""
        for student, (_, why, suggested) in self.questions():
            if len(suggested) == 1 and not student.person:
                why += f" Is it {suggested[0].name}?"
            yield ToDo(Topic.OWNER, why, *student.who, how=how_to_answer)
        yield from self.new.warnings
        for student in self.owners.students:
            if student.person and student.person.is_draft:
                text = "Moodle has this as a draft that was never submitted. It is graded anyway."
                yield ToDo(Topic.FILES, text, *student.who)
        for person in self.owners.absent:
            text = "Their cells in the gradebook are left as they are."
            has_namesake = len(self.owners.everyone.named(person.name)) > 1
            name = f"{person.name} ({person.any_id})" if has_namesake else person.name
            yield ToDo(Topic.ABSENT, text, name or person.id, person.id)

    def _owners(self) -> Owners:
        return Owners([*self.work.uploads, *self.new.uploads], self.roster, self._answers)


def as_report_of(student: Student, work: Work, report: Report) -> Report:
    return report._replace(student=student.name, id=student.id, notes=[*work.notes, *report.notes])


def read(
    grader: Grader, path: Path, layout: Layout | None, book: Gradebook | None, with_window: bool
) -> Download:
    """Sort a download into submissions. A class that is named alone may bring its window along."""
    download = read_download(path, grader.is_solution, layout, book.roster if book else None)
    if isinstance(grader, SolutionGrader) and (with_window or grader.window):
        return with_window_beside(download, path, grader.handout.window_name)
    return download


def check_once(
    grader: Grader,
    game: str,
    download: Download,
    gradebook: Gradebook | None,
    due: datetime | None,
    settings: Settings | None,
    progress: Progress,
) -> tuple[Graded, Filled | None]:
    """Check one download, by an assignment's settings if there are any, and keep nothing.

    Return the results, and the gradebook with the scores in it.
    """
    with scratch_folder() as folder:
        course = Course(folder, grader, gradebook, {})
        if download.layout is Layout.SINGLE:
            download = _with_owner(download, course)
        course.add(download, 1, "")
        course.refuse_anonymous_work()
        reports = course.reports(Checker(grader, Cache(), settings), course.store(), progress)
    students = course.owners.students
    for at, student in enumerate(students):
        name = student.name if student.is_in_group else student.uploads[0].sender.name
        is_late = lateness_of(student, Marks({}), Policy(due=due)).is_late
        reports[at] = reports[at]._replace(student=name, late=is_late)
    filled = gradebook.filled(students, reports) if gradebook else None
    warnings = [*course.warnings("Enter its score by hand."), *(filled.warnings if filled else [])]
    strays = [file.full_name for file in download.strays]
    for_a_person = (settings or grader).for_a_person
    same = alike(students, reports)
    graded = Graded(game, reports, strays, for_a_person, warnings, same, download.summary)
    return graded, filled


def _with_owner(download: Download, course: Course) -> Download:
    """Tie one student's files to the person of the gradebook after whom they are named."""
    (own,) = download.submissions
    named = course.sender_of(own, None)
    sender = msgspec.structs.replace(own.sender, aliases=(named.id, named.name) if named else ())
    return download._replace(submissions=[own._replace(sender=sender)])


def replay(grader: Grader, download: Download, calls: str) -> Iterator[str]:
    """Yield lines that show what some calls do in one student's solution."""
    if len(download.submissions) > 1 or not isinstance(grader, SolutionGrader):
        raise RollholdError("--replay takes one student's solution of a handout.")
    return grader.replay([as_checked(file) for file in download.submissions[0].files], calls)
