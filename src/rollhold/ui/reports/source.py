"""A student's source in colour, and the notes that stand at its lines."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.jvm import JavaLexer
from pygments.lexers.python import PythonLexer

from rollhold.grading.listings import CompileError, Hint, Listing, Remark
from rollhold.grading.marking.cache import Cache
from rollhold.grading.results import Report, Result, Status

# This style's colours all have enough contrast on white.
COLOURS = Markup("\n".join(HtmlFormatter(style="sas").get_token_style_defs(".source")))  # type: ignore[no-untyped-call]


class Checks(NamedTuple):
    """A check that did not simply pass, or several of which there is just the same to say."""

    results: list[Result]

    @property
    def points(self) -> float:
        return round(sum(result.check.points for result in self.results), 2)

    @property
    def lost(self) -> float:
        return round(self.points - sum(result.score for result in self.results), 2)


Note = Checks | CompileError | Remark | Hint


class Placed(NamedTuple):
    """A note, and where it stands. Its line is 0 if it has none."""

    note: Note
    listing: int = 0
    line: int = 0


def notes_on(report: Report, hints: Sequence[Hint] = ()) -> list[Placed]:
    """Return all that is said about a student's work, in the order of their source."""
    placed, paths = [], [listing.path for listing in report.listings]
    for checks in _checks_to_show(report):
        place = checks.results[0].place
        placed.append(Placed(checks, place.listing, place.line) if place else Placed(checks))
    others: list[CompileError | Remark | Hint] = [*report.errors, *report.remarks, *hints]
    for note in others:
        if note.line and note.path in paths:
            number = paths.index(note.path)
            # A compiler may find that something is missing after the last line.
            placed.append(Placed(note, number, min(note.line, len(report.listings[number].lines))))
        else:
            placed.append(Placed(note))
    return sorted(placed, key=lambda each: (each.listing, each.line))


def notes_by_line(placed: Sequence[Placed], listing: int) -> dict[int, list[Note]]:
    """Return the notes at each line of one listing."""
    notes = defaultdict(list)
    for each in placed:
        if each.line and each.listing == listing:
            notes[each.line].append(each.note)
    return dict(notes)


def coloured_lines(cache: Cache, listing: Listing) -> Sequence[str]:
    """Return each line as HTML. A file that is not source code stays plain text."""
    if not listing.path.lower().endswith((".java", ".py", ".ipynb")):
        return listing.lines

    def colour() -> str:
        lexer = JavaLexer if listing.is_java else PythonLexer
        # Pygments escapes the text. Blank lines at the top must stay, for the lines' numbers.
        return highlight(listing.text, lexer(stripnl=False), HtmlFormatter(nowrap=True))

    lines = cache.text(["source", listing.is_java, listing.text], colour).split("\n")
    return list(map(Markup, lines[: len(listing.lines)]))


def _checks_to_show(report: Report) -> list[Checks]:
    groups: dict[object, list[Result]] = defaultdict(list)
    for result in report.results:
        if result.ruled or not (result.status is Status.PASSED or report.problem):
            is_alone = result.failure or result.status is Status.PASSED
            cause = result.status, result.detail, result.ruled and result.ruled.reason
            groups[result.check if is_alone else cause].append(result)
    return list(map(Checks, groups.values()))
