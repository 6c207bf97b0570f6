"""The commands, gathered under one name."""

from typing import Any

import click

from rollhold import __version__
from rollhold.cli import coach_commands, lab_commands, play_commands, record_commands
from rollhold.cli.failures import plain_errors
from rollhold.cli.options import terminal_option
from rollhold.cli.sitting import Sitting
from rollhold.errors import RollholdError

EXAMPLES = """\b
Examples:
  rollhold
  rollhold play sevens --name Ada --name Ben
  rollhold play pig --computer perfect --terminal
  rollhold odds pig --mine 50 --theirs 50 --points 15
  rollhold solve pig --plot map.png
  rollhold match pig hold-at-25 classic perfect
  rollhold review

`rollhold COMMAND --help` says more about each."""


class _Commands(click.Group):
    """Gets to a closed pipe before click does, which would leave without a word."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with plain_errors():  # --help prints from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with plain_errors():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    epilog=EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"]},
    commands=[
        *play_commands.COMMANDS,
        *coach_commands.COMMANDS,
        *lab_commands.COMMANDS,
        *record_commands.COMMANDS,
    ],
)
@click.version_option(__version__, message="rollhold %(version)s")
@terminal_option
@click.pass_context
def rollhold(context: click.Context, terminal: bool) -> None:
    """Pig and Sevens: roll again, or stop?

    With no command, goes on with your latest game if it is unfinished, or starts a new one.
    """
    context.obj = terminal
    if context.invoked_subcommand is None:
        Sitting(terminal).go_on()


def run(arguments: list[str] | None) -> int | None:
    """Run a command, and give its exit status. Given None, click expands *.py on Windows too."""
    try:
        status: int | None = rollhold.main(arguments, prog_name="rollhold", standalone_mode=False)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "rollhold"
        problem = " ".join(error.format_message().split())
        raise RollholdError(f"{problem}\nSee `{command} --help`.") from None
    return status
