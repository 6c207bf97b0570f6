"""What every handout's model has in common."""

from collections.abc import Iterable, Iterator, Mapping

from rollhold.games.dice import Faces
from rollhold.grading.handouts.calls import HOLD, Script
from rollhold.grading.handouts.seen import Die, DiePlace


class Model:
    """A right solution of a handout, with an attribute for each of the handout's facts.

    It has two uses. It works out the position that some calls lead to. And it does the work of a
    student's method that is faulty, so that the methods that call it can still be judged.
    """

    def __init__(self, dice: Iterable[Die]) -> None:
        self.dice = list(dice)
        self.faces: Iterator[int] = iter(())  # those still to be rolled
        self.rolled: list[int] = []  # the place of each die that has been rolled
        self.printed = ""

    def take(self, facts: Mapping[str, int]) -> None:
        """Set these facts."""
        vars(self).update(facts)

    def play(self, script: Script) -> None:
        for call in script:
            self.faces = iter(call.faces)
            if call.name == HOLD:
                self.dice = holding(self.dice, call.faces)
            else:
                getattr(self, call.name)()

    def roll(self, places: Iterable[int]) -> Faces:
        """Roll the dice at these places, and return their faces."""
        places = list(places)
        for place in places:
            self.dice[place] = self.dice[place]._replace(face=next(self.faces), blank=False)
        self.rolled += places
        return tuple(self.dice[place].face for place in places)

    def say(self, line: str) -> None:
        self.printed += f"{line}\n"

    def die_numbered(self, number: int) -> DiePlace | None:
        """Return a die by its number, counted from 1 as in the handouts."""
        return DiePlace(number - 1) if 1 <= number <= len(self.dice) else None


def holding(dice: Iterable[Die], faces: Faces) -> list[Die]:
    """Return the dice with one more held for each of these faces, wherever that face lies."""
    wanted, after = list(faces), []
    for die in dice:
        if not die.held and die.face in wanted:
            wanted.remove(die.face)
            die = die._replace(held=True)
        after.append(die)
    return after
