"""Writes all that an assignment's folder gets from a check: the pages, and the files to upload."""

from pathlib import Path
from typing import NamedTuple

from rollhold.games.words import count
from rollhold.grading.assignment.term import Term
from rollhold.grading.downloads.roster import Student
from rollhold.grading.marking.grades_file import write_grades
from rollhold.grading.marking.marks import MARKS_FILE
from rollhold.grading.results import Graded, ToDo, Topic
from rollhold.system.files import SavedElsewhere, write_bytes
from rollhold.ui.reports.pages import Pages
from rollhold.ui.reports.replies import replies_to, zipped

CLASS_PAGE, FEEDBACK, GRADES = "class.html", "feedback", "grades.csv"
GRADEBOOK, REPLIES = Path("upload", "gradebook.csv"), Path("upload", "feedback.zip")


class HandedBack(NamedTuple):
    graded: Graded  # with the warnings that came up on the way
    files: dict[Path, str]  # what the teacher should open next, and what each is


def hand_back(folder: Path, term: Term, students: list[Student], graded: Graded) -> HandedBack:
    """Write the folder's results afresh. Any that would now be out of date are removed."""
    pages = Pages(graded, term.cache, with_replays=False)
    own = {report.who: pages.for_student(report) for report in graded.reports}
    for old in {*(folder / FEEDBACK).glob("*.html")} - {
        folder / FEEDBACK / n for n in pages.names.values()
    }:
        old.unlink()
    for who, page in own.items():
        write_bytes(folder / FEEDBACK / pages.names[who], page)
    files = {
        folder / CLASS_PAGE: "the class, and what is left to do",
        folder / MARKS_FILE: "your marks",
    }

    replies = replies_to(
        students, graded.reports, own, term.gradebook.roster if term.gradebook else None
    )
    warnings = replies.warnings
    filled = term.gradebook.filled(students, graded.reports) if term.gradebook else None
    if filled and filled.cells:
        write_bytes(folder / GRADEBOOK, filled.data)
        files[folder / GRADEBOOK] = filled.summary
    else:
        (folder / GRADEBOOK).unlink(missing_ok=True)
    if filled:
        warnings += filled.warnings
        if not filled.cells:
            warnings.append(ToDo(Topic.UPLOAD, f"{filled.summary} There is nothing to upload yet."))
    if replies.files:
        write_bytes(folder / REPLIES, zipped(replies.files))
        files[folder / REPLIES] = f"feedback for {count(len(replies.files), 'student')}"
    else:
        (folder / REPLIES).unlink(missing_ok=True)
    try:
        write_grades(folder / GRADES, graded.reports)
    except SavedElsewhere as error:
        warnings.append(ToDo(Topic.UPLOAD, str(error)))

    graded = graded.with_warnings(warnings)
    write_bytes(folder / CLASS_PAGE, Pages(graded, term.cache, False).for_teacher(f"{FEEDBACK}/"))
    return HandedBack(graded, files)
