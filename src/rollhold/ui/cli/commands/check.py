"""`check`: grades one student, or a class."""

from datetime import datetime
from pathlib import Path

import click

from rollhold.errors import RollholdError
from rollhold.games import GAMES, Rules, rules_for
from rollhold.grading.assignment.reading import read_settings
from rollhold.grading.downloads.submissions import Download, read_download, with_window_beside
from rollhold.grading.grader import Grader
from rollhold.grading.handouts.catalogue import handout_for
from rollhold.grading.marking.gradebook import Gradebook, check_is_ours, write_grades
from rollhold.grading.marking.points import read_points, write_points
from rollhold.grading.marking.results import Graded
from rollhold.grading.solutions import SolutionGrader
from rollhold.ui.cli import options
from rollhold.ui.cli.failures import complain
from rollhold.ui.reports.data import grades_json
from rollhold.ui.reports.pages import write_feedback
from rollhold.ui.reports.text import folder_for_a_shell, print_class, print_report
from rollhold.ui.terminal.output import print_json, progress_bar, say

_PATH = click.Path(path_type=Path)


@click.command(
    epilog=options.examples(
        "check pig Pig.java",
        "check sevens submissions.zip --window --csv grades.csv --feedback feedback/",
        "check pig submissions.zip --gradebook export.csv --csv filled.csv",
        "check pig bots.zip --bots --csv grades.csv",
    )
)
@options.rules_options
@click.argument("path", required=False, callback=options.expand_one)
@click.option("--bots", is_flag=True, help="Grade bots, by their chance against perfect play.")
@click.option("--window", is_flag=True, help="Play and grade the Sevens window too, in Java.")
@options.file_option("--csv", "Write the grades.")
@click.option(
    "--gradebook", type=_PATH, metavar="FILE", help="A course system's, to copy to --csv."
)
@click.option("--column", metavar="HEADING", help="Which of its columns to fill in.")
@click.option(
    "--feedback",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Write a page for each student.",
)
@click.option("--points", type=_PATH, metavar="FILE", help="Your own points for the checks.")
@click.option("--list", "listing", is_flag=True, help="Print the checks, as a file for --points.")
@click.option(
    "--due",
    type=click.DateTime(["%Y-%m-%d %H:%M"]),
    metavar="TIME",
    help='For Blackboard: "2026-10-30 23:59".',
)
@click.option("--single", is_flag=True, help="All of PATH is one student's.")
@click.option(
    "--replay", metavar="CALLS", help="Show what these calls do, as a failure lists them."
)
@options.json_option
def check(
    game: str,
    target: int | None,
    variant: str | None,
    path: str | None,
    bots: bool,
    window: bool,
    csv: Path | None,
    gradebook: Path | None,
    column: str | None,
    feedback: Path | None,
    points: Path | None,
    listing: bool,
    due: datetime | None,
    single: bool,
    replay: str | None,
    as_json: bool,
) -> int:
    """Grade solutions of a handout, in Java or Python.

    PATH is a file, a folder or a zip: one student's, or a whole class's.
    """
    folder = Path(options.from_home(game))
    if game.lower() not in GAMES and folder.is_dir():
        settings = read_settings(folder)
        rules, window, command = (
            rules_for(settings.handout.game),
            settings.plays_window,
            folder_for_a_shell(folder),
        )
        grader: Grader = SolutionGrader(settings.handout, window)
        grader.checks, grader.for_a_person = settings.machine_checks, settings.for_a_person
    else:
        rules = rules_for(game, target, variant)
        grader, command = _grader(rules, bots, window), rules.name
    if points:
        grader.checks = read_points(points, grader.checks)
    if listing:
        print(write_points(grader.checks))
        return 0
    if path is None:
        raise RollholdError("Name what to check: a file, a folder or a zip.")
    book = _gradebook(rules, csv, gradebook, column)
    if feedback:
        feedback.mkdir(parents=True, exist_ok=True)
    deadline = due.strftime("%Y-%m-%d-%H-%M-59") if due else ""

    with grader, progress_bar() as progress:
        download = read_download(Path(path), grader.is_solution, deadline, single)
        if isinstance(grader, SolutionGrader) and (window or replay):
            download = with_window_beside(download, Path(path), grader.handout.window_name)
        if grader.sandbox.warning:
            complain(grader.sandbox.warning)
        if replay is not None:
            _replay(grader, download, replay)
            return 0
        reports = grader.grade(download.submissions, progress)
    graded = Graded(rules.name, reports, download.strays, grader.for_a_person)
    if as_json:
        print_json(grades_json(graded))
    elif download.is_class:
        print_class(graded)
    else:
        print_report(graded, command, path)
    if feedback:
        write_feedback(feedback, graded)
    if csv and book:
        for news in book.write_filled(csv, reports):
            complain(news)
    elif csv:
        write_grades(csv, reports)
    return 0 if all(result.is_good for report in reports for result in report.results) else 1


def _grader(rules: Rules, bots: bool, window: bool) -> Grader:
    if bots and window:
        raise RollholdError("A bot has no window: give --bots or --window, not both.")
    if bots:
        from rollhold.grading.bots import BotGrader  # only bots need NumPy

        return BotGrader(rules)
    if rules != rules_for(rules.name):
        raise RollholdError("The handouts fix the rules: --target and --variant are for --bots.")
    return SolutionGrader(handout_for(rules.name), window)


def _gradebook(
    rules: Rules, csv: Path | None, export: Path | None, column: str | None
) -> Gradebook | None:
    """Open the gradebook, if one was given. Refuse a --csv that would overwrite something."""
    if export is None:
        if csv:
            check_is_ours(csv)
        return None
    if csv is None or csv.resolve() == export.resolve():
        raise RollholdError("--gradebook is filled in as a copy: give --csv a new name for it.")
    return Gradebook(export, rules.name, column)


def _replay(grader: Grader, download: Download, calls: str) -> None:
    if len(download.submissions) > 1 or not isinstance(grader, SolutionGrader):
        raise RollholdError("--replay takes one student's solution of a handout.")
    for line in grader.replay(download.submissions[0], calls):
        say(line)
