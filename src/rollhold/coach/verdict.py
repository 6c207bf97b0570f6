"""Sums up a review in a sentence or two, kindly and honestly."""

from collections.abc import Callable

from rollhold.coach.decisions import INACCURACY, MISTAKE, Decision, in_wins
from rollhold.coach.review import Review
from rollhold.games import words_for
from rollhold.play.names import shorten
from rollhold.play.narration import standings_line, story

CLEAR_LUCK = 0.10  # a gap in luck this wide is worth a mention


def verdict(review: Review) -> str:
    """Say whose errors cost more, and who had the luck. That is known only between two players."""
    if not review.finalists:
        return standings_line(review.game, review.steps)
    return _between_two(review) if review.is_for_two else f"Of the last two: {_between_two(review)}"


def story_and_verdict(review: Review) -> list[str]:
    """Tell a larger game's story, and give the verdict if two players were left to compare."""
    return story(review.game, review.steps) + ([verdict(review)] if review.finalists else [])


def _between_two(review: Review) -> str:
    """Compare the two finalists' skill and luck."""
    if not review.decisions:
        return "Nobody has had a choice to make, so it has all been down to the dice."
    names, winner = list(map(shorten, review.game.names)), review.winner
    better = _ahead(review, lambda player: -review.errors(player), MISTAKE)
    choosers = {decision.player for decision in review.decisions}
    if len(choosers) == 1:
        idle = _other(review, *choosers)
        return (
            f"{names[idle]} had no choice to make. "
            f"{_comfort(review, other_than=idle)} {_dice(review)}"
        )
    flawless = max(map(review.errors, review.finalists)) < INACCURACY
    skill = "Both played all but perfectly." if flawless else "Their errors cost about the same."
    if better is not None:
        more, less = (review.errors(player) for player in (_other(review, better), better))
        skill = (
            f"{names[_other(review, better)]}'s errors cost more: {in_wins(more)}, against "
            f"{100 * less:.1f} for {names[better]}."
        )
    comfort = _comfort(review, other_than=better) if better is not None and better == winner else ""
    return f"{skill} {_dice(review)} {comfort}".strip()


def _dice(review: Review) -> str:
    """Say who had the luck."""
    luckier = _ahead(review, review.luck, CLEAR_LUCK)
    if luckier is None:
        return "The dice treated both about alike."
    other = _other(review, luckier)
    if review.luck(luckier) < -review.luck(other) / 2:  # the gap is mostly the other's bad luck
        return f"The dice were hard on {shorten(review.game.names[other])}."
    return f"{shorten(review.game.names[luckier])} had the luck."


def _ahead(review: Review, measure: Callable[[int], float], clear: float) -> int | None:
    """Return the finalist who leads on a measure by `clear` or more, if either does."""
    behind, ahead = sorted(review.finalists, key=measure)
    return ahead if measure(ahead) - measure(behind) >= clear else None


def _other(review: Review, player: int) -> int:
    return next(finalist for finalist in review.finalists if finalist != player)


def _comfort(review: Review, other_than: int) -> str:
    """Say something encouraging about one finalist: the one who is not `other_than`."""
    player = _other(review, other_than)
    own = [decision for decision in review.decisions if decision.player == player]
    sound = sum(decision.label is None for decision in own)
    name = shorten(review.game.names[player])
    if len(own) == 1:
        return f"{name} got their one decision {'right' if sound else 'wrong'}."
    if sound * 2 >= len(own):
        return f"{name} still got {sound} of {len(own)} decisions right, or nearly."
    return f"{name} had a better move in {len(own) - sound} of {len(own)} decisions."


def luck_and_errors(review: Review) -> list[str]:
    """Say, for each finalist, how the dice and their own errors changed their chance."""
    lines = []
    for player in review.finalists:
        luck, errors = review.luck(player), review.errors(player)
        chance = f"{shorten(review.game.names[player], 12)}'s chance"
        dice = "Good dice raised" if luck >= 0 else "Bad dice cut"
        by_luck = f"{dice} {chance} by {in_wins(abs(luck))}"
        if abs(luck) <= INACCURACY:
            by_luck = f"The dice hardly changed {chance}"
        by_errors = (
            f"Errors cut it by {in_wins(errors)}" if errors > INACCURACY else "No error to speak of"
        )
        lines.append(f"{by_luck}. {by_errors}.")
    return lines


def describe_error(review: Review, decision: Decision) -> str:
    """Describe an error: the position, the move that was made, and what it cost."""
    rules, name = review.game.rules, shorten(review.game.names[decision.player])
    words = words_for(rules)
    chose = (
        "left a pair lying" if decision.left_pair else f"chose to {words.action(decision.played)}"
    )
    return (
        f"{name} had {words.situation(decision.position)}, and {chose}. {decision.judgement(rules)}"
    )
