"""Splits a game into luck and skill, exactly. docs/coach.md has the definitions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rollhold.coach.decisions import Decision, chance_by, judge
from rollhold.coach.habits import tally_of
from rollhold.games import Step
from rollhold.play.game import Game
from rollhold.play.grade import Grade
from rollhold.play.narration import what_happened
from rollhold.solver import Solution

TURNING_POINTS = 3
MIN_SWING = 0.05  # the least change in chance that counts as a turning point
WORST_KEPT = 3  # how many of a player's errors in a game are stored, for practice


class ReviewedMove(NamedTuple):
    """One move, with how much of its effect was skill and how much was luck."""

    step: Step
    decision: Decision | None
    luck: float  # how much the dice changed the chance of the player who moved
    chance: float  # the first finalist's chance after the move


@dataclass(frozen=True)
class Review:
    """A game, with every move judged from the time that only two players were left.

    Those two are the finalists. With two seats, that is the whole game.
    """

    game: Game
    steps: list[Step]
    finalists: tuple[int, ...] = ()  # empty while more than two are in
    start: float = 0.0  # the first finalist's chance, once two were left
    judged: Sequence[ReviewedMove] = ()  # the moves from then on

    @property
    def is_for_two(self) -> bool:
        return len(self.game.seats) == 2

    @property
    def earlier(self) -> int:
        """How many moves were made before two were left."""
        return len(self.steps) - len(self.judged)

    @property
    def chances(self) -> list[float]:
        """The first finalist's chance at the start, and after each judged move."""
        return [self.start, *(each.chance for each in self.judged)]

    @property
    def end(self) -> float:
        return self.chances[-1]

    @property
    def winner(self) -> int | None:
        return self.steps[-1].after.winner if self.steps else None

    @property
    def decisions(self) -> list[Decision]:
        return [each.decision for each in self.judged if each.decision]

    @property
    def numbered_decisions(self) -> list[tuple[int, Decision]]:
        """Each decision with its move's number, counted from 1."""
        return [
            (move, m.decision) for move, m in enumerate(self.judged, self.earlier + 1) if m.decision
        ]

    def worst(self, most: int = 1) -> list[tuple[int, Decision]]:
        """List the costliest errors that people made, each with its move's number."""
        seats = self.game.seats
        errors = [
            (n, d) for n, d in self.numbered_decisions if d.label and seats[d.player].is_person
        ]
        return sorted(errors, key=lambda each: -each[1].cost)[:most]

    def luck(self, player: int) -> float:
        return sum((m.luck for m in self.judged if m.step.player == player), 0.0)

    def errors(self, player: int) -> float:
        return sum((d.cost for d in self.decisions if d.player == player), 0.0)

    @property
    def turning_points(self) -> list[int]:
        """The numbers of the moves that changed the chances most."""
        chances = self.chances
        swings = {move: abs(chances[move] - chances[move - 1]) for move in range(1, len(chances))}
        largest = sorted(swings, key=lambda move: -swings[move])[:TURNING_POINTS]
        return sorted(self.earlier + move for move in largest if swings[move] >= MIN_SWING)

    def happened(self, move: int) -> str:
        """Tell what a move did. Moves count from 1."""
        return what_happened(self.game, self.steps[move - 1])

    def grade(self, player: int) -> Grade:
        """Sum up one player's decisions, for the store."""
        own = [d for d in self.decisions if d.player == player and not d.helped]
        errors = [(d.cost, d.position) for d in own if d.label and not d.left_pair]
        worst = [(cost, at.mine, at.theirs, at.points, at.dice_left) for cost, at in errors]
        helped = sum(d.player == player for d in self.decisions) - len(own)
        worst, tally = sorted(worst, reverse=True)[:WORST_KEPT], tally_of(self.game.rules, own)
        return Grade(len(own), sum(d.cost for d in own), worst, helped, tally)


def review(solution: Solution, game: Game) -> Review:
    """Go through a game, and work out the luck and the cost of each move."""
    rules, steps, judged = game.rules, game.replay(), []
    states = [game.start, *(step.after for step in steps)]
    earlier = next((made for made, state in enumerate(states) if rules.is_exact(state)), None)
    if earlier is None:
        return Review(game, steps)
    finalists = tuple(rules.still_in(states[earlier].scores))
    for step in steps[earlier:]:
        before, move, after = step
        decision = judge(solution, before, move)
        luck = 0.0
        if move.is_roll:
            luck = solution.chance(after, step.player) - chance_by(solution, before, move)
        judged.append(ReviewedMove(step, decision, luck, solution.chance(after, finalists[0])))
    return Review(game, steps, finalists, solution.chance(states[earlier], finalists[0]), judged)
