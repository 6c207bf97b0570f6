"""Computer players that run in this process."""

from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from rollhold.errors import BrokenBot, quoted
from rollhold.games.rules import Position, Rules
from rollhold.games.turn import turn_graph
from rollhold.progress import Progress, quietly

if TYPE_CHECKING:
    from rollhold.solver.solution import Solution

RollAgain = Callable[[Position], bool]


class Block(NamedTuple):
    """The positions with one stake and many scores. Their answers come as one byte each."""

    mine: range
    theirs: range
    points: int
    dice_left: int
    target: int

    def positions(self) -> "product[tuple[int, int, int, int, int]]":
        return product(self.mine, self.theirs, [self.points], [self.dice_left], [self.target])


def true_or_false(answer: object) -> bool | None:
    """The answer as a bool, if it is Python's or NumPy's own kind of true or false."""
    return bool(answer) if type(answer).__name__ in ("bool", "bool_") else None


class Player:
    """A name and a function that answers "roll again?". Use it in a `with`, or close it."""

    is_users = False  # the user wrote it

    def __init__(self, name: str, roll_again: RollAgain) -> None:
        self.name = name
        self._roll_again = roll_again

    def get_ready(self, progress: Progress) -> None:
        """Do any slow work that must come before the first answer."""

    def roll_again(self, position: Position) -> bool:
        answer = self._roll_again(position)
        if (checked := true_or_false(answer)) is None:
            raise BrokenBot(
                f"{self.name} answered {quoted(answer)}, not True or False, at {position}."
            )
        return checked

    def answers(self, block: Block) -> bytes:
        return bytes(map(self.roll_again, map(Position._make, block.positions())))

    def close(self) -> None:
        """Let go of whatever `get_ready` took."""

    def __enter__(self) -> "Player":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class Habit(Player):
    """One of a game's simple ways to play."""

    def answers(self, block: Block) -> bytes:
        import numpy as np

        mine, theirs = np.meshgrid(block.mine, block.theirs, indexing="ij")
        everywhere = Position._make((mine, theirs, *block[2:]))
        return np.broadcast_to(self._roll_again(everywhere), mine.shape).tobytes()


class Perfect(Player):
    def __init__(self, rules: Rules) -> None:
        super().__init__("perfect", lambda position: self._solution().roll_again(position))
        self._rules = rules

    def get_ready(self, progress: Progress) -> None:
        self._solution(progress)

    def answers(self, block: Block) -> bytes:
        choice = turn_graph(self._rules).choice_at(Position(0, 0, *block[2:]))
        assert choice is not None
        return self._solution().rolls(choice)[block.mine][:, block.theirs].tobytes()

    def _solution(self, progress: Progress = quietly) -> "Solution":
        from rollhold.solver.solution import solve

        return solve(self._rules, progress)
