"""The handouts' die, and a set of them that share one supply of faces."""

from collections.abc import Iterable

from rollhold.errors import RollholdError, quoted
from rollhold.games import Dice, Faces, random_faces


def _supply(dice: Iterable[int] | None) -> Dice:
    return Dice(random_faces() if dice is None else dice)


class GVdie:
    """One die. `dice` scripts its faces; without it they are random."""

    def __init__(self, dice: Iterable[int] | None = None) -> None:
        self._dice = _supply(dice)
        self._value = 1
        self._blank = self._held = self._frozen = False

    def roll(self) -> None:
        """Show a new face, even if the die is held or frozen."""
        (self._value,) = self._dice.roll(1)
        self._blank = False

    def getValue(self) -> int:
        """The face, from 1 to 6."""
        return self._value

    def setBlank(self) -> None:
        """Hide the face until the next roll. The value stays."""
        self._blank = True

    def isBlank(self) -> bool:
        """Whether the face is hidden."""
        return self._blank

    def isHeld(self) -> bool:
        """Whether the player has selected this die."""
        return self._held

    def setHeld(self, held: bool) -> None:
        """Select the die, or release it."""
        self._held = bool(held)

    def isFrozen(self) -> bool:
        """Whether a window should refuse clicks on this die."""
        return self._frozen

    def setFrozen(self, frozen: bool) -> None:
        """Tell a window to refuse clicks. The die's own methods work as before."""
        self._frozen = bool(frozen)


class Cup:
    """A game's dice, which all take their faces from one supply."""

    def __init__(self, count: int, dice: Iterable[int] | None) -> None:
        self._supply = _supply(dice)
        self.dice = [GVdie() for _ in range(count)]
        for die in self.dice:
            die._dice = self._supply

    @property
    def faces(self) -> Faces:
        return tuple(die.getValue() for die in self.dice)

    def roll(self, dice: list[GVdie]) -> Faces:
        """Roll these dice. If there are too few scripted faces left, raise and roll none."""
        self._supply.peek(len(dice))
        for die in dice:
            die.roll()
        return tuple(die.getValue() for die in dice)

    def numbered(self, number: int) -> GVdie:
        """Return a die by its number, counted from 1 as in the handouts."""
        legal = range(1, len(self.dice) + 1)
        if isinstance(number, bool) or number not in legal:
            raise RollholdError(
                f"There is no die {quoted(number)}: the dice are {', '.join(map(str, legal))}."
            )
        return self.dice[legal.index(number)]
