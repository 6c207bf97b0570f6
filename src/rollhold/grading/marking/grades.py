"""Works out a final grade from the checker's score, the teacher's marks and the policy."""

from collections.abc import Iterator, Mapping, Sequence

from rollhold.games.words import count
from rollhold.grading.downloads.roster import Student
from rollhold.grading.downloads.submissions import Layout
from rollhold.grading.marking.marks import DAYS_LATE, EXTENSION, MARKS_FILE, Marks
from rollhold.grading.marking.policy import Policy
from rollhold.grading.results import Grade, Line, Report, ToDo, Topic


def with_grade(
    report: Report, student: Student, marks: Marks, by_hand: Mapping[str, float], policy: Policy
) -> Report:
    """Add its grade to a report. `by_hand` has the most points for each of the teacher's parts."""
    days = _days_late(student, marks, policy)
    is_counted = days is not None and (policy.due or marks.days_late is not None)
    late = bool(days) if is_counted else student.is_called_late
    return report._replace(late=late, grade=_grade(report, student, marks, by_hand, policy))


def lateness_warnings(
    students: Sequence[Student], all_marks: Sequence[Marks], policy: Policy
) -> Iterator[ToDo]:
    """Yield a warning for each student whose lateness would go unnoticed, or cost nothing."""
    for student, marks in zip(students, all_marks, strict=True):
        if marks.days_late is not None:
            continue
        if student.time and student.person and (student.person.time or student.time) > student.time:
            text = (
                "The gradebook has a later upload than the one here. Download the submissions "
                f"again. If their code has not changed, enter {DAYS_LATE}."
            )
            yield ToDo(Topic.FILES, text, student.name, student.id)
        if _days_late(student, marks, policy) is None:
            continue
        is_told = student.time or student.submission.layout is Layout.CANVAS
        if policy.due and not is_told:
            text = f"This has no time. If it was late, enter {DAYS_LATE} in {MARKS_FILE}."
            yield ToDo(Topic.UPLOAD, text, student.name, student.id)
        elif student.is_called_late and not policy.due:
            text = "This was late, which costs nothing until you set `due`."
            yield ToDo(Topic.UPLOAD, text, student.name, student.id)


def _days_late(student: Student, marks: Marks, policy: Policy) -> int | None:
    """Return the days that cost a student points, or None if only the teacher can tell."""
    if marks.days_late is not None:
        return max(0, marks.days_late - marks.extension)
    person = student.person
    if student.time:
        days = policy.days_late(student.time, marks.extension)
        return None if days and _needs_extension(student, marks) else days
    may_be_late = student.is_called_late or (person and (person.lacks_time or person.has_extension))
    return None if may_be_late and policy.due else 0


def _needs_extension(student: Student, marks: Marks) -> bool:
    """Whether the course system shows an extension that the teacher has not put in marks.csv."""
    return (
        bool(student.time and student.person and student.person.has_extension)
        and not marks.extension
    )


def _grade(
    report: Report, student: Student, marks: Marks, by_hand: Mapping[str, float], policy: Policy
) -> Grade:
    lines = [Line(f"The checks, out of {report.out_of:g}", report.score)]
    for part, most in by_hand.items():
        words = f"{part.replace('_', ' ').capitalize()}, out of {most:g}"
        lines.append(Line(words, marks.by_hand[part], part))
    if not report.compiles and (percent := policy.percent_if_not_compiling):
        kept = round(_sum(lines) * (100 - percent) / 100, 2)
        lines.append(Line(f"{percent:g}% off, as it did not compile", round(kept - _sum(lines), 2)))
    if marks.no_cover_page and policy.no_cover_page:
        lines.append(Line("No cover page", -policy.no_cover_page))
    if (days := _days_late(student, marks, policy)) is None:
        lines.append(
            Line("Lateness", None, EXTENSION if _needs_extension(student, marks) else DAYS_LATE)
        )
    elif days:
        lines.append(Line(f"Late by {count(days, 'day')}", -policy.late_penalty(days)))
    if marks.adjustment:
        lines.append(Line("Your teacher's adjustment", marks.adjustment))
    if _sum(lines) < 0 and all(line.points is not None for line in lines):
        lines.append(Line("No grade is below 0", -_sum(lines)))
    return Grade(lines, round(report.out_of + sum(by_hand.values()), 2), marks.comment)


def sum_in_words(grade: Grade) -> str:
    """Write a finished grade's whole sum on one line."""
    lines = "; ".join(f"{line.words}: {line.points or 0:g}" for line in grade.lines)
    return f"Grade: {grade.total:g} of {grade.out_of:g} ({lines})."


def _sum(lines: list[Line]) -> float:
    return round(sum(line.points or 0 for line in lines), 2)
