"""Every way that a turn can go, counted from the rules in whole numbers."""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from rollhold.errors import RollholdError
from rollhold.games.dice import FACES
from rollhold.games.rules import Outcome, Position, Rules
from rollhold.games.words import count

NO_CHOICE = "With so low a target the first roll ends the turn, so there is never a choice."


class Landing(NamedTuple):
    """Where a turn stands after a roll. With no dice left, it can only stop."""

    points: int
    dice_left: int
    wipes: bool = False
    saved: int = 0


class Throw(NamedTuple):
    """A roll about to be made."""

    carried: int  # the points that it can add to
    dice: int


@lru_cache(maxsize=32)
def outcomes(rules: Rules, dice: int) -> Counter[Outcome]:
    """How many of the 6 ** dice rolls have each outcome."""
    ways: Counter[Outcome] = Counter()
    for faces in combinations_with_replacement(FACES, dice):
        orders = factorial(dice) // prod(factorial(faces.count(face)) for face in set(faces))
        ways[rules.outcome(faces)] += orders
    return ways


class TurnGraph:
    """Each throw leads to one of some landings, and a landing with dice left offers another throw.

    Both are listed in the order that a turn can meet them. Throw 0 starts a turn. The landings
    with dice left are the `choices`, and they come first.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.ways_to_land: dict[Throw, Counter[Landing]] = {}
        unseen = {Throw(0, rules.dice)}
        while unseen:
            throw = unseen.pop()
            self.ways_to_land[throw] = self._ways_to_land(throw)
            onward = {
                self.throw_from(landing)
                for landing in self.ways_to_land[throw]
                if landing.dice_left
            }
            unseen |= onward - self.ways_to_land.keys()

        self.throws = sorted(self.ways_to_land, key=lambda throw: (-throw.dice, throw.carried))
        landings = {
            landing for ways_to_land in self.ways_to_land.values() for landing in ways_to_land
        }
        self.landings = sorted(landings, key=lambda landing: (-landing.dice_left, landing))
        self.choices = [landing for landing in self.landings if landing.dice_left]
        self.dice_counts = sorted({landing.dice_left for landing in self.choices}, reverse=True)
        # For each choice, the number of the throw that rolling again makes.
        self.next_throw = [self.throws.index(self.throw_from(landing)) for landing in self.choices]
        self._choice_at = {(at.points, at.dice_left): n for n, at in enumerate(self.choices)}

    def throw_from(self, landing: Landing) -> Throw:
        carries = any(outcome.adds for outcome in outcomes(self.rules, landing.dice_left))
        return Throw(landing.points if carries else 0, landing.dice_left)

    def _ways_to_land(self, throw: Throw) -> Counter[Landing]:
        ways_to_land: Counter[Landing] = Counter()
        for outcome, ways in outcomes(self.rules, throw.dice).items():
            points, dice_left = outcome.onto(throw.carried), outcome.dice_left
            if self.scores_with_choice(points) <= 0:  # these points win from any score
                points, dice_left = self.rules.target, 0
            ways_to_land[Landing(points, dice_left, outcome.wipes, outcome.saved)] += ways
        return ways_to_land

    def scores_with_choice(self, points: int) -> int:
        """With these points, scores under this leave a choice. Higher ones have won already."""
        return self.rules.target - (points if self.rules.target_wins else 0)

    def choice_at(self, position: Position) -> int | None:
        """The position's number among the choices, or None at a turn's start.

        A position that cannot occur is refused.
        """
        rules, (mine, theirs, points, dice_left, target) = self.rules, position
        if target != rules.target:
            raise RollholdError(f"This game's target is {rules.target}, not {target}.")
        rules.start((mine, theirs))
        if (points, dice_left) == (0, rules.dice):
            return None
        if mine >= self.scores_with_choice(points):
            raise RollholdError(
                f"A score of {mine} with {points} points has reached {target}: the game is over."
            )
        if (points, dice_left) not in self._choice_at:
            raise RollholdError(self._why_impossible(points, dice_left))
        return self._choice_at[points, dice_left]

    def _why_impossible(self, points: int, dice_left: int) -> str:
        possible = [landing.points for landing in self.choices if landing.dice_left == dice_left]
        if not self.choices:
            return NO_CHOICE
        if not possible:
            counts = " or ".join(map(str, self.dice_counts))
            return f"Where there is a choice, the number of dice left is {counts}, not {dice_left}."
        nearest = min(possible, key=lambda other: abs(other - points))
        return (
            f"No rolls make a turn's points {points}, with {count(dice_left, 'die', 'dice')} left. "
            f"The nearest that they can make is {nearest}."
        )


@lru_cache(maxsize=8)
def turn_graph(rules: Rules) -> TurnGraph:
    return TurnGraph(rules)
