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


def on_all_cores(
    work: Callable[[Item, Progress], Result], items: Sequence[Item], task: str, progress: Progress
) -> list[Result]:
    """Call `work` on each item, several at a time, and return the results in order.

    After an error or Ctrl-C, each item that is under way stops at its next report of progress.
    """
    shares, stopping = [0.0] * len(items), threading.Event()

    def do_item(number: int) -> Result:
        def report(task: str, done: float) -> None:
            if stopping.is_set():
                raise _Cancelled
            shares[number] = max(shares[number], 0.9 * done)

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
