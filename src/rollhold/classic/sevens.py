"""The Sevens handout's class, in the handout's order. The scoring comes from the shared rules."""

from collections.abc import Iterable

from rollhold.classic.gvdie import Cup, GVdie
from rollhold.games import Places, Scores
from rollhold.games.sevens.rules import SevensRules, pairs_among

_RULES = SevensRules()
MAX_ROLLS = 3


class Sevens:
    """Two players. Hold dice through `getDie`; a roll that the rules forbid does nothing."""

    # Step 3: the constructor.

    def __init__(self, dice: Iterable[int] | None = None, scores: Scores = (0, 0)) -> None:
        """Make six blank dice. Player 1 goes first. `dice` scripts the faces, for tests."""
        self._cup = Cup(_RULES.dice, dice)
        self._scores = list(_RULES.start(scores).scores)
        self._player = 0
        self._rolls = 0
        self._aside: set[int] = set()  # the places of the dice that were held at the last roll
        self._reset_dice()

    # Accessors.

    def getScore1(self) -> int:
        """The first player's score."""
        return self._scores[0]

    def getScore2(self) -> int:
        """The second player's score."""
        return self._scores[1]

    def isPlayer1turn(self) -> bool:
        """Whether the first player is to play."""
        return self._player == 0

    def turnOver(self) -> bool:
        """Whether the turn has no roll left."""
        return self._rolls >= MAX_ROLLS

    def gameOver(self) -> bool:
        """Whether either score has reached 77."""
        return max(self._scores) >= _RULES.target

    def getDie(self, num: int) -> GVdie:
        """One of the dice, numbered from 1 to 6."""
        return self._cup.numbered(num)

    # Private helpers.

    def _reset_dice(self) -> None:
        """Make every die unheld, unfrozen and blank."""
        self._aside = set()
        for die in self._cup.dice:
            die.setHeld(False)
            die.setFrozen(False)
            die.setBlank()

    def _get_dice_total(self) -> int:
        """Add up the dice that count. Unlike in the handout, only one new pair is free."""
        outcome = _RULES.outcome(tuple(self._cup.faces[place] for place in self._in_play()))
        holds_pair = any(self._held() >= set(pair) for pair in self._pairs())
        return outcome.points + (0 if holds_pair else outcome.pair_points)

    def _get_num_held(self) -> int:
        """How many dice are held."""
        return len(self._held())

    def _freeze_dice(self) -> None:
        """Freeze all of the dice."""
        for die in self._cup.dice:
            die.setFrozen(True)

    def _show_dice(self) -> None:
        """Print the dice on one line, with a star for each that is held."""
        print(*("*" if die.isHeld() else die.getValue() for die in self._cup.dice))

    # Mutators.

    def rollDice(self) -> None:
        """Roll the dice that are not held, if there is a roll left and the hand is valid."""
        if not self.gameOver() and not self.turnOver() and self._is_valid_hand():
            self._roll(aside=self._held())

    def passDice(self) -> None:
        """Add the dice left over to the player's score, and hand over to the other player."""
        if self.gameOver():
            return
        if self._rolls == 0:
            self._roll(aside=set())  # nobody passes for free
        self._scores[self._player] += self._get_dice_total()
        self._player = 1 - self._player
        self._rolls = 0
        self._reset_dice()

    def resetGame(self) -> None:
        """Start a new game with the same dice."""
        self._scores = [0, 0]
        self._player = self._rolls = 0
        self._reset_dice()

    # Step 4: preventing players' errors.

    def _check_valid_options(self) -> None:
        """End the turn if no two of the dice just rolled make 7."""
        if not self._pairs():
            self._rolls = MAX_ROLLS
            self._freeze_dice()

    def _is_valid_hand(self) -> bool:
        """Whether the held dice are those set aside before, and one new pair."""
        if self._rolls == 0:
            return self._get_num_held() == 0
        return any(self._held() == self._aside | set(pair) for pair in self._pairs())

    # Step 5: a game that plays itself.

    def _auto_hold(self) -> None:
        """Hold the first pair that makes 7, unless a pair is held already."""
        if not self._is_valid_hand():
            first_pair = next(iter(self._pairs()), ())
            self._hold(self._aside | set(first_pair))

    def _auto_turn(self) -> None:
        """Roll for as long as the rules allow, and then pass."""
        self._auto_hold()  # a person may have begun this turn
        while not self.turnOver():
            self.rollDice()
            self._show_dice()
            self._auto_hold()
        self.passDice()

    def autoGame(self) -> None:
        """Play on to the end of the game, printing each turn and then the winner."""
        while not self.gameOver():
            print(f"Player {self._player + 1}: {self._scores[self._player]}")
            self._auto_turn()
            print()
        print("Game Over")
        print(f"Player 1: {self.getScore1()}")
        print(f"Player 2: {self.getScore2()}")
        print(f"Player {1 if self.getScore1() < self.getScore2() else 2} wins")

    # Dice by their places, from 0. These replace the handout's fifteen `if` statements.

    def _held(self) -> set[int]:
        """Return the places of the held dice."""
        return {place for place, die in enumerate(self._cup.dice) if die.isHeld()}

    def _hold(self, places: set[int]) -> None:
        """Hold the dice in these places, and let the others go."""
        for place, die in enumerate(self._cup.dice):
            die.setHeld(place in places)

    def _in_play(self) -> list[int]:
        """List the places of the dice that were not set aside on an earlier roll."""
        return [place for place in range(_RULES.dice) if place not in self._aside]

    def _pairs(self) -> list[Places]:
        """List the pairs that make 7, among the dice that are still in play."""
        return pairs_among(self._cup.faces, self._in_play()) if self._rolls else []

    def _roll(self, aside: set[int]) -> None:
        """Roll every die that is not in `aside`, and freeze those that are."""
        dice = self._cup.dice
        self._cup.roll([die for place, die in enumerate(dice) if place not in aside])
        self._aside = aside
        self._rolls += 1
        self._hold(aside)
        for place, die in enumerate(dice):
            die.setFrozen(place in aside)
        self._check_valid_options()
