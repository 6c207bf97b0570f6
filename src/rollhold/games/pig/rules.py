"""The rules of Pig and its variants."""

from dataclasses import dataclass

from rollhold.games.dice import Faces
from rollhold.games.rules import Outcome, Rules

BIG_ONES = 25  # what two 1s score in the `big` variant


@dataclass(frozen=True)
class PigRules(Rules):
    """Pig: the first player to reach the target wins. The variants differ in `outcome`."""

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
