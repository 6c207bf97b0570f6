"""The positions and rolls that Sevens's cases need, for any target."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, combinations_with_replacement

from rollhold.games.dice import Faces, write_faces
from rollhold.games.sevens.rules import SevensRules, pairs_among
from rollhold.grading.handouts.calls import read_script
from rollhold.grading.handouts.handout import BadNumber, Position, position_after
from rollhold.grading.handouts.messages import Side, Sides
from rollhold.grading.handouts.sevens.model import (
    FACTS,
    FIRST_UP,
    ROLLS,
    SCORE1,
    SCORE2,
    SevensModel,
)

LEAST, MOST = 6, 36  # the points of a turn that ends with its first roll
TARGETS = range(45, 201)

# A 1 and a 6 in each of the 15 places where a pair can lie. The other dice make no pair.
PAIR_IN_EACH_PLACE = [
    "".join({one: "1", six: "6"}.get(place, "2") for place in range(6))
    for one, six in combinations(range(6), 2)
]
# For each number of points, six dice that make it and have no pair.
_NO_PAIR = {
    sum(faces): write_faces(faces)
    for faces in combinations_with_replacement(range(1, 7), 6)
    if not pairs_among(faces, range(6))
}


class SevensNumbers:
    """Works out what Sevens's cases need from the target."""

    def __init__(self, target: int) -> None:
        if target not in TARGETS:
            raise BadNumber("target", f"The target must be from {TARGETS[0]} to {TARGETS[-1]}.")
        self.target, self._rules = target, SevensRules(target)
        one = Side("player 1", "player ?(?:1|one)", SCORE1)
        self.sides = Sides((one, Side("player 2", "player ?(?:2|two)", SCORE2)), target, False)
        self.after = cache(self._after)  # one object for each position, so its route is played once
        self.to_the_end = "666666 " * (2 * (target // MOST) + 2)  # enough rolls to end any game

    def model(self) -> SevensModel:
        return SevensModel(self._rules)

    def _after(self, calls: str = "") -> Position:
        """Return the position after these calls in a new game."""
        position = position_after(self.model(), FACTS, read_script(calls))
        is_over = max(position.facts[SCORE1.name], position.facts[SCORE2.name]) >= self.target
        return (
            replace(position, dice=(), left_open=(FIRST_UP.name, ROLLS.name))
            if is_over
            else position
        )

    def unchecked(self, calls: str) -> Position:
        """Return the position just after the last of these rolls, before a pair is looked for."""
        position = self.after(calls)
        facts = {**position.facts, ROLLS.name: calls.count("rollDice")}
        return replace(
            position, facts=facts, dice=[d._replace(frozen=False) for d in position.dice]
        )

    def rolls_to(self, player: int, score: int) -> list[str]:
        """Return the rolls of a game in which `player` reaches `score`.

        Each turn is a single roll with no pair. The opponent scores as little as such a turn can.
        """
        own = _adding_up_to(score, _fewest_turns(score))
        rolls = [each for roll in own for each in (_NO_PAIR[LEAST], roll)]
        return rolls[1 - player :]

    def narrow_win(self) -> list[str]:
        """Return one roll for each turn of a game that player 1 wins by a single point."""
        turns = _fewest_turns(self.target)
        both = _adding_up_to(self.target - 1, turns), _adding_up_to(self.target, turns)
        return [roll for pair in zip(*both, strict=True) for roll in pair]

    def turn_totals(self, rolls: Sequence[Faces]) -> list[int]:
        """Play a whole game that always rolls on. Return the mover's score after each turn."""
        scores, totals = [0, 0], list[int]()
        for outcome in map(self._rules.outcome, rolls):
            if not outcome.dice_left and max(scores) < self.target:
                scores[len(totals) % 2] += outcome.points
                totals.append(scores[len(totals) % 2])
        return totals

    def rolls_used(self, rolls: Sequence[Faces]) -> Sequence[Faces]:
        """Return those of the rolls that such a game uses before it ends."""
        ends = [at for at, faces in enumerate(rolls) if not self._rules.outcome(faces).dice_left]
        return rolls[: ends[len(self.turn_totals(rolls)) - 1] + 1]

    def dice_left(self, faces: Faces) -> int:
        return self._rules.outcome(faces).dice_left


def passing(rolls: Sequence[str]) -> str:
    """Write a turn for each roll, in which the player rolls it and passes."""
    return "".join(f"rollDice {roll}; passDice; " for roll in rolls)


def _fewest_turns(score: int) -> int:
    return math.ceil(score / MOST)


def _adding_up_to(score: int, turns: int) -> list[str]:
    """Return a roll with no pair for each turn, so that together they make this score."""
    return [_NO_PAIR[(score + number) // turns] for number in range(turns)]
