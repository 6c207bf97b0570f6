"""The `rollhold` command. Commands import what they need as they run, to keep the start quick."""

import io
import os
import sys
from typing import Any, NoReturn

import click

from rollhold import __version__
from rollhold.cli import coach_commands, lab_commands, play_commands, record_commands
from rollhold.cli.failures import plain_errors
from rollhold.cli.options import terminal_option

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
        play_commands.go_on()


def main(arguments: list[str] | None = None) -> NoReturn:
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every terminal can show every name
    with plain_errors():
        sys.exit(rollhold.main(arguments, prog_name="rollhold", standalone_mode=False))
