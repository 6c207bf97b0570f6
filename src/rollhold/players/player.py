"""Computer players that run in this process."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from rollhold.errors import BrokenBot, quoted
from rollhold.games.rules import Position, Rules
from rollhold.games.turn_graph import turn_graph
from rollhold.progress import Progress
from rollhold.solver import solve

RollAgain = Callable[[Position], bool]


class Block(NamedTuple):
    """The positions with one landing and many scores. Their answers come as one byte each."""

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
    """A name, and a function that answers "roll again?".

    A player is asked only where there is a choice. Its answer must depend on the position alone,
    since the lab asks about every position once, in its own order. One that cannot answer raises
    BrokenBot. Anything slow belongs in `get_ready`. Use a player in a `with`, or close it.
    """

    is_users = False  # the user wrote it

    def __init__(self, name: str, roll_again: RollAgain) -> None:
        self.name = name
        self.function = roll_again

    def get_ready(self, progress: Progress) -> None:
        """Do any slow work that must come before the first answer."""

    def roll_again(self, position: Position) -> bool:
        answer = self.function(position)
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


class SimplePlayer(Player):
    """One of a game's simple strategies, whose function also takes arrays of positions."""


class Perfect(Player):
    def __init__(self, rules: Rules) -> None:
        super().__init__("perfect", lambda position: solve(rules).roll_again(position))
        self._rules = rules

    def get_ready(self, progress: Progress) -> None:
        solve(self._rules, progress)

    def answers(self, block: Block) -> bytes:
        position = Position(0, 0, block.points, block.dice_left, block.target)
        choice = turn_graph(self._rules).choice_at(position)
        assert choice is not None
        return solve(self._rules).rolls(choice)[block.mine][:, block.theirs].tobytes()
