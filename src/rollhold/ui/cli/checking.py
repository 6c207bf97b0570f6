"""Does what `check` was asked to, through `app`, and prints and writes what came of it."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rollhold.app.checking import check_once, read, replay
from rollhold.app.term import Term, grader_for, open_term
from rollhold.errors import RollholdError
from rollhold.grading.assignment.reading import is_assignment, read_settings
from rollhold.grading.assignment.settings import Settings
from rollhold.grading.downloads.submissions import Layout
from rollhold.grading.grader import Grader
from rollhold.grading.marking.answers import WHO_FILE
from rollhold.grading.marking.gradebook import Filled, Gradebook
from rollhold.grading.marking.grades_file import check_is_ours, write_grades
from rollhold.grading.marking.marks import MARKS_FILE
from rollhold.grading.marking.sheet import read_sheet_file
from rollhold.grading.results import Graded
from rollhold.system.files import writing_or_beside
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
    undo: int | None
    seen: bool
    replay: str | None
    as_json: bool

    @property
    def chosen_layout(self) -> Layout | None:
        return Layout.SINGLE if self.single or self.student else self.layout


def check_download(
    grader: Grader, game: str, request: Request, settings: Settings | None = None
) -> int:
    """Check one student or a class, and keep nothing. Return the exit status."""
    if request.path is None:
        raise RollholdError("Name what to check: a file, a folder or a zip.")
    book, path = None, Path(request.path)
    if request.gradebook and not request.csv:
        raise RollholdError("--gradebook is filled in as a copy: give --csv a new name for it.")
    _check_outputs(request)
    if request.gradebook:
        data = read_sheet_file(request.gradebook)
        book = Gradebook(str(request.gradebook), data, request.column, [game])

    with grader, progress_bar() as progress:
        download = read(grader, path, request.chosen_layout, book, bool(request.replay))
        if grader.sandbox.warning:
            complain(grader.sandbox.warning)
        if request.replay is not None:
            for line in replay(grader, download, request.replay):
                say(line)
            return 0
        graded, filled = check_once(grader, game, download, book, request.due, settings, progress)
    if request.as_json:
        print_json(grades_json(graded, download.layout))
    elif download.layout is Layout.SINGLE:
        print_report(graded.reports[0], request.game, request.path, graded.for_a_person)
    else:
        print_class(graded)
    if filled and (request.as_json or download.layout is Layout.SINGLE):
        for warning in filled.warnings:  # these have no list of things to do
            complain(f"{warning.student}: {warning.text}" if warning.student else warning.text)
    return _finish(request, graded, filled, with_replays=request.game == game)


def check_assignment(folder: Path, request: Request) -> int:
    """Add any download to an assignment's class, and grade that. Return the exit status."""
    path = Path(request.path) if request.path else None
    if request.replay is not None or (request.single and not request.student):
        return _try_out(folder, request)
    with open_term(folder, request.gradebook, request.column) as term:
        if path and folder.resolve().is_relative_to(path.resolve()):
            raise RollholdError(
                f"{path} has the assignment itself in it. Name only the students' files."
            )
        if request.student is not None and not (path and request.student.strip()):
            raise RollholdError("--student needs a name, and PATH for that student's files.")
        _check_outputs(request)
        if request.seen:
            term.acknowledge_changes()
        if request.undo is not None:
            term.undo(request.undo)
            complain(f"Import {request.undo} has been taken back.")
            if (book := term.course.gradebook) and not request.gradebook:
                complain(f"The gradebook is still {book.name}. --gradebook gives another.")
            if not (path or term.course.owners.students):
                return 0
        if not path or term.add(path, request.chosen_layout, request.student):
            if path and term.grader.sandbox.warning:
                complain(term.grader.sandbox.warning)
            return _grade_class(term, request)
    status = _try_out(folder, request._replace(single=True))
    complain("This was not added to the class. To add it, say whose it is with --student NAME.")
    return status


def _grade_class(term: Term, request: Request) -> int:
    with progress_bar() as progress:
        final = term.grade(progress)
    outcome = final.outcome()
    graded, _, files = hand_back(final, outcome)
    if request.as_json:
        print_json(grades_json(graded, term.layout))
    else:
        print_class(graded._replace(download=term.added))
        say("\nIn the folder", "bold")
        for file, what in files.items():
            say(f"  {file}: {what}")
    final.remember(outcome.moves)
    return _finish(request, graded, outcome.filled, with_replays=False)


def _try_out(folder: Path, request: Request) -> int:
    """Check one solution by an assignment's settings, without adding it to the class."""
    settings = read_settings(folder)
    alone = request._replace(gradebook=None, student=None)
    return check_download(grader_for(settings), settings.handout.game, alone, settings)


def _check_outputs(request: Request) -> None:
    """Refuse at once to overwrite something with --csv, and make the folder for --feedback."""
    if request.csv and not request.gradebook:
        check_is_ours(request.csv)
    if request.csv and request.gradebook and request.csv.resolve() == request.gradebook.resolve():
        raise RollholdError("--gradebook is filled in as a copy: give --csv a new name for it.")
    if (
        request.csv
        and request.csv.name in (MARKS_FILE, WHO_FILE)
        and is_assignment(request.csv.parent)
    ):
        raise RollholdError(f"{request.csv} is yours to fill in. Give --csv another name.")
    if request.feedback:
        request.feedback.mkdir(parents=True, exist_ok=True)


def _finish(request: Request, graded: Graded, filled: Filled | None, with_replays: bool) -> int:
    """Write what --feedback and --csv ask for, and return the exit status."""
    if request.feedback:
        write_feedback(request.feedback, graded, with_replays)
    if request.csv and request.gradebook and filled:
        if not filled.cells:
            raise RollholdError(
                f"No cell of {request.gradebook} could be filled, so {request.csv} was not written."
            )
        with writing_or_beside(request.csv) as draft:
            draft.write_bytes(filled.data)
        complain(filled.summary)
    elif request.csv:
        write_grades(request.csv, graded.reports)
    return 0 if all(result.is_good for each in graded.reports for result in each.results) else 1
