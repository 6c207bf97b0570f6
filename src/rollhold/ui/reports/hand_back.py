"""Writes all that an assignment's folder gets from a check: the pages, and the files to upload."""

from pathlib import Path
from typing import NamedTuple

from rollhold.app.final_grades import FinalGrades, Outcome
from rollhold.games.words import count
from rollhold.grading.assignment.upload_folder import FEEDBACK_ZIP, GRADEBOOK, HOW_TO, UPLOAD_FOLDER
from rollhold.grading.marking.answers import WHO_FILE
from rollhold.grading.marking.grades_file import GRADES_FILE, write_grades
from rollhold.grading.marking.marks import MARKS_FILE
from rollhold.grading.results import Graded, ToDo, Topic
from rollhold.system.files import SavedElsewhere, write_bytes
from rollhold.ui.reports.pages import Pages
from rollhold.ui.reports.replies import replies_to, zipped

CLASS_PAGE, FEEDBACK = "class.html", "feedback"


class HandedBack(NamedTuple):
    graded: Graded  # with the warnings that came up on the way
    warnings: list[ToDo]  # just those
    files: dict[Path, str]  # what the teacher should open next, and what each is


def hand_back(final: FinalGrades, outcome: Outcome) -> HandedBack:
    """Write the folder's results afresh. Any that would now be out of date are removed."""
    folder, graded, filled = final.folder, outcome.graded, outcome.filled
    pages = Pages(graded, final.cache, with_replays=False)
    own = {report.who: pages.for_student(report) for report in graded.reports}
    paths = {who: folder / FEEDBACK / name for who, name in pages.names.items()}
    for old in set((folder / FEEDBACK).glob("*.html")) - set(paths.values()):
        old.unlink()
    for who, page in own.items():
        write_bytes(paths[who], page)

    replies, warnings = replies_to(final.students, graded.reports, own, final.course.roster)
    try:
        write_grades(folder / GRADES_FILE, graded.reports)
    except SavedElsewhere as error:
        warnings.append(ToDo(Topic.UPLOAD, str(error)))
    if not final.publish(filled, zipped(replies) if replies else None):
        text = "You saved a change during this check, so check again to get the files to upload."
        warnings.append(ToDo(Topic.UPLOAD, text))
    graded = graded.with_warnings(warnings)
    write_bytes(folder / CLASS_PAGE, Pages(graded, final.cache, False).for_teacher(f"{FEEDBACK}/"))

    upload = folder / UPLOAD_FOLDER
    files = {
        folder / CLASS_PAGE: "the class, and what is left to do",
        folder / WHO_FILE: "your word on whose work is whose",
        folder / MARKS_FILE: "your marks",
        upload / GRADEBOOK: filled.summary if filled else "",
        upload / FEEDBACK_ZIP: f"feedback for {count(len(replies), 'student')}",
        upload / HOW_TO: "read this first",
    }
    return HandedBack(graded, warnings, {at: what for at, what in files.items() if at.exists()})
