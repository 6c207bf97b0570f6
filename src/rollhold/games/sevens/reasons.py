"""Explains the best move in Sevens: first what the next roll can do, then what the scores mean."""

from functools import lru_cache, partial

from rollhold.games.rules import Action, Position, Rules, outcomes
from rollhold.games.words import percent

ONE_TURN = 15  # the points that a turn can easily cost


@lru_cache(maxsize=32)
def _average_cost(rules: Rules, dice: int) -> float:
    """Return the average points of a turn that rolls these dice now.

    This assumes that the player then rolls again or passes, whichever gives fewer on average.
    """
    ways = outcomes(rules, dice)
    total = 0.0
    for outcome, number in ways.items():
        onward = _average_cost(rules, outcome.dice_left) if outcome.dice_left else outcome.points
        total += number * min(outcome.points, onward)
    return total / ways.total()


def _share(rolls: int, total: int) -> str:
    return f"{percent(rolls / total, 0).capitalize()} of rolls"


def risk(rules: Rules, position: Position) -> str:
    """Say how many rolls would leave fewer points than passing does, and more."""
    ways = outcomes(rules, position.dice_left)
    lower = sum(n for outcome, n in ways.items() if outcome.points < position.points)
    higher = sum(n for outcome, n in ways.items() if outcome.points > position.points)
    return (
        f"Passing costs {position.points}. {_share(lower, ways.total())} leave you with less, "
        f"and {percent(higher / ways.total(), 0)} with more."
    )


def reason(rules: Rules, position: Position, best: Action) -> str:
    """Explain the best action, in two or three sentences."""
    mine, _, points, dice, target = position
    ways = outcomes(rules, dice)
    average = _average_cost(rules, dice)
    share = partial(_share, total=ways.total())
    pairs = sum(n for outcome, n in ways.items() if outcome.pair_points)
    lower = sum(n for outcome, n in ways.items() if outcome.points < points)
    higher = sum(n for outcome, n in ways.items() if outcome.points > points)
    fatal = sum(n for o, n in ways.items() if not o.dice_left and mine + o.points >= target)

    if mine + points >= target:
        return (
            f"Passing takes you to {mine + points}, and loses the game. Rolling is your only "
            f"hope: {share(ways.total() - fatal).lower()} keep you in it for now."
        )
    cost = f"Passing costs {points}."
    if best is Action.ROLL:
        if points > average:
            cost = f"Passing costs {points}, and rolling on costs just {average:.1f} on average."
        hope = f"{share(pairs)} bring another pair"
        hope += ", for a turn of 0" if dice == 2 else ", and a third would make a turn of 0"
        if 2 * lower > ways.total():
            hope = f"{share(lower)} leave you with less"
        return f"{cost} {hope}. {_why_roll(position, gamble=points < average)}"
    if points < average:
        cost = f"Passing costs just {points}, and rolling on costs {average:.1f} on average."
    if fatal:
        return f"{cost} {share(fatal)} would lose the game at once. {_why_pass(position)}"
    return f"{cost} {share(higher)} leave you with more. {_why_pass(position)}"


def _why_roll(position: Position, gamble: bool) -> str:
    """Say why the scores call for a roll. `gamble` is whether it costs points on average."""
    mine, theirs, points, _, target = position
    passed = mine + points
    if target - passed <= ONE_TURN:
        return (
            f"Passing would put you on {passed}, just {target - passed} from losing, "
            f"so {'you need a very low turn' if gamble else 'every point saved counts'}."
        )
    if passed > theirs:
        return f"Passing would put you {passed - theirs} above your opponent, so try for less."
    return f"Every point saved keeps you further from {target}."


def _why_pass(position: Position) -> str:
    """Say why the scores call for passing."""
    mine, theirs, points, _, target = position
    passed = mine + points
    if target - theirs <= ONE_TURN:
        return f"Pass, and your opponent must roll, just {target - theirs} from losing."
    if target - passed <= ONE_TURN:
        return (
            f"Passing leaves you just {target - passed} from losing, "
            "but rolling is more dangerous still."
        )
    if passed < theirs:
        return f"Passing keeps you {theirs - passed} below your opponent."
    return f"Passing keeps you {target - passed} away from {target}."
