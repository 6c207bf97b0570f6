"""Skunk's exact values. "Best" means the highest average total, not the best chance of winning.

No position ever comes back, as the round or its points only go up. So plain recursion will do.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import count
from typing import NamedTuple

from rollhold.games.skunk import OUTCOMES, ROUNDS, Game, Rolls, bank_after, hurts, points_of

# Says whether to sit, given the round's number, the bank, and the round's points.
Strategy = Callable[[int, int, int], bool]

# Here a roll risks well over twice what it gains, so the search for the best place can stop.
SURELY_SIT = 40


@cache
def average(strategy: Strategy, round_number: int = 0, bank: int = 0) -> float:
    """Return a strategy's average final total, from the start of a round."""
    return bank if round_number == ROUNDS else _by_standing(strategy, round_number, bank, 0)


def _by_sitting(strategy: Strategy, round_number: int, bank: int, points: int) -> float:
    return average(strategy, round_number + 1, bank + points)


@cache
def _by_standing(strategy: Strategy, round_number: int, bank: int, points: int) -> float:
    """Return the average final total of standing for one roll, and then following a strategy."""
    total = 0.0
    for outcome, ways in OUTCOMES.items():
        after = round_number, 0 if outcome.wipes else bank, outcome.points_after(points)
        stops = not outcome.dice_left or strategy(*after)
        total += ways * (_by_sitting if stops else _by_standing)(strategy, *after)
    return total / OUTCOMES.total()


def gain_by_sitting(round_number: int, bank: int, points: int) -> float:
    """Return how much more sitting is worth than standing, if the best play follows."""
    position = round_number, bank, points
    return _by_sitting(best, *position) - _by_standing(best, *position)


def best(round_number: int, bank: int, points: int) -> bool:
    """The strategy with the highest average."""
    return points >= SURELY_SIT or gain_by_sitting(round_number, bank, points) >= 0


def best_place(round_number: int, bank: int) -> int:
    """Return the fewest points with which it is best to sit."""
    return next(points for points in count(1) if best(round_number, bank, points))


def sit_at(place: int) -> Strategy:
    """Return the strategy that sits as soon as the round has so many points."""
    return lambda round_number, bank, points: points >= place


def play(strategy: Strategy, rounds: Iterable[Rolls]) -> list[int]:
    """List a strategy's bank at the start, and after each round. Each round's rolls end in a 1."""
    banks = [0]
    for number, rolls in enumerate(rounds):
        taken = rolls[:1]
        while not (hurts(taken[-1]) or strategy(number, banks[-1], points_of(taken))):
            taken = rolls[: len(taken) + 1]
        banks.append(bank_after(banks[-1], taken))
    return banks


class Verdict(NamedTuple):
    """Splits a player's total in a finished game into three parts."""

    best: float  # the average of best play, over the rounds that they were in
    choices: float  # what their own choices changed, on average: 0 or less
    luck: float  # the rest


def verdict(game: Game, player: int) -> Verdict:
    banks, choices = game.banks(player), 0.0
    own = [(number, each) for number, each in enumerate(game.rounds) if player in each.sat]
    for number, each in own:
        rolls = each.rolls_for(player)
        for taken in range(1, len(rolls)):  # they stood on, after each roll but their last
            choices -= max(0, gain_by_sitting(number, banks[number], points_of(rolls[:taken])))
        if each.sat[player]:
            choices += min(0, gain_by_sitting(number, banks[number], points_of(rolls)))
    start = average(best, round_number=own[0][0])
    return Verdict(start, choices, luck=banks[-1] - start - choices)
