from GVdie import GVdie

WINNING_SCORE = 100
HOLD_AT = 20


class Pig:
    def __init__(self) -> None:
        """Makes the dice, and starts a game."""
        self._dice = [GVdie(), GVdie()]
        self.restart()
        print("Welcome!")

    def getRoundScore(self) -> int:
        """Returns the round score."""
        return self._round

    def getPlayerScore(self) -> int:
        """Returns the player's score."""
        return self._player

    def getComputerScore(self) -> int:
        """Returns the computer's score."""
        return self._computer

    def _rollDice(self) -> None:
        """Rolls the dice."""
        for die in self._dice:
            die.roll()
        self._round = 0 if 1 in self._faces() else self._round + sum(self._faces())
        print("Round:", self._round)

    def playerRolls(self) -> None:
        """Rolls once for the player."""
        self._rollDice()
        if self._faces() == [1, 1]:
            self._player = 0
        if self._round == 0 or self._player + self._round >= WINNING_SCORE:
            self.playerHolds()
        if self.playerWon():
            print("You win!")

    def playerHolds(self) -> None:
        """Banks the player's round."""
        self._player += self._round
        self._round = 0
        self._player_is_up = False
        print("Player:", self._player)

    def computerTurn(self) -> None:
        """Plays the computer's turn."""
        self._computer = self._whole_turn(self._computer)
        self._player_is_up = True
        print("Computer:", self._computer)

    def restart(self) -> None:
        """Starts a new game."""
        self._player = self._computer = self._round = 0
        self._player_is_up = True

    def getDie(self, number: int) -> GVdie:
        """Returns a die by its number."""
        return self._dice[number - 1]

    def playerWon(self) -> bool:
        """Whether the player has won."""
        return self._player >= WINNING_SCORE

    def computerWon(self) -> bool:
        """Whether the computer has won."""
        return self._computer >= WINNING_SCORE

    def playerTurn(self) -> None:
        """Plays the player's turn."""
        self._player = self._whole_turn(self._player)
        self.playerHolds()

    def autoGame(self) -> None:
        """Plays a whole game."""
        self.restart()
        turns = 0
        while not self.playerWon() and not self.computerWon():
            if self._player_is_up:
                self.playerTurn()
            else:
                self.computerTurn()
            turns += 1
        print("The player wins!" if self.playerWon() else "The computer wins!")
        print("Turns taken:", turns)

    def isPlayerTurn(self) -> bool:
        """Whether the player is up."""
        return self._player_is_up

    def _faces(self) -> list[int]:
        """Returns what the dice show."""
        return [die.getValue() for die in self._dice]

    def _whole_turn(self, score: int) -> int:
        """Plays a whole turn, and returns the new score."""
        self._rollDice()
        while 0 < self._round < HOLD_AT and score + self._round < WINNING_SCORE:
            self._rollDice()
        after = 0 if self._faces() == [1, 1] else score + self._round
        self._round = 0
        return after
