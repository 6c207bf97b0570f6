"""One game as a value: who plays it, under which rules, and the moves so far."""

import os
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby

from rollhold.errors import RollholdError, quoted
from rollhold.games.dice import Faces, secret_seed, write_faces
from rollhold.games.rules import SEAT_COUNTS, Move, Places, Rules, Scores, State, Step
from rollhold.play.names import clean_name, usual_name

GIVEN_DICE, GIVEN_SEED, STARTING_SCORES = "given dice", "given seed", "starting scores"


@dataclass(frozen=True)
class Seat:
    """Who plays in one place at the table."""

    name: str
    computer: str | None = None  # a level, or the name of a bot's file; None for a person
    bot_path: str | None = field(default=None, compare=False)  # no record holds it

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name))

    @property
    def is_person(self) -> bool:
        return self.computer is None

    @property
    def label(self) -> str:
        return f"{self.name} ({self.computer})" if self.computer else self.name


def new_id() -> str:
    return os.urandom(8).hex()


def today() -> str:
    return time.strftime("%Y-%m-%d")


@dataclass(frozen=True)
class Game:
    rules: Rules
    seats: tuple[Seat, ...] = (Seat(usual_name(0)), Seat(usual_name(1)))
    first: int = 0
    scores: Scores = ()  # at the start; if none are given, all 0
    seed: int | None = None  # where the user gave one
    given_dice: bool = False
    real_dice: bool = False  # people roll them, and enter the faces
    date: str | None = field(default_factory=today)
    id: str | None = field(default_factory=new_id)
    moves: tuple[Move, ...] = ()
    picked: Places = ()  # dice chosen for the next move

    # The rest stays on this computer: no record holds it.
    faces: Faces = field(default=(), compare=False)  # given, and rolled first
    stream: int = field(default_factory=secret_seed, compare=False)  # seeds the faces after those
    hinted: bool = field(default=False, compare=False)  # the next move has had help
    undone: tuple[str, ...] = field(default=(), compare=False)  # lines of play that were taken back
    series: Scores = field(default=(), compare=False)  # each seat's wins before this rematch
    hosted: bool = field(default=False, compare=False)  # played in browsers, by the user's guests

    def __post_init__(self) -> None:
        seats, names = len(self.seats), [name.casefold() for name in self.names]
        if seats not in SEAT_COUNTS:
            raise RollholdError(f"A table has two to six seats, not {seats}.")
        if twice := [name for name in self.names if names.count(name.casefold()) > 1]:
            raise RollholdError(f"Two players are called {quoted(twice[0])}: give them two names.")
        if self.scores and len(self.scores) != seats:
            raise RollholdError(f"Give {seats} scores, one for each seat, not {len(self.scores)}.")
        if self.first not in range(seats):
            raise RollholdError(f"Seat {self.first + 1} cannot start: there are only {seats}.")
        if self.real_dice and (self.given_dice or self.seed is not None):
            raise RollholdError("Real dice take no seed and no given faces.")
        object.__setattr__(self, "scores", self.rules.start(self.scores or (0,) * seats).scores)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def start(self) -> State:
        return self.rules.start(self.scores, self.first)

    @property
    def marks(self) -> list[str]:
        """Why the game stays out of the results, if it does."""
        reasons = {
            GIVEN_DICE: self.given_dice,
            GIVEN_SEED: self.seed is not None,
            STARTING_SCORES: any(self.scores),
        }
        return [reason for reason, applies in reasons.items() if applies]

    @property
    def line_of_play(self) -> str:
        """The moves as text, in which a continuation starts with the shorter game.

        It leaves out which pair was set aside: that changes nothing, and a record need not say.
        """
        return "".join(f"{'+' if m.pair else ''}{write_faces(m.faces)}," for m in self.moves)

    def replay(self) -> list[Step]:
        steps, state = [], self.start
        for move in self.moves:
            steps.append(Step(state, move, self.rules.play(state, move)))
            state = steps[-1].after
        return steps


def turns(steps: Iterable[Step]) -> list[list[Step]]:
    return [list(turn) for _, turn in groupby(steps, key=lambda step: step.player)]


def renamed(game: Game, names: Iterable[str]) -> Game:
    seats = (replace(seat, name=name) for seat, name in zip(game.seats, names, strict=True))
    return replace(game, seats=tuple(seats))


def with_person_renamed(game: Game, old: str, new: str) -> Game:
    """The very same game, if nobody in it has the old name."""
    is_them = [seat.is_person and seat.name.casefold() == old.casefold() for seat in game.seats]
    names = (new if them else name for them, name in zip(is_them, game.names, strict=True))
    return renamed(game, names) if any(is_them) else game
