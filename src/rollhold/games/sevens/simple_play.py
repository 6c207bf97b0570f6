"""Simple ways to play Sevens."""

from collections.abc import Sequence

from rollhold.games.rules import Position
from rollhold.games.simple_play import SimplePlay, Thresholds

TIMID_PASS = 13


def _passing_loses(position: Position) -> bool:
    return position.mine + position.points >= position.target


class SevensSimplePlay(SimplePlay):
    stop_at_name = "pass-at"

    def classic(self, position: Position) -> bool:
        return True

    def easy(self, position: Position) -> bool:
        return self.stop_at(position, TIMID_PASS) | _passing_loses(position)

    def stop_at(self, position: Position, points: int) -> bool:
        return position.points > points

    def rule_of_thumb(self, position: Position, thresholds: Thresholds) -> bool:
        with_four, with_two, ending = thresholds
        rolls_four = (position.dice_left == 4) & self.stop_at(position, with_four)
        rolls_two = (position.dice_left == 2) & self.stop_at(position, with_two)
        return (rolls_four | rolls_two) & (position.theirs < ending) | _passing_loses(position)

    def threshold_ranges(self, target: int, opening: Thresholds) -> list[Sequence[int]]:
        return [*([points] for points in opening), range(target, 0, -1)]

    def rule_of_thumb_words(self, thresholds: Thresholds, target: int) -> str:
        with_four, with_two, ending = thresholds
        at_the_end = (
            f"Once your opponent has {ending}, pass on anything. " if ending < target else ""
        )
        return (
            f"Always set a pair aside. With four dice left, pass on {with_four} or fewer; "
            f"with two left, on {with_two} or fewer. {at_the_end}"
            f"Never pass if that takes you to {target}."
        )
