"""A student's source as HTML, in colour and with numbered lines."""

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.jvm import JavaLexer
from pygments.lexers.python import PythonLexer

from rollhold.grading.marking.results import Report

# This style's colours all have enough contrast on white.
COLOURS = Markup(HtmlFormatter(style="sas").get_style_defs(".source"))  # type: ignore[no-untyped-call]


def source_html(report: Report, number: int) -> Markup:
    """Return one of a report's listings. Line 7 of listing 0 has the id "file0-7"."""
    name, text = report.listings[number]
    lexer = JavaLexer if name.lower().endswith(".java") else PythonLexer
    places = (result.place for result in report.results if result.place)
    formatter = HtmlFormatter(
        cssclass="source",
        linenos="inline",
        linespans=f"file{number}",
        hl_lines=[place.line for place in places if place.listing == number],
    )
    # Pygments escapes the text. Blank lines at the top must stay, or the numbers would be wrong.
    return Markup(highlight(text, lexer(stripnl=False), formatter))
