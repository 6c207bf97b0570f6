"""The best move with its reason, and the tutor's warning before a costly one."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from rollhold.coach.decisions import INACCURACY, MISTAKE, in_points, judge
from rollhold.games import words_for
from rollhold.games.rules import Move, Position, Rules, State
from rollhold.games.words import percent

if TYPE_CHECKING:
    from rollhold.solver.solution import Solution

NEARLY_DECIDED = 0.05  # with so little chance for one side, even a plain error costs little


class Hint(NamedTuple):
    advice: str
    chances: list[str]  # of winning, by each move that can be made
    reason: str


def explain(solution: Solution, position: Position) -> Hint:
    words = words_for(solution.rules)
    roll, stop = odds = solution.odds_at(position)
    if stop is None:
        return Hint("Roll.", [f"Roll: {percent(roll)}"], "Every turn starts with a roll.")

    advice = f"{words.action(odds.best).capitalize()}."
    reason = words.reason(position, odds.best)
    if max(roll, stop) < 1e-9:  # here the better move is hidden by rounding
        advice += " It makes no real difference."
        reason = "Whatever you do, this game is all but lost."
    elif abs(roll - stop) < INACCURACY and stop > 0:
        decided = not NEARLY_DECIDED < roll < 1 - NEARLY_DECIDED
        advice += f" It is a close call{', as the game is nearly decided' if decided else ''}."
    places = 2 if percent(roll) == percent(stop) else 1
    chances = [f"Roll: {percent(roll, places)}", f"{words.stop.title()}: {percent(stop, places)}"]
    return Hint(advice, chances, reason)


def hint(solution: Solution, state: State) -> Hint:
    """Advice for the player whose turn it is, in a game that is not over."""
    rules = solution.rules
    if state.dice_left:
        found = explain(solution, rules.position(state))
    else:
        stop = words_for(rules).stop.title()
        chance = percent(solution.chance(state, state.player))
        found = Hint(f"{stop}.", [f"{stop}: {chance}"], "This turn has no more rolls.")
    if not rules.is_exact(state):
        found = _at_a_larger_table(found, rules, state)
    if rules.pairs(state):
        advice = f"With the pair set aside, {found.advice[0].lower()}{found.advice[1:]}"
        return found._replace(advice=advice)
    return found


def _at_a_larger_table(for_two: Hint, rules: Rules, state: State) -> Hint:
    """The move stands, but its chances and its reasons hold only for two."""
    advice, position = for_two.advice.partition(" It ")[0], rules.position(state)
    if not state.has_choice:
        return Hint(advice, [], for_two.reason)
    note = f"This is the two-player move against your best-placed rival, who has {position.theirs}."
    return Hint(advice, [], f"{words_for(rules).risk(position)} {note}")


def warning(solution: Solution, state: State, move: Move) -> str | None:
    """What the tutor says before a move, if it is a mistake or worse."""
    decision = judge(solution, state, move)
    if decision is None or decision.cost < MISTAKE:
        return None
    rules = solution.rules
    return (
        f"That lowers your chance of winning by {in_points(decision.cost)}. "
        f"Best is to {decision.advice(rules)}. {decision.reason(rules)}"
    )
