"""A folder of feedback: a page for each student, and `index.html` for the teacher."""

import json
import re
from pathlib import Path
from statistics import median

import jinja2

from rollhold.grading.marking.results import Graded, Report, Status
from rollhold.system.files import writing
from rollhold.ui.reports.data import gradescope_json
from rollhold.ui.reports.source import COLOURS, source_html
from rollhold.ui.reports.text import for_a_shell

_PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader("rollhold.ui.reports", "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
_PAGES.filters["points"] = "{:g}".format
_PAGES.filters["for_a_shell"] = for_a_shell
_PAGES.globals |= {"source_html": source_html, "source_colours": COLOURS}


def write_feedback(folder: Path, graded: Graded) -> None:
    """Write a page for each student and one for the teacher."""
    taken, pages = {"index"}, []
    for report in graded.reports:
        stem = _file_name(report, taken)
        pages.append((report, f"{stem}.html"))
        _write(
            folder / f"{stem}.html",
            _PAGES.get_template("student.html").render(report=report, graded=graded),
        )
    middle = median(report.score for report in graded.reports)
    index = _PAGES.get_template("teacher.html").render(
        graded=graded, pages=pages, median=middle, Status=Status
    )
    _write(folder / "index.html", index)
    if len(graded.reports) == 1:  # Gradescope grades one student at a time
        _write(
            folder / "results.json",
            json.dumps(gradescope_json(graded.reports[0], graded.for_a_person)),
        )


def _file_name(report: Report, taken: set[str]) -> str:
    """Choose a file name for a student that is safe on any system and not `taken`, and take it."""
    words = re.findall(r"\w+", " ".join(dict.fromkeys([report.student[:50], report.id[:20]])))
    stem = "-".join(words) or "student"
    while stem.casefold() in taken or re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem):
        stem += "_"
    taken.add(stem.casefold())
    return stem


def _write(path: Path, text: str) -> None:
    with writing(path) as draft:
        draft.write_text(text, encoding="utf-8", errors="replace")
