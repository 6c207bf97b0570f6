"""A review in a sentence or two: kind, and honest."""

from rollhold.coach.decisions import INACCURACY, MISTAKE
from rollhold.coach.review import Review
from rollhold.play.names import short

CLEAR_LUCK = 0.10


def verdict(review: Review) -> str:
    if not review.decisions:
        return "Nobody has had a choice to make, so it has all been down to the dice."
    names, winner = list(map(short, review.game.names)), review.winner
    better = _ahead(review.errors(1) - review.errors(0), MISTAKE)
    luckier = _ahead(review.luck(0) - review.luck(1), CLEAR_LUCK)
    if better is not None and all(decision.player != better for decision in review.decisions):
        return f"{names[better]} had no choice to make. {_comfort(review, 1 - better)}"
    flawless = max(review.errors(0), review.errors(1)) < INACCURACY
    even = "Both played all but perfectly" if flawless else "Both played about equally well"

    if winner is None:
        skill = even if better is None else f"{names[better]} played better"
        dice = "been even" if luckier is None else f"favoured {names[luckier]}"
        return f"{skill} so far, and the dice have {dice}."

    won, lost = names[winner], names[1 - winner]
    if better is None:
        why = "The dice decided it" if luckier == winner else "There was little in it"
        return f"{even}. {why}, and {won} won."
    if better != winner:
        return f"{lost} lost, but played better. The dice were on {won}'s side."
    if luckier == winner:
        return f"{won} played better, and had the luck as well. {_comfort(review, 1 - winner)}"
    return f"{won} earned this win by playing better. {_comfort(review, 1 - winner)}"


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
