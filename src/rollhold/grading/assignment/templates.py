"""Fills in the templates that lie in the `files` folders of `handouts`."""

from pathlib import Path

import jinja2

from rollhold.games.words import listed
from rollhold.grading import handouts
from rollhold.grading.marking.policy import in_full

FOLDER = Path(handouts.__file__).parent

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(FOLDER),
    autoescape=jinja2.select_autoescape(["html.jinja"]),
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    undefined=jinja2.StrictUndefined,
)
_TEMPLATES.filters |= {"points": "{:g}".format, "listed": listed, "in_full": in_full}


def render(template: str, /, **values: object) -> str:
    """Fill in a template, whose path is given without its ending, `.jinja`."""
    return _TEMPLATES.get_template(f"{template}.jinja").render(values)
