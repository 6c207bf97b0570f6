"""A third game, to show that nothing outside `games` knows only Pig and Sevens.

It is a small Farkle. Roll three dice: each 1 scores 2, and each 5 scores 1. Then roll the dice that
did not score, or hold. A roll that scores nothing loses the round. When all the dice have scored,
all three come back, so unlike in Pig and Sevens the dice left can grow.
"""

from dataclasses import dataclass

from rollhold.games import GameKind
from rollhold.games.pig.simple_play import PigSimplePlay
from rollhold.games.rules import Outcome, Rules
from rollhold.games.words import Words, listed


@dataclass(frozen=True)
class FarkleRules(Rules):
    name = "farkle"
    target_wins = True
    dice = 3

    target: int = 30

    def outcome(self, faces):
        ones, fives = faces.count(1), faces.count(5)
        if not ones + fives:
            return Outcome(0, dice_left=0)
        return Outcome(2 * ones + fives, len(faces) - ones - fives or self.dice, adds=True)


class FarkleWords(Words):
    stop, stops, points = "hold", "holds", "Round"

    def turn_so_far(self, position):
        return f"with {position.points} in the round and {position.dice_left} dice"

    def how_to_play(self, seats=2):
        return ["Each 1 scores 2, and each 5 scores 1. A roll with neither loses the round."]

    def happened(self, step, name):
        return f"{name} rolled {listed(step.move.faces)}." if step.move.is_roll else f"{name} held."

    def options(self, state, picked):
        return f"Roll again, or hold and bank {state.points}."

    def tips(self, state, last):
        yield "farkle", "Only 1s and 5s score."

    def when_to_stop(self, points, dice_left):
        return "never hold" if points is None else f"hold at {points}"

    def cure(self, best, situation):
        return f"{self.action(best).title()} more often."

    def risk(self, position):
        return f"{4**position.dice_left} of the {6**position.dice_left} rolls lose the round."

    def reason(self, position, best):
        return self.risk(position)


class FarkleSimplePlay(PigSimplePlay):
    def classic(self, position):
        return self.stop_at(position, 4)

    def easy(self, position):
        return self.stop_at(position, 1)

    def rule_of_thumb(self, position, thresholds):
        return (
            sum(
                (position.dice_left == dice) & self.stop_at(position, points)
                for dice, points in enumerate(thresholds, start=1)
            )
            > 0
        )

    def threshold_ranges(self, target, opening):
        return [range(1, 20)] * 3

    def rule_of_thumb_words(self, thresholds, target):
        return f"With one, two and three dice, hold at {listed(thresholds)}."


FARKLE = GameKind(FarkleRules, FarkleWords, FarkleSimplePlay(), "classic")
