"""Computer players that run in this process."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product, repeat
from typing import NamedTuple

from rollhold.errors import BrokenBot, quoted
from rollhold.games import Position, Rules
from rollhold.progress import Progress, no_progress
from rollhold.solver import solve

RollAgain = Callable[[Position], bool]


class Block(NamedTuple):
    """Many positions in one value: the same points and dice, at ranges of scores."""

    mine: range
    theirs: range
    points: int
    dice_left: int
    target: int

    @property
    def size(self) -> int:
        return len(self.mine) * len(self.theirs)


Questions = Block | list[Position]


def each_position(questions: Questions) -> Iterator[Position]:
    """Yield the positions that the questions stand for."""
    rows: Iterable[Iterable[int]]
    if isinstance(questions, Block):
        mine, theirs, points, dice_left, target = questions
        rows = product(mine, theirs, [points], [dice_left], [target])
    else:
        rows = questions
    # The same as Position._make, without a call into Python for each of half a million.
    return map(tuple.__new__, repeat(Position), rows)


def true_or_false(answer: object) -> bool | None:
    """Return a Python or NumPy bool as a bool, and anything else as None."""
    return bool(answer) if type(answer).__name__ in ("bool", "bool_") else None


class Player:
    """A computer player: a name, and a function that answers "roll again?".

    It is asked only where there is a choice, and raises BrokenBot if it cannot answer. It has an
    exact chance only if its answer depends on the position alone. Slow work belongs in `get_ready`.
    Use a player in a `with` statement, or close it. After that it can start afresh.
    """

    is_user_code = True  # a user wrote it, so the lab checks that it keeps these promises

    def __init__(self, name: str, roll_again: RollAgain) -> None:
        self.name = name
        self.function = roll_again

    def get_ready(self, progress: Progress) -> None:
        """Do any slow work that must come before the first answer."""

    def roll_again(self, position: Position) -> bool:
        """Ask the function, and check that it answered True or False."""
        answer = self.function(position)
        if (checked := true_or_false(answer)) is None:
            raise BrokenBot(
                f"{self.name} answered {quoted(answer)}, not True or False, at {position}."
            )
        return checked

    def answers(self, questions: Questions) -> bytes:
        """Answer many positions, with one byte for each: 1 to roll, and 0 to stop."""
        return bytes(map(self.roll_again, each_position(questions)))

    def close(self) -> None:
        """Release whatever `get_ready` set up."""

    def __enter__(self) -> "Player":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class SimplePlayer(Player):
    """One of a game's simple strategies, whose function also takes arrays of positions."""

    is_user_code = False


class Perfect(Player):
    """The player that always makes the best move. It solves the game when first asked."""

    is_user_code = False

    def __init__(self, rules: Rules) -> None:
        super().__init__("perfect", self._best)
        self._rules = rules
        self._perfect: RollAgain | None = None

    def get_ready(self, progress: Progress) -> None:
        # Only the moves are kept. With all the chances, each player would be eight times as large.
        self._perfect = self._perfect or solve(self._rules, progress).best_moves()

    def _best(self, position: Position) -> bool:
        self.get_ready(no_progress)
        assert self._perfect
        return self._perfect(position)
