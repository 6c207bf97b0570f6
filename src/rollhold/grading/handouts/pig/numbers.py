"""The positions, rolls and results that Pig's cases need, for any target and any limit."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from math import ceil
from typing import NamedTuple

from rollhold.games.dice import Faces
from rollhold.games.pig.rules import PigRules
from rollhold.grading.handouts.calls import read_script, write_rolls
from rollhold.grading.handouts.expectations import GameEnd
from rollhold.grading.handouts.handout import BadNumber, Position, position_after
from rollhold.grading.handouts.pig.model import FACTS, PLAYER_UP, ROUND, PigModel

LEAST, MOST = 4, 12  # the points that one roll without a 1 can make
LIMITS = range(10, 31)  # for the round at which the computer holds
MAX_TARGET = 300


class Game(NamedTuple):
    """How a whole game ends under one fair reading."""

    end: GameEnd
    turns: int


def rolls_for(points: int) -> list[Faces]:
    """Return the fewest rolls that make these points. The last is the largest."""
    if points > MOST:
        last = min(MOST, points - LEAST)
        return [*rolls_for(points - last), *rolls_for(last)]
    return [(points // 2, points - points // 2)] if points else []


def making(*points: int) -> str:
    """Write the rolls that make each of these numbers of points, one after another."""
    return " ".join(write_rolls(*rolls_for(each)) for each in points)


class PigNumbers:
    """Works out what Pig's cases need from the target, and the round at which to hold."""

    def __init__(self, target: int, hold_at: int) -> None:
        if hold_at not in LIMITS:
            raise BadNumber(
                "hold_at", f"The computer must hold at {LIMITS[0]} to {LIMITS[-1]} points."
            )
        if not 2 * hold_at + MOST - 2 <= target <= MAX_TARGET:
            raise BadNumber(
                "target",
                f"With a hold at {hold_at}, the target must be from "
                f"{2 * hold_at + MOST - 2} to {MAX_TARGET}, so that a game takes several turns.",
            )
        self.target, self.hold_at, self._rules = target, hold_at, PigRules(target)
        # A turn of this many points goes the same way even if a solution's limit is a little off.
        self.plain_turn = hold_at + MOST - 2
        self.enough_turns = target // hold_at + 2  # for either side to win
        self.whole_game = f"{making(self.plain_turn)} " * 2 * self.enough_turns  # its rolls
        self.at = cache(self._at)  # one object for each position, so that its route is played once

    def model(self) -> PigModel:
        return PigModel(self._rules, self.hold_at)

    def _at(
        self,
        player: int = 0,
        computer: int = 0,
        round: int = 0,
        computer_up: bool = False,
        after: str = "",
    ) -> Position:
        """Return the position with these scores. `after` has calls that lead back to 0 and 0."""
        lose = "playerRolls 61"
        bank = [*_player_rolls(player), "playerHolds"] if player else []
        calls = [after]
        for points in self._turns_to(computer):
            calls += [*(bank or [lose]), f"computerTurn {making(points)}"]
            bank = []
        if computer_up:
            calls += bank or [lose]
        elif bank:
            calls += [*bank, "computerTurn 61"]
        return self._position([*calls, *_player_rolls(round)])

    def player_won(self, score: int) -> Position:
        """Return a position in which the player has won, with or without a hold."""
        rolls = _player_rolls(score)
        held = self._position([*rolls, "playerHolds"])
        return _ended(replace(held, routes=(held.routes[0][:-1], held.routes[0])))

    def computer_won(self, least: int) -> Position:
        """Return the position in which the computer has won with the lowest score from `least`."""
        score = next(score for score in range(least, 2 * least) if self._turns_to(score))
        return _ended(self._at(computer=score))

    def computer_below(self, limit: int) -> int:
        """Return the highest score below `limit` that the computer can have."""
        return next(score for score in reversed(range(limit)) if self._turns_to(score))

    def _turns_to(self, score: int) -> list[int]:
        """Split a score into the points of each turn, using the fewest turns that the computer can.

        Return [] if the computer's turns cannot add up to this score.
        """
        turns = ceil(score / (self.hold_at + MOST - 1))
        if turns * self.hold_at > score:
            return []
        return [(score + number) // turns for number in range(turns)]

    def _position(self, calls: list[str]) -> Position:
        position = position_after(self.model(), FACTS, read_script(";".join(calls)))
        return replace(position, dice=())  # in Pig, the dice that lie there do not matter

    def turn(self, score: int, rolls: Sequence[Faces], stops_at_win: bool) -> tuple[int, int]:
        """Return how many of these rolls a whole turn uses, and the score afterwards."""
        points = 0
        for used, faces in enumerate(rolls, start=1):
            outcome = self._rules.outcome(faces)
            points = outcome.points_after(points)
            wins = stops_at_win and score + points >= self.target
            if not outcome.dice_left or points >= self.hold_at or wins:
                return used, 0 if outcome.wipes else score + points
        raise ValueError("The rolls run out before the turn ends.")

    def games(self, rolls: Sequence[Faces]) -> list[Game]:
        """Play a whole game under each reading: a side that could win may stop, or roll on."""
        games = []
        for stops_at_win in product((True, False), repeat=2):
            scores, used, turns = [0, 0], 0, 0
            while max(scores) < self.target:
                side = turns % 2
                more, scores[side] = self.turn(scores[side], rolls[used:], stops_at_win[side])
                used, turns = used + more, turns + 1
            games.append(Game(GameEnd(2 * used, tuple(scores)), turns))
        return games


def _player_rolls(points: int) -> list[str]:
    return [f"playerRolls {write_rolls(faces)}" for faces in rolls_for(points)]


def _ended(position: Position) -> Position:
    """After a win, the round and the turn may be anything."""
    return replace(position, left_open=(ROUND.name, PLAYER_UP.name))
