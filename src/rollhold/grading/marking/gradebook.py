"""Writes the grades: in a file of our own, or into a copy of a course system's gradebook."""

import codecs
import csv
import io
import re
import unicodedata
from math import inf
from pathlib import Path
from typing import Any

from rollhold.errors import RollholdError, quoted
from rollhold.grading.marking.results import Report, Status
from rollhold.system.files import decode, encoding_of, write_csv, writing_or_beside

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
_ID_HEADINGS = ("id", "username", "identifier")


def write_grades(path: Path, reports: list[Report]) -> None:
    def names(report: Report, status: Status) -> str:
        return " ".join(result.check.name for result in report.having(status))

    rows = (
        (
            *(r.student, r.id, "late" if r.late else "", f"{r.score:g}", f"{r.out_of:g}"),
            f"{sum(result.check.points for result in r.having(Status.BLOCKED)):g}",
            *(names(r, Status.FAILED), names(r, Status.UNSURE)),
            " ".join([*r.problem.splitlines()[:2], *r.notes]),
        )
        for r in reports
    )
    write_csv(path, HEADER, rows, for_excel=True)


def check_is_ours(path: Path) -> None:
    """A course system's gradebook, named by mistake, must not be overwritten."""
    first = path.read_bytes().removeprefix(codecs.BOM_UTF8) if path.is_file() else b""
    if first and not first.startswith(",".join(HEADER[:3]).encode()):
        raise RollholdError(
            f"{path} holds something else, and is left as it is. Give --csv a new name. To "
            "fill in a course system's gradebook, name that with --gradebook."
        )


def _plain(text: str) -> str:
    """Letters and digits alone, in lower case and with no accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text.strip()) else None


class Gradebook:
    """An export from Canvas, Moodle or Blackboard. All but the one column stays as it is."""

    def __init__(self, path: Path, game: str, column: str | None) -> None:
        self._path, data = path, path.read_bytes()
        self._encoding = encoding_of(data)
        text = decode(data)
        first = text.lstrip().partition("\n")[0]
        self._style: dict[str, Any] = {
            "delimiter": max(",;\t", key=first.count),
            "lineterminator": "\r\n" if "\r\n" in text else "\n",
            "quoting": csv.QUOTE_ALL if first.startswith('"') else csv.QUOTE_MINIMAL,
        }
        try:
            self._rows = list(
                csv.reader(io.StringIO(text, newline=""), delimiter=self._style["delimiter"])
            )
        except csv.Error:
            self._rows = []
        filled = [row for row in self._rows if sum(map(bool, row)) > 1]
        if len(filled) < 2:
            raise RollholdError(
                f"{path} is not a gradebook: it needs headings, and a row for each student."
            )
        self._headings, self._students = [cell.strip() for cell in filled[0]], filled[1:]
        for row in self._students:
            row += [""] * (len(self._headings) - len(row))
        self._is_moodle = all(re.fullmatch(r"\D+\d+", row[0]) for row in self._students)
        self._column = self._find_column(game, column)

    def write_filled(self, path: Path, reports: list[Report]) -> list[str]:
        """Gives what the teacher should know."""
        most, news = self._most(), list[str]()
        scale = min(1.0, (_number(most) or inf) / (reports[0].out_of or 1))
        if scale < 1:
            news.append(f"The column is out of {most}, so the scores were scaled down to that.")
        rows = [self._row_of(report) for report in reports]
        for report, row in zip(reports, rows, strict=True):
            if row is None or sum(other is row for other in rows) > 1:
                news.append(
                    f"{report.student} has no row of their own in {self._path}. "
                    f"Their score is {report.score:g}."
                )
            else:
                grade = f"{round(report.score * scale, 2):g}"
                row[self._column] = grade.replace(".", ",") if "," in most else grade
        with (
            writing_or_beside(path) as draft,
            draft.open("w", newline="", encoding=self._encoding) as file,
        ):
            csv.writer(file, **self._style).writerows(self._rows)
        return [f"Filled in the column {quoted(self._headings[self._column])}.", *news]

    def _find_column(self, game: str, wanted: str | None) -> int:
        headings = list(enumerate(heading.casefold() for heading in self._headings))
        name = (wanted or game).casefold()
        found = [at for at, heading in headings if wanted and heading == name]
        found = found or [
            at for at, heading in headings if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", heading)
        ]
        if not found and not wanted and self._is_moodle:
            # In any language, the grade comes just before the maximum, which all rows share.
            columns = [set(cells) for cells in zip(*self._students, strict=False)]
            found = [
                at - 1
                for at, cells in enumerate(columns)
                if len(cells) == 1 and _number(min(cells))
            ][-1:]
        if len(found) != 1:
            choices = ", ".join(quoted(self._headings[at]) for at in found or range(len(headings)))
            raise RollholdError(
                f"Which column of {self._path} gets the grades? Give --column one of: {choices}."
            )
        return found[0]

    def _most(self) -> str:
        """The column's highest grade, as it is written there, or nothing."""
        if found := re.search(r"Pts: (?:up to )?([\d.,]+)", self._headings[self._column]):
            return found[1]
        if self._is_moodle:
            return "".join(self._students[0][self._column + 1 : self._column + 2])
        possible = (row for row in self._students if _plain(row[0]) == "pointspossible")
        return next((row[self._column] for row in possible), "")

    def _row_of(self, report: Report) -> list[str] | None:
        """By the course system's id if there is one, and otherwise by name."""
        places = [
            at for at, heading in enumerate(self._headings) if heading.casefold() in _ID_HEADINGS
        ]

        def ids(row: list[str]) -> list[str]:
            own = [row[at].strip().casefold() for at in places]
            return [*own, re.sub(r"^\D+", "", row[0])] if self._is_moodle else own

        def names(row: list[str]) -> set[str]:
            cells = [*row[:4], f"{row[0]},{row[1]}"]
            return {_plain("".join(cell.split(",")[::way])) for cell in cells for way in (1, -1)}

        found = [row for row in self._students if report.id.casefold() in ids(row)]
        if not found and report.id == report.student:  # named by a folder, and not by the system
            found = [row for row in self._students if _plain(report.student) in names(row) - {""}]
        return found[0] if len(found) == 1 else None
