"""A lock on a folder. Many processes can share it, or one can hold it exclusively."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    def _open(folder: Path) -> int:
        return os.open(folder / "lock", os.O_CREAT | os.O_RDWR)

    def _try_to_lock(handle: int, exclusive: bool) -> None:
        if exclusive:  # Windows needs no shared lock, as it never lets an open file be replaced
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)

    def _try_to_lock(handle: int, exclusive: bool) -> None:
        fcntl.flock(handle, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)


@contextmanager
def locked(folder: Path, exclusive: bool = False, timeout: float = 60) -> Iterator[bool]:
    """Hold the folder's lock, and yield whether it was acquired within `timeout` seconds.

    Where the file system has no locks, the work goes ahead without one.
    """
    with ExitStack() as cleanup:
        acquired = True
        with suppress(OSError):
            handle = _open(folder)
            cleanup.callback(os.close, handle)
            acquired = _wait_for(handle, exclusive, timeout)
        yield acquired


def _wait_for(handle: int, exclusive: bool, timeout: float) -> bool:
    """Try for the lock a hundred times a second, and return whether it was acquired."""
    for _ in range(1 + int(timeout * 100)):
        with suppress(BlockingIOError, PermissionError):
            _try_to_lock(handle, exclusive)
            return True
        time.sleep(0.01)
    return False
