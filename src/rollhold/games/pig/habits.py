"""Simple ways to play Pig."""

from rollhold.games.habits import Habits, Knobs
from rollhold.games.rules import Position

CLASSIC_HOLD = 20
TIMID_HOLD = 9


class PigHabits(Habits):
    threshold = "hold-at"

    def classic(self, position: Position) -> bool:
        return self.stop_at(position, CLASSIC_HOLD)

    def easy(self, position: Position) -> bool:
        return self.stop_at(position, TIMID_HOLD)

    def stop_at(self, position: Position, points: int) -> bool:
        return position.points < points

    def thumb(self, position: Position, knobs: Knobs) -> bool:
        hold, gap, sprint = knobs
        mine, theirs, points, _, target = position
        keeping_pace = points * gap < hold * gap + theirs - mine
        return keeping_pace | (mine >= target - sprint) | (theirs >= target - sprint)

    def thumb_knobs(self, target: int) -> list[range]:
        return [range(1, 41), range(16, 1, -1), range(min(target, 60) + 1)]

    def thumb_words(self, knobs: Knobs, target: int) -> str:
        hold, gap, sprint = knobs
        if sprint == target or hold >= target:
            return "Never hold: roll for the win."
        words = (
            f"Hold at {hold}. Make that 1 more for every {gap} that you are behind, "
            f"and 1 less for every {gap} that you are ahead."
        )
        if sprint:
            words += f" Once either player has {target - sprint}, roll for the win."
        return words
