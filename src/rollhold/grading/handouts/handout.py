"""The parts that a handout is written in."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from rollhold.errors import RollholdError
from rollhold.games.dice import Faces
from rollhold.grading.handouts.calls import NEW, Script, read_script
from rollhold.grading.handouts.model import Model
from rollhold.grading.handouts.seen import Die, DiePlace, Event, Finding
from rollhold.grading.results import Check


class BadNumber(RollholdError):
    """A handout's cases cannot be made for this value of the number `name`."""

    def __init__(self, name: str, why: str) -> None:
        super().__init__(why)
        self.name = name


class Fact(NamedTuple):
    """One number or flag of a game, which a solution keeps in a field."""

    name: str
    words: str
    getter: str  # the method that returns it
    when_false: str = ""  # for a flag: what it means when it is false
    # Usually 0. For a fact that no method returns, such as the number of rolls, this is a limit,
    # and `getter` returns only whether the fact has reached it, as turnOver does at 3.
    hidden_up_to: int = 0


class Role(Enum):
    """What a method is for."""

    QUESTION = auto()  # it returns something, and changes nothing
    MOVE = auto()  # it plays, with the dice of its case
    RESET = auto()  # it starts a game, and may roll as it pleases
    HELPER = auto()  # it is private, so a solution may do without it


class Method(NamedTuple):
    """One of the methods that a handout asks for."""

    role: Role
    check: str  # the check that fails if the method is missing, or has a fault of no other kind
    purpose: str  # what it must do, as the students are told
    returns: type | None = None

    @property
    def parameters(self) -> int:
        """How many it takes. The method that gives a die takes the die's number."""
        return 1 if self.returns is DiePlace else 0


@dataclass(frozen=True, eq=False)
class Position:
    """A moment of a game, and the calls that lead there from a new one."""

    facts: Mapping[str, int]
    dice: Sequence[Die]
    routes: tuple[Script, ...]  # there are several if fair readings need different calls
    left_open: tuple[str, ...] = ()  # the facts on which fair readings differ here


class Expectation(ABC):
    """One thing that must be true after a case's calls."""

    @abstractmethod
    def judge(self, event: Event) -> Finding: ...

    def claims(self, start: Position) -> list[str]:
        """Return what the students' own test should see, in a case that has this position.

        Each is a sentence such as "getScore1() is 6 or 12", with the allowed values worked out.
        `look_at` in `files/test.py.jinja` lists what can be seen. Claims may be more lenient than
        `judge`, but never stricter. With none, only the checker tests this.
        """
        return []


class Case:
    """A position, some calls with their dice, and the results that are allowed.

    The first call is the one on trial. Any others only show what it did.

    `needs` names checks, with spaces between. If one of them has failed, a failure here may be that
    same fault again, and is not charged. `or_else` is a case that may pass in place of this one.
    `control` is a case to compare messages with. `first` has calls that come before the others and
    are not judged, for a moment that the model cannot play its way to.
    """

    def __init__(
        self,
        position: Position,
        calls: str,
        *expected: Expectation,
        needs: str = "",
        or_else: "Case | None" = None,
        control: "Case | None" = None,
        first: str = "",
    ) -> None:
        self.first = read_script(first)
        self.position, self.calls, self.expected = position, read_script(calls), expected
        self.needs, self.or_else, self.control = needs.split(), or_else, control
        self.method = self.calls[0].name


class Requirement(NamedTuple):
    """One thing that a handout asks for, and the cases that test it.

    The cases that call a private helper directly are listed first. If the student has written that
    helper, only those cases decide this requirement. The remaining cases, which reach the helper
    through a public method, then count towards the requirement named in `caller`.
    """

    name: str
    points: float
    text: str
    cases: Sequence[Case]
    caller: str = ""


Sections = Mapping[str, Sequence[Requirement]]  # each under its title


def requirements_in(sections: Sections) -> list[Requirement]:
    return [requirement for section in sections.values() for requirement in section]


def checks_in(sections: Sections) -> list[Check]:
    return [
        Check(each.name, each.points, title, each.text)
        for title, section in sections.items()
        for each in section
    ]


class Control(NamedTuple):
    """A button or a menu item. Students choose its label, so we identify it by what it does."""

    words: str
    sign: Case  # passes only if the right control was clicked
    does: str  # the game's method that it calls


class Window(NamedTuple):
    """A window that students must finish. In its cases, a call is a click on a control."""

    controls: Mapping[str, Control]
    sections: Sections
    as_clicks: Callable[[Script], Script]  # turns a route's calls into the clicks that make them
    for_a_person: str  # what is still left to grade, once the window has been


@dataclass(frozen=True)
class Handout:
    """One assignment, with its numbers filled in."""

    game: str
    numbers: Mapping[str, int]  # those that a teacher may change, such as the target
    constants: Sequence[int]  # numbers that a solution may keep in fields that never change
    dice: int
    facts: Sequence[Fact]
    methods: Mapping[str, Method]  # each one before any that would call it
    sections: Sections
    model: Callable[[], Model]
    # A few sample turns. Each fact goes through different values in them, which lets the checker
    # tell which of the student's fields holds which fact.
    tour: Script
    spare_faces: Faces  # for a call that rolls more than it should. They end a turn
    sample_output: Callable[[], list[str]]  # what a game might print: each turn, and the end
    for_a_person: str
    # Whether a faulty private helper loses points even when the public methods work correctly.
    helpers_are_graded: bool = False
    window: Window | None = field(default=None, repr=False)
    # A teacher's own name for the class or a method, under the handout's name for it.
    renamed: Mapping[str, str] = field(default_factory=dict)

    @property
    def target(self) -> int:
        return self.numbers["target"]

    @property
    def class_name(self) -> str:
        return self.name_of(self.game.title())

    @property
    def window_name(self) -> str:
        return f"{self.class_name}GUI"

    @property
    def all_sections(self) -> Sections:
        """The class's sections, and then any that the window has."""
        return {**self.sections, **(self.window.sections if self.window else {})}

    def name_of(self, name: str) -> str:
        """Return what the students must call the class or method that has this name here."""
        return self.renamed.get(name, name)

    def reworded(self, text: str) -> str:
        """Put the teacher's names into one of our sentences. What it quotes is left alone."""
        return re.sub(r'".*"|\w+', lambda word: self.name_of(word[0]), text)

    def checks(self, with_window: bool = False) -> list[Check]:
        """Return the checks, in the teacher's names."""
        sections = self.all_sections if with_window else self.sections
        return [
            Check(name, points, self.reworded(section), self.reworded(requirement))
            for name, points, section, requirement in checks_in(sections)
        ]

    @property
    def public_methods(self) -> list[str]:
        return [n for n, m in self.methods.items() if m.role is not Role.HELPER and n != NEW]


def position_after(model: Model, facts: Sequence[Fact], route: Script) -> Position:
    """Return the position that these calls lead to, when a new model makes them."""
    model.play(route)
    return Position({fact.name: getattr(model, fact.name) for fact in facts}, model.dice, (route,))
