"""Exact chances for any game, worked out from its rules in NumPy."""

from typing import TYPE_CHECKING

from rollhold.games.rules import Rules
from rollhold.progress import Progress, no_progress

if TYPE_CHECKING:
    from rollhold.solver.solution import Solution


def solve(rules: Rules, progress: Progress = no_progress) -> "Solution":
    """Solve a game exactly. Recent solutions are cached, so asking again takes no time."""
    from rollhold.solver.solution import shared_solution  # NumPy loads here, and not at launch

    return shared_solution(rules, progress)
