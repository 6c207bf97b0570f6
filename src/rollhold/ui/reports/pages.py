"""The pages of feedback: one for each student, and one for the teacher about the whole class."""

import json
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import jinja2

from rollhold.grading.marking.cache import Cache
from rollhold.grading.marking.to_do import to_do_list
from rollhold.grading.results import Graded, Report
from rollhold.system.files import safe_stem, write_bytes
from rollhold.ui.reports.data import gradescope_json
from rollhold.ui.reports.source import COLOURS, source_html
from rollhold.ui.reports.text import for_a_shell, points

BANDS = 10  # in the chart of the grades' spread

_PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader("rollhold.ui.reports", "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
_PAGES.filters |= {"points": points, "for_a_shell": for_a_shell}
_PAGES.globals |= {"source_colours": COLOURS}


class Spread(NamedTuple):
    """How a class's grades lie, or its scores while there are no grades."""

    what: str
    out_of: float
    median: float
    bands: list[int]  # how many are in each tenth of the points


class Pages:
    """Makes the pages of one class. `with_replays` adds commands, for those who have Rollhold."""

    def __init__(self, graded: Graded, cache: Cache, with_replays: bool) -> None:
        self._graded, taken = graded, {"index"}
        self.names = {
            r.who: f"{safe_stem([r.student, r.id[:20]], taken)}.html" for r in graded.reports
        }
        self._values = {
            "graded": graded,
            "source_html": partial(source_html, cache),
            "with_replays": with_replays,
        }

    def for_student(self, report: Report) -> bytes:
        return self._render("student.html", report=report)

    def for_teacher(self, folder: str = "") -> bytes:
        """Return the class's page. `folder` is the way from it to the students' pages."""
        links = {who: folder + name for who, name in self.names.items()}
        spread = _spread(self._graded.reports)
        return self._render(
            "teacher.html",
            links=links,
            labels=self._graded.labels(),
            to_do=to_do_list(self._graded),
            spread=spread,
        )

    def _render(self, template: str, **values: object) -> bytes:
        return _PAGES.get_template(template).render(self._values, **values).encode(errors="replace")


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
