"""A lock on a folder, which many processes may share, or one may have alone."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

PATIENCE = 60  # seconds

if sys.platform == "win32":
    import msvcrt

    def _open(folder: Path) -> int:
        return os.open(folder / "lock", os.O_CREAT | os.O_RDWR)

    def _try(handle: int, alone: bool) -> None:
        if alone:  # Windows has no shared lock, but itself guards a file that is in use
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)

    def _try(handle: int, alone: bool) -> None:
        fcntl.flock(handle, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)


@contextmanager
def locked(folder: Path, alone: bool = False) -> Iterator[None]:
    """Where the file system has no locks, this does nothing."""
    with ExitStack() as cleanup:
        with suppress(OSError):
            handle = _open(folder)
            cleanup.callback(os.close, handle)
            _wait_for(handle, alone)
        yield


def _wait_for(handle: int, alone: bool) -> None:
    for _ in range(PATIENCE * 100):
        with suppress(BlockingIOError, PermissionError):
            return _try(handle, alone)
        time.sleep(0.01)
    return None
