"""The commands that play: `play`, `resume` and `auto`."""

from dataclasses import replace
from itertools import chain

import click

from rollhold import classic
from rollhold.app import opening
from rollhold.app.setup import set_up
from rollhold.games import rules_for
from rollhold.games.dice import random_faces, read_faces
from rollhold.games.rules import Rules, Scores
from rollhold.play.table import with_dice
from rollhold.ui.cli import options
from rollhold.ui.cli.front_end import FrontEnd


def _front_end(terminal: bool) -> FrontEnd:
    """--terminal may stand before the command's name, as well as after it."""
    return FrontEnd(terminal or click.get_current_context().obj)


@click.command(
    epilog=options.examples(
        "play pig --name Ada --computer perfect",
        "play sevens --name Ada --name Ben --target 50",
        'play pig --terminal --dice "34 25 61"',
    )
)
@options.with_rules
@click.option("--name", "names", multiple=True, help="Once for player 1; twice for two people.")
@click.option(
    "--computer",
    metavar="PLAYER",
    callback=options.expand_one,
    help=f"Player 2. {options.PLAYERS_HELP}",
)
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
    game = with_dice(replace(set_up(rules, names, computer, scores), first=first - 1), seed, dice)
    _front_end(terminal).play(lambda store: opening.start(store, game))


@click.command(epilog=options.examples("resume", "resume 7 --terminal"))
@click.argument("number", metavar="[ID]", type=int, required=False)
@options.terminal_option
def resume(number: int | None, terminal: bool) -> None:
    """Go on with an unfinished game, by default the latest."""
    _front_end(terminal).play(lambda store: opening.resume(store, number))


@click.command(epilog=options.examples("auto pig --seed 15", 'auto sevens --dice "161616 1216 21"'))
@click.argument("game")
@options.seed_option
@options.dice_option
def auto(game: str, seed: int | None, dice: str) -> None:
    """Print the handout's self-playing game of pig or sevens."""

    handout = getattr(classic, rules_for(game).name.title())
    handout(dice=chain(read_faces(dice), random_faces(seed))).autoGame()
