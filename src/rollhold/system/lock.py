"""A lock on a folder, which many processes may share, or one may have alone."""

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
def locked(folder: Path, alone: bool = False, patience: float = 60) -> Iterator[bool]:
    """Gives False if others still held it after so many seconds."""
    with ExitStack() as cleanup:
        is_ours = True
        with suppress(OSError):
            handle = _open(folder)
            cleanup.callback(os.close, handle)
            is_ours = _wait_for(handle, alone, patience)
        yield is_ours


def _wait_for(handle: int, alone: bool, patience: float) -> bool:
    for _ in range(1 + int(patience * 100)):
        with suppress(BlockingIOError, PermissionError):
            _try(handle, alone)
            return True
        time.sleep(0.01)
    return False
