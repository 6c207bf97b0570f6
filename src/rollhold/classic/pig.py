"""The Pig handout's class."""

from collections.abc import Iterable

from rollhold.classic.gvdie import Cup, GVdie
from rollhold.games.pig.habits import CLASSIC_HOLD
from rollhold.games.pig.rules import PigRules
from rollhold.games.rules import Scores

_RULES = PigRules()
_PLAYER, _COMPUTER = 0, 1


class Pig:
    """A player against the computer.

    It does what it is told in any order, even after a win, because the course's tests call it so.
    """

    def __init__(self, dice: Iterable[int] | None = None, scores: Scores = (0, 0)) -> None:
        self._cup = Cup(_RULES.dice, dice)
        self._begin(scores)
        print(f"Welcome to Pig! The first to {_RULES.target} wins.")

    def getRoundScore(self) -> int:
        return self._round

    def getPlayerScore(self) -> int:
        return self._scores[_PLAYER]

    def getComputerScore(self) -> int:
        return self._scores[_COMPUTER]

    def getDie(self, num: int) -> GVdie:
        return self._cup.numbered(num)

    def isPlayerTurn(self) -> bool:
        return self._player_turn

    def playerWon(self) -> bool:
        return self.getPlayerScore() >= _RULES.target

    def computerWon(self) -> bool:
        return self.getComputerScore() >= _RULES.target

    def playerRolls(self) -> None:
        if not self._roll(_PLAYER, self._unbanked()):
            self._end_turn(_PLAYER)
        elif self._round_wins(_PLAYER):
            self._bank(_PLAYER)

    def playerHolds(self) -> None:
        self._end_turn(_PLAYER)

    def playerTurn(self) -> None:
        self._whole_turn(_PLAYER)

    def computerTurn(self) -> None:
        self._whole_turn(_COMPUTER)

    def restart(self) -> None:
        self._begin((0, 0))

    def autoGame(self) -> None:
        self.restart()
        turns = 0
        while not (self.playerWon() or self.computerWon()):
            if self.isPlayerTurn():
                self.playerTurn()
            else:
                self.computerTurn()
            turns += 1
        print(f"Total turns: {turns}")

    def _begin(self, scores: Scores) -> None:
        self._scores = list(_RULES.start(scores).scores)
        self._round = 0
        self._banked = False  # a winning round stays readable after it is banked
        self._player_turn = True

    def _unbanked(self) -> int:
        return 0 if self._banked else self._round

    def _roll(self, side: int, points: int) -> bool:
        """Roll on top of these points, and say whether the turn can go on."""
        one, two = faces = self._cup.roll(self._cup.dice)
        outcome = _RULES.outcome(faces)
        self._round, self._banked = outcome.onto(points), False
        if outcome.wipes:
            self._scores[side] = 0
        print(f"die1: {one}  die2: {two}")
        print(f"Round Score: {self._round}")
        return outcome.dice_left > 0

    def _round_wins(self, side: int) -> bool:
        return self._scores[side] < _RULES.target <= self._scores[side] + self._unbanked()

    def _whole_turn(self, side: int) -> None:
        going = self._roll(side, 0)
        while going and self._round < CLASSIC_HOLD and not self._round_wins(side):
            going = self._roll(side, self._round)
        self._end_turn(side)

    def _bank(self, side: int) -> None:
        wins = self._round_wins(side)
        self._scores[side] += self._unbanked()
        self._banked = True
        print(f"----- {'Player' if side == _PLAYER else 'Computer'} score: {self._scores[side]}")
        if wins:
            print("You won!" if side == _PLAYER else "Computer won!")

    def _end_turn(self, side: int) -> None:
        self._bank(side)
        self._round = 0
        self._player_turn = side == _COMPUTER
