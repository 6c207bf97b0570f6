"""Hints, which give the best move and its reason, and the tutor's warnings."""

from typing import NamedTuple

from rollhold.coach.decisions import INACCURACY, MISTAKE, in_wins, judge
from rollhold.games import Action, Move, Position, Rules, State, percent, words_for
from rollhold.solver import Solution

NEARLY_DECIDED = 0.05  # when one side's chance is this small, even a clear error costs little
_CHANCE = "Your chance of winning is"
_START = "Every turn starts with a roll."


class Hint(NamedTuple):
    advice: str  # the move, and then what to remember
    chances: str  # the chance of winning by each legal move; empty at a larger table
    reason: str


def explain(solution: Solution, position: Position, with_pair: bool = False) -> Hint:
    """Make a hint for a position with two players. `with_pair` says that a pair is lying there."""
    words = words_for(solution.rules)
    roll, stop = odds = solution.odds_at(position)
    advice = _advice(solution, position, with_pair)
    if stop is None:
        return Hint(advice, f"{_CHANCE} {percent(roll)}.", _START)

    reason = words.reason(position, odds.best)
    if max(roll, stop) < 1e-9:  # here the better move is hidden by rounding
        advice = "It makes no real difference."
        reason = "Whatever you do, this game is all but lost."
    elif abs(roll - stop) < INACCURACY and stop > 0:
        decided = not NEARLY_DECIDED < roll < 1 - NEARLY_DECIDED
        advice += f" It is a close call{', as the game is nearly decided' if decided else ''}."
    places = 2 if percent(roll) == percent(stop) else 1
    by_each = (
        f"{percent(roll, places)} if you roll, and {percent(stop, places)} if you {words.stop}"
    )
    return Hint(advice, f"{_CHANCE} {by_each}.", reason)


def _advice(solution: Solution, position: Position, with_pair: bool) -> str:
    """Give the move, and then the points that are worth stopping on at these scores."""
    rules, best = solution.rules, solution.odds_at(position).best
    move = _move(rules, best, with_pair)
    if position.dice_left not in solution.graph.dice_counts:
        return move
    enough = solution.threshold(position)
    has_one_count = len(solution.graph.dice_counts) == 1
    where = "At these scores" if has_one_count else f"Here, with {position.dice_left} dice left"
    if enough is None:
        return f"{move} {where}, {'go for the win' if rules.target_wins else 'no total is safe'}."
    aim = str(enough) if rules.target_wins else f"{enough} or fewer"
    if best is Action.STOP:
        return f"{move} {where}, {aim} is enough."
    if position.points >= enough if rules.target_wins else position.points <= enough:
        return f"{move} {where}, {aim} is usually enough, but {position.points} is an exception."
    return f"{move} {where}, aim for {aim}."


def _move(rules: Rules, action: Action, with_pair: bool) -> str:
    word = words_for(rules).action(action)
    return f"{word.title()}{', with the pair set aside' if with_pair else ''}."


def hint(solution: Solution, state: State) -> Hint:
    """Make a hint for the player whose turn it is, at a table of any size."""
    rules, words = solution.rules, words_for(solution.rules)
    position, with_pair = rules.position(state), bool(rules.pairs(state))
    if not state.dice_left:
        is_exact = rules.is_exact(state)
        chances = f"{_CHANCE} {percent(solution.chance(state, state.player))}." if is_exact else ""
        return Hint(_move(rules, Action.STOP, with_pair), chances, "This turn has no more rolls.")
    if rules.is_exact(state):
        return explain(solution, position, with_pair)
    # At a larger table we advise the same move, but its chances and reasons are true only for two.
    note = f"This is the two-player move against your best-placed rival, who has {position.theirs}."
    risk = words.risk(position) if state.has_choice else _START
    return Hint(_advice(solution, position, with_pair), "", f"{risk} {note}")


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
