"""The Sevens handout's class."""

from collections.abc import Iterable

from rollhold.classic.gvdie import Cup, GVdie
from rollhold.games.rules import Places, Scores
from rollhold.games.sevens.rules import SevensRules, pairs_among

_RULES = SevensRules()


class Sevens:
    """Two players. Hold dice through `getDie`; a roll that the rules forbid does nothing."""

    _player: int

    def __init__(self, dice: Iterable[int] | None = None, scores: Scores = (0, 0)) -> None:
        self._cup = Cup(_RULES.dice, dice)
        self._begin(scores)

    def getScore1(self) -> int:
        return self._scores[0]

    def getScore2(self) -> int:
        return self._scores[1]

    def getDie(self, num: int) -> GVdie:
        return self._cup.numbered(num)

    def isPlayer1turn(self) -> bool:
        return self._player == 0

    def turnOver(self) -> bool:
        return self._turn_over

    def gameOver(self) -> bool:
        return max(self._scores) >= _RULES.target

    def rollDice(self) -> None:
        if not self.gameOver() and not self._turn_over and self._is_valid_hand():
            self._roll(aside=self._held())

    def passDice(self) -> None:
        if self.gameOver():
            return
        if not self._rolled:
            self._roll(aside=set())  # nobody passes for free
        outcome = _RULES.outcome(tuple(self._cup.faces[place] for place in self._in_play()))
        holds_pair = any(self._held() >= set(pair) for pair in self._pairs())
        self._scores[self._player] += outcome.points + (0 if holds_pair else outcome.saved)
        self._player = 1 - self._player
        self._reset_dice()

    def resetGame(self) -> None:
        self._begin((0, 0))

    def autoGame(self) -> None:
        while not self.gameOver():
            print(f"Player {self._player + 1}: {self._scores[self._player]}")
            self._auto_hold()
            while not self.turnOver():
                self.rollDice()
                print(*("*" if die.isHeld() else die.getValue() for die in self._cup.dice))
                self._auto_hold()
            self.passDice()
            print()
        print("Game Over")
        print(f"Player 1: {self.getScore1()}")
        print(f"Player 2: {self.getScore2()}")
        print(f"Player {1 if self.getScore1() < self.getScore2() else 2} wins")

    def _begin(self, scores: Scores) -> None:
        self._scores = list(_RULES.start(scores).scores)
        self._player = 0
        self._reset_dice()

    def _reset_dice(self) -> None:
        self._aside: set[int] = set()
        self._rolled = self._turn_over = False
        for die in self._cup.dice:
            die.setHeld(False)
            die.setFrozen(False)
            die.setBlank()

    def _held(self) -> set[int]:
        return {place for place, die in enumerate(self._cup.dice) if die.isHeld()}

    def _hold(self, places: set[int]) -> None:
        for place, die in enumerate(self._cup.dice):
            die.setHeld(place in places)

    def _in_play(self) -> list[int]:
        return [place for place in range(_RULES.dice) if place not in self._aside]

    def _pairs(self) -> list[Places]:
        return pairs_among(self._cup.faces, self._in_play()) if self._rolled else []

    def _is_valid_hand(self) -> bool:
        if not self._rolled:
            return not self._held()
        return any(self._held() == self._aside | set(pair) for pair in self._pairs())

    def _auto_hold(self) -> None:
        if not self._is_valid_hand():
            self._hold(self._aside.union(*self._pairs()[:1]))

    def _roll(self, aside: set[int]) -> None:
        dice = self._cup.dice
        faces = self._cup.roll([die for place, die in enumerate(dice) if place not in aside])
        self._aside, self._rolled = aside, True
        self._turn_over = not _RULES.outcome(faces).dice_left
        self._hold(aside)
        for place, die in enumerate(dice):
            die.setFrozen(place in aside or not self._pairs())
