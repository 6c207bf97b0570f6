"""Works out how late a student's work was, or finds that only the teacher can tell."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rollhold.games.words import count
from rollhold.grading.downloads.owners import Student
from rollhold.grading.downloads.roster import Person
from rollhold.grading.downloads.submissions import Layout
from rollhold.grading.marking.desk_marks import Penalty
from rollhold.grading.marking.marks import DAYS_LATE, EXTENSION, MARKS_FILE, Marks
from rollhold.grading.marking.policy import DAY, Policy, in_full
from rollhold.grading.results import ToDo, Topic

_NO_ROW = Person(None, "")


class Lateness(NamedTuple):
    days: int  # those that cost points
    is_late: bool
    needs: str = ""  # the column of marks.csv that must be filled in before the days are known


def take_time_from_gradebook(student: Student) -> bool:
    """Copy Moodle's time into a student's upload, if that has none. Return whether it did.

    The next gradebook may have no times, and an old one has the time of an earlier upload.
    """
    upload, person = student.handed_in, student.person or _NO_ROW
    if (
        upload.time
        or not person.time
        or (upload.earlier_time and person.time <= upload.earlier_time)
    ):
        return False
    upload.time, upload.late = person.time, upload.late or person.late
    return True


def lateness_of(student: Student, marks: Marks, policy: Policy) -> Lateness:
    upload, person = student.handed_in, student.person or _NO_ROW
    is_called_late, extension = upload.late or person.late, int(marks.numbers.get(EXTENSION, 0))
    if DAYS_LATE in marks.numbers:
        days = max(0, int(marks.numbers[DAYS_LATE]) - extension)
        return Lateness(days, days > 0)
    if not policy.due:
        return Lateness(0, is_called_late)
    if not upload.time:
        is_unclear = is_called_late or person.time or person.lacks_time or person.has_extension
        return Lateness(0, is_called_late, DAYS_LATE if is_unclear else "")
    if person.due and person.due > policy.due:
        policy = replace(policy, due=person.due)
    days = policy.days_late(upload.time, extension)
    if days and person.has_extension and EXTENSION not in marks.numbers:
        return Lateness(0, is_called_late, EXTENSION)
    return Lateness(days, days > 0)


def times_in_words(student: Student, marks: Marks, policy: Policy) -> str:
    """Say when a student's work came and when it was due, if it was late or was given longer."""
    upload, person = student.handed_in, student.person or _NO_ROW
    extension = int(marks.numbers.get(EXTENSION, 0))
    if not (policy.due and (extension or lateness_of(student, marks, policy).is_late)):
        return ""
    due = max(policy.due, person.due or policy.due) + extension * DAY
    came = f"It came on {in_full(upload.time)}. " if upload.time else ""
    longer = f", with an extension of {count(extension, 'day')}" if extension else ""
    return f"{came}It was due on {in_full(due)}{longer}."


def times_of(student: Student) -> str:
    """Return all that the course system says of a student's lateness, as text to compare."""
    upload, person = student.handed_in, student.person or _NO_ROW
    said = person.time, person.due, person.late, person.lacks_time, person.has_extension
    return repr((upload.time, upload.late, *said))


def lateness_warnings(student: Student, marks: Marks, policy: Policy) -> Iterator[ToDo]:
    """Yield a warning if a student's lateness would go unnoticed, or cost nothing."""
    upload, person = student.handed_in, student.person or _NO_ROW
    lateness = lateness_of(student, marks, policy)
    if Penalty.LATENESS in marks.waived:
        return
    if lateness.needs == DAYS_LATE and person.time:
        text = f"The gradebook is older than their upload. A new one may spare you {DAYS_LATE}."
        yield ToDo(Topic.MARKS, text, *student.who)
    if DAYS_LATE in marks.numbers or lateness.needs:
        return
    if upload.time and person.time and person.time > upload.time:
        text = (
            "The gradebook has a later upload than the one here. Download the submissions "
            f"again. If their code has not changed, enter {DAYS_LATE}."
        )
        yield ToDo(Topic.FILES, text, *student.who)
    if policy.due and not (upload.time or upload.sender.layout is Layout.CANVAS):
        how = f"If it was late, enter {DAYS_LATE} in {MARKS_FILE}."
        yield ToDo(Topic.UPLOAD, "This has no time, and counts as on time.", *student.who, how=how)
    elif lateness.is_late and not policy.due:
        text = "This was late, which costs nothing until you set `due`."
        yield ToDo(Topic.UPLOAD, text, *student.who)
