"""Spreads work over all of the processor's cores.

Threads are enough for that, because the work happens in NumPy or in child processes.
"""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from statistics import fmean
from typing import TypeVar

from rollhold.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")


class _Cancelled(Exception):
    """Stops an item's work, because nobody is waiting for the result any more."""


_this_thread = threading.local()  # in a thread of `on_all_cores`, `stopping` is that call's Event


def stop_if_cancelled() -> None:
    """End this thread's item, if `on_all_cores` no longer wants it. Call this while waiting."""
    if hasattr(_this_thread, "stopping") and _this_thread.stopping.is_set():
        raise _Cancelled


def on_all_cores(
    work: Callable[[Item, Progress], Result], items: Sequence[Item], task: str, progress: Progress
) -> list[Result]:
    """Call `work` on each item, several at a time, and return the results in order.

    After an error or Ctrl-C, each item that is under way stops at its next report of progress,
    or at once if it is waiting for a child process.
    """
    shares, stopping = [0.0] * len(items), threading.Event()

    def do_item(number: int) -> Result:
        def report(task: str, done: float) -> None:
            stop_if_cancelled()
            shares[number] = max(shares[number], 0.9 * done)

        _this_thread.stopping = stopping
        report(task, 0)
        result = work(items[number], report)
        shares[number] = 1
        return result

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ThreadPoolExecutor(cores) as pool:
        try:
            jobs = [pool.submit(do_item, number) for number in range(len(items))]
            for job in jobs:
                while not wait([job], timeout=0.1).done:
                    progress(task, fmean(shares))
            return [job.result() for job in jobs]
        finally:
            stopping.set()
