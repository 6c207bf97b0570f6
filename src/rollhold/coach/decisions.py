"""What a decision cost, in chance of winning."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from rollhold.games import words_for
from rollhold.games.rules import Action, Move, Position, Rules, State

if TYPE_CHECKING:
    from rollhold.solver.solution import Solution

INACCURACY, MISTAKE, BLUNDER = 0.005, 0.02, 0.05


class Decision(NamedTuple):
    player: int
    position: Position
    played: Action
    best: Action
    cost: float
    left_pair: bool = False  # stopped, with a pair left lying
    helped: bool = False

    @property
    def label(self) -> str | None:
        named = (("blunder", BLUNDER), ("mistake", MISTAKE), ("inaccuracy", INACCURACY))
        return next((name for name, least in named if self.cost >= least), None)

    def judgement(self, rules: Rules) -> str:
        if self.played is self.best and not self.left_pair:
            return "The best move."
        kind = self.label.capitalize() if self.label else "Close enough"
        return f"{kind}: it cost {in_wins(self.cost)}. Best was to {self.advice(rules)}."

    def advice(self, rules: Rules) -> str:
        best = words_for(rules).action(self.best)
        return f"set the pair aside and {best}" if self.left_pair else best

    def reason(self, rules: Rules) -> str:
        if self.left_pair:
            return "A pair that is set aside costs nothing, so always set one aside."
        return words_for(rules).reason(self.position, self.best)


def in_wins(chance: float) -> str:
    """A difference between chances. "Points" is kept for what the dice give."""
    return f"{100 * chance:.{1 if chance >= 0.001 else 2}f} wins in 100"


def judge(solution: Solution, state: State, move: Move) -> Decision | None:
    """Weigh a legal move. A forced one is no decision, and at a larger table none has a cost."""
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
    """The mover's chance of winning by making a move, before any dice are seen."""
    if move.is_roll:
        return solution.odds_at(solution.rules.position(state)).roll
    return solution.chance(solution.rules.play(state, move), state.player)
