"""What a handout must supply for its solutions to be checked."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rollhold.grading.handouts.calls import Call, Script
from rollhold.grading.marking.results import Check


class DieSeen(NamedTuple):
    face: int
    held: bool
    frozen: bool
    blank: bool


class Seen(NamedTuple):
    """A student's game at one moment."""

    values: Mapping[str, Any]  # what each getter said, unless it is missing or unsound
    dice: Sequence[DieSeen]
    dice_made: int


class Event(NamedTuple):
    """One call, and all that could be seen of it."""

    call: Call
    before: Seen
    after: Seen
    rolled: list[int]  # the place of each die that was rolled, in order
    printed: str
    ending: str  # the part of that which came after the last roll
    error: str = ""


class Finding(NamedTuple):
    """With neither a fault nor a doubt, the check was met and passed."""

    check: str
    fault: str = ""
    doubt: str = ""


class Judge(ABC):
    """Follows one script, and judges each call by the game just before and just after it.

    It must accept every fair reading of the handout. After a fault it carries on from what the
    student's game shows, and not from what it should show, so that one fault is charged once.
    """

    def __init__(self) -> None:
        self.findings: list[Finding] = []

    @abstractmethod
    def check_for(self, call: Call, before: Seen) -> str | None:
        """The check to fail if this call crashes; or None, if the handout leaves the call open."""

    @abstractmethod
    def follow(self, event: Event, check: str | None) -> None:
        """Add to `findings`. `check` is what `check_for` said of this call."""

    def require(self, check: str, holds: object, fault: str) -> bool:
        self.findings.append(Finding(check, "" if holds else fault))
        return bool(holds)

    def expect(self, check: str, what: str, got: object, *allowed: object) -> bool:
        """A value of None could not be read, and so is not judged."""
        wanted = " or ".join(dict.fromkeys(map(shown, allowed)))
        fault = f"{what} should be {wanted}, and is {shown(got)}"
        return got is None or self.require(check, got in allowed, fault)

    def confirm(self, check: str, got: object, expected: int) -> None:
        """A getter passes once it has given a right value, other than the 0 of a new game."""
        if got == expected != 0:
            self.findings.append(Finding(check))


def shown(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


class Method(NamedTuple):
    check: str  # fails if the method is missing
    returns: type | None = None  # a getter's type


class Handout(NamedTuple):
    game: str
    dice: int
    checks: list[Check]
    methods: dict[str, Method]
    judge: type[Judge]
    scripts: Callable[[], Iterator[Script]]  # the simplest first
    getter_script: Script  # passes through each kind of moment at which a getter might misbehave
    for_a_person: str
