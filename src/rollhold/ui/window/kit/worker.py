"""Runs slow work on another thread, so that the window never freezes."""

import threading
from collections.abc import Callable
from functools import cache, partial
from typing import ClassVar, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QObject, Qt, Signal

from rollhold.errors import RollholdError
from rollhold.progress import Progress

Result = TypeVar("Result")


class _Cancelled(Exception):
    """Raised inside a job that has been cancelled, to end it early."""


class _Post(QObject):
    """Carries calls from any thread to the window's own, which alone may touch widgets."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, call: Callable[[], None]) -> None:
        call()


@cache
def post() -> _Post:
    return _Post()


class Worker:
    """Runs one job at a time. Starting a new job cancels the last, whose result never arrives.

    `tell` is called with each line of progress, or with the reason why the job failed.
    """

    _all: ClassVar[WeakSet["Worker"]] = WeakSet()

    def __init__(self, tell: Callable[[str], None] = lambda line: None) -> None:
        self._tell = tell
        self._job: object = None
        self._all.add(self)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def run(
        self, work: Callable[[Progress], Result], done: Callable[[Result], object] = lambda _: None
    ) -> None:
        """Call `work` on a new thread, and then `done` with its result on the window's thread."""
        job = self._job = object()
        send, last_line = post().sent.emit, ""

        def deliver(call: Callable[[], object], is_last: bool) -> None:
            if self._job is job:
                self._job = None if is_last else job
                call()

        def progress(task: str, share: float) -> None:
            nonlocal last_line
            if self._job is not job:
                raise _Cancelled
            if task and (line := f"{task}: {share:.0%}") != last_line:
                last_line = line
                send(partial(deliver, partial(self._tell, line), False))

        def in_thread() -> None:
            try:
                send(partial(deliver, partial(done, work(progress)), True))
            except RollholdError as error:
                send(partial(deliver, partial(self._tell, str(error)), True))
            except _Cancelled:
                pass
            except Exception as error:  # such as MemoryError: a tab must not wait for ever
                send(partial(deliver, partial(self._tell, f"That failed: {error!r}"), True))
                raise

        threading.Thread(target=in_thread).start()

    def cancel(self) -> None:
        self._job = None

    @classmethod
    def any_busy(cls) -> bool:
        """Whether any job is running. Tests and scripts use this to wait for the window."""
        return any(worker.busy for worker in cls._all)

    @classmethod
    def cancel_all(cls) -> None:
        for worker in cls._all:
            worker.cancel()
