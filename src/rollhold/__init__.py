"""Pig and Sevens: two dice games that ask one question. Roll again, or stop?

The names in `__all__` and in `rollhold.classic` are the public ones; every other is internal.
"""

from typing import TYPE_CHECKING

from rollhold.errors import IllegalMove, RollholdError
from rollhold.games import Position
from rollhold.games.pig.rules import PigRules
from rollhold.games.sevens.rules import SevensRules
from rollhold.play.table import new_game
from rollhold.solver import solve

if TYPE_CHECKING:
    from rollhold.lab import match, simulate

__version__ = "1.0.0"
__all__ = [
    "IllegalMove",
    "PigRules",
    "Position",
    "RollholdError",
    "SevensRules",
    "match",
    "new_game",
    "simulate",
    "solve",
]


def __getattr__(name: str) -> object:
    """Fetch the lab's names on first use, because the lab loads NumPy."""
    if name not in __all__:
        raise AttributeError(f"module 'rollhold' has no attribute {name!r}")
    from rollhold import lab

    return getattr(lab, name)
