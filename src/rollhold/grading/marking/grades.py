"""Works out a final grade from the checker's score, the teacher's marks and the policy."""

from collections.abc import Mapping

from rollhold.games.words import count
from rollhold.grading.downloads.owners import Student
from rollhold.grading.marking.desk_marks import Penalty
from rollhold.grading.marking.lateness import lateness_of, times_in_words
from rollhold.grading.marking.marks import ADJUSTMENT, NO_COVER_PAGE, Marks
from rollhold.grading.marking.policy import Policy
from rollhold.grading.results import Grade, Line, Report


def grade_of(
    report: Report, student: Student, marks: Marks, by_hand: Mapping[str, float], policy: Policy
) -> Grade:
    """Return a student's grade. `by_hand` has the most points for each of the teacher's parts."""
    lines = [Line(f"The checks, out of {report.out_of:g}", report.score)]
    for part, most in by_hand.items():
        words = f"{part.replace('_', ' ').capitalize()}, out of {most:g}"
        if more := marks.beyond.get(part):
            words += f", with {abs(more):g} {'given back' if more > 0 else 'more taken off'}"
        lines.append(Line(words, marks.numbers.get(part), part))
    if marks.deducted:
        lines.append(Line("Your teacher's comments", -marks.deducted))
    if not report.compiles and Penalty.COMPILING in marks.waived:
        lines.append(Line("It did not compile, and the penalty is waived", 0))
    elif not report.compiles and (percent := policy.percent_if_not_compiling):
        kept = round(_sum(lines) * (100 - percent) / 100, 2)
        lines.append(Line(f"{percent:g}% off, as it did not compile", round(kept - _sum(lines), 2)))
    if NO_COVER_PAGE in marks.numbers and policy.no_cover_page:
        lines.append(Line("No cover page", -policy.no_cover_page))
    days, _, needs = lateness_of(student, marks, policy)
    if (days or needs) and Penalty.LATENESS in marks.waived:
        lines.append(Line("It was late, and the penalty is waived", 0))
    elif needs:
        lines.append(Line("Lateness", None, needs))
    elif days:
        lines.append(Line(f"Late by {count(days, 'day')}", -policy.late_penalty(days)))
    if adjustment := marks.numbers.get(ADJUSTMENT):
        lines.append(Line("Your teacher's adjustment", adjustment))
    if not student.person:
        lines.append(Line("Whose work this is", None))
    if marks.doubt:
        lines.append(Line("Which marks count", None))
    if _sum(lines) < 0 and all(line.points is not None for line in lines):
        lines.append(Line("No grade is below 0", -_sum(lines)))
    out_of = round(report.out_of + sum(by_hand.values()), 2)
    return Grade(lines, out_of, marks.comment, times_in_words(student, marks, policy))


def sum_in_words(grade: Grade) -> str:
    """Write a finished grade's whole sum on one line."""
    lines = "; ".join(f"{line.words}: {line.points or 0:g}" for line in grade.lines)
    return f"Grade: {grade.total:g} of {grade.out_of:g} ({lines})."


def _sum(lines: list[Line]) -> float:
    return round(sum(line.points or 0 for line in lines), 2)
