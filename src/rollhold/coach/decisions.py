"""What a decision cost, in chance of winning."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from rollhold.games import words_for
from rollhold.games.rules import Move, Places, Position, Rules, State

if TYPE_CHECKING:
    from rollhold.solver.solution import Solution

INACCURACY, MISTAKE, BLUNDER = 0.005, 0.02, 0.05
WITHOUT_PAIR = "stop-without-pair"


class Decision(NamedTuple):
    player: int
    position: Position
    played: str  # "roll", "stop" or "stop-without-pair"
    best: str
    cost: float
    helped: bool = False

    @property
    def label(self) -> str | None:
        named = (("blunder", BLUNDER), ("mistake", MISTAKE), ("inaccuracy", INACCURACY))
        return next((name for name, least in named if self.cost >= least), None)

    def judgement(self, rules: Rules) -> str:
        if self.played == self.best:
            return "The best move."
        kind = self.label.capitalize() if self.label else "Close enough"
        return f"{kind}: it cost {in_points(self.cost)}. Best was to {self.advice(rules)}."

    def advice(self, rules: Rules) -> str:
        best = move_words(rules, self.best)
        return f"set the pair aside and {best}" if self.played == WITHOUT_PAIR else best

    def reason(self, rules: Rules) -> str:
        if self.played == WITHOUT_PAIR:
            return "A pair that is set aside costs nothing, so always set one aside."
        return words_for(rules).reason(self.position, self.best == "roll")


def move_words(rules: Rules, move: str) -> str:
    return "left a pair" if move == WITHOUT_PAIR else words_for(rules).move(move == "roll")


def in_points(chance: float) -> str:
    """A difference between chances. Plain "points" would be taken for the score's."""
    return f"{100 * chance:.{1 if chance >= 0.001 else 2}f} percentage points"


def judge(solution: Solution, state: State, rolls: bool, pair: Places) -> Decision | None:
    """Weigh a legal move. A forced one is no decision."""
    rules = solution.rules
    leaves_pair = not rolls and rules.stop_points(state, pair) > state.points
    if not state.has_choice and not leaves_pair:
        return None
    position = rules.position(state)
    best = solution.odds_at(position).best if state.has_choice else "stop"
    played = "roll" if rolls else WITHOUT_PAIR if leaves_pair else "stop"
    lost = solution.chance(state, state.player) - chance_by(solution, state, rolls, pair)
    return Decision(state.player, position, played, best, 0.0 if played == best else max(0.0, lost))


def chance_by(solution: Solution, state: State, rolls: bool, pair: Places) -> float:
    """The mover's chance of winning by making a move, before any dice are seen."""
    if rolls:
        return solution.odds_at(solution.rules.position(state)).roll
    return solution.chance(solution.rules.play(state, Move((), pair)), state.player)
