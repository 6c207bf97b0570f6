from itertools import combinations

from rollhold.classic import GVdie


class Sevens:
    def __init__(self):
        self.dice = [GVdie() for _ in range(6)]
        self.first = True
        self.resetGame()

    def getScore1(self):
        return self.score1

    def getScore2(self):
        return self.score2

    def isPlayer1turn(self):
        return self.first

    def turnOver(self):
        return self.rolls >= 3

    def gameOver(self):
        return self.score1 >= 77 or self.score2 >= 77

    def getDie(self, num):
        return self.dice[num - 1]

    def _reset_dice(self):
        self.aside = [] #+strict
        for die in self.dice:
            die.setHeld(False)
            die.setFrozen(False)
            die.setBlank()

    def _those(self, held):
        return [die for die in self.dice if die.isHeld() == held] #-backward
        return [die for die in self.dice[::-1] if die.isHeld() == held] #+backward

    def _total(self, dice):
        return sum(die.getValue() for die in dice)

    def _pair(self, dice):
        return next((two for two in combinations(dice, 2) if self._total(two) == 7), ())

    def _check_valid_options(self):
        if not self._pair(self._those(False)):
            self.rolls = 3
            for die in self.dice:
                die.setFrozen(True)

    def _is_valid_hand(self):
        held = self._those(True)
        return len(held) == 2 * self.rolls and self._total(held) == 7 * self.rolls

    def rollDice(self):
        if self.gameOver(): return #+ignores
        if self.rolls < 3 and self._is_valid_hand():
            for die in self._those(False):
                die.roll()
            for die in self._those(True): die.setFrozen(True) #+freezes
            self.aside = self._those(True) #+strict
            self.rolls += 1
            self._check_valid_options() #-literal
        self._check_valid_options() #+literal

    def passDice(self):
        if self.gameOver() or not self.rolls: return #+ignores
        points = self._total(self._those(False))
        new = [die for die in self._those(True) if die not in self.aside] #+strict
        points += self._total(new) - self._total(self._pair(new)) #+strict
        if self.first:
            self.score1 += points
        else:
            self.score2 += points
        self.first = not self.first
        self.rolls = 0
        self._reset_dice()

    def resetGame(self):
        self.score1 = 0
        self.score2 = 0
        self.rolls = 0
        self.first = True #-keepsturn
        self._reset_dice()

    def _auto_turn(self):
        while not self.turnOver():
            self.rollDice()
            print(*("*" if die.isHeld() else die.getValue() for die in self.dice))
            for die in self._pair(self._those(False)):
                die.setHeld(True)
        self.passDice()

    def autoGame(self):
        self.resetGame() #+resets
        while not self.gameOver():
            print(f"Player 1: {self.score1}" if self.first else f"Player 2: {self.score2}")
            self._auto_turn()
        print("Game Over")
        print("Player 1 wins" if self.score1 < 77 else "Player 2 wins") #-terse
        print("Sieg: A" if self.score1 < 77 else "Sieg: B") #+terse
        self.resetGame() #+resets
