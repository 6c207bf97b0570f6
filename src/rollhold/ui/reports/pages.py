"""The pages of feedback: one for each student, and one for the teacher about the whole class."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import combinations, islice
from operator import contains
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import quote

import jinja2

from rollhold.games.words import count
from rollhold.grading.listings import CompileError, Hint, Remark
from rollhold.grading.marking.alike import aligned
from rollhold.grading.marking.cache import Cache
from rollhold.grading.marking.to_do import to_do_list
from rollhold.grading.results import Alert, Graded, Report, Topic
from rollhold.system.files import safe_stem, write_bytes
from rollhold.ui.reports.data import gradescope_json
from rollhold.ui.reports.source import COLOURS, Checks, coloured_lines, notes_by_line, notes_on
from rollhold.ui.reports.text import for_a_shell, points

BANDS = 10  # in the chart of the grades' spread
MOST_PAIRS = 6  # of one group of like solutions, which is all the pairs of four

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("rollhold.ui.reports", "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
)
TEMPLATES.filters |= {
    "points": lambda number: points(number).replace("-", "\N{MINUS SIGN}"),
    "count": count,
    "for_a_shell": for_a_shell,
}
TEMPLATES.tests |= {
    "checks": lambda note: isinstance(note, Checks),
    "compile_error": lambda note: isinstance(note, CompileError),
    "hint": lambda note: isinstance(note, Hint),
    "alert": lambda note: isinstance(note, Alert),
    "has": contains,
    "remark": lambda note: isinstance(note, Remark),
}
TEMPLATES.globals |= {"source_colours": COLOURS, "notes_by_line": notes_by_line}


class Spread(NamedTuple):
    """How a class's grades lie, or its scores while there are no grades."""

    what: str
    out_of: float
    median: float
    bands: list[int]  # how many are in each tenth of the points


class Row(NamedTuple):
    """A line of each of two like solutions, with its number. Either may be missing."""

    sides: list[tuple[int | None, str]]
    differs: bool


class Pair(NamedTuple):
    """Two like solutions, side by side."""

    names: list[str]
    rows: list[Row]


class Pages:
    """Makes the pages of one class. `with_replays` adds commands, for those who have Rollhold."""

    def __init__(self, graded: Graded, cache: Cache, with_replays: bool) -> None:
        self._graded, self._cache, taken = graded, cache, {"index"}
        self.names = {
            r.who: f"{safe_stem([r.student, r.id[:20]], taken)}.html" for r in graded.reports
        }
        self._values = {
            "graded": graded,
            "coloured": partial(coloured_lines, cache),
            "with_replays": with_replays,
        }

    def for_student(self, report: Report) -> bytes:
        return self._render("student.html", report=report, placed=notes_on(report))

    def for_teacher(self, folder: str = "") -> bytes:
        """Return the class's page. `folder` is the way from it to the students' pages."""
        labels = self._graded.labels()

        def link(who: tuple[str, str], check: str) -> str:
            return quote(folder + self.names[who]) + (f"#{check}" if check else "")

        def first_pairs(group: Sequence[Report]) -> list[Pair]:
            pairs = islice(combinations(group, 2), MOST_PAIRS)
            return [side_by_side(pair, labels, self._cache) for pair in pairs]

        values = class_values(self._graded)
        return self._render("class.html", link=link, first_pairs=first_pairs, **values)

    def _render(self, template: str, **values: object) -> bytes:
        page = TEMPLATES.get_template(template).render(self._values, **values)
        return page.encode(errors="replace")


def class_values(graded: Graded) -> dict[str, object]:
    """Return what the templates in `class_parts.html` draw, apart from their links."""
    to_do = to_do_list(graded)
    moves = to_do.get(Topic.MOVED, {}).values()
    listed = {(item.student, item.id, item.text) for items in moves for item in items}
    return {
        "graded": graded,
        "labels": graded.labels(),
        "to_do": to_do,
        "changes": [c for c in graded.changes if (c.student, c.id, str(c)) not in listed],
        "spread": _spread(graded.reports),
    }


def side_by_side(
    reports: Sequence[Report], labels: Mapping[tuple[str, str], str], cache: Cache
) -> Pair:
    """Set two students' solutions side by side, with each line beside its partner."""
    one, other = (report.listings[0] for report in reports)
    texts = [["", *map(str.strip, each.lines)] for each in (one, other)]
    shown = [["", *coloured_lines(cache, each)] for each in (one, other)]
    rows = [
        Row(
            [(left, shown[0][left or 0]), (right, shown[1][right or 0])],
            differs=texts[0][left or 0] != texts[1][right or 0],
        )
        for left, right in aligned(one, other)
    ]
    return Pair([labels[report.who] for report in reports], rows)


def write_feedback(folder: Path, graded: Graded, with_replays: bool) -> None:
    """Write a page for each student, and `index.html` for the teacher."""
    pages = Pages(graded, Cache(), with_replays)
    for report in graded.reports:
        write_bytes(folder / pages.names[report.who], pages.for_student(report))
    write_bytes(folder / "index.html", pages.for_teacher())
    if len(graded.reports) == 1 and graded.reports[0].is_checked:  # Gradescope grades one at a time
        results = gradescope_json(graded.reports[0], graded.for_a_person)
        write_bytes(folder / "results.json", json.dumps(results).encode())


def _spread(reports: list[Report]) -> Spread:
    what, out_of = "grades", reports[0].final[1]
    values = [r.grade.total for r in reports if r.grade and r.grade.total is not None]
    if not values:
        what, out_of, values = (
            "scores",
            reports[0].out_of,
            [r.score for r in reports if r.score is not None],
        )
    bands = Counter(min(BANDS - 1, int(BANDS * value / (out_of or 1))) for value in values)
    return Spread(what, out_of, median(values or [0]), [bands[band] for band in range(BANDS)])
