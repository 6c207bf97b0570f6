"""What can be seen of a student's game, and what we make of it."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from rollhold.games.dice import Faces


class Die(NamedTuple):
    face: int = 3  # every scripted die starts on 3
    held: bool = False
    frozen: bool = False
    blank: bool = False


class Screen(NamedTuple):
    """What a student's window shows."""

    title: str
    texts: Sequence[str]  # of its labels
    enabled: Mapping[str, bool]  # for each of the handout's controls that it has
    pop_ups: Sequence[str]  # those that the last call opened
    dice: Sequence[int]  # the place of each die that it shows, which is below 0 for a stray one
    is_visible: bool
    controls: int  # how many buttons and menu items it has


class Seen(NamedTuple):
    """A student's game at one moment."""

    # The value of each fact that we have a way to read. It is None if the game has no value for it.
    facts: Mapping[str, int | None]
    dice: Sequence[Die]
    dice_made: int
    screen: Screen | None = None
    has_wrong_dice: bool = False  # whether its constructor keeps too few, or rolls too many


class DiePlace(NamedTuple):
    """One of the game's dice, by its place from 0. Any other die has a place below 0."""

    place: int


# What a method returned or a field holds. An object of any other type is described in words.
# A field that should hold a die and does not is None.
Value = int | bool | DiePlace | str | None


class Event(NamedTuple):
    """Some calls, and all that could be seen of them."""

    before: Seen
    after: Seen
    faces: Faces = ()  # those that were really rolled
    rolled: Sequence[int] = ()  # the place of each of those dice
    printed: str = ""
    ending: str = ""  # the part of that which came after the last roll
    returned: Sequence[Value] = ()  # by each call
    error: str = ""  # why a call did not end normally, in words that follow its name
    hangs: bool = False  # whether it had to be stopped
    replaced: frozenset[str] = frozenset()  # the replaced methods that were called
    fields: Mapping[str, Value] = {}  # afterwards, by their paths
    control: "Event | None" = None  # other calls, to compare with


def marked_as_ours(printed: str) -> str:
    """Mark what the model has printed in a method's place, so that it is never quoted."""
    return f"\x0e{printed}\x0f" if printed else ""


def students_own(printed: str) -> str:
    return re.sub("\x0e[^\x0f]*\x0f", "", printed)


class Outcome(IntEnum):
    """How a case came out, from best to worst."""

    PASSED = 0
    DOUBTFUL = 1  # only a person can tell
    EXCUSED = 2  # the case does not apply, so the requirement's other cases decide
    UNSEEN = 3  # another fault kept us from trying it
    FAILED = 4


class Finding(NamedTuple):
    outcome: Outcome
    fault: str = ""  # what the method does wrong, to follow its name: "rolls too few dice"
    expected: str = ""
    found: str = ""


PASSED = Finding(Outcome.PASSED)


def require(holds: object, fault: str, expected: str, found: str) -> Finding:
    """Return a pass if `holds` is true, and otherwise a failure."""
    return PASSED if holds else Finding(Outcome.FAILED, fault, expected, found)


def shown(value: Value) -> str:
    """Write a value as a student's program would."""
    if isinstance(value, DiePlace):
        return f"die {value.place + 1}" if value.place >= 0 else "a die that is not in the game"
    if value is None:
        return "nothing"
    return str(value).lower() if isinstance(value, bool) else str(value)
