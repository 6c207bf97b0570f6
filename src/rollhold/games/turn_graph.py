"""Every way that a turn can go, worked out from the rules. docs/solver.md has an example."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from typing import NamedTuple, NoReturn

from rollhold.errors import RollholdError
from rollhold.games.rules import Outcome, Position, Rules, outcomes
from rollhold.games.words import count

NO_CHOICE = "With so low a target the first roll ends the turn, so there is never a choice."
MAX_THROWS = 5000  # a graph that grows past this belongs to a turn that never has to end


class Landing(NamedTuple):
    """Where a turn stands after a roll. With no dice left, the player can only stop."""

    points: int
    dice_left: int
    wipes: bool = False
    pair_points: int = 0


class Throw(NamedTuple):
    """A roll that is about to be made."""

    carried: int  # the turn's points so far, if the roll can add to them, and otherwise 0
    dice: int


class TurnGraph:
    """A graph of one turn: a throw leads to landings, and a landing with dice left to a throw.

    - `throws` is ordered so that a turn only ever moves forward through it. Throw 0 is the first.
    - `ways_to_land[throw]` counts the rolls that lead to each landing.
    - `choices` are the landings with dice left, where the player may roll again.
    - `next_throw[n]` is the number of the throw that rolling again at choice n makes.
    - `landings` are the choices, followed by the landings that end the turn.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.ways_to_land: dict[Throw, Counter[Landing]] = {}
        self.throws = self._explore()
        number = {throw: n for n, throw in enumerate(self.throws)}
        landings = set(chain(*self.ways_to_land.values()))
        onward = {at: number[self._throw_from(at)] for at in landings if at.dice_left}
        self.choices = sorted(onward, key=lambda landing: (onward[landing], landing))
        self.next_throw = [onward[landing] for landing in self.choices]
        self.landings = self.choices + sorted(landings - onward.keys())
        self.dice_counts = sorted({landing.dice_left for landing in self.choices}, reverse=True)
        self._choice_at = {(at.points, at.dice_left): n for n, at in enumerate(self.choices)}
        if len(self._choice_at) < len(self.choices):
            self._refuse("two rolls leave the same points and dice, but different pairs")

    def _explore(self) -> list[Throw]:
        """Find every throw that a turn can reach, and list each before those it leads to."""
        order: TopologicalSorter[Throw] = TopologicalSorter({Throw(0, self.rules.dice): []})
        unseen, throws = {Throw(0, self.rules.dice)}, list[Throw]()
        while unseen and len(self.ways_to_land) < MAX_THROWS:
            throw = unseen.pop()
            landings = self.ways_to_land[throw] = self._ways_to_land(throw)
            for later in {self._throw_from(at) for at in landings if at.dice_left}:
                order.add(later, throw)
                unseen |= {later} - self.ways_to_land.keys()
        with suppress(CycleError):  # the throws in a cycle are never ready, which is caught below
            order.prepare()
        while ready := sorted(order.get_ready()):
            throws += ready
            order.done(*ready)
        if unseen or len(throws) < len(self.ways_to_land):
            self._refuse("a turn can go on for ever")
        return throws

    def _throw_from(self, landing: Landing) -> Throw:
        """Return the throw that a player makes by rolling again from a landing."""
        carries = any(outcome.adds for outcome in outcomes(self.rules, landing.dice_left))
        return Throw(landing.points if carries else 0, landing.dice_left)

    def _ways_to_land(self, throw: Throw) -> Counter[Landing]:
        """Count the rolls that lead from a throw to each landing."""
        ways_to_land: Counter[Landing] = Counter()
        for outcome, ways in outcomes(self.rules, throw.dice).items():
            points, dice_left = outcome.points_after(throw.carried), outcome.dice_left
            is_negative = min(outcome.points, outcome.pair_points, dice_left) < 0
            wipes_oddly = outcome.wipes and outcome != Outcome(0, 0, wipes=True)
            if is_negative or wipes_oddly or dice_left > self.rules.dice:
                self._refuse(f"a roll can have {outcome}")
            if self.score_limit(points) <= 0:  # these points win from any score
                points, dice_left = self.rules.target, 0
            ways_to_land[Landing(points, dice_left, outcome.wipes, outcome.pair_points)] += ways
        return ways_to_land

    def _refuse(self, why: str) -> NoReturn:
        """Refuse a game that breaks a promise of `Rules`, since its odds would be wrong."""
        raise RollholdError(f"{self.rules.name.title()} has no exact odds, because {why}.")

    def score_limit(self, points: int) -> int:
        """Return the lowest score at which a turn of these points leaves nothing to choose."""
        return self.rules.target - (points if self.rules.target_wins else 0)

    def choice_at(self, position: Position) -> int | None:
        """Return the position's index in `choices`, or None at the start of a turn.

        Raise RollholdError, with the reason, if the position cannot occur.
        """
        rules, (mine, theirs, points, dice_left, target) = self.rules, position
        if target != rules.target:
            raise RollholdError(f"This game's target is {rules.target}, not {target}.")
        rules.start((mine, theirs))
        if (points, dice_left) == (0, rules.dice):
            return None
        if mine >= self.score_limit(points):
            raise RollholdError(
                f"A score of {mine} with {points} points has reached {target}: the game is over."
            )
        if (points, dice_left) not in self._choice_at:
            raise RollholdError(self._why_impossible(points, dice_left))
        return self._choice_at[points, dice_left]

    def _why_impossible(self, points: int, dice_left: int) -> str:
        """Explain why no turn can have these points with these dice left."""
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
    """Return the graph for these rules, from a cache."""
    return TurnGraph(rules)
