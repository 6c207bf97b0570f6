"""Turns what goes wrong into a line or two and an exit status, with no traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from rollhold.errors import RollholdError


def complain(message: str) -> None:
    # File names may hold control characters, which a terminal would obey.
    safe = "".join(c if c >= " " or c == "\n" else "?" for c in message)
    print(f"rollhold: {safe}", file=sys.stderr)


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
        if isinstance(error, BrokenPipeError):
            _fail("The output was closed before all of it was written.")
        _fail(f"{error.filename or 'Cannot go on'}: {error.strerror}.")


def _fail(message: str, status: int = 2) -> NoReturn:
    with suppress(OSError):
        complain(message)
    sys.exit(status)
