"""A student's feedback as comments in their own source, for Canvas to give back."""

import textwrap
from collections.abc import Collection, Iterable, Iterator

from rollhold.grading.listings import CompileError, Remark
from rollhold.grading.results import Report
from rollhold.ui.reports.source import Checks, Note, notes_by_line, notes_on
from rollhold.ui.reports.text import points

WIDTH = 96
# Each would end a comment or a string that ours is inside. Java reads \u000a as a new line.
_DEFUSED = {"\\u": "\\ u", "*/": "* /", '"""': '" " "', "'''": "' ' '"}


def annotated_source(report: Report, number: int, given_back: Collection[int]) -> str:
    """Return one listing, with each note as a comment below its line.

    The first listing starts with the grade, and with any note that is in none of those given back.
    """
    listing, notes = report.listings[number], notes_by_line(notes_on(report), number)
    mark = "// >> " if listing.is_java else "# >> "
    lines = [*as_comments(summary_lines(report, given_back), mark), ""] if number == 0 else []
    waiting: list[str] = []
    for at, line in enumerate(listing.lines, start=1):
        lines.append(line)
        waiting += [text for note in notes.get(at, []) for text in _note_lines(note)]
        if not line.endswith("\\") or at == len(listing.lines):  # or the line goes on below
            indent = line[: len(line) - len(line.lstrip())]
            lines += as_comments(waiting, indent + mark)
            waiting = []
    return "\n".join(lines) + "\n"


def summary_lines(report: Report, given_back: Collection[int] = ()) -> Iterator[str]:
    """Yield a student's grade, and each note that is in none of the listings given back."""
    total, out_of = report.final
    yield f"{report.student}: {points(total)} of {out_of:g}"
    if grade := report.grade:
        yield from (f"  {line.words}: {points(line.points)}" for line in grade.lines)
        yield from filter(None, [grade.times, grade.comment])
    yield from (f"Note: {note}" for note in report.notes)
    if report.problem:
        yield report.problem.splitlines()[0] if report.errors else report.problem
    yield from (f"(-{check.points:g}) Not done: {check.requirement}" for check in report.unmet)
    placed = notes_on(report)
    for note, listing, line in placed:
        if not (line and listing in given_back):
            yield f"\n{report.listings[listing].name}, line {line}:" if line else ""
            yield from _note_lines(note)
    if any(line and listing in given_back for _, listing, line in placed):
        yield "\nThere is more in your code. Look for lines that start as this one does."


def as_comments(lines: Iterable[str], mark: str) -> list[str]:
    """Return some text as comments that are short enough for an editor."""
    text = "\n".join(lines)
    for old, new in _DEFUSED.items():
        text = text.replace(old, new)
    comments = []
    for line in text.splitlines():
        indent = line[: len(line) - len(line.lstrip())]
        wrapped = textwrap.wrap(line, max(40, WIDTH - len(mark)), subsequent_indent=indent)
        comments += [f"{mark}{part}".rstrip() for part in wrapped or [""]]
    return comments


def _note_lines(note: Note) -> Iterator[str]:
    match note:
        case Checks(results):
            yield _with_cost(note.lost, "\n  ".join(each.check.requirement for each in results))
            yield from (f"  {line}" for line in results[0].lines if line)
            if ruled := results[0].ruled:
                yield f"  Your teacher: {ruled.reason}"
        case CompileError():
            yield note.text
        case Remark():
            yield _with_cost(
                note.points, f"{note.words} ({note.detail})" if note.detail else note.words
            )
            if note.lost_code:
                yield f"  This was said of an earlier line: {note.lost_code}"


def _with_cost(cost: float, text: str) -> str:
    return f"(-{cost:g}) {text}" if cost else text
