"""The commands that play: `play`, `resume` and `auto`."""

from dataclasses import replace
from itertools import chain

import click

from rollhold.cli import options
from rollhold.cli.sitting import Sitting
from rollhold.dice import random_faces, read_faces
from rollhold.errors import RollholdError
from rollhold.games import rules_for
from rollhold.games.rules import Rules, Scores
from rollhold.lineup import line_up
from rollhold.players import opponent
from rollhold.progress import quietly
from rollhold.records import autosave
from rollhold.records.autosave import SavedTable
from rollhold.records.setups import remember_setup
from rollhold.table import with_dice


def _sitting(terminal: bool) -> Sitting:
    """--terminal may stand before the command's name, as well as after it."""
    return Sitting(terminal or click.get_current_context().obj)


@click.command(
    epilog=options.examples(
        "play pig --name Ada --computer perfect",
        "play sevens --name Ada --name Ben --target 50",
        'play pig --terminal --dice "34 25 61"',
    )
)
@options.with_rules
@click.option("--name", "names", multiple=True, help="Once for player 1; twice for two people.")
@click.option("--computer", metavar="PLAYER", help=f"Player 2. {options.PLAYERS_HELP}")
@click.option("--first", type=click.IntRange(1, 2), default=1, metavar="1|2", help="Who starts.")
@click.option("--scores", type=(int, int), default=(0, 0), metavar="A B", help="Starting scores.")
@options.seed_option
@options.dice_option
@options.terminal_option
def play(
    rules: Rules,
    names: tuple[str, ...],
    computer: str | None,
    first: int,
    scores: Scores,
    seed: int | None,
    dice: str,
    terminal: bool,
) -> None:
    """Start a new game of pig or sevens."""
    game = with_dice(replace(line_up(rules, names, computer, scores), first=first - 1), seed, dice)
    if game.bot_path:
        with opponent(game) as bot:
            bot.get_ready(quietly)  # refuse a broken one before the game begins
    sitting = _sitting(terminal)
    store = sitting.store
    remember_setup(store, game)
    sitting.play(SavedTable(store, game))


@click.command(epilog=options.examples("resume", "resume 7 --terminal"))
@click.argument("number", metavar="[ID]", type=int, required=False)
@options.terminal_option
def resume(number: int | None, terminal: bool) -> None:
    """Go on with an unfinished game, by default the latest."""
    sitting = _sitting(terminal)
    store = sitting.store
    if number is None:
        number = next((entry.number for entry in store.entries() if entry.winner is None), None)
    if number is None:
        raise RollholdError("No game is unfinished. `rollhold play pig` starts one.")
    table = autosave.resume(store, number)
    if table.winner is not None:
        raise RollholdError(f"Game {number} is over. `rollhold review {number}` goes through it.")
    sitting.play(table)


@click.command(epilog=options.examples("auto pig --seed 15", 'auto sevens --dice "161616 1216 21"'))
@click.argument("game")
@options.seed_option
@options.dice_option
def auto(game: str, seed: int | None, dice: str) -> None:
    """Print the handout's self-playing game of pig or sevens."""
    from rollhold import classic

    handout = getattr(classic, rules_for(game).name.title())
    handout(dice=chain(read_faces(dice), random_faces(seed))).autoGame()


COMMANDS = [play, resume, auto]
