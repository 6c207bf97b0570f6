"""A script: some calls to a student's class, each with the dice that it will roll."""

import re
from itertools import chain
from typing import NamedTuple

from rollhold.errors import RollholdError, quoted
from rollhold.games.dice import Faces, read_faces, write_faces

# These are steps that we take ourselves. They are no methods of the student's.
NEW = "new"  # make the game
OPEN = "open"  # make it by opening the student's window, as any script with a click does
HOLD = "hold"  # `hold 16` holds a die that shows 1 and a die that shows 6
SET = "set"  # `set(round=7)` makes the fields those of a new game, apart from the ones named
CHANGE = "change"  # makes changes as a host is told them. It is never shown to a student
REPLACE = "replace"  # `replace(a,b)` comes first, and puts right methods in place of a and b


class Call(NamedTuple):
    """One step of a script."""

    name: str
    rolls: tuple[Faces, ...] = ()
    arguments: tuple[str, ...] = ()

    @property
    def faces(self) -> Faces:
        return tuple(chain(*self.rolls))

    @property
    def signature(self) -> str:
        """The name, with any arguments in brackets."""
        return f"{self.name}({','.join(self.arguments)})" if self.arguments else self.name


Script = tuple[Call, ...]


def read_script(text: str) -> Script:
    """Read calls such as "set(round=7); playerHolds; computerTurn 55 45 22"."""
    return tuple(_read_call(part.strip()) for part in text.split(";") if part.strip())


def _read_call(text: str) -> Call:
    found = re.fullmatch(r"(\w+)\s*(?:\(([\w\s,=]*)\))?([^()]*)", text)
    if not found:
        raise RollholdError(f"{quoted(text)} is no call. Write a method's name, and then its dice.")
    arguments = filter(None, "".join((found[2] or "").split()).split(","))
    return Call(found[1], tuple(map(read_faces, found[3].split())), tuple(arguments))


def write_script(script: Script) -> str:
    """Write calls so that `read_script` can read them."""
    return "; ".join(
        " ".join([call.signature, write_rolls(*call.rolls)]).strip() for call in script
    )


def write_rolls(*rolls: Faces) -> str:
    """Write rolls as a script does: "55 45 22"."""
    return " ".join(map(write_faces, rolls))
