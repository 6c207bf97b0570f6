"""Works out exact chances for any game, from its rules. docs/solver.md explains how.

Importing this file does not load NumPy. That waits for the first call of `solve`.
"""

from typing import TYPE_CHECKING

from rollhold.games import Rules
from rollhold.progress import Progress, no_progress

if TYPE_CHECKING:
    from rollhold.solver.solution import Solution as Solution
else:
    Solution = object  # so that other layers can use the name in annotations, without NumPy


def solve(rules: Rules, progress: Progress = no_progress) -> Solution:
    """Solve a game exactly. Recent solutions are cached, so asking again takes no time."""
    from rollhold.solver.solution import shared_solution

    return shared_solution(rules, progress)
