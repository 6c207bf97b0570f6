"""The `rollhold` command. Each part is imported only when it is needed, to keep the start quick."""

import gc
import io
import os
import sys

from rollhold.app.opening import resume_or_start
from rollhold.ui.cli.failures import plain_errors
from rollhold.ui.cli.front_end import play_game


def main(arguments: list[str] | None = None) -> None:
    """Run the command, with these arguments or else the process's own."""
    gc.set_threshold(50_000)  # starting up makes many objects and almost no garbage
    # Our matrices are small. On a busy machine, threads that wait for each other are far slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _mend_streams()
    with plain_errors():
        if arguments or (arguments is None and sys.argv[1:]) or "_ROLLHOLD_COMPLETE" in os.environ:
            from rollhold.ui.cli.group import run  # with nothing to parse, click need not load

            sys.exit(run(arguments))
        play_game(resume_or_start)


def _mend_streams() -> None:
    """Make sure that the standard streams exist, and can carry any name without an error."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed, or started with no console
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), "r+", encoding="utf-8"))
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe an old code page, which has few letters.
            to_utf8 = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
            # Not every terminal can show every name.
            stream.reconfigure(encoding="utf-8" if to_utf8 else None, errors="replace")
