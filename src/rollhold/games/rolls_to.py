"""Finds rolls that lead to a position, so that it can be shown or played from."""

import random
from collections import deque
from itertools import combinations_with_replacement

from rollhold.errors import RollholdError
from rollhold.games.dice import FACES
from rollhold.games.rules import Action, Move, Position, Rules, Step


def rolls_to(rules: Rules, position: Position) -> list[Step]:
    """Find some rolls that take player 0 from the start of a turn to the position.

    This is a breadth-first search. The rolls are marked as helped, since no player chose them.
    """
    start = rules.start((position.mine, position.theirs))
    if rules.position(start) == position:
        return []
    paths: deque[list[Step]] = deque([[]])
    seen, found = {rules.position(start)}, []
    while paths:
        path = paths.popleft()
        state = path[-1].after if path else start
        pair = rules.first_pair(state)
        for faces in combinations_with_replacement(FACES, state.dice_left):
            move = Move(Action.ROLL, faces, pair, helped=state.has_choice)
            after = rules.play(state, move)
            if not after.has_choice:
                continue
            if (reached := rules.position(after)) == position:
                found.append([*path, Step(state, move, after)])
            elif reached not in seen:
                seen.add(reached)
                paths.append([*path, Step(state, move, after)])
    if not found:
        raise RollholdError(f"No rolls lead to {position}.")
    # The shortest way to a big round ends in two 6s, which would give a puzzle's answer away.
    return random.Random(str(position)).choice(found)
