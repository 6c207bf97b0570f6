"""Simple ways to play Pig."""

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
        """Hold at `hold`, plus 1 for each `gap` points behind.

        Never hold within `sprint` of the end.
        """
        hold, gap, sprint = thresholds
        mine, theirs, points, _, target = position
        keeping_pace = points * gap < hold * gap + theirs - mine
        return keeping_pace | (mine >= target - sprint) | (theirs >= target - sprint)

    def threshold_ranges(self, target: int) -> list[range]:
        return [range(1, 41), range(16, 1, -1), range(min(target, 60) + 1)]

    def rule_of_thumb_words(self, thresholds: Thresholds, target: int) -> str:
        hold, gap, sprint = thresholds
        if sprint == target or hold >= target:
            return "Never hold: roll for the win."
        words = (
            f"Hold at {hold}. Make that 1 more for every {gap} that you are behind, "
            f"and 1 less for every {gap} that you are ahead."
        )
        if sprint:
            words += f" Once either player has {target - sprint}, roll for the win."
        return words
