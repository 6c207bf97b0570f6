"""Grades as plain text."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from rollhold.games import GAMES
from rollhold.grading.marking.to_do import to_do_list
from rollhold.grading.results import Graded, Report, Status
from rollhold.play.names import shorten
from rollhold.ui.terminal.output import print_advice, print_columns, say

_STYLES = {Status.FAILED: "red", Status.BLOCKED: "yellow", Status.UNSURE: "cyan"}
_MOST_NAMES = 12  # in one line of the things to do. The class's page has them all


def points(number: float | None) -> str:
    return "missing" if number is None else f"{number:g}"


def for_a_shell(name: str) -> str:
    """Quote a file's name for a command, in double quotes if that is safe, as Windows needs."""
    name = f"./{name}" if name.startswith("-") else name
    needs_quotes = shlex.quote(name) != name
    return f'"{name}"' if needs_quotes and not set(name) & set('"$`!') else shlex.quote(name)


def folder_for_a_shell(folder: Path) -> str:
    """Write an assignment's folder for a command, so that it is not taken for a game's name."""
    return for_a_shell(f"./{folder}" if str(folder).lower() in GAMES else str(folder))


def _report_lines(report: Report) -> Iterator[tuple[str, str | None]]:
    """Yield one student's report, each line with its style. Checks that passed are not listed."""
    outcome = "no score" if report.score is None else f"{report.score:g} of {report.out_of:g}"
    yield f"{report.file or report.student}: {outcome}", "bold"
    for note in report.notes:
        yield f"Note: {note}", None
    if report.problem:
        yield report.problem, None
        return
    for title, score, most, results in report.sections:
        yield f"\n{title}: {score:g} of {most:g}", "bold"
        for result in results:
            if result.detail:
                check = result.check
                lost = "" if result.is_good else f", -{check.points:g}"
                yield (
                    f"  {check.name} ({result.status}{lost}): {check.requirement}",
                    _STYLES.get(result.status),
                )
                yield from ((f"    {line}", None) for line in result.lines)


def print_report(report: Report, game: str, path: str, for_a_person: str) -> None:
    """Print one student's report. `game` and `path` are those of the command that made it."""
    for line, style in _report_lines(report):
        say(line, style)
    if report.habits:
        say("\nIts habits, and the wins in 100 that each costs", "bold")
        print_advice(report.habits)
    if replays := [result.replay for result in report.results if result.replay]:
        command = f"rollhold check {game} {for_a_shell(path)}"
        say(f'\nTo watch a failure: {command} --replay "{min(replays, key=len)}"')
    if for_a_person and not report.problem:
        say(f"\n{for_a_person}")


def print_class(graded: Graded) -> None:
    """Print each student's score and any grade, and then what the teacher should look at."""
    if graded.download:
        say(f"Read as {graded.download}.\n")
    first, labels = graded.reports[0], graded.labels()
    if graded.changes:
        say("Grades that have moved", "bold")
        for change in graded.changes:
            say(f"  {labels.get((change.student, change.id), change.student)}: {change}")
        say("")
    header = ["Student", f"Of {first.out_of:g}", "Late", "Checks"]
    rows = [
        [labels[r.who], points(r.score), "late" if r.late else "", shorten(r.summary, 60)]
        for r in graded.reports
    ]
    if first.grade:
        header.insert(2, f"Grade of {first.grade.out_of:g}")
        for row, (grade, _) in zip(rows, (report.final for report in graded.reports), strict=True):
            row.insert(2, points(grade))
    print_columns(header, rows, "<>><<" if first.grade else "<><<")
    titled = [r for r in graded.reports if r.window_title is not None and not r.grade]
    if titles := [(r.student, shorten(r.window_title or "(none)", 60)) for r in titled]:
        say("")
        print_columns(["Student", "The window's title"], titles, "<<")
    if faults := graded.commonest_faults[:5]:
        say("\nThe commonest faults", "bold")
    for check, students in faults:
        say(f"{len(students):>4}  {check.name}: {check.requirement}")
    for group in graded.alike:
        names = _in_brief([labels[report.who] for report in group])
        say(f"\nThe same but for names, comments, messages and layout: {names}")
    print_to_do(graded)
    if graded.for_a_person:
        say(f"\n{graded.for_a_person}")


def print_to_do(graded: Graded) -> None:
    labels = graded.labels()
    for topic, texts in to_do_list(graded).items():
        say(f"\n{topic}", "bold")
        for text, items in texts.items():
            names = _in_brief(
                [labels.get((i.student, i.id), i.student) for i in items if i.student]
            )
            say(f"  {names}: {text}" if names else f"  {text}")


def _in_brief(names: list[str]) -> str:
    """List some students. Semicolons part them, since a name may have a comma."""
    more = f"; and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
    return "; ".join(names[:_MOST_NAMES]) + more
