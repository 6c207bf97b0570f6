"""The rules of Sevens."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from rollhold.errors import IllegalMove
from rollhold.games.dice import Faces
from rollhold.games.rules import Action, Move, Outcome, Places, Rules, State

PAIR = 7


def pairs_among(faces: Faces, places: Iterable[int]) -> list[Places]:
    """List every two of the dice at these places that add up to 7."""
    return [(a, b) for a, b in combinations(places, 2) if faces[a] + faces[b] == PAIR]


@dataclass(frozen=True)
class SevensRules(Rules):
    """Sevens: the first player to reach the target loses."""

    name = "sevens"
    has_pairs = True
    target_wins = False

    target: int = 77

    @property
    def dice(self) -> int:
        return 6

    def outcome(self, faces: Faces) -> Outcome:
        # Six dice, then four, then two: running out of dice is the limit of three rolls.
        if pairs_among(faces, range(len(faces))):
            return Outcome(sum(faces) - PAIR, len(faces) - 2, pair_points=PAIR)
        return Outcome(sum(faces), dice_left=0)

    def pairs(self, state: State) -> list[Places]:
        in_play = (place for place in range(len(state.faces)) if place not in state.aside)
        return pairs_among(state.faces, in_play)

    def stop_points(self, state: State, pair: Places) -> int:
        return state.points + (PAIR if self.pairs(state) and not pair else 0)

    def check(self, state: State, action: Action, pair: Places) -> None:
        """Also refuse a roll when the turn is over, or before a pair has been set aside."""
        super().check(state, action, pair)
        if action is Action.STOP:
            return
        if not state.dice_left:
            why = "that was the third roll" if self.pairs(state) else "no two dice make 7"
            raise IllegalMove(f"The turn is over: {why}. Pass.")
        if state.faces and not pair:
            raise IllegalMove("To roll again, first set aside two dice that make 7.")

    def after_roll(self, state: State, move: Move) -> State:
        """Put the new faces in place of the dice that were rolled. A roll never ends the turn."""
        aside = state.aside + move.pair
        thrown = iter(move.faces)
        faces = tuple(state.faces[at] if at in aside else next(thrown) for at in range(self.dice))
        outcome = self.outcome(move.faces)
        return state._replace(
            faces=faces, aside=aside, points=outcome.points, dice_left=outcome.dice_left
        )
