"""A right solution of the Pig handout, and the facts that it keeps."""

from rollhold.games.pig.rules import PigRules
from rollhold.games.rules import Outcome
from rollhold.grading.handouts.handout import Fact
from rollhold.grading.handouts.model import Model
from rollhold.grading.handouts.seen import Die

PLAYER = Fact("player", "the player's score", "getPlayerScore")
COMPUTER = Fact("computer", "the computer's score", "getComputerScore")
ROUND = Fact("round", "the round score", "getRoundScore")
PLAYER_UP = Fact("player_up", "isPlayerTurn", "isPlayerTurn", when_false="the computer to play")
FACTS = (PLAYER, COMPUTER, ROUND, PLAYER_UP)


class PigModel(Model):
    """A correct solution of the Pig handout.

    The handout can be read in two ways: a winning round is banked at once, or only when the player
    holds. This model waits for the hold, which works with student code written for either.
    """

    def __init__(self, rules: PigRules, hold_at: int) -> None:
        super().__init__([Die()] * rules.dice)
        self._rules, self._hold_at = rules, hold_at
        self.restart()

    def getRoundScore(self) -> int:
        return self.round

    def getPlayerScore(self) -> int:
        return self.player

    def getComputerScore(self) -> int:
        return self.computer

    def isPlayerTurn(self) -> bool:
        return self.player_up

    def playerWon(self) -> bool:
        return self.player >= self._rules.target

    def computerWon(self) -> bool:
        return self.computer >= self._rules.target

    getDie = Model.die_numbered

    def restart(self) -> None:
        self.player = self.computer = self.round = 0
        self.player_up = True

    def rollDice(self) -> None:
        self._roll_both()

    def playerRolls(self) -> None:
        outcome = self._roll_both()
        if outcome.wipes:
            self.player = 0
        if not outcome.dice_left:
            self.playerHolds()

    def playerHolds(self) -> None:
        self.player, self.round, self.player_up = self.player + self.round, 0, False
        self.say(f"Player: {self.player}")

    def playerTurn(self) -> None:
        self.player = self._whole_turn(self.player)
        self.playerHolds()

    def computerTurn(self) -> None:
        self.computer, self.player_up = self._whole_turn(self.computer), True
        self.say(f"Computer: {self.computer}")

    def _roll_both(self) -> Outcome:
        outcome = self._rules.outcome(self.roll(range(len(self.dice))))
        self.round = outcome.points_after(self.round)
        self.say(f"Round: {self.round}")
        return outcome

    def _whole_turn(self, score: int) -> int:
        """Roll until a 1, the limit or the win. Return what this score then becomes."""
        outcome = self._roll_both()
        while outcome.dice_left and self.round < min(self._hold_at, self._rules.target - score):
            outcome = self._roll_both()
        score, self.round = score + self.round, 0
        return 0 if outcome.wipes else score
