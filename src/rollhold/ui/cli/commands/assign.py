"""`assign`: makes everything that a teacher hands out."""

from pathlib import Path

import click

from rollhold.errors import RollholdError
from rollhold.games import GAMES, rules_for
from rollhold.grading.assignment.languages import Language
from rollhold.grading.assignment.making import HANDOUT_FOLDER, Change, make_assignment
from rollhold.grading.assignment.settings import SETTINGS_FILE
from rollhold.ui.cli import options
from rollhold.ui.reports.text import folder_for_a_shell
from rollhold.ui.terminal.output import say


@click.command(
    epilog=options.examples(
        "assign sevens project3", "assign pig project3 --language python", "assign project3"
    )
)
@click.argument("words", nargs=-1, required=True, metavar="[GAME] FOLDER")
@click.option(
    "--language",
    type=click.Choice([language.value for language in Language], case_sensitive=False),
    help="The students' language. It is Java unless you say otherwise.",
)
def assign(words: tuple[str, ...], language: str | None) -> None:
    """Make an assignment: its settings, the students' files, and a zip for Gradescope.

    If FOLDER has settings already, the rest is remade from them. A file that you have changed is
    never overwritten.
    """
    *games, name = words
    if len(games) > 1 or (not games and name.lower() in GAMES):
        raise RollholdError("Name a game and then a folder, as in `rollhold assign pig project3`.")
    game = rules_for(games[0]).name if games else None
    folder = Path(options.from_home(name))
    changes = make_assignment(folder, game, Language(language) if language else None)

    for file, change in changes.items():
        if change is not Change.SAME:
            say(f"{folder / file}: {change}", "yellow" if change is Change.OUTDATED else None)
    if set(changes.values()) == {Change.SAME}:
        say("Everything is up to date.")
    typed = folder_for_a_shell(folder)
    give = (
        "See to what does not fit, and then give" if Change.OUTDATED in changes.values() else "Give"
    )
    say(f"\n{give} your students the folder {folder / HANDOUT_FOLDER}.")
    say(f"To change it, edit {SETTINGS_FILE} and run: rollhold assign {typed}")
    say(f"To grade what they hand in, run: rollhold check {typed} submissions.zip")
