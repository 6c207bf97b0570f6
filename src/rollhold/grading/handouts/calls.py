"""A script: some calls to a student's class, each with the dice that it will roll."""

from collections.abc import Callable, Iterator
from itertools import chain, groupby
from typing import NamedTuple

from rollhold.games.dice import Faces, read_faces, write_faces
from rollhold.games.words import listed

NEW, HOLD = "new", "hold"  # these are no methods: make the game; hold the dice that show some faces
_MAX_ROLLS_SHOWN = 12


class Call(NamedTuple):
    name: str
    rolls: tuple[Faces, ...] = ()

    @property
    def faces(self) -> Faces:
        return tuple(chain(*self.rolls))


Script = tuple[Call, ...]


def read_script(text: str) -> Script:
    """From text such as "playerHolds; computerTurn 55 45 22"."""
    parts = filter(None, map(str.split, text.split(";")))
    return tuple(Call(name, tuple(map(read_faces, rolls))) for name, *rolls in parts)


def write_script(script: Script) -> str:
    return "; ".join(" ".join([call.name, *map(write_faces, call.rolls)]) for call in script)


def in_words(script: Script) -> str:
    """Tell a script as the start of a sentence: "After playerRolls rolls 5 and 5; playerHolds"."""
    if not script:
        return "In a new game"
    said = []
    for call, repeats in groupby(script):
        times = len(list(repeats))
        said.append(_call_in_words(call) + (f" ({times} times)" if times > 1 else ""))
    return f"After {'; '.join(said)}"


def _call_in_words(call: Call) -> str:
    if call.name == HOLD:
        return f"holding {listed(call.faces)}"
    rolls = ", then ".join(map(listed, call.rolls[:_MAX_ROLLS_SHOWN]))
    if len(call.rolls) > _MAX_ROLLS_SHOWN:
        rolls += f", and {len(call.rolls) - _MAX_ROLLS_SHOWN} more rolls"
    return f"{call.name} rolls {rolls}" if rolls else call.name


def shrink(script: Script, still_fails: Callable[[Script], bool], effort: int = 600) -> Script:
    """Leave out whatever calls and rolls the failure does not need. `effort` counts calls made."""
    while True:
        for shorter in _shorter(script):
            effort -= len(shorter) + 1
            if effort < 0:
                return script
            if still_fails(shorter):
                script = shorter
                break
        else:
            return script


def _shorter(script: Script) -> Iterator[Script]:
    size = len(script)
    for kept in range(1, min(size, 4)):  # most faults need only the last few calls
        yield script[-kept:]
    for length in sorted({size // 2, 4, 3, 2, 1} - {0}, reverse=True):
        for start in range(size - length):
            yield script[:start] + script[start + length :]
    for at, call in enumerate(script):
        for cut in range(len(call.rolls) if 1 < len(call.rolls) <= _MAX_ROLLS_SHOWN else 0):
            fewer = Call(call.name, call.rolls[:cut] + call.rolls[cut + 1 :])
            yield (*script[:at], fewer, *script[at + 1 :])
