"""The position and the cases that more than one of Pig's steps uses."""

from rollhold.grading.handouts.calls import read_script
from rollhold.grading.handouts.expectations import (
    Is,
    Keeps,
    Rolls,
)
from rollhold.grading.handouts.handout import Case, Fact, Position
from rollhold.grading.handouts.pig.model import COMPUTER, PLAYER
from rollhold.grading.handouts.pig.numbers import LEAST, PigNumbers, making, rolls_for

ROLLING = "roll-both roll-adds roll-one"


def middle(numbers: PigNumbers) -> Position:
    """Return the position of most cases. The player has 9 and a round of 7, and is to play."""
    return numbers.at(player=9, computer=numbers.plain_turn, round=7)


def limit_cases(numbers: PigNumbers, start: Position, method: str, score: Fact) -> list[Case]:
    """Return cases in which a whole turn must roll on at just below its limit, and stop at it."""
    limit, before = numbers.hold_at, start.facts[score.name]
    other = PLAYER if score is COMPUTER else COMPUTER
    return [
        Case(
            start,
            f"{method} {making(*points)} 66 66",
            Is(score, before + sum(points)),
            Keeps(other),
            Rolls(2 * sum(len(rolls_for(each)) for each in points)),
            needs=ROLLING,
        )
        for points in ((limit - 1, LEAST), (limit,))
    ]


def winning_case(
    numbers: PigNumbers, start: Position, method: str, score: Fact, needs: str
) -> Case:
    """Return a case in which a whole turn reaches the target. It may stop there, or roll on."""
    before = start.facts[score.name]
    gap = numbers.target - before
    rest = numbers.hold_at - 2 - gap
    rolls = making(gap, rest) if rest >= LEAST else making(gap)
    calls = f"{method} {rolls} 66 66 66"
    ends = [numbers.turn(before, read_script(calls)[0].rolls, stops) for stops in (True, False)]
    scores = dict.fromkeys(after for _, after in ends)
    return Case(
        start, calls, Is(score, *scores), Rolls(*(2 * used for used, _ in ends)), needs=needs
    )
