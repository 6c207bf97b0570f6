"""The commands that play: `play`, `resume` and `auto`."""

import re
from itertools import chain

import click

from rollhold import classic
from rollhold.app import opening
from rollhold.app.setup import set_up
from rollhold.errors import RollholdError
from rollhold.games import SEAT_COUNTS, Rules, Scores, random_faces, read_faces, rules_for
from rollhold.play.game import with_dice
from rollhold.ui.cli import options
from rollhold.ui.cli.front_end import play_game


class _Play(click.Command):
    """Lets --scores take as many numbers as follow it, which click alone cannot."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Join the numbers after --scores into one argument, and then let click parse them all."""
        joined: list[str] = []
        for word in args:
            before_last, last = ["", "", *joined][-2:]
            in_scores = before_last == "--scores" or last.startswith("--scores=")
            if in_scores and re.fullmatch(r"[+-]?\d+", word):
                joined[-1] += f" {word}"
            else:
                joined.append(word)
        return super().parse_args(ctx, joined)


def _scores(text: str) -> Scores:
    return tuple(map(int, text.split()))


@click.command(
    cls=_Play,
    epilog=options.examples(
        "play pig --name Ada --name Ben --name Cy --computer easy --real-dice",
        "play pig --name Ada --computer perfect",
        "play sevens --name Ada --name Ben --target 50",
        'play pig --terminal --dice "34 25 61"',
    ),
)
@options.with_rules
@click.option("--name", "names", multiple=True, help="A person. Repeat it for more.")
@click.option(
    "--computer",
    "computers",
    metavar="PLAYER",
    multiple=True,
    callback=options.expand,
    help=f"A computer, after the people. Repeat it for more. {options.PLAYERS_HELP}",
)
@click.option(
    "--first", type=click.IntRange(1, SEAT_COUNTS[-1]), default=1, metavar="N", help="Who starts."
)
@click.option("--scores", type=_scores, default="", metavar="A B...", help="Starting scores.")
@click.option("--real-dice", is_flag=True, help="You roll, and Rollhold keeps score.")
@options.seed_option
@options.dice_option
@options.terminal_option
@click.pass_obj
def play(
    terminal_first: bool,
    rules: Rules,
    names: tuple[str, ...],
    computers: list[str],
    first: int,
    scores: Scores,
    real_dice: bool,
    seed: int | None,
    dice: str,
    terminal: bool,
) -> None:
    """Start a new game of pig or sevens, for two to six."""
    game = set_up(rules, names, computers, first=first - 1, scores=scores, real_dice=real_dice)
    live = with_dice(game, seed, dice)
    play_game(lambda store: opening.start(store, live), terminal or terminal_first)


@click.command(epilog=options.examples("resume", "resume 7 --terminal"))
@click.argument("number", metavar="[ID]", type=int, required=False)
@options.terminal_option
@click.pass_obj
def resume(terminal_first: bool, number: int | None, terminal: bool) -> None:
    """Go on with an unfinished game, by default the latest."""
    play_game(lambda store: opening.resume(store, number), terminal or terminal_first)


@click.command(epilog=options.examples("auto pig --seed 15", 'auto sevens --dice "161616 1216 21"'))
@click.argument("game")
@options.seed_option
@options.dice_option
def auto(game: str, seed: int | None, dice: str) -> None:
    """Print the handout's self-playing game of pig or sevens."""

    title = rules_for(game).name.title()
    if title not in classic.__all__:
        raise RollholdError(f"{title} has no handout, and so no self-playing game to print.")
    getattr(classic, title)(dice=chain(read_faces(dice), random_faces(seed))).autoGame()
