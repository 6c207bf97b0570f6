"""Work on every core. Threads are enough, as the work is in NumPy or in child processes."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from statistics import fmean
from typing import TypeVar

from rollhold.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")


class _Abandoned(Exception):
    pass


def on_all_cores(
    work: Callable[[Item, Progress], Result], items: Sequence[Item], task: str, progress: Progress
) -> list[Result]:
    """The results in order. Work that calls its progress is stopped there if we are interrupted."""
    shares, stopping = [0.0] * len(items), threading.Event()

    def do(number: int) -> Result:
        def report(task: str, done: float) -> None:
            if stopping.is_set():
                raise _Abandoned
            shares[number] = max(shares[number], 0.9 * done)

        report(task, 0)
        result = work(items[number], report)
        shares[number] = 1
        return result

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ThreadPoolExecutor(cores) as pool:
        try:
            jobs = [pool.submit(do, number) for number in range(len(items))]
            for job in jobs:
                while not wait([job], timeout=0.1).done:
                    progress(task, fmean(shares))
            return [job.result() for job in jobs]
        finally:
            stopping.set()
