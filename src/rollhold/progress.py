"""How slow work reports its progress to a front end."""

from collections.abc import Callable

# Slow work calls this with the name of its task and the share that is done, from 0 to 1.
# The function may raise an exception to cancel the work.
Progress = Callable[[str, float], None]


def no_progress(task: str, done: float) -> None:
    """Ignore a report of progress."""
