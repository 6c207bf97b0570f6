"""The rules of Skunk, in which a whole class plays on one pair of dice.

Skunk has no turns, so it is no kind of `Rules`. It shares only Pig's scoring of a roll. Players go
by their numbers, and rounds are counted from 0.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from rollhold.errors import IllegalMove
from rollhold.games.dice import Dice, Faces
from rollhold.games.pig.rules import PigRules
from rollhold.games.rules import outcomes

LETTERS = "SKUNK"  # one for each round
ROUNDS = len(LETTERS)
OUTCOMES = outcomes(PigRules(), 2)  # how many of the 36 rolls have each outcome
outcome = cache(PigRules().outcome)

Rolls = tuple[Faces, ...]


def hurts(faces: Faces) -> bool:
    """Whether a roll has a 1, and so ends the round."""
    return not outcome(faces).dice_left


def points_of(rolls: Rolls) -> int:
    """Return what a round is worth after these rolls."""
    points = 0
    for faces in rolls:
        points = outcome(faces).points_after(points)
    return points


def bank_after(bank: int, rolls: Rolls) -> int:
    """Return the new bank of a player who stood for just these rolls of a round."""
    is_wiped = any(outcome(faces).wipes for faces in rolls)
    return 0 if is_wiped else bank + points_of(rolls)


def roll_until_it_hurts(dice: Dice) -> Rolls:
    rolls = [dice.roll(2)]
    while not hurts(rolls[-1]):
        rolls.append(dice.roll(2))
    return tuple(rolls)


@dataclass(frozen=True)
class Round:
    """A round that has had its first roll."""

    rolls: Rolls
    # For each player in the round: after how many rolls they sat, or None if they have not.
    sat: dict[int, int | None]
    # If everyone sat before a 1 came: the rolls up to that 1. They count for nobody.
    missed: Rolls = ()

    @property
    def is_over(self) -> bool:
        return bool(self.missed) or hurts(self.rolls[-1])

    def rolls_for(self, player: int) -> Rolls:
        """Return the rolls that counted for a player."""
        return self.rolls[: self.sat[player]] if player in self.sat else ()

    def sat_at(self, player: int) -> int | None:
        """Return the points with which a player sat, or None if they did not."""
        return points_of(self.rolls_for(player)) if self.sat.get(player) else None


@dataclass(frozen=True)
class Game:
    """A game of Skunk. Each move returns a new game, and leaves this one as it is."""

    rounds: tuple[Round, ...] = ()

    @property
    def in_round(self) -> bool:
        """Whether a round has begun, and has not ended."""
        return bool(self.rounds) and not self.rounds[-1].is_over

    @property
    def is_over(self) -> bool:
        return len(self.rounds) == ROUNDS and not self.in_round

    @property
    def players(self) -> set[int]:
        """Everyone who has been in a round."""
        return {player for each in self.rounds for player in each.sat}

    @property
    def standing(self) -> set[int]:
        """The players who have yet to choose whether to sit."""
        sat = self.rounds[-1].sat if self.in_round else {}
        return {player for player, rolls in sat.items() if rolls is None}

    def banks(self, player: int) -> list[int]:
        """List a player's bank at the start of each round that has begun, and then their score."""
        banks = [0]
        for each in self.rounds:
            is_settled = each.is_over or each.sat.get(player)
            banks.append(bank_after(banks[-1], each.rolls_for(player) if is_settled else ()))
        return banks

    def scores(self) -> dict[int, int]:
        return {player: self.banks(player)[-1] for player in self.players}

    # Moves.

    def roll(self, faces: Faces, present: Iterable[int]) -> "Game":
        """Roll. If that begins a round, everyone who is `present` stands for it."""
        if self.is_over:
            raise IllegalMove("The game is over.")
        if self.in_round:
            return self._with_last(replace(self.rounds[-1], rolls=(*self.rounds[-1].rolls, faces)))
        return Game((*self.rounds, Round((faces,), dict.fromkeys(present))))

    def sit(self, player: int) -> "Game":
        if player not in self.standing:
            raise IllegalMove("Only a player who is standing can sit.")
        last = self.rounds[-1]
        return self._with_last(replace(last, sat=last.sat | {player: len(last.rolls)}))

    def end_round(self, dice: Dice) -> "Game":
        """End a round in which everyone has sat. The dice roll on unseen, for the lesson."""
        if self.standing or not self.in_round:
            raise IllegalMove("A round ends early only when everyone in it has sat.")
        return self._with_last(replace(self.rounds[-1], missed=roll_until_it_hurts(dice)))

    def undo(self) -> "Game":
        """Take back a round's early end, or else the latest roll. Whoever sat after it stands."""
        if not self.rounds:
            raise IllegalMove("There is nothing to undo.")
        last = self.rounds[-1]
        if last.missed:
            return self._with_last(replace(last, missed=()))
        if len(last.rolls) == 1:
            return Game(self.rounds[:-1])
        sat = {p: None if rolls == len(last.rolls) else rolls for p, rolls in last.sat.items()}
        return self._with_last(Round(last.rolls[:-1], sat))

    def without(self, player: int) -> "Game":
        """Return the game as if a player had never been in it."""
        rounds = (
            replace(each, sat={p: rolls for p, rolls in each.sat.items() if p != player})
            for each in self.rounds
        )
        return Game(tuple(rounds))

    def _with_last(self, last: Round) -> "Game":
        return Game((*self.rounds[:-1], last))


def places(scores: dict[int, int]) -> dict[int, int]:
    """Give each player their place, from 1. Ties share one: 1, 2, 2, 4."""
    tally = Counter(scores.values())
    ahead = {score: sum(n for other, n in tally.items() if other > score) for score in tally}
    return {player: ahead[score] + 1 for player, score in scores.items()}
