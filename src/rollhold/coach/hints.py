"""Hints, which give the best move and its reason, and the tutor's warnings."""

from typing import NamedTuple

from rollhold.coach.decisions import INACCURACY, MISTAKE, in_wins, judge
from rollhold.games import Move, Position, State, outcomes, percent, words_for
from rollhold.solver import Solution

NEARLY_DECIDED = 0.05  # when one side's chance is this small, even a clear error costs little
_START = "Every turn starts with a roll."


class Hint(NamedTuple):
    advice: str  # what to remember, and what to do
    chances: list[str]  # the chance of winning by each legal move, as text
    reason: str


def explain(solution: Solution, position: Position, with_pair: bool = False) -> Hint:
    """Make a hint for a position with two players. `with_pair` says that a pair is lying there."""
    words = words_for(solution.rules)
    roll, stop = odds = solution.odds_at(position)
    advice = _advice(solution, position, "At these scores", with_pair)
    if stop is None:
        return Hint(advice, [f"Roll: {percent(roll)}"], _START)

    reason = words.reason(position, odds.best)
    if max(roll, stop) < 1e-9:  # here the better move is hidden by rounding
        advice = "It makes no real difference."
        reason = "Whatever you do, this game is all but lost."
    elif abs(roll - stop) < INACCURACY and stop > 0:
        decided = not NEARLY_DECIDED < roll < 1 - NEARLY_DECIDED
        advice += f" It is a close call{', as the game is nearly decided' if decided else ''}."
    places = 2 if percent(roll) == percent(stop) else 1
    chances = [f"Roll: {percent(roll, places)}", f"{words.stop.title()}: {percent(stop, places)}"]
    return Hint(advice, chances, reason)


def _advice(solution: Solution, position: Position, where: str, with_pair: bool) -> str:
    """Give the threshold at these scores, and then the move. `where` starts the sentence."""
    words, odds = words_for(solution.rules), solution.odds_at(position)
    if position.dice_left not in solution.graph.dice_counts:
        return "Roll."
    points, exception = solution.threshold(position)
    rule = f"{where}, {words.when_to_stop(points, position.dice_left)}."
    if points is not None and exception is not None:
        # An exception that the next roll cannot reach would only be in the way.
        reach = max(outcome.points for outcome in outcomes(solution.rules, position.dice_left))
        if exception <= max(points, position.points) + reach:
            rule += f" That is no simple threshold: on {exception}, roll."
    if odds.stop is None:
        return f"{rule} Roll."
    have = "With the pair set aside you have" if with_pair else "You have"
    return f"{rule} {have} {position.points}: {words.action(odds.best)}."


def hint(solution: Solution, state: State) -> Hint:
    """Make a hint for the player whose turn it is, at a table of any size."""
    rules, words = solution.rules, words_for(solution.rules)
    position, with_pair = rules.position(state), bool(rules.pairs(state))
    if not state.dice_left:
        chances = [f"{words.stop.title()}: {percent(solution.chance(state, state.player))}"]
        advice = (
            f"With the pair set aside, {words.stop}." if with_pair else f"{words.stop.title()}."
        )
        return Hint(
            advice, chances if rules.is_exact(state) else [], "This turn has no more rolls."
        )
    if rules.is_exact(state):
        return explain(solution, position, with_pair)
    # At a larger table we advise the same move, but its chances and reasons are true only for two.
    note = f"This is the two-player move against your best-placed rival, who has {position.theirs}."
    risk = words.risk(position) if state.has_choice else _START
    return Hint(_advice(solution, position, "Here", with_pair), [], f"{risk} {note}")


def warning(solution: Solution, state: State, move: Move) -> str | None:
    """Return the tutor's warning if a move is a mistake or worse, and otherwise None."""
    decision = judge(solution, state, move)
    if decision is None or decision.cost < MISTAKE:
        return None
    rules = solution.rules
    return (
        f"That would cost you {in_wins(decision.cost)}. "
        f"Best is to {decision.advice(rules)}. {decision.reason(rules)}"
    )
