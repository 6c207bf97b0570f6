"""One game as a value: who plays it, under which rules, and the moves so far."""

import os
import time
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from rollhold.dice import Faces, secret_seed
from rollhold.errors import RollholdError, quoted
from rollhold.games.rules import Move, Places, Rules, Scores, State, Step

NAME_LIMIT = 60
PEOPLE = ("Player 1", "Player 2")
GIVEN_DICE, GIVEN_SEED, STARTING_SCORES = "given dice", "given seed", "starting scores"
COMPUTER = "Computer"

# Some scripts and emoji need these to be written properly, though Python calls them unprintable.
_JOINERS = dict.fromkeys([0x200C, 0x200D])


def clean_name(name: str) -> str:
    """The name with single spaces and composed accents, so that it always compares equal."""
    cleaned = " ".join(unicodedata.normalize("NFC", name).split())
    if len(cleaned) > NAME_LIMIT:
        raise RollholdError(f"A name has at most {NAME_LIMIT} characters, not {len(cleaned)}.")
    visible = cleaned.translate(_JOINERS)
    if not visible.strip():
        raise RollholdError("A name needs at least one character.")
    if not visible.isprintable() or len(name.strip().splitlines()) > 1 or "\t" in name.strip():
        raise RollholdError(f"A name has only printable characters, unlike {quoted(name)}.")
    return cleaned


def with_level(name: str, computer: str | None) -> str:
    return f"{name} ({computer})" if computer else name


def new_id() -> str:
    return os.urandom(8).hex()


def today() -> str:
    return time.strftime("%Y-%m-%d")


@dataclass(frozen=True)
class Game:
    rules: Rules
    names: tuple[str, str] = PEOPLE
    computer: str | None = None  # the computer player in the second seat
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
    bot_path: str | None = field(default=None, compare=False)
    hinted: bool = field(default=False, compare=False)  # the next move has had help

    def __post_init__(self) -> None:
        one, two = map(clean_name, self.names)
        if one.casefold() == two.casefold():
            raise RollholdError(f"Both players are called {quoted(one)}: give them two names.")
        object.__setattr__(self, "names", (one, two))
        object.__setattr__(self, "scores", self.start.scores)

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

    def is_person(self, player: int) -> bool:
        return player == 0 or self.computer is None

    def replay(self) -> list[Step]:
        steps, state = [], self.start
        for move in self.moves:
            steps.append(Step(state, move, self.rules.play(state, move)))
            state = steps[-1].after
        return steps


def turns(steps: Iterable[Step]) -> list[list[Step]]:
    return [list(turn) for _, turn in groupby(steps, key=lambda step: step.player)]
