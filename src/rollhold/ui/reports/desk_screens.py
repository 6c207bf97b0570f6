"""Draws the desk's screens, from the same templates as the pages of feedback."""

from functools import partial
from urllib.parse import urlencode

import msgspec

from rollhold.app.desk import requests
from rollhold.app.desk.requests import Address
from rollhold.app.desk.screens import student_key
from rollhold.app.desk.views import ClassView, PairView, Screen, StudentView
from rollhold.grading.marking.cache import Cache
from rollhold.grading.results import Topic
from rollhold.ui.reports.pages import TEMPLATES, class_values, side_by_side
from rollhold.ui.reports.source import coloured_lines, notes_on


def report_css() -> str:
    return TEMPLATES.get_template("report.css").render()


def screen_html(screen: Screen, cache: Cache, version: str, message: str) -> str:
    """Return a screen's three columns. Each button carries the request that it sends."""
    values: dict[str, object]
    match view := screen.view:
        case StudentView():
            name = "student"
            values = {"placed": notes_on(view.report, view.hints), "report": view.report}
            values["deductions"] = {offer.deduction.id: offer.deduction for offer in screen.offers}
        case ClassView():
            name, values = "class", class_values(view.graded)
        case PairView():
            name, values = "pair", {"pair": side_by_side(view.pair, view.labels, cache)}
    return TEMPLATES.get_template(f"desk/{name}.html").render(
        values,
        screen=screen,
        view=view,
        version=version,
        message=message,
        ask=requests,
        Topic=Topic,
        json=lambda value: msgspec.json.encode(value).decode(),
        coloured=partial(coloured_lines, cache),
        query=_query,
        key_of=student_key,
        link=lambda who, check: f"#{_query(student_key(who))}" + (f"&at={check}" if check else ""),
    )


def _query(student: str = "", beside: str = "", file: str = "") -> str:
    """Write a screen's address as it stands in a link."""
    return urlencode(msgspec.to_builtins(Address(student, beside, file)))
