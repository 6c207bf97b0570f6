"""What any game offers in simple ways to play."""

from abc import ABC, abstractmethod
from typing import ClassVar

from rollhold.games.rules import Position

Thresholds = tuple[int, ...]


class SimplePlay(ABC):
    """A game's simple strategies. Each answers "roll again?" from the position alone.

    The lab asks about many positions in one call, by putting NumPy arrays in a Position's
    fields. So write them with comparisons, `&` and `|`, and never with `if`, `and` or `or`.
    """

    stop_at_name: ClassVar[str]  # the name of `stop_at` players, before their number

    @abstractmethod
    def classic(self, position: Position) -> bool:
        """The handout's player."""

    @abstractmethod
    def easy(self, position: Position) -> bool:
        """A plausible beginner."""

    @abstractmethod
    def stop_at(self, position: Position, points: int) -> bool:
        """Stops once the turn's points are this good."""

    @abstractmethod
    def rule_of_thumb(self, position: Position, thresholds: Thresholds) -> bool:
        """A rule of thumb, whose numbers the lab tunes."""

    @abstractmethod
    def threshold_ranges(self, target: int) -> list[range]:
        """The values to try for each number. Tuning starts from the first of each."""

    @abstractmethod
    def rule_of_thumb_words(self, thresholds: Thresholds, target: int) -> str:
        """The rule of thumb in words."""
