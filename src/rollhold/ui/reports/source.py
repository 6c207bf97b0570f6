"""A student's source as HTML, in colour and with numbered lines."""

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.jvm import JavaLexer
from pygments.lexers.python import PythonLexer

from rollhold.grading.marking.cache import Cache
from rollhold.grading.results import Report

# This style's colours all have enough contrast on white.
COLOURS = Markup(HtmlFormatter(style="sas").get_style_defs(".source"))  # type: ignore[no-untyped-call]


def source_html(cache: Cache, report: Report, number: int, with_faults: bool = True) -> Markup:
    """Return one of a report's listings. With its faults, line 7 has an id like "file0-7"."""
    name, text = report.listings[number]
    places = (result.place for result in report.results if result.place and with_faults)
    marked = sorted(place.line for place in places if place.listing == number)
    ids = f"file{number}" if with_faults else ""

    def colour() -> str:
        lexer = JavaLexer if name.lower().endswith(".java") else PythonLexer
        formatter = HtmlFormatter(
            cssclass="source", linenos="inline", linespans=ids, hl_lines=marked
        )
        # Pygments escapes the text. Blank lines at the top must stay, for the lines' numbers.
        return highlight(text, lexer(stripnl=False), formatter)

    return Markup(cache.text(["source", name, text, marked, ids], colour))
