"""The base class for a game's simple strategies."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from rollhold.games.rules import Position

Thresholds = tuple[int, ...]


class SimplePlay(ABC):
    """A game's simple strategies. Each answers "roll again?" from the position alone.

    The lab asks about many positions in one call, by putting NumPy arrays in a Position's fields.
    So write them with comparisons, `&` and `|`, and never with `if`, `and` or `or`.
    """

    stop_at_name: ClassVar[str]  # how users name a `stop_at` player: "hold-at" in hold-at-25

    @abstractmethod
    def classic(self, position: Position) -> bool:
        """Play as the handout's computer does."""

    @abstractmethod
    def easy(self, position: Position) -> bool:
        """Play as a timid beginner would."""

    @abstractmethod
    def stop_at(self, position: Position, points: int) -> bool:
        """Roll until the turn has at least these points, or at most these if low scores win."""

    @abstractmethod
    def rule_of_thumb(self, position: Position, thresholds: Thresholds) -> bool:
        """Follow a rule that a person could remember. The lab tunes its `thresholds`."""

    @abstractmethod
    def threshold_ranges(self, target: int, opening: Thresholds) -> list[Sequence[int]]:
        """List the values to try for each threshold. Tuning starts from the first of each.

        `opening` has where perfect play stops in the first turn, for each number of dice left, from
        the most. A hint gives those numbers, so the rule should too.
        """

    @abstractmethod
    def rule_of_thumb_words(self, thresholds: Thresholds, target: int) -> str:
        """Put the rule of thumb into words, with these thresholds."""
