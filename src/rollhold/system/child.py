"""Runs a user's program in a child process, and talks to it in lines of text."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue
from typing import Any

from rollhold.system import supervisor
from rollhold.system.cores import stop_if_cancelled
from rollhold.system.in_child import MEMORY_MIB

MAX_LINE_BYTES = 4 * 2**20
_POLL_SECONDS = 0.1


class NoReply(Exception):
    """The program sent no line. `ended` is true if it has exited, and false on a timeout."""

    def __init__(self, ended: bool) -> None:
        self.ended = ended


def python_running(module: str) -> list[str]:
    """Return the command that runs one of Rollhold's modules in a new Python.

    The -P option stops a student's file called random.py from replacing Python's own.
    """
    return [sys.executable, "-P", "-B", "-m", module]


class Child:
    """A running program. It cannot hang this process, and it ends on `close` or when we exit."""

    def __init__(
        self,
        command: Sequence[str],
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.waited = 0.0  # the seconds that `receive` has spent waiting so far
        # The queue is small, so that a program that floods us with output has to wait.
        self._lines: Queue[bytes] = Queue(maxsize=8)
        self._closed = False
        self._watched_pipe: int | None = None
        options: dict[str, Any] = {"cwd": folder, "env": environment}
        if sys.platform == "win32":
            watched = os.getpid()
            options["creationflags"] = subprocess.CREATE_NO_WINDOW
        else:
            watched, self._watched_pipe = os.pipe()
            options |= {"pass_fds": [watched], "start_new_session": True}
        script = [sys.executable, "-I", "-S", supervisor.__file__]
        self._process: subprocess.Popen[Any] = subprocess.Popen(
            [*script, str(watched), str(MEMORY_MIB * 2**20), *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            **options,
        )
        if self._watched_pipe is not None:
            os.close(watched)
        threading.Thread(target=self._read_lines, daemon=True).start()

    @property
    def had_too_many_processes(self) -> bool:
        """Whether the program was killed for starting too many. Ask after `close`."""
        return self._process.returncode == supervisor.TOO_MANY_PROCESSES

    def was_killed(self) -> bool:
        """Whether a signal from outside ended the program. Ask once its output has ended."""
        with suppress(subprocess.TimeoutExpired):
            status = self._process.wait(timeout=5)
            return status < 0 or status == supervisor.KILLED
        return False

    def send(self, line: str) -> None:
        """Write a line to the program's input."""
        assert self._process.stdin
        with suppress(OSError, ValueError):  # if it has ended, `receive` will say so
            self._process.stdin.write(f"{line}\n".encode())
            self._process.stdin.flush()

    def receive(self, timeout: float) -> str:
        """Return the program's next line, or raise NoReply after `timeout` seconds.

        Time is added up in short polls, so that time spent suspended by Ctrl-Z does not count.
        """
        deadline = self.waited + timeout
        while self.waited < deadline:
            stop_if_cancelled()
            began = time.monotonic()
            try:
                line = self._lines.get(timeout=_POLL_SECONDS)
            except Empty:
                continue
            finally:
                self.waited += min(time.monotonic() - began, _POLL_SECONDS)
            if not line:
                raise NoReply(ended=True)
            return line.decode(errors="replace").rstrip("\r\n")
        raise NoReply(ended=False)

    def close(self) -> None:
        """Kill the program, with every process that it has started."""
        if self._closed:
            return
        self._closed = True
        if self._watched_pipe is None:
            self._process.kill()
        else:
            os.close(self._watched_pipe)
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()

    def _read_lines(self) -> None:
        """Move the program's output into the queue, on a thread. An empty line marks its end."""
        assert self._process.stdout
        with self._process.stdout as output:
            line = output.readline(MAX_LINE_BYTES)
            while not self._closed:
                with suppress(Full):
                    self._lines.put(line, timeout=_POLL_SECONDS)
                    if not line:
                        return
                    line = output.readline(MAX_LINE_BYTES)
