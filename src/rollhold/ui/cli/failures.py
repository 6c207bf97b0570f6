"""Turns whatever goes wrong into a line or two and an exit status, with no traceback."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from rollhold.errors import RollholdError, without_controls

BAD_INPUT, INTERRUPTED, OUTPUT_CLOSED = 2, 130, 141  # exit statuses; the last two are the shell's


def complain(message: str) -> None:
    """Print a problem on standard error."""
    print(f"rollhold: {without_controls(message)}", file=sys.stderr)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Catch the errors that a user can cause, and exit with a message and a status."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except RollholdError as error:
        _fail(str(error))
    except KeyboardInterrupt:
        _fail("Interrupted.", INTERRUPTED)
    except OSError as error:
        # Python flushes the output once more as it exits, and that must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or on_windows:
            sys.exit(OUTPUT_CLOSED)  # the reader, such as `head`, has seen all that it wants
        _fail(f"{error.filename or 'Cannot go on'}: {error.strerror}.")


def _fail(message: str, status: int = BAD_INPUT) -> NoReturn:
    with suppress(OSError):
        complain(message)
    sys.exit(status)
