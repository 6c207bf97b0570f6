"""A temporary folder for students' code, which is removed even if Rollhold is told to stop."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

# The signals that would end Python before it could tidy up. Not every system has them all.
_NAMES = "INT TERM HUP QUIT BREAK USR1 USR2 ALRM VTALRM PROF XCPU IO PWR"
_SIGNALS = [getattr(signal, f"SIG{n}") for n in _NAMES.split() if hasattr(signal, f"SIG{n}")]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yield a new folder, and remove it afterwards.

    Meanwhile a signal raises an exception, so that every `with` and `finally` gets to run.
    """
    in_main = threading.current_thread() is threading.main_thread()  # only it may set handlers
    usual = (signal.SIG_DFL, signal.default_int_handler)
    ours = [number for number in _SIGNALS if in_main and signal.getsignal(number) in usual]

    def shut_out_signals() -> None:
        for number in ours:
            signal.signal(number, lambda *_: None)

    def stop(number: int, frame: object) -> None:
        shut_out_signals()  # a second Ctrl-C must not interrupt the tidying
        if number == signal.SIGINT:
            raise KeyboardInterrupt
        sys.exit(128 + number)  # the status that a shell would report

    with ExitStack() as cleanup:
        for number in ours:
            cleanup.callback(signal.signal, number, signal.signal(number, stop))
        folder = TemporaryDirectory(prefix="rollhold-", ignore_cleanup_errors=True)
        path = Path(cleanup.enter_context(folder)).resolve()
        cleanup.callback(shut_out_signals)
        yield path
