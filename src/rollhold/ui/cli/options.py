"""Arguments and options that several commands share."""

import glob
import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from rollhold.errors import RollholdError
from rollhold.games import GAMES, TARGETS, Rules, rules_for
from rollhold.games.turn_graph import NO_CHOICE, turn_graph

PICTURES = (".png", ".svg", ".pdf")
PLAYERS_HELP = (
    "A PLAYER is easy, classic, perfect, hold-at-N (Pig), pass-at-N (Sevens), "
    "or a bot's file ending in .py."
)
BOT_HELP = """A bot is a file such as this. It answers True to roll again, or False to stop.
The position has mine, theirs, points, dice_left and target.

\b
def roll_again(position):
    return position.points < 20"""


def examples(*commands: str) -> str:
    """Format example commands for the end of a command's help."""
    return "\b\nExamples:\n" + "\n".join(f"  rollhold {command}" for command in commands)


def rules_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Decorate a command to take GAME, --target and --variant."""
    variants = [variant for kind in GAMES.values() for variant in kind.rules.variants]
    target = click.option(
        "--target", type=int, metavar="N", help=f"From {TARGETS[0]} to {TARGETS[-1]}."
    )
    variant = click.option("--variant", metavar="NAME", help=f"For Pig: {', '.join(variants)}.")
    return click.argument("game")(target(variant(command)))


def with_rules(command: Callable[..., Any]) -> Callable[..., Any]:
    """Do as `rules_options` does, and pass the three on to the command as one Rules."""

    @rules_options
    @wraps(command)
    def with_them(game: str, target: int | None, variant: str | None, **rest: Any) -> Any:
        return command(rules_for(game, target, variant), **rest)

    return with_them


def _writable(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Check an output file's name at once, so that no long work is wasted on a bad one."""
    if path is None:
        return None
    path = Path(from_home(str(path)))
    if option.name == "plot" and path.suffix.lower() not in PICTURES:
        raise RollholdError(f"Cannot draw {path}: end its name in {', '.join(PICTURES)}.")
    if not path.name or not path.parent.is_dir():
        raise RollholdError(f"Cannot write {path}: there is no folder {path.parent}.")
    if option.name == "csv" and _holds_something_else(path):
        raise RollholdError(
            f"{path} is not a CSV file, and is left as it is. Give --csv a new name."
        )
    return path


def _holds_something_else(path: Path) -> bool:
    """Whether the file exists, and is not a CSV file.

    If a user types `--csv bots/*.py` and forgets the file's name, a bot would be overwritten.
    """
    if path.suffix.lower() == ".csv" or not path.is_file():
        return False
    with path.open("rb") as file:
        return not re.match(rb"(\xef\xbb\xbf)?\w+(,\w+)+\r\n|\Z", file.read(200))


def file_option(name: str, purpose: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make an option that names a file to write."""
    kind = click.Path(dir_okay=False, readable=False, path_type=Path)
    return click.option(name, type=kind, callback=_writable, help=purpose)


def check_map(rules: Rules, plot: Path | None) -> None:
    """Refuse to plot the map of a game that has no choice in it."""
    if plot and not turn_graph(rules).choices:
        raise RollholdError(f"{NO_CHOICE} There is no map to draw.")


def csv_options(purpose: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make the --csv and --excel options."""
    excel = click.option("--excel", is_flag=True, help="Mark the CSV file as UTF-8, for Excel.")
    return lambda command: file_option("--csv", purpose)(excel(command))


def from_home(name: str) -> str:
    """Expand ~ and %VARIABLES% on Windows, where the shell leaves that to programs."""
    if sys.platform != "win32":
        return name
    return os.path.expandvars(os.path.expanduser(name))  # noqa: PTH111 (Path's own can raise)


def expand(context: click.Context, option: click.Parameter, names: Sequence[str]) -> list[str]:
    """Expand ~ and patterns such as *.py on Windows, where the shell leaves that to programs."""
    if sys.platform != "win32":
        return list(names)
    patterns = map(from_home, names)
    return [name for each in patterns for name in sorted(glob.glob(each)) or [each]]  # noqa: PTH207


def expand_one(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    return from_home(name) if name else name


def layout_option(command: Callable[..., Any]) -> Callable[..., Any]:
    """Decorate a command to take --layout, which it gets as a Layout or None."""
    from rollhold.grading.downloads.submissions import Layout  # few commands need this

    return click.option(
        "--layout",
        type=click.Choice(
            [each.value for each in Layout if each is not Layout.SINGLE], case_sensitive=False
        ),
        callback=lambda context, option, name: Layout(name) if name else None,
        metavar="NAME",
        help="How a class's files are laid out, if you are asked.",
    )(command)


terminal_option = click.option("--terminal", is_flag=True, help="Play here, with no window.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
seed_option = click.option("--seed", type=int, metavar="N", help="The same seed, the same dice.")
dice_option = click.option("--dice", default="", metavar="FACES", help='Rolled first: "34 25".')
