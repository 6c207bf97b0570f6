"""How long work tells a front end where it has got to."""

from collections.abc import Callable

# Called with what is being done and the share that is finished. It may raise to stop the work.
Progress = Callable[[str, float], None]


def quietly(task: str, done: float) -> None:
    """Show no progress."""
