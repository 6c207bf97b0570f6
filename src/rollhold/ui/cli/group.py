"""The commands, gathered under one name."""

from importlib import import_module
from typing import Any

import click

from rollhold import __version__
from rollhold.app.opening import resume_or_start
from rollhold.errors import RollholdError
from rollhold.ui.cli.failures import plain_errors
from rollhold.ui.cli.front_end import play_game
from rollhold.ui.cli.options import terminal_option

# Each command's module and summary. A module is imported only if its command runs.
COMMANDS = {
    "play": ("play", "Start a new game of pig or sevens."),
    "resume": ("play", "Go on with an unfinished game."),
    "host": ("host", "Let friends play from their phones and browsers."),
    "auto": ("play", "Print the handout's self-playing game."),
    "odds": ("coach", "The chance of winning by rolling and by stopping."),
    "review": ("coach", "Tell luck from skill in one game."),
    "practice": ("coach", "Ten puzzles, on your costliest habit or mixed."),
    "assign": ("assign", "Make an assignment's files, to hand out."),
    "check": ("check", "Grade solutions of the handouts, or bots."),
    "mark": ("mark", "Mark an assignment's class, in your browser."),
    "solve": ("lab", "Work out perfect play, and a rule of thumb."),
    "match": ("match", "Exact chances between players."),
    "simulate": ("lab", "Play many games with random dice."),
    "history": ("history", "List your games."),
    "stats": ("history", "Your strength, habits, results, and the dice's fairness."),
    "export": ("history", "Give a game as a record."),
    "import": ("history", "Add records to your history."),
}
EXAMPLES = """\b
Examples:
  rollhold
  rollhold play sevens --name Ada --name Ben
  rollhold play pig --computer perfect --terminal
  rollhold host
  rollhold odds pig --mine 50 --theirs 50 --points 15
  rollhold solve pig --plot map.png
  rollhold match pig hold-at-25 classic perfect
  rollhold review
  rollhold assign sevens project3
  rollhold check pig Pig.java
  rollhold mark project3

`rollhold COMMAND --help` says more about each."""


class _Commands(click.Group):
    """Loads each command on demand, and handles errors before click's own handlers see them."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with plain_errors():  # --help prints from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with plain_errors():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        module = import_module(f"rollhold.ui.cli.commands.{COMMANDS[name][0]}")
        found = (each for each in vars(module).values() if isinstance(each, click.Command))
        return next(command for command in found if command.name == name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    epilog=EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="rollhold %(version)s")
@terminal_option
@click.pass_context
def rollhold(context: click.Context, terminal: bool) -> None:
    """Pig and Sevens: roll again, or stop?

    With no command, goes on with your latest game if it is unfinished, or starts a new one.
    """
    context.obj = terminal  # --terminal may come before a command's name, as well as after it
    if context.invoked_subcommand is None:
        play_game(resume_or_start, terminal)


def run(arguments: list[str] | None) -> int | None:
    """Run a command, and return its exit status."""
    try:
        status: int | None = rollhold.main(
            arguments, prog_name="rollhold", standalone_mode=False, windows_expand_args=False
        )
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "rollhold"
        problem = " ".join(error.format_message().split())
        raise RollholdError(f"{problem}\nSee `{command} --help`.") from None
    return status
