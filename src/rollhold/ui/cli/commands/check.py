"""`check`: grades one student, or a class. `ui/cli/checking.py` does the work."""

from pathlib import Path
from typing import Any

import click

from rollhold.errors import RollholdError, quoted
from rollhold.games import GAMES, rules_for
from rollhold.grading.assignment.reading import is_assignment, read_settings
from rollhold.grading.assignment.settings import SETTINGS_FILE
from rollhold.grading.grader import Grader
from rollhold.grading.handouts.catalogue import handout_for
from rollhold.grading.marking.points import read_points, write_points
from rollhold.grading.solutions import SolutionGrader
from rollhold.ui.cli import options
from rollhold.ui.cli.checking import Request, check_assignment, check_download
from rollhold.ui.cli.failures import complain
from rollhold.ui.reports.text import folder_for_a_shell

_PATH = click.Path(path_type=Path)


@click.command(
    epilog=options.examples(
        "check project3 submissions.zip --gradebook export.csv",
        "check project3",
        'check project3 Pig.java --student "Jane Doe"',
        "check pig Pig.java",
        "check sevens submissions.zip --window --csv grades.csv --feedback feedback/",
        "check pig bots.zip --bots --csv grades.csv",
    )
)
@options.rules_options
@click.argument("path", required=False, callback=options.expand_one)
@click.option("--bots", is_flag=True, help="Grade bots, by their chance against perfect play.")
@click.option("--window", is_flag=True, help="Play and grade the Sevens window too, in Java.")
@options.file_option("--csv", "Write the grades.")
@click.option("--gradebook", type=_PATH, metavar="FILE", help="A course system's, to fill in.")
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
    help='Say who was later than this: "2026-10-30 23:59".',
)
@options.layout_option
@click.option("--single", is_flag=True, help="All of PATH is one student's.")
@click.option("--student", metavar="NAME", help="Add PATH to an assignment, as this student's.")
@click.option("--undo", type=int, metavar="N", help="Take back an assignment's import number N.")
@click.option("--seen", is_flag=True, help="You have looked at the grades that moved.")
@click.option(
    "--replay", metavar="CALLS", help="Show what these calls do, as a failure lists them."
)
@options.json_option
def check(
    game: str,
    target: int | None,
    variant: str | None,
    bots: bool,
    window: bool,
    points: Path | None,
    listing: bool,
    **given: Any,
) -> int:
    """Grade solutions of a handout, in Java or Python.

    GAME is pig, sevens, or a folder that `rollhold assign` has made. That folder keeps the class's
    work, your marks and the final grades. PATH is a file, a folder or an archive: one student's, or
    a whole class's. With a folder and no PATH, the grades are worked out again.
    """
    folder, request = Path(options.from_home(game)), Request(game, **given)
    if request.layout and (request.single or request.student):
        raise RollholdError("--layout is for a class, and --single and --student for one student.")
    if game.lower() not in GAMES and folder.is_dir():
        unfit = {
            "--target": target,
            "--variant": variant,
            "--bots": bots,
            "--points": points,
            "--due": request.due,
        }
        for option, value in unfit.items():
            if value is not None and value is not False:
                raise RollholdError(
                    f"{option} goes with a game's name. {folder} has its {SETTINGS_FILE}."
                )
        if listing or not is_assignment(folder):  # reading says what is missing
            print(write_points(read_settings(folder).machine_checks))
            return 0
        return check_assignment(folder, request._replace(game=folder_for_a_shell(folder)))

    grader = _grader(game, target, variant, bots, window)
    if is_assignment(folder):
        complain(f"This checks the handout. To use your own settings, write ./{game} for {game}.")
    if request.student or request.undo is not None or request.seen:
        option = "--student" if request.student else "--seen" if request.seen else "--undo"
        raise RollholdError(f"{option} is for an assignment: name its folder in place of the game.")
    if points:
        grader.checks = read_points(points, grader.checks)
    if listing:
        print(write_points(grader.checks))
        return 0
    return check_download(grader, game.lower(), request._replace(game=game.lower()))


def _grader(game: str, target: int | None, variant: str | None, bots: bool, window: bool) -> Grader:
    if game.lower() not in GAMES:
        raise RollholdError(
            f"There is no game {quoted(game)}: choose {', '.join(GAMES)} or an assignment's folder."
        )
    rules = rules_for(game, target, variant)
    if bots and window:
        raise RollholdError("A bot has no window: give --bots or --window, not both.")
    if bots:
        from rollhold.grading.bots import BotGrader  # only bots need NumPy

        return BotGrader(rules)
    if rules != rules_for(rules.name):
        raise RollholdError(
            "The handouts fix the rules: --target and --variant are for --bots. "
            "For another target, see `rollhold assign`."
        )
    return SolutionGrader(handout_for(rules.name), window)
