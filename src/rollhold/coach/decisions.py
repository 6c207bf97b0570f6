"""Judges one decision: what was best, and how much chance of winning the move gave away."""

from typing import NamedTuple

from rollhold.games import Action, Move, Position, Rules, State, words_for
from rollhold.solver import Solution

INACCURACY, MISTAKE, BLUNDER = 0.005, 0.02, 0.05  # the least that each kind of error costs


class Decision(NamedTuple):
    """A choice that a player made, and what it cost them."""

    player: int
    position: Position
    played: Action
    best: Action
    cost: float
    left_pair: bool = False  # whether they stopped without setting a pair aside
    helped: bool = False

    @property
    def label(self) -> str | None:
        """ "inaccuracy", "mistake" or "blunder", or None if the move was good enough."""
        named = (("blunder", BLUNDER), ("mistake", MISTAKE), ("inaccuracy", INACCURACY))
        return next((name for name, least in named if self.cost >= least), None)

    def judgement(self, rules: Rules) -> str:
        """Say how good the move was."""
        if self.played is self.best and not self.left_pair:
            return "The best move."
        kind = self.label.capitalize() if self.label else "Close enough"
        return f"{kind}: it cost {in_wins(self.cost)}. Best was to {self.advice(rules)}."

    def advice(self, rules: Rules) -> str:
        """Name the best move, as the end of a sentence."""
        best = words_for(rules).action(self.best)
        return f"set the pair aside and {best}" if self.left_pair else best

    def reason(self, rules: Rules) -> str:
        if self.left_pair:
            return "A pair that is set aside costs nothing, so always set one aside."
        return words_for(rules).reason(self.position, self.best)


def in_wins(chance: float) -> str:
    """Write a difference in chance, such as "2.5 wins in 100". "Points" would mean the dice's."""
    return f"{100 * chance:.{1 if chance >= 0.001 else 2}f} wins in 100"


def judge(solution: Solution, state: State, move: Move) -> Decision | None:
    """Judge a legal move. Return None if it was forced, or more than two players are in."""
    rules = solution.rules
    if not rules.is_exact(state):
        return None
    left_pair = not move.is_roll and rules.stop_points(state, move.pair) > state.points
    if not state.has_choice and not left_pair:
        return None
    position = rules.position(state)
    best = solution.odds_at(position).best if state.has_choice else Action.STOP
    cost = 0.0
    if move.action is not best or left_pair:
        cost = max(0.0, solution.chance(state, state.player) - chance_by(solution, state, move))
    return Decision(state.player, position, move.action, best, cost, left_pair, move.helped)


def chance_by(solution: Solution, state: State, move: Move) -> float:
    """Return the player's chance of winning if they make this move, before seeing any dice."""
    if move.is_roll:
        return solution.odds_at(solution.rules.position(state)).roll
    return solution.chance(solution.rules.play(state, move), state.player)
