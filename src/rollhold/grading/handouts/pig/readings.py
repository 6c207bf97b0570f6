"""How a whole turn or game of Pig may go, under each fair reading of the handout."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from rollhold.games.dice import Faces
from rollhold.games.pig.rules import PigRules
from rollhold.games.pig.simple_play import CLASSIC_HOLD

RULES = PigRules()


class TurnEnd(NamedTuple):
    rolls: int
    score: int
    why: str  # "one", "wipe", "twenty" or "wins"


class GameEnd(NamedTuple):
    rolls: int
    scores: tuple[int, ...]
    turns: int


def turn_end(score: int, rolls: Sequence[Faces], stops_at_win: bool) -> TurnEnd | None:
    """None if the rolls run out first."""
    points = 0
    for made, faces in enumerate(rolls, start=1):
        outcome = RULES.outcome(faces)
        points = outcome.points_after(points)
        if not outcome.dice_left:
            return TurnEnd(made, 0, "wipe") if outcome.wipes else TurnEnd(made, score, "one")
        wins = score + points >= RULES.target
        if points >= CLASSIC_HOLD or (wins and stops_at_win):
            return TurnEnd(made, score + points, "wins" if wins else "twenty")
    return None


def turn_ends(score: int, rolls: Sequence[Faces]) -> list[TurnEnd]:
    """A side that could win may stop, or roll on to 20. Empty unless the rolls do for both."""
    ends = [turn_end(score, rolls, stops_at_win) for stops_at_win in (True, False)]
    return list(filter(None, ends)) if all(ends) else []


def game_ends(rolls: Sequence[Faces]) -> list[GameEnd]:
    ends = []
    for stops_at_win in product((True, False), repeat=2):
        scores, made, turns = [0, 0], 0, 0
        while max(scores) < RULES.target:
            side = turns % 2
            if not (end := turn_end(scores[side], rolls[made:], stops_at_win[side])):
                return []
            scores[side], made, turns = end.score, made + end.rolls, turns + 1
        ends.append(GameEnd(made, tuple(scores), turns))
    return ends
