"""Roll-or-stop puzzles: the player's own worst decisions, and then instructive ones."""

from __future__ import annotations

import random
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, NamedTuple

from rollhold.coach.decisions import INACCURACY
from rollhold.games.rules import Position, Rules
from rollhold.records.rows import Entry

if TYPE_CHECKING:
    from rollhold.solver.solution import Solution

OBVIOUS = 0.08  # a wider gap between the two moves teaches nothing
LONG_TURN = 45  # more points than this are too rare to practise
TRIES = 2000


class Puzzle(NamedTuple):
    rules: Rules
    position: Position
    source: str = ""  # the game that it came up in, if any

    @property
    def key(self) -> str:
        return " ".join(map(str, (self.rules.name, self.rules.variant, *self.position)))


def own_puzzles(entries: list[Entry], game: str, names: Collection[str]) -> list[Puzzle]:
    """People's errors at one game, the worst first, and those of the named before others'."""
    wanted = {name.casefold() for name in names}
    found = []
    for entry in entries:
        for player, grade in enumerate(entry.grades or []):
            if entry.rules.name == game and entry.is_person(player):
                name = entry.names[player]
                for cost, *where in grade.worst:
                    position = Position._make((*where, entry.rules.target))
                    puzzle = Puzzle(
                        entry.rules, position, f"{name} met this in game {entry.number}."
                    )
                    found.append((name.casefold() not in wanted, -cost, puzzle))
    unique: dict[str, Puzzle] = {}
    for *_, puzzle in sorted(found, key=lambda each: each[:2]):
        unique.setdefault(puzzle.key, puzzle)
    return list(unique.values())


def instructive_puzzles(solution: Solution, chance: random.Random) -> Iterator[Puzzle]:
    """Positions where the answer is clear but not obvious, and as often roll as stop."""
    rules, graph = solution.rules, solution.graph
    while graph.choices:
        rolls, found = chance.random() < 0.5, None
        for _ in range(TRIES):
            points, dice_left = chance.choice(graph.choices)[:2]
            mine = chance.randrange(graph.scores_with_choice(points))
            position = Position(
                mine, chance.randrange(rules.target), points, dice_left, rules.target
            )
            roll, stop = solution.odds_at(position)
            gap = roll - (stop or 0.0)
            if abs(gap) >= INACCURACY:
                found = position  # the fallback, for targets with few positions
                if (gap > 0) == rolls and abs(gap) < OBVIOUS and points <= LONG_TURN:
                    break
        if found is None:
            return
        yield Puzzle(rules, found)
