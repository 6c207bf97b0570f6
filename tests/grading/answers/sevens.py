from GVdie import GVdie

LOSING_SCORE = 77
MOST_ROLLS = 3


class Sevens:
    def __init__(self) -> None:
        """Makes the dice, and starts a game."""
        self._dice = [GVdie() for _ in range(6)]
        self.resetGame()

    def getScore1(self) -> int:
        """Returns the first score."""
        return self._score1

    def getScore2(self) -> int:
        """Returns the second score."""
        return self._score2

    def isPlayer1turn(self) -> bool:
        """Whether the first player is up."""
        return self._player1_is_up

    def turnOver(self) -> bool:
        """Whether no roll is left."""
        return self._rolls >= MOST_ROLLS

    def gameOver(self) -> bool:
        """Whether someone has lost."""
        return max(self._score1, self._score2) >= LOSING_SCORE

    def getDie(self, number: int) -> GVdie:
        """Returns a die by its number."""
        return self._dice[number - 1]

    def _resetDice(self) -> None:
        """Makes all dice blank and free."""
        for die in self._dice:
            die.setBlank()
            die.setHeld(False)
            die.setFrozen(False)

    def _getDiceTotal(self) -> int:
        """Adds up the free dice."""
        return sum(die.getValue() for die in self._free())

    def _getNumHeld(self) -> int:
        """Counts the held dice."""
        return sum(die.isHeld() for die in self._dice)

    def _freezeDice(self) -> None:
        """Freezes all dice."""
        for die in self._dice:
            die.setFrozen(True)

    def _showDice(self) -> None:
        """Prints the dice."""
        print(*("*" if die.isHeld() else die.getValue() for die in self._dice))

    def rollDice(self) -> None:
        """Rolls the dice."""
        if not self.turnOver() and self._isValidHand():
            for die in self._free():
                die.roll()
            self._rolls += 1
            self._checkValidOptions()

    def passDice(self) -> None:
        """Scores the free dice, and ends the turn."""
        if self._player1_is_up:
            self._score1 += self._getDiceTotal()
        else:
            self._score2 += self._getDiceTotal()
        self._player1_is_up = not self._player1_is_up
        self._rolls = 0
        self._resetDice()

    def resetGame(self) -> None:
        """Starts a new game."""
        self._score1: int = 0
        self._score2: int = 0
        self._rolls: int = 0
        self._player1_is_up: bool = True
        self._resetDice()

    def _checkValidOptions(self) -> None:
        """Ends the turn if no pair is left."""
        if not self._pair():
            self._rolls = MOST_ROLLS
            self._freezeDice()

    def _isValidHand(self) -> bool:
        """Whether the held dice allow a roll."""
        total = sum(die.getValue() for die in self._dice if die.isHeld())
        return self._getNumHeld() == 2 * self._rolls and total == 7 * self._rolls

    def _autoHold(self) -> None:
        """Holds a pair, if there is one."""
        if not self._pair():
            self._rolls = MOST_ROLLS
        for die in self._pair():
            die.setHeld(True)

    def _autoTurn(self) -> None:
        """Plays a whole turn."""
        while not self.turnOver():
            self.rollDice()
            self._showDice()
            self._autoHold()
        self.passDice()

    def autoGame(self) -> None:
        """Plays a whole game."""
        while not self.gameOver():
            if self._player1_is_up:
                print("Player 1:", self._score1)
            else:
                print("Player 2:", self._score2)
            self._autoTurn()
        print(f"Player 1: {self._score1}, Player 2: {self._score2}")
        print("Player 1 wins!" if self._score1 < self._score2 else "Player 2 wins!")

    def _free(self) -> list[GVdie]:
        """Returns the dice that are not held."""
        return [die for die in self._dice if not die.isHeld()]

    def _pair(self) -> list[GVdie]:
        """Returns two free dice that make 7, if there are any."""
        for one in self._free():
            for other in self._free():
                if one.getValue() + other.getValue() == 7:
                    return [one, other]
        return []
