"""What can be seen of a student's game, and what we make of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple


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


class Seen(NamedTuple):
    """A student's game at one moment."""

    # The value of each fact that we have a way to read. It is None if the game has no value for it.
    facts: Mapping[str, int | None]
    dice: Sequence[Die]
    dice_made: int
    screen: Screen | None = None


class DiePlace(NamedTuple):
    """One of the game's dice, by its place from 0. Any other die has a place below 0."""

    place: int


# What a method returned. An object of any other type is described in words.
Returned = int | bool | DiePlace | str | None


@dataclass(frozen=True)
class Event:
    """Some calls, and all that could be seen of them."""

    before: Seen
    after: Seen
    rolled: Sequence[int] = ()  # the place of each die that was rolled, in order
    printed: str = ""
    ending: str = ""  # the part of that which came after the last roll
    returned: Sequence[Returned] = ()  # by each call
    error: str = ""  # why a call did not end normally
    replaced: frozenset[str] = frozenset()  # the replaced methods that were called
    control: "Event | None" = None  # other calls, to compare with


class Outcome(IntEnum):
    """How a case came out, from best to worst."""

    PASSED = 0
    DOUBTFUL = 1  # only a person can tell
    EXCUSED = 2  # the case does not apply, so the requirement's other cases decide
    UNSEEN = 3  # another fault kept us from trying it
    FAILED = 4


class Finding(NamedTuple):
    outcome: Outcome
    text: str = ""


PASSED = Finding(Outcome.PASSED)


def require(holds: object, fault: str) -> Finding:
    """Return a pass if `holds` is true, and otherwise a failure that says `fault`."""
    return PASSED if holds else Finding(Outcome.FAILED, fault)


def shown(value: Returned) -> str:
    """Write a value as a student's program would."""
    if isinstance(value, DiePlace):
        return f"die {value.place + 1}" if value.place >= 0 else "a die that is not in the game"
    if value is None:
        return "nothing"
    return str(value).lower() if isinstance(value, bool) else str(value)
