"""Turns what goes wrong into a line or two and an exit status, with no traceback."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from rollhold.errors import RollholdError, harmless


def complain(message: str) -> None:
    print(f"rollhold: {harmless(message)}", file=sys.stderr)


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except RollholdError as error:
        _fail(str(error))
    except KeyboardInterrupt:
        _fail("Interrupted.", status=130)
    except OSError as error:
        # Python flushes once more as it exits, and that must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or on_windows:
            _fail("The output was closed before all of it was written.")
        _fail(f"{error.filename or 'Cannot go on'}: {error.strerror}.")


def _fail(message: str, status: int = 2) -> NoReturn:
    with suppress(OSError):
        complain(message)
    sys.exit(status)
