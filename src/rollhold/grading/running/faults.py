"""The ways in which a call of a student's may not end normally. Both hosts report these."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    THREW = "threw"
    MISSING_PART = "missing part"  # in a window, this means a part of Swing that we do not imitate
    DIALOG = "dialog"
    INPUT = "input"
    EXIT = "exit"
    TOO_MANY_DICE = "too many dice"
    FLOOD = "flood"
    CIRCLES = "circles"  # it called a replaced method again and again
    BUSY = "busy"
    WAITING = "waiting"


_WORDS = {
    Kind.DIALOG: "opens a dialog or uses the screen",
    Kind.INPUT: "asks for input",
    Kind.EXIT: "ends the program",
    Kind.TOO_MANY_DICE: "never ends, or rolls far too many dice",
    Kind.FLOOD: "never ends, and prints without stopping",
    Kind.CIRCLES: "never ends",
    Kind.BUSY: "never ends",
    Kind.WAITING: "never ends, as it waits for something",
}


class Fault(NamedTuple):
    kind: Kind
    what: str = ""  # was thrown
    where: str = ""  # in the student's code

    @property
    def is_endless(self) -> bool:
        """Whether the call had to be stopped, so that the rest of its game is not played."""
        return self.kind in (Kind.FLOOD, Kind.CIRCLES, Kind.BUSY, Kind.WAITING)

    @property
    def words(self) -> str:
        """What the call does, to follow its name: "asks for input at line 7"."""
        words = _WORDS.get(self.kind, f"crashes with {self.what}")
        return f"{words} at {self.where}" if self.where else words
