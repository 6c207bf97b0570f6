"""How well a player played in one game. The coach works it out, and the store saves it."""

from typing import NamedTuple

Tally = dict[str, tuple[int, float]]  # for each kind of error: how many, and their total cost


class Grade(NamedTuple):
    """One player's decisions in one game. Those made with help count only in `helped`."""

    decisions: int  # how many there were
    cost: float  # the chance of winning that they lost in all
    worst: list[tuple[float, int, int, int, int]]  # each as cost, mine, theirs, points, dice left
    helped: int = 0  # how many more decisions were made with help
    tally: Tally | None = None  # None if the grade is from store format 1, and must be redone
