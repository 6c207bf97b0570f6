"""The games that have a handout."""

from collections.abc import Callable
from functools import cache

from rollhold.errors import RollholdError
from rollhold.grading.handouts.handout import Handout
from rollhold.grading.handouts.pig import pig_handout
from rollhold.grading.handouts.sevens import sevens_handout

HANDOUTS: dict[str, Callable[..., Handout]] = {"pig": pig_handout, "sevens": sevens_handout}


@cache  # working out every case takes a while
def handout_for(game: str, **numbers: int) -> Handout:
    """Return a game's handout, with any of its numbers changed. Raises BadNumber."""
    if game not in HANDOUTS:
        raise RollholdError(f"{game.title()} has no handout. `check --bots` grades bots for it.")
    return HANDOUTS[game](**numbers)
