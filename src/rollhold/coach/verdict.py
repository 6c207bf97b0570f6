"""A review in a sentence or two: kind, and honest."""

from rollhold.coach.decisions import INACCURACY, MISTAKE
from rollhold.coach.review import Review
from rollhold.play.names import short

CLEAR_LUCK = 0.10
SOME_LUCK = 0.02  # with less, a player was not lucky: at most the other was unlucky


def verdict(review: Review) -> str:
    if not review.decisions:
        return "Nobody has had a choice to make, so it has all been down to the dice."
    names, winner = list(map(short, review.game.names)), review.winner
    better = _ahead(review.errors(1) - review.errors(0), MISTAKE)
    if better is not None and all(decision.player != better for decision in review.decisions):
        return f"{names[better]} had no choice to make. {_comfort(review, 1 - better)}"
    flawless = max(review.errors(0), review.errors(1)) < INACCURACY
    even = "Both played all but perfectly" if flawless else "Both played about equally well"

    skill = even if better is None else f"{names[better]} played better"
    if winner is None:
        return f"{skill} so far. {_dice(review)}"
    if better is None:
        return f"{even}, and {names[winner]} won. {_dice(review)}"
    if better != winner:
        return f"{names[better]} lost, but played better. {_dice(review)}"
    return f"{skill}, and won. {_dice(review)} {_comfort(review, 1 - winner)}"


def _dice(review: Review) -> str:
    luckier = _ahead(review.luck(0) - review.luck(1), CLEAR_LUCK)
    if luckier is None:
        return "The dice treated both about alike."
    if review.luck(luckier) < SOME_LUCK:
        return f"The dice were hard on {short(review.game.names[1 - luckier])}."
    return f"{short(review.game.names[luckier])} had the luck."


def _ahead(lead: float, clear: float) -> int | None:
    """Who has a clear lead, given player 1's."""
    return None if abs(lead) < clear else int(lead < 0)


def _comfort(review: Review, player: int) -> str:
    own = [decision for decision in review.decisions if decision.player == player]
    sound = sum(decision.label is None for decision in own)
    name = short(review.game.names[player])
    if sound * 2 >= len(own):
        return f"{name} still got {sound} of {len(own)} decisions right, or nearly."
    return f"The marked moves show where {name} can gain most next time."
