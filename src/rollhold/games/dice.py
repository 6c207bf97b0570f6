"""Where the dice's faces come from: a given list, a seed, or chance."""

import random
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from rollhold.errors import OutOfDice, RollholdError, quoted

Faces = tuple[int, ...]
FACES = range(1, 7)

# Where each face's pips are drawn, as steps across and down from the centre of the die.
_TWO, _FOUR = [(1, -1), (-1, 1)], [(1, -1), (-1, 1), (-1, -1), (1, 1)]
PIPS = {
    1: [(0, 0)],
    2: _TWO,
    3: [*_TWO, (0, 0)],
    4: _FOUR,
    5: [*_FOUR, (0, 0)],
    6: [*_FOUR, (-1, 0), (1, 0)],
}


class Dice:
    """Deals faces from any iterable, one for each die rolled."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(read_faces(faces) if isinstance(faces, str) else faces)
        self._drawn: list[int] = []

    def peek(self, count: int) -> Faces:
        """Return the faces of the next roll, without using them up."""
        self._drawn += islice(self._faces, max(0, count - len(self._drawn)))
        if len(self._drawn) < count:
            raise OutOfDice(
                f"The given dice ran out: this roll needs {count}, with {len(self._drawn)} left."
            )
        return check_faces(self._drawn[:count])

    def roll(self, count: int) -> Faces:
        """Return the faces of the next roll, and use them up."""
        faces = self.peek(count)
        del self._drawn[:count]
        return faces


def random_faces(seed: int | None = None) -> Iterator[int]:
    """Yield random faces for ever. The same seed always gives the same faces.

    Stored games depend on this sequence, so it must never change. That rules out `randint`: Python
    promises to keep only `random()` the same. One call of `random()` holds two raw random numbers
    in its 53 bits. We take the top three bits of each, and throw away a 6 or a 7.
    """
    rng = random.Random(seed)
    while True:
        bits = int(rng.random() * 2**53)
        for number in (bits >> 50, bits >> 23 & 7):
            if number < 6:
                yield number + 1


def secret_seed() -> int:
    """Return a seed that nobody can predict."""
    return random.SystemRandom().getrandbits(128)


def check_faces(faces: Iterable[Any]) -> Faces:
    """Return the faces as plain ints. Raise RollholdError if one is not from 1 to 6."""
    checked = []
    for given in faces:
        face = int(given) if isinstance(given, str) and given.isdecimal() else given
        if isinstance(face, bool) or face not in FACES:
            raise RollholdError(f"A die has no face {quoted(face)}: faces run from 1 to 6.")
        checked.append(int(face))  # a plain int, even from NumPy
    return tuple(checked)


def read_faces(text: str) -> Faces:
    """Read faces as people type them: "34 25", "3,4" or "3-4"."""
    signs = (sign for sign in text if not sign.isspace() and sign not in ",;+-")
    return check_faces(signs)


def write_faces(faces: Iterable[int]) -> str:
    """Write faces with no spaces, such as "34"."""
    return "".join(map(str, faces))
