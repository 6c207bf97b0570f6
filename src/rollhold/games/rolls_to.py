"""Finds rolls that lead to a position, so that it can be shown or played from."""

from collections import deque
from itertools import combinations_with_replacement

from rollhold.errors import RollholdError
from rollhold.games.dice import FACES
from rollhold.games.rules import Action, Move, Position, Rules, Step


def rolls_to(rules: Rules, position: Position) -> list[Step]:
    """Find the fewest rolls that take player 0 from the start of a turn to the position.

    This is a breadth-first search. The rolls are marked as helped, since no player chose them.
    """
    start = rules.start((position.mine, position.theirs))
    paths: deque[list[Step]] = deque([[]])
    seen = {rules.position(start)}
    while paths:
        path = paths.popleft()
        state = path[-1].after if path else start
        if rules.position(state) == position:
            return path
        pair = rules.first_pair(state)
        for faces in combinations_with_replacement(FACES, state.dice_left):
            move = Move(Action.ROLL, faces, pair, helped=state.has_choice)
            after = rules.play(state, move)
            if after.has_choice and rules.position(after) not in seen:
                seen.add(rules.position(after))
                paths.append([*path, Step(state, move, after)])
    raise RollholdError(f"No rolls lead to {position}.")
