"""How a whole game of Sevens must go. Which pair is held, and in what order, changes nothing."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rollhold.games.dice import Faces
from rollhold.games.sevens.rules import SevensRules
from rollhold.grading.handouts.messages import numbers_in

RULES = SevensRules()


class AutoGame(NamedTuple):
    rolls: list[Faces]
    totals: list[int]  # the mover's score after each turn
    scores: tuple[int, int]  # of whoever started, and of the other


def expected_game(rolls: Sequence[Faces]) -> AutoGame | None:
    """None unless the rolls fit a whole game."""
    scores, totals, left = [0, 0], list[int](), RULES.dice
    for made, faces in enumerate(rolls, start=1):
        if len(faces) != left:
            return None
        outcome = RULES.outcome(faces)
        left = outcome.dice_left or RULES.dice
        if not outcome.dice_left:
            scores[len(totals) % 2] += outcome.points
            totals.append(scores[len(totals) % 2])
            if max(scores) >= RULES.target:
                return AutoGame(list(rolls[:made]), totals, (scores[0], scores[1]))
    return None


def roll_not_shown(game: AutoGame, printed: str) -> Faces | None:
    """The first roll that has no line with its faces, and a star for each die held."""
    lines = iter(printed.splitlines())  # each search goes on from the line that the last one found
    for faces in game.rolls:
        stars, digits = RULES.dice - len(faces), Counter(map(str, faces))
        if not any(line.count("*") == stars and digits <= Counter(line) for line in lines):
            return faces
    return None


def prints_each_score(game: AutoGame, printed: str) -> bool:
    """The score may be printed before its turn or after. A face could pass for a low one."""

    def in_order(scores: list[int]) -> bool:
        numbers = iter(numbers_in(printed))
        return all(score in numbers for score in scores if score > 6)

    return in_order(game.totals[:-2])
