"""The rules of Pig and its variants."""

from dataclasses import dataclass

from rollhold.games.dice import Faces
from rollhold.games.rules import Move, Outcome, Rules, State

BIG_ONES = 25


@dataclass(frozen=True)
class PigRules(Rules):
    """The first to the target wins. The variant is `two-dice`, `one-die` or `big`."""

    name = "pig"
    variants = ("two-dice", "one-die", "big")
    target_wins = True

    target: int = 100
    variant: str = "two-dice"

    @property
    def dice(self) -> int:
        return 1 if self.variant == "one-die" else 2

    def outcome(self, faces: Faces) -> Outcome:
        if self.variant == "big" and faces[0] == faces[1]:
            return Outcome(BIG_ONES if faces[0] == 1 else 2 * sum(faces), self.dice, adds=True)
        if 1 in faces:
            return Outcome(0, dice_left=0, wipes=faces == (1, 1))
        return Outcome(sum(faces), self.dice, adds=True)

    def _land(self, state: State, move: Move) -> State:
        outcome = self.outcome(move.faces)
        score = 0 if outcome.wipes else state.scores[state.player]
        points = outcome.onto(state.points)
        if not outcome.dice_left or score + points >= self.target:
            return self._end_turn(state, score + points)
        return state._replace(points=points, faces=move.faces)
