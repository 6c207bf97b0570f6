"""Everything that Skunk's pages can ask for, and everything that they are told.

The pages' skunk/types.js is made from these classes.
"""

from enum import StrEnum

from msgspec import Struct

from rollhold.app.hosting.requests import BaseRequest, Hello, Ping
from rollhold.app.view import Drama


class Join(BaseRequest, frozen=True):
    name: str
    is_namesake: bool = False  # they have said that the pupil who has this name is them


class Sit(BaseRequest, frozen=True):
    at: int  # the moment that the phone was showing


class Stand(BaseRequest, frozen=True):
    """Say that this phone has seen the choices close, so that no tap is still on its way."""

    at: int


class Step(StrEnum):
    """The teacher's orders that need nothing more said."""

    ROLL = "roll"
    END_ROUND = "end round"
    UNDO = "undo"
    NEXT = "next"  # this and BACK move through the lesson
    BACK = "back"
    AGAIN = "again"
    CLOSE = "close"


class Order(BaseRequest, frozen=True):
    step: Step


class UseRealDice(BaseRequest, frozen=True):
    on: bool


class Enter(BaseRequest, frozen=True):
    faces: tuple[int, ...]


class Rename(BaseRequest, frozen=True):
    name: str
    to: str


class Remove(BaseRequest, frozen=True):
    name: str


class Answer(BaseRequest, frozen=True):
    """Say whether a pupil really is on another phone now."""

    name: str
    agree: bool


TeachersRequest = Order | UseRealDice | Enter | Rename | Remove | Answer
Request = Hello | Ping | Join | Sit | Stand | TeachersRequest


# The lesson.


class Figures(Struct, frozen=True):
    """A small table. Each row begins with its label."""

    headings: list[str]
    rows: list[list[str]]


class Square(Struct, frozen=True):
    """One of the 36 rolls."""

    drama: Drama
    times: int  # how often it came


class Stop(Struct, frozen=True):
    """One place to sit in a round."""

    points: int
    sat: int  # how many pupils did


class RoundChart(Struct, frozen=True):
    letter: str
    stops: list[Stop]
    best: list[int]  # the best place for each of the class's banks, the lowest first
    ending: str


class Odds(Struct, frozen=True):
    """Counts out of the 36 rolls, from which the sliders work out the gain and the risk."""

    safe: int
    safe_points: int  # the sum of all the safe rolls
    hurt: int
    wipe: int


class Curve(Struct, frozen=True):
    """How a rule's average settles as more games are played."""

    rule: str
    exact: float
    games: list[int]
    averages: list[float]  # after each of those numbers of games


class Slide(Struct, frozen=True):
    """A screen of the lesson. It has just one of the parts that have defaults."""

    title: str
    note: str
    figures: Figures | None = None
    grid: list[Square] | None = None
    rounds: list[RoundChart] | None = None
    odds: Odds | None = None
    curves: list[Curve] | None = None


# The game.


class Board(Struct, frozen=True):
    """What every screen shows."""

    at: int  # the moment, for a Sit to name
    rounds: int  # how many have begun
    faces: tuple[int, ...]
    points: int
    drama: Drama
    line: str
    count: int | None  # the seconds before the choices close, and 0 once they have
    is_over: bool


class Me(Struct, frozen=True):
    """What one pupil's phone shows."""

    name: str
    score: int
    place: str
    is_standing: bool
    is_seated: bool  # in a round that is still going on
    status: str  # shown whenever they cannot sit
    verdict: Figures | None


class Leader(Struct, frozen=True):
    """Those who share a place."""

    place: int
    who: str
    score: int


class Projector(Struct, frozen=True):
    """What only the teacher's page is told."""

    names: list[str]
    heading: str  # of the crowd
    crowd: list[str]  # those who have joined, are standing, or have won
    leaders: list[Leader]
    claims: list[str]  # the pupils who are said to be on another phone
    steps: list[Step]  # those that can be taken now
    main_step: Step | None  # the one that Space takes
    real_dice: bool
    dice_prompt: str  # when real dice must be entered
    slide: Slide | None
    csv: str


class News(Struct, frozen=True):
    board: Board
    me: Me | None
    claimed: str  # the name that this phone has said is its owner's, until the teacher answers
    projector: Projector | None
    link: str
    problem: str
    namesake: str  # a name that this phone has just given, and that another has
