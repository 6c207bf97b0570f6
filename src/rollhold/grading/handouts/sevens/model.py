"""A right solution of the Sevens handout, and the facts that it keeps."""

from rollhold.games.rules import Places
from rollhold.games.sevens.rules import PAIR, SevensRules, pairs_among
from rollhold.grading.handouts.handout import Fact
from rollhold.grading.handouts.model import Model
from rollhold.grading.handouts.seen import Die

MAX_ROLLS = 3
SCORE1 = Fact("score1", "player 1's score", "getScore1")
SCORE2 = Fact("score2", "player 2's score", "getScore2")
FIRST_UP = Fact("player1_up", "isPlayer1turn", "isPlayer1turn", when_false="player 2 to play")
ROLLS = Fact("rolls", "the number of rolls", "turnOver", hidden_up_to=MAX_ROLLS)
FACTS = (SCORE1, SCORE2, FIRST_UP, ROLLS)


class SevensModel(Model):
    score1: int
    score2: int
    player1_up: bool
    rolls: int

    def __init__(self, rules: SevensRules) -> None:
        super().__init__([Die()] * rules.dice)
        self._target = rules.target
        self.resetGame()

    def getScore1(self) -> int:
        return self.score1

    def getScore2(self) -> int:
        return self.score2

    def isPlayer1turn(self) -> bool:
        return self.player1_up

    def turnOver(self) -> bool:
        return self.rolls >= MAX_ROLLS

    def gameOver(self) -> bool:
        return max(self.score1, self.score2) >= self._target

    getDie = Model.die_numbered

    def resetDice(self) -> None:
        self.dice = [Die(die.face, blank=True) for die in self.dice]

    def getDiceTotal(self) -> int:
        return sum(die.face for die in self.dice if not die.held)

    def getNumHeld(self) -> int:
        return sum(die.held for die in self.dice)

    def freezeDice(self) -> None:
        self.dice = [die._replace(frozen=True) for die in self.dice]

    def showDice(self) -> None:
        self.say(" ".join("*" if die.held else str(die.face) for die in self.dice))

    def checkValidOptions(self) -> None:
        if not self._pair():
            self.rolls = MAX_ROLLS
            self.freezeDice()

    def isValidHand(self) -> bool:
        held_total = sum(die.face for die in self.dice if die.held)
        return self.getNumHeld() == 2 * self.rolls and held_total == PAIR * self.rolls

    def rollDice(self) -> None:
        if not self.turnOver() and self.isValidHand():
            self.roll(self._free())
            self.rolls += 1
            self.checkValidOptions()

    def passDice(self) -> None:
        if self.player1_up:
            self.score1 += self.getDiceTotal()
        else:
            self.score2 += self.getDiceTotal()
        self.player1_up, self.rolls = not self.player1_up, 0
        self.resetDice()

    def resetGame(self) -> None:
        self.score1 = self.score2 = self.rolls = 0
        self.player1_up = True
        self.resetDice()

    def autoHold(self) -> None:
        if not (pair := self._pair()):
            self.rolls = MAX_ROLLS
        for place in pair:
            self.dice[place] = self.dice[place]._replace(held=True)

    def autoTurn(self) -> None:
        for _ in range(MAX_ROLLS):  # a faulty caller may leave a hand that can never be rolled
            if not self.turnOver():
                self.rollDice()
                self.showDice()
                self.autoHold()
        self.passDice()

    def _free(self) -> list[int]:
        return [place for place, die in enumerate(self.dice) if not die.held]

    def _pair(self) -> Places:
        return next(iter(pairs_among(tuple(die.face for die in self.dice), self._free())), ())
