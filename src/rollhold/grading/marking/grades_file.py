"""The grades in a CSV file of our own."""

import codecs
from pathlib import Path

from rollhold.errors import RollholdError
from rollhold.grading.results import Report, Status
from rollhold.system.files import write_csv

GRADES_FILE = "grades.csv"
HEADER = (
    "student",
    "id",
    "late",
    "score",
    "out_of",
    "not_judged",
    "failed",
    "for_the_teacher",
    "notes",
)


def write_grades(path: Path, reports: list[Report]) -> None:
    """Write a row for each student. Final grades get two more columns."""

    def names(report: Report, status: Status) -> str:
        return " ".join(result.check.name for result in report.having(status))

    def grade(report: Report) -> list[str]:
        total, out_of = report.final
        return [_points(total), f"{out_of:g}"] if report.grade else []

    rows = (
        (
            *(r.student, r.id, "late" if r.late else "", _points(r.score), f"{r.out_of:g}"),
            f"{sum(each.check.points for each in r.having(Status.BLOCKED) if each.is_open):g}",
            *(names(r, Status.FAILED), names(r, Status.UNSURE)),
            " ".join([*r.problem.splitlines()[:2], *r.notes]),
            *grade(r),
        )
        for r in reports
    )
    header = (*HEADER, "grade", "grade_out_of") if reports[0].grade else HEADER
    write_csv(path, header, rows, for_excel=True)


def _points(points: float | None) -> str:
    return "" if points is None else f"{points:g}"


def check_is_ours(path: Path) -> None:
    """Refuse to overwrite another file, such as a course system's gradebook."""
    first = path.read_bytes().removeprefix(codecs.BOM_UTF8) if path.is_file() else b""
    if first and not first.startswith(",".join(HEADER[:3]).encode()):
        raise RollholdError(
            f"{path} holds something else, and is left as it is. Give --csv a new name. To "
            "fill in a course system's gradebook, name that with --gradebook."
        )
