"""Splits a game into luck and skill, exactly. docs/coach.md has the definitions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from rollhold.coach.decisions import Decision, chance_by, judge
from rollhold.game import Game
from rollhold.games import words_for
from rollhold.games.rules import Step
from rollhold.narration import short

if TYPE_CHECKING:
    from rollhold.solver.solution import Solution

TURNING_POINTS = 3
LEAST_SWING = 0.05


class Moment(NamedTuple):
    step: Step
    decision: Decision | None
    luck: float  # of the player who moved
    chance: float  # player 1's, after the move


@dataclass(frozen=True)
class Review:
    game: Game
    start: float  # player 1's chance
    moments: list[Moment]

    @property
    def chances(self) -> list[float]:
        """Player 1's chance after 0, 1, 2... moves."""
        return [self.start, *(moment.chance for moment in self.moments)]

    @property
    def end(self) -> float:
        return self.chances[-1]

    @property
    def winner(self) -> int | None:
        return self.moments[-1].step.after.winner if self.moments else None

    @property
    def decisions(self) -> list[Decision]:
        return [moment.decision for moment in self.moments if moment.decision]

    @property
    def numbered_decisions(self) -> list[tuple[int, Decision]]:
        """Each decision with its move's number, counted from 1."""
        return [(move, m.decision) for move, m in enumerate(self.moments, start=1) if m.decision]

    def luck(self, player: int) -> float:
        return sum((m.luck for m in self.moments if m.step.player == player), 0.0)

    def errors(self, player: int) -> float:
        return sum((d.cost for d in self.decisions if d.player == player), 0.0)

    def totals(self) -> list[tuple[str, str, str]]:
        """Each player's name, luck and errors, in percentage points."""
        return [
            (name, f"{100 * self.luck(player):+.1f}", f"{100 * self.errors(player):.1f}")
            for player, name in enumerate(self.game.names)
        ]

    @property
    def turning_points(self) -> list[int]:
        """The moves, counted from 1, that swung the game most."""
        chances = self.chances
        swings = {move: abs(chances[move] - chances[move - 1]) for move in range(1, len(chances))}
        largest = sorted(swings, key=lambda move: -swings[move])[:TURNING_POINTS]
        return sorted(move for move in largest if swings[move] >= LEAST_SWING)

    def happened(self, move: int) -> str:
        step = self.moments[move - 1].step
        return words_for(self.game.rules).happened(step, short(self.game.names[step.player]))


def review(solution: Solution, game: Game) -> Review:
    moments = []
    for step in game.replay():
        before, (faces, pair, helped), after = step
        decision = judge(solution, before, bool(faces), pair)
        luck = 0.0
        if faces:
            luck = solution.chance(after, step.player) - chance_by(solution, before, True, pair)
        decision = decision and decision._replace(helped=helped)
        moments.append(Moment(step, decision, luck, solution.chance(after, 0)))
    return Review(game, solution.chance(game.start, 0), moments)
