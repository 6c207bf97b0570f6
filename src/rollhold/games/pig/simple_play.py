"""Simple ways to play Pig."""

from collections.abc import Sequence

from rollhold.games.rules import Position
from rollhold.games.simple_play import SimplePlay, Thresholds

CLASSIC_HOLD = 20
TIMID_HOLD = 9


class PigSimplePlay(SimplePlay):
    stop_at_name = "hold-at"

    def classic(self, position: Position) -> bool:
        return self.stop_at(position, CLASSIC_HOLD)

    def easy(self, position: Position) -> bool:
        return self.stop_at(position, TIMID_HOLD)

    def stop_at(self, position: Position, points: int) -> bool:
        return position.points < points

    def rule_of_thumb(self, position: Position, thresholds: Thresholds) -> bool:
        """Start from `hold`, and move it for each player's score. Never hold near the end."""
        hold, per_theirs, per_mine, either, together = thresholds
        mine, theirs, points, *_ = position
        is_short = points < hold + theirs // per_theirs - mine // per_mine
        return is_short | (mine >= either) | (theirs >= either) | (mine + theirs >= together)

    def threshold_ranges(self, target: int, opening: Thresholds) -> list[Sequence[int]]:
        step = max(1, target // 20)  # round numbers are easier to remember
        return [
            opening,
            range(20, 1, -1),
            range(20, 1, -1),
            range(target, -1, -step),
            range(2 * target, -1, -step),
        ]

    def rule_of_thumb_words(self, thresholds: Thresholds, target: int) -> str:
        hold, per_theirs, per_mine, either, together = thresholds
        if not (either and together) or hold >= target:
            return "Never hold: roll for the win."
        ends = [f"either score is {either}"] if either < min(target, together) else []
        if together < 2 * min(target, either) - 1:
            ends.append(f"the two scores add up to {together}")
        sentences = [f"At the start, hold at {hold}."]
        if per_theirs < min(either, together):  # or else nobody would ever need it
            sentences.append(f"Add 1 for every {per_theirs} that your opponent has.")
        if per_mine < min(either, together):
            sentences.append(f"Take off 1 for every {per_mine} that you have.")
        if ends:
            sentences.append(f"Roll for the win once {', or '.join(ends)}.")
        return " ".join(sentences)
