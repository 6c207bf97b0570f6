"""Grades on a terminal."""

import shlex
from pathlib import Path

from rollhold.games import GAMES
from rollhold.grading.marking.results import Alert, Graded, Status
from rollhold.play.names import shorten
from rollhold.ui.terminal.output import print_columns, say

_STYLES = {Status.FAILED: "red", Status.BLOCKED: "yellow", Status.UNSURE: "cyan"}


def for_a_shell(name: str) -> str:
    """Quote a file's name for a command, in double quotes if that is safe, as Windows needs."""
    name = f"./{name}" if name.startswith("-") else name
    needs_quotes = shlex.quote(name) != name
    return f'"{name}"' if needs_quotes and not set(name) & set('"$`!') else shlex.quote(name)


def folder_for_a_shell(folder: Path) -> str:
    """Write an assignment's folder for a command, so that it is not taken for a game's name."""
    return for_a_shell(f"./{folder}" if str(folder).lower() in GAMES else str(folder))


def print_report(graded: Graded, game: str, path: str) -> None:
    """Print one student's report. `game` and `path` are those of the command that made it."""
    (report,) = graded.reports
    say(f"{report.file or report.student}: {report.score:g} of {report.out_of:g}", "bold")
    for note in report.notes:
        say(f"Note: {note}")
    if report.problem:
        say(report.problem)
        return
    for title, score, points, results in report.sections:
        say(f"\n{title}: {score:g} of {points:g}", "bold")
        for result in results:
            if result.detail:
                check, lost = result.check, f", -{result.check.points:g}" * (not result.is_good)
                say(
                    f"  {check.name} ({result.status}{lost}): {check.requirement}",
                    _STYLES.get(result.status),
                )
                say(f"    {result.detail}")
    if report.leaks:
        say("\nWhere it loses most", "bold")
        print_columns(report.leaks[0], report.leaks[1:], ">>>><>>")
    if replays := [result.replay for result in report.results if result.replay]:
        command = f"rollhold check {game} {for_a_shell(path)}"
        say(f'\nTo watch a failure: {command} --replay "{min(replays, key=len)}"')
    say(f"\n{graded.for_a_person}")


def print_class(graded: Graded) -> None:
    """Print each student's score, and then what the teacher should look at."""
    rows = [
        (r.student, f"{r.score:g}", "late" if r.late else "", shorten(r.summary, 60))
        for r in graded.reports
    ]
    print_columns(["Student", f"Of {graded.reports[0].out_of:g}", "Late", "Checks"], rows, "<><<")
    titled = [r for r in graded.reports if r.window_title is not None]
    if titles := [(r.student, shorten(r.window_title or "(none)", 60)) for r in titled]:
        say("")
        print_columns(["Student", "The window's title"], titles, "<<")
    if faults := graded.commonest_faults[:5]:
        say("\nThe commonest faults", "bold")
    for check, students in faults:
        say(f"{len(students):>4}  {check.name}: {check.requirement}")
    for report in graded.reports:
        if alerts := [note for note in report.notes if isinstance(note, Alert)]:
            say(f"\n{report.student}: {' '.join(alerts)}")
        for result in report.having(Status.UNSURE):
            say(f"\nFor you to judge, {report.student}'s {result.check.name}. {result.detail}")
    if graded.strays:
        say("\nThese files belong to nobody", "bold")
        say("\n".join(graded.strays))
    say(f"\n{graded.for_a_person}")
