"""A user's program in another process, which we talk to in lines of text."""

import io
import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue
from typing import Any, TextIO

from rollhold.system import keeper

MEMORY_MIB = 1024
LONGEST_LINE = 4 * 2**20
_TICK = 0.1  # seconds


class Silence(Exception):
    """The program gave no line: it has ended, or else the time ran out."""

    def __init__(self, ended: bool) -> None:
        self.ended = ended


def python_running(module: str) -> list[str]:
    """The command to run our module. -P keeps a student's random.py from replacing Python's."""
    return [sys.executable, "-P", "-B", "-m", module]


class Child:
    """The program cannot hang this process, and ends on `close` or when this process does."""

    def __init__(
        self,
        command: Sequence[str],
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.waited = 0.0  # seconds, in all
        self._process: subprocess.Popen[Any]
        self._lines: Queue[bytes] = Queue(maxsize=8)  # so that a flood waits, and fills no memory
        self._closed = False
        self._lifeline: int | None = None
        options: dict[str, Any] = {"cwd": folder, "env": environment}
        if sys.platform == "win32":
            watched = os.getpid()
            options["creationflags"] = subprocess.CREATE_NO_WINDOW
        else:
            watched, self._lifeline = os.pipe()
            options |= {"pass_fds": [watched], "start_new_session": True}
        keeping = [
            sys.executable,
            "-I",
            "-S",
            keeper.__file__,
            str(watched),
            str(MEMORY_MIB * 2**20),
        ]
        options |= {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen([*keeping, *command], stderr=subprocess.DEVNULL, **options)
        if self._lifeline is not None:
            os.close(watched)
        threading.Thread(target=self._relay, daemon=True).start()

    @property
    def had_too_many_processes(self) -> bool:
        """Known once it is closed."""
        return self._process.returncode == keeper.TOO_MANY_PROCESSES

    def send(self, line: str) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # one that has ended is found out by `receive`
            self._process.stdin.write(f"{line}\n".encode())
            self._process.stdin.flush()

    def receive(self, patience: float) -> str:
        """The next line. Time is counted in ticks, so that a spell suspended does not count."""
        deadline = self.waited + patience
        while self.waited < deadline:
            began = time.monotonic()
            try:
                line = self._lines.get(timeout=_TICK)
            except Empty:
                continue
            finally:
                self.waited += min(time.monotonic() - began, _TICK)
            if not line:
                raise Silence(ended=True)
            return line.decode(errors="replace").rstrip("\r\n")
        raise Silence(ended=False)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if self._lifeline is None:
            self._process.kill()
        else:
            os.close(self._lifeline)
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()

    def _relay(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            line = b"to come"
            while line:
                line = output.readline(LONGEST_LINE)
                while not self._hand_over(line):
                    if self._closed:
                        return

    def _hand_over(self, line: bytes) -> bool:
        try:
            self._lines.put(line, timeout=_TICK)
        except Full:
            return False
        return True


def take_pipes() -> tuple[TextIO, TextIO]:
    """For a child in Python: keep the pipes for us, so that what the user's code prints is lost."""
    ours = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # so that any text prints
    return ours
