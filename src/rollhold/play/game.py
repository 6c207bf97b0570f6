"""A game as an immutable value: who plays it, by which rules, and the moves so far."""

import os
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby

from rollhold.errors import RollholdError, quoted
from rollhold.games import (
    SEAT_COUNTS,
    Faces,
    Move,
    Places,
    Rules,
    Scores,
    State,
    Step,
    check_faces,
    read_faces,
    secret_seed,
    write_faces,
)
from rollhold.play.names import clean_name, default_name, name_key

GIVEN_DICE, GIVEN_SEED, STARTING_SCORES = "given dice", "given seed", "starting scores"
CHANGED_HANDS = "changed hands"


@dataclass(frozen=True)
class Seat:
    """Who plays in one place at the table."""

    name: str
    computer: str | None = None  # a level, or the name of a bot's file; None for a person
    bot_path: str | None = field(default=None, compare=False)  # a record leaves the path out

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name))

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def is_person(self) -> bool:
        return self.computer is None

    @property
    def label(self) -> str:
        """The name, with the level if a computer plays: "Computer (easy)"."""
        return f"{self.name} ({self.computer})" if self.computer else self.name


@dataclass(frozen=True)
class Game:
    """The facts that a game's record holds. Everything else follows by replaying its moves."""

    rules: Rules
    seats: tuple[Seat, ...] = (Seat(default_name(0)), Seat(default_name(1)))
    first: int = 0  # the player who starts
    scores: Scores = ()  # at the start; if none are given, all 0
    seed: int | None = None  # only if the user gave one
    given_dice: bool = False  # whether the user chose some of the faces
    real_dice: bool = False  # whether people roll real dice, and enter the faces
    date: str | None = field(default_factory=lambda: time.strftime("%Y-%m-%d"))
    id: str | None = field(default_factory=lambda: os.urandom(8).hex())
    moves: tuple[Move, ...] = ()
    picked: Places = ()  # the dice picked since the last move
    changed_hands: bool = False  # whether another person, or the computer, took over a seat

    def __post_init__(self) -> None:
        seats, keys = len(self.seats), [seat.key for seat in self.seats]
        if seats not in SEAT_COUNTS:
            raise RollholdError(f"A table has two to six seats, not {seats}.")
        if twice := [seat.name for seat in self.seats if keys.count(seat.key) > 1]:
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
        """The reasons why the game does not count in the results. Usually there are none."""
        reasons = {
            GIVEN_DICE: self.given_dice,
            GIVEN_SEED: self.seed is not None,
            STARTING_SCORES: any(self.scores),
            CHANGED_HANDS: self.changed_hands,
        }
        return [reason for reason, applies in reasons.items() if applies]

    @property
    def line_of_play(self) -> str:
        """The moves as text. If a game continues another, its text starts with the other's.

        A + marks a move that set a pair aside. Which pair is left out, since that changes nothing.
        """
        return "".join(f"{'+' if m.pair else ''}{write_faces(m.faces)}," for m in self.moves)

    def replay(self) -> list[Step]:
        """Play the moves from the start. Raise IllegalMove if one breaks the rules."""
        steps, state = [], self.start
        for move in self.moves:
            steps.append(Step(state, move, self.rules.play(state, move)))
            state = steps[-1].after
        return steps


@dataclass(frozen=True)
class LiveGame:
    """A game, together with what matters only while it is being played.

    The store holds all of this, so that the game can be resumed. A record holds only `game`.
    """

    game: Game
    given_faces: Faces = ()  # the faces that the user chose, which are rolled first
    stream: int = field(default_factory=secret_seed)  # the seed of the faces after those
    hinted: bool = False  # whether the player has had help that no move shows yet
    undone: tuple[str, ...] = ()  # each `line_of_play` that was taken back
    series: Scores = ()  # each seat's wins in the games before this rematch
    hosted: bool = False  # whether guests play it, in their browsers


def turns(steps: Iterable[Step]) -> list[list[Step]]:
    """Group steps into turns."""
    return [list(turn) for _, turn in groupby(steps, key=lambda step: step.player)]


def renamed(game: Game, names: Iterable[str]) -> Game:
    """Return the game with a new name for each seat."""
    seats = (replace(seat, name=name) for seat, name in zip(game.seats, names, strict=True))
    return replace(game, seats=tuple(seats))


def with_person_renamed(game: Game, old: str, new: str) -> Game:
    """Return the game with one person renamed. A computer with that name is left alone."""
    names = (new if s.is_person and s.key == name_key(old) else s.name for s in game.seats)
    return renamed(game, names)


def with_dice(game: Game, seed: int | None = None, dice: Iterable[int] | str = ()) -> LiveGame:
    """Get a game ready to play with the user's dice: first the given faces, then the seed's."""
    faces = read_faces(dice) if isinstance(dice, str) else check_faces(dice)
    stream = secret_seed() if seed is None else seed
    return LiveGame(replace(game, seed=seed, given_dice=bool(faces)), faces, stream)
