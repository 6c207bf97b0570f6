"""Makes every run of a student's code go the same way, on a busy machine too."""

import random
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from rollhold.grading.running.faults import Kind

WATCH_SECONDS = 0.1  # between looks at how long a call has taken

_seeds = random.Random()  # gives a seed to each generator that the student makes
_real_seed = random.Random.seed


def reseed() -> None:
    """Start the student's own random numbers again, so that every run gets the same ones."""
    _real_seed(_seeds, 0)
    random.seed()


def _seed(rng: random.Random, a: Any = None, version: int = 2) -> None:
    """Stands in for Random.seed. With no seed, or a time for one, it would differ on every run."""
    is_time = isinstance(a, int | float) and a > 10**9
    _real_seed(rng, _seeds.random() if a is None or is_time else a, version)


def take_over_time_and_chance() -> None:
    """Skip pauses, which are no fault, and seed every random generator."""
    vars(time)["sleep"] = lambda seconds: None
    setattr(random.Random, "seed", _seed)  # noqa: B010 (mypy refuses a plain assignment)
    vars(random).update(seed=partial(_seed, vars(random)["_inst"]), SystemRandom=random.Random)


class Watchdog(threading.Thread):
    """Notices a call that never ends.

    Its first limit is in processor time, so a busy machine cannot fail a right solution. The second
    is for a call that waits for ever. Both are in seconds.
    """

    def __init__(self, work: float, wait: float, give_up: Callable[[Kind], None]) -> None:
        super().__init__(daemon=True)
        self._work, self._wait, self._give_up = work, wait, give_up
        self.watch(True)

    def watch(self, is_running: bool) -> None:
        """Say that the student's code has begun a call, or has finished for now."""
        self._began, self._waited, self._is_running = time.process_time(), 0.0, is_running

    def run(self) -> None:
        never = threading.Event()  # to wait on, as `time.sleep` has been switched off
        while time.process_time() - self._began <= self._work and self._waited <= self._wait:
            never.wait(WATCH_SECONDS)
            if self._is_running:
                self._waited += WATCH_SECONDS
        self._give_up(Kind.WAITING if self._waited > self._wait else Kind.BUSY)
