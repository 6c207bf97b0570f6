"""Prints to the terminal. Everything is printed as plain text, and never read as markup."""

import json
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import rich.progress
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from rollhold.errors import without_controls
from rollhold.progress import Progress

QUIET_SECONDS = 1.0  # work shorter than this shows no progress
LOG_SECONDS = 5.0  # between lines of progress in a file, where no bar can be drawn


def width() -> int:
    """Return how many characters fit on a line. Files and pipes have no limit."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize


def say(text: str = "", style: str | None = None) -> None:
    """Print a paragraph. On a terminal, wrap it and use a style such as "bold"."""
    text = without_controls(text)
    if sys.stdout.isatty():
        Console(width=width()).print(Text(text, style=style or ""))
    else:
        print(text)


def print_hint(advice: str, chances: str, reason: str) -> None:
    say(advice, "bold")
    if chances:
        say(chances)
    say(reason)


def print_advice(points: Sequence[tuple[str, str]]) -> None:
    """Print each point's heading, and then its text."""
    for heading, text in points:
        say(f"\n{heading}", "bold")
        say(text)


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_columns(header: Sequence[str], rows: Sequence[Sequence[object]], align: str) -> None:
    """Print a table. `align` has < or > for each column.

    If the table is too wide, each row is printed as a paragraph. We do not use rich's tables, which
    take seconds for ten thousand rows.
    """
    lines = [header, *([without_controls(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    if sum(widths) + 2 * (len(widths) - 1) > width():
        for line in lines[1:]:
            cells = [f"{title}: {cell}" for title, cell in zip(header, line, strict=True) if cell]
            say("; ".join(cells) + "\n")
        return
    for line in lines:
        cells = []
        for cell, room, side in zip(line, widths, align, strict=True):
            padding = " " * (room - cell_len(cell))
            cells.append(cell + padding if side == "<" else padding + cell)
        if line is header:
            say("  ".join(cells).rstrip(), "bold")
        else:
            print("  ".join(cells).rstrip())


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Yield a function that shows progress on standard error, once a second has passed."""
    due = time.monotonic() + QUIET_SECONDS
    show: Progress | None = None

    def report(task: str, done: float) -> None:
        nonlocal due, show
        if time.monotonic() >= due:
            on_terminal = sys.stderr.isatty()
            show = show or (_start_bar(cleanup) if on_terminal else _log)
            show(without_controls(task), done)
            due = time.monotonic() + (0.05 if on_terminal else LOG_SECONDS)

    with ExitStack() as cleanup:
        yield report


def _log(task: str, done: float) -> None:
    print(f"{task}: {done:.0%}", file=sys.stderr, flush=True)


def _start_bar(cleanup: ExitStack) -> Progress:
    """Show a progress bar until `cleanup` ends, and return the function that moves it."""
    bar = rich.progress.Progress(
        rich.progress.TextColumn("{task.description}", markup=False),
        rich.progress.BarColumn(),
        rich.progress.TaskProgressColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    line = cleanup.enter_context(bar).add_task("", total=1)
    return lambda task, done: bar.update(line, description=task, completed=done)
