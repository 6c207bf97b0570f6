"""What a chart of a simulation needs: the wins as the games went by, and each turn's points."""

import numpy as np
from numpy.typing import ArrayLike

from rollhold.solver.arrays import Floats

CHECKPOINTS = 400


class Recording:
    """Counts up as games are played. Its methods take one value, or arrays of many."""

    def __init__(self, games: int, most_points: int) -> None:
        # The chart's scale is logarithmic, so the checkpoints are spaced in the same way.
        self.games = np.unique(np.geomspace(1, games, CHECKPOINTS).round().astype(np.int64))
        self._wins = np.zeros(len(self.games), dtype=np.int64)  # since the checkpoint before
        self.turns = np.zeros((2, most_points + 1), dtype=np.int64)  # [player, points]

    def add_wins(self, numbers: ArrayLike) -> None:
        """Count wins of the first player. Games are numbered from 0, in the order that they began.

        In the order that they end, short games would come first and bend the curve.
        """
        np.add.at(self._wins, np.searchsorted(self.games, numbers, side="right"), 1)

    def add_turns(self, players: ArrayLike, points: ArrayLike) -> None:
        np.add.at(self.turns, (np.asarray(players), np.minimum(points, self.turns.shape[1] - 1)), 1)

    @property
    def rates(self) -> Floats:
        """The first player's share of the wins, after each number of `games`."""
        rates: Floats = self._wins.cumsum() / self.games
        return rates
