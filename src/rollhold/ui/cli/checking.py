"""The two ways to check: one download by itself, or an assignment's whole class."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rollhold.errors import RollholdError
from rollhold.grading.assignment.reading import is_assignment
from rollhold.grading.assignment.settings import Settings
from rollhold.grading.assignment.term import Term
from rollhold.grading.downloads.layouts import read_download, with_window_beside
from rollhold.grading.downloads.roster import Student, students_of
from rollhold.grading.downloads.submissions import Download, Layout
from rollhold.grading.grader import Grader
from rollhold.grading.marking.alike import alike
from rollhold.grading.marking.cache import Cache
from rollhold.grading.marking.gradebook import Filled, Gradebook
from rollhold.grading.marking.grades_file import check_is_ours, write_grades
from rollhold.grading.marking.marks import MARKS_FILE
from rollhold.grading.marking.policy import Policy
from rollhold.grading.marking.sheet import read_sheet_file
from rollhold.grading.marking.to_do import roster_warnings
from rollhold.grading.results import Graded, Report
from rollhold.grading.solutions import SolutionGrader
from rollhold.ui.cli.failures import complain
from rollhold.ui.reports.data import grades_json
from rollhold.ui.reports.hand_back import hand_back
from rollhold.ui.reports.pages import write_feedback
from rollhold.ui.reports.text import print_class, print_report
from rollhold.ui.terminal.output import print_json, progress_bar, say


class Request(NamedTuple):
    """What the command was asked to do. Each part is named after its option."""

    game: str  # or an assignment's folder, as it would be typed
    path: str | None
    csv: Path | None
    gradebook: Path | None
    column: str | None
    feedback: Path | None
    due: datetime | None
    layout: Layout | None
    single: bool
    student: str | None
    replay: str | None
    as_json: bool

    @property
    def chosen_layout(self) -> Layout | None:
        return Layout.SINGLE if self.single or self.student else self.layout


def check_download(grader: Grader, game: str, request: Request) -> int:
    """Check one student or a class, and keep nothing. Return the exit status."""
    if request.path is None:
        raise RollholdError("Name what to check: a file, a folder or a zip.")
    book, path = None, Path(request.path)
    if request.gradebook and not request.csv:
        raise RollholdError("--gradebook is filled in as a copy: give --csv a new name for it.")
    _check_outputs(request)
    if request.gradebook:
        book = Gradebook(
            str(request.gradebook), read_sheet_file(request.gradebook), request.column, [game]
        )
    roster = book.roster if book else None

    with grader, progress_bar() as progress:
        download = read_download(path, grader.is_solution, request.chosen_layout, roster)
        if isinstance(grader, SolutionGrader) and (grader.window or request.replay):
            download = with_window_beside(download, path, grader.handout.window_name)
        if grader.sandbox.warning:
            complain(grader.sandbox.warning)
        if request.replay is not None:
            return _replay(grader, download, request.replay)
        checked = {report.who: report for report in grader.grade(download.submissions, progress)}
    students = students_of(download.submissions, roster)
    reports = [
        _for_student(checked[s.submission.student, s.submission.id], s, request.due)
        for s in students
    ]
    filled = book.filled(students, reports) if book else None
    about_the_gradebook = filled.warnings if filled else []
    graded = Graded(
        game,
        reports,
        [file.full_name for file in download.strays],
        grader.for_a_person,
        [*roster_warnings(students, roster), *about_the_gradebook],
        alike(students, reports, Cache()) if request.feedback else [],
        download.summary,
    )
    if request.as_json:
        print_json(grades_json(graded, download.layout))
    elif download.layout is Layout.SINGLE:
        print_report(reports[0], request.game, request.path, graded.for_a_person)
    else:
        print_class(graded)
    if request.as_json or download.layout is Layout.SINGLE:  # these have no list of things to do
        for warning in about_the_gradebook:
            complain(f"{warning.student}: {warning.text}" if warning.student else warning.text)
    _write_outputs(request, graded, filled, with_replays=request.game == game)
    return _status(reports)


def check_assignment(folder: Path, settings: Settings, request: Request) -> int:
    """Add any download to an assignment's class, and grade that. Return the exit status."""
    path = Path(request.path) if request.path else None
    if path and folder.resolve().is_relative_to(path.resolve()):
        raise RollholdError(
            f"{path} has the assignment itself in it. Name only the students' files."
        )
    if request.student is not None and not (path and request.student.strip()):
        raise RollholdError("--student needs a name, and PATH for that student's files.")
    if request.replay is not None or (request.single and not request.student):
        return _try_out(settings, request)
    _check_outputs(request)

    with SolutionGrader(settings.handout, settings.plays_window) as grader:
        term = Term(folder, settings, grader, request.gradebook, request.column)
        download = term.read(path, request.chosen_layout) if path else None
        if download is None or term.add(download, request.student):
            if download and grader.sandbox.warning:
                complain(grader.sandbox.warning)
            return _grade_class(folder, term, request, download.layout if download else None)
    status = _try_out(settings, request._replace(single=True))
    complain("This was not added to the class. To add it, say whose it is with --student NAME.")
    return status


def _grade_class(folder: Path, term: Term, request: Request, layout: Layout | None) -> int:
    with progress_bar() as progress:
        students, graded = term.grade(progress)
    graded, files = hand_back(folder, term, students, graded)
    if request.as_json:
        print_json(grades_json(graded, layout))
    else:
        print_class(graded)
        say("\nIn the folder", "bold")
        for file, what in files.items():
            say(f"  {file}: {what}")
    filled = None
    if request.csv and request.gradebook and term.gradebook:
        filled = term.gradebook.filled(students, graded.reports)
    _write_outputs(request, graded, filled, with_replays=False)
    return _status(graded.reports)


def _try_out(settings: Settings, request: Request) -> int:
    """Check one solution by an assignment's settings, without adding it to the class."""
    grader = SolutionGrader(settings.handout, settings.plays_window)
    grader.checks, grader.for_a_person = settings.machine_checks, settings.for_a_person
    return check_download(
        grader, settings.handout.game, request._replace(gradebook=None, student=None)
    )


def _for_student(report: Report, student: Student, due: datetime | None) -> Report:
    """Return a submission's report as one student's. A group's members each get their own."""
    if student.is_in_group:
        report = report._replace(student=student.name, id=student.id)
    if due and student.time:
        return report._replace(late=Policy(due=due).days_late(student.time) > 0)
    return report._replace(late=student.is_called_late)


def _check_outputs(request: Request) -> None:
    """Refuse at once to overwrite something with --csv, and make the folder for --feedback."""
    if request.csv and not request.gradebook:
        check_is_ours(request.csv)
    if request.csv and request.gradebook and request.csv.resolve() == request.gradebook.resolve():
        raise RollholdError("--gradebook is filled in as a copy: give --csv a new name for it.")
    if request.csv and request.csv.name == MARKS_FILE and is_assignment(request.csv.parent):
        raise RollholdError(f"{request.csv} is for your marks. Give --csv another name.")
    if request.feedback:
        request.feedback.mkdir(parents=True, exist_ok=True)


def _write_outputs(
    request: Request, graded: Graded, filled: Filled | None, with_replays: bool
) -> None:
    if request.feedback:
        write_feedback(request.feedback, graded, with_replays)
    if request.csv and not filled:
        write_grades(request.csv, graded.reports)
    elif request.csv and filled:
        if not filled.cells:
            raise RollholdError(
                f"No cell of {request.gradebook} could be filled, so {request.csv} was not written."
            )
        filled.write(request.csv)
        complain(filled.summary)


def _replay(grader: Grader, download: Download, calls: str) -> int:
    if len(download.submissions) > 1 or not isinstance(grader, SolutionGrader):
        raise RollholdError("--replay takes one student's solution of a handout.")
    for line in grader.replay(download.submissions[0], calls):
        say(line)
    return 0


def _status(reports: list[Report]) -> int:
    return 0 if all(result.is_good for report in reports for result in report.results) else 1
