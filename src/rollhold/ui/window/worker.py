"""Runs slow work off the interface's thread."""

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
    pass


class _Post(QObject):
    """Makes calls, sent from any thread, on the interface's."""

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
    """Does one job at a time. A new job cancels the last, whose result then never arrives.

    `tell` gets a line of progress, or why the job failed.
    """

    _all: ClassVar[WeakSet["Worker"]] = WeakSet()

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._job: object = None
        self._all.add(self)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def run(
        self, work: Callable[[Progress], Result], done: Callable[[Result], object] = lambda _: None
    ) -> None:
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
            except Exception as error:  # out of memory, say: never leave a tab waiting for ever
                send(partial(deliver, partial(self._tell, f"That failed: {error!r}"), True))
                raise

        threading.Thread(target=in_thread).start()

    def cancel(self) -> None:
        self._job = None

    @classmethod
    def any_busy(cls) -> bool:
        """For scripts that must wait for the window."""
        return any(worker.busy for worker in cls._all)

    @classmethod
    def cancel_all(cls) -> None:
        for worker in cls._all:
            worker.cancel()
