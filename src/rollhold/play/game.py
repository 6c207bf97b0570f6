"""One game as a value: who plays it, under which rules, and the moves so far."""

import os
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby

from rollhold.errors import RollholdError, quoted
from rollhold.games.dice import Faces, secret_seed
from rollhold.games.rules import Move, Places, Rules, Scores, State, Step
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
    scores: Scores = (0, 0)  # at the start
    seed: int | None = None  # where the user gave one
    given_dice: bool = False
    date: str | None = field(default_factory=today)
    id: str | None = field(default_factory=new_id)
    moves: tuple[Move, ...] = ()
    picked: Places = ()  # dice chosen for the next move

    # The rest stays on this computer: no record holds it.
    faces: Faces = field(default=(), compare=False)  # given, and rolled first
    stream: int = field(default_factory=secret_seed, compare=False)  # seeds the faces after those
    hinted: bool = field(default=False, compare=False)  # the next move has had help

    def __post_init__(self) -> None:
        one, two = self.names
        if one.casefold() == two.casefold():
            raise RollholdError(f"Both players are called {quoted(one)}: give them two names.")
        object.__setattr__(self, "scores", self.start.scores)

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
