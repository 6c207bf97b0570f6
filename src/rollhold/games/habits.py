"""What any game offers in simple ways to play."""

from abc import ABC, abstractmethod
from typing import ClassVar

from rollhold.games.rules import Position

Knobs = tuple[int, ...]


class Habits(ABC):
    """Each habit answers "roll again?".

    They use `&` and `|` in place of `and` and `or`, so that the lab can ask about a whole array
    of positions in one call.
    """

    threshold: ClassVar[str]  # the name of `stop_at` players, before their number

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
    def thumb(self, position: Position, knobs: Knobs) -> bool:
        """A rule of thumb, whose numbers the lab tunes."""

    @abstractmethod
    def thumb_knobs(self, target: int) -> list[range]:
        """The values to try for each number. Tuning starts from the first of each."""

    @abstractmethod
    def thumb_words(self, knobs: Knobs, target: int) -> str:
        """The rule of thumb in words."""
