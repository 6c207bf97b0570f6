"""The Pig handout's class, in the handout's order. The scoring comes from the shared rules."""

from collections.abc import Iterable

from rollhold.classic.gvdie import Cup, GVdie
from rollhold.games import Scores
from rollhold.games.pig.rules import PigRules
from rollhold.games.pig.simple_play import CLASSIC_HOLD

_RULES = PigRules()
WINNING_SCORE = _RULES.target
_PLAYER, _COMPUTER = 0, 1


class Pig:
    """A player against the computer.

    The methods work in any order, even after a win, because the course's tests call them that way.
    """

    # Step 3: the game.

    def __init__(self, dice: Iterable[int] | None = None, scores: Scores = (0, 0)) -> None:
        """Make two dice and print a welcome. `dice` scripts the faces, for tests."""
        self._cup = Cup(_RULES.dice, dice)
        self._begin(scores)
        print(f"Welcome to Pig! The first to {WINNING_SCORE} wins.")

    def getRoundScore(self) -> int:
        """The points rolled so far in this round."""
        return self._round

    def getPlayerScore(self) -> int:
        """The points that the player has banked."""
        return self._scores[_PLAYER]

    def getComputerScore(self) -> int:
        """The points that the computer has banked."""
        return self._scores[_COMPUTER]

    def _roll_dice(self, side: int, points: int) -> bool:
        """Roll both dice and add them to `points`. Return whether the round can go on."""
        one, two = faces = self._cup.roll(self._cup.dice)
        outcome = _RULES.outcome(faces)
        self._round, self._banked = outcome.points_after(points), False
        if outcome.wipes:
            self._scores[side] = 0
        print(f"die1: {one}  die2: {two}")
        print(f"Round Score: {self._round}")
        return outcome.dice_left > 0

    def playerRolls(self) -> None:
        """Roll once for the player. A 1 ends the turn, and a winning round is banked at once."""
        if not self._roll_dice(_PLAYER, self._unbanked()):
            self._end_turn(_PLAYER)
        elif self._round_wins(_PLAYER):
            self._bank(_PLAYER)

    def playerHolds(self) -> None:
        """Add the round to the player's score, and hand over to the computer."""
        self._end_turn(_PLAYER)

    def computerTurn(self) -> None:
        """Roll for the computer until a 1, a round of 20 or more, or the win."""
        self._whole_turn(_COMPUTER)

    def restart(self) -> None:
        """Start a new game with the same two dice."""
        self._begin((0, 0))

    def getDie(self, num: int) -> GVdie:
        """Die 1 or die 2."""
        return self._cup.numbered(num)

    def playerWon(self) -> bool:
        """Whether the player's score is high enough to win."""
        return self.getPlayerScore() >= WINNING_SCORE

    def computerWon(self) -> bool:
        """Whether the computer's score is high enough to win."""
        return self.getComputerScore() >= WINNING_SCORE

    # Step 4: a game that plays itself.

    def playerTurn(self) -> None:
        """Play the player's whole turn, just as the computer would."""
        self._whole_turn(_PLAYER)

    def autoGame(self) -> None:
        """Restart, play to the end, and print how many turns it took."""
        self.restart()
        turns = 0
        while not (self.playerWon() or self.computerWon()):
            if self.isPlayerTurn():
                self.playerTurn()
            else:
                self.computerTurn()
            turns += 1
        print(f"Total turns: {turns}")

    # Step 5: for a window.

    def isPlayerTurn(self) -> bool:
        """Whether the player is to play, and not the computer."""
        return self._player_turn

    # What the two sides share, so that each rule is written once.

    def _begin(self, scores: Scores) -> None:
        """Start a game from these scores, with the player to play."""
        self._scores = list(_RULES.start(scores).scores)
        self._round = 0
        self._banked = False  # a winning round stays readable after it is banked
        self._player_turn = True

    def _unbanked(self) -> int:
        """Return the round's points, unless they have been added to a score already."""
        return 0 if self._banked else self._round

    def _round_wins(self, side: int) -> bool:
        """Whether banking the round would take this side to the winning score."""
        return self._scores[side] < WINNING_SCORE <= self._scores[side] + self._unbanked()

    def _whole_turn(self, side: int) -> None:
        """Roll for a side until a 1, a round of 20 or more, or the win. Then end its turn."""
        going = self._roll_dice(side, 0)
        while going and self._round < CLASSIC_HOLD and not self._round_wins(side):
            going = self._roll_dice(side, self._round)
        self._end_turn(side)

    def _bank(self, side: int) -> None:
        """Add the round to a side's score, and print the score and any win."""
        wins = self._round_wins(side)
        self._scores[side] += self._unbanked()
        self._banked = True
        print(f"----- {'Player' if side == _PLAYER else 'Computer'} score: {self._scores[side]}")
        if wins:
            print("You won!" if side == _PLAYER else "Computer won!")

    def _end_turn(self, side: int) -> None:
        """Bank a side's round, and hand over to the other."""
        self._bank(side)
        self._round = 0
        self._player_turn = side == _COMPUTER
