"""Exact chances between players, and a ranking of many."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from math import prod
from statistics import fmean
from typing import NamedTuple

import numpy as np

from rollhold.errors import BrokenBot, RollholdError
from rollhold.games import Rules
from rollhold.games.turn_graph import TurnGraph, turn_graph
from rollhold.lab.strategies import strategy_of
from rollhold.players import BEST_RESPONSE, PlayerChoice, find_player
from rollhold.players.player import Player
from rollhold.progress import Progress, no_progress
from rollhold.solver.arrays import Floats
from rollhold.solver.best_response import best_response
from rollhold.solver.head_to_head import ACCURACY, head_to_head
from rollhold.solver.passes import Strategy, endings
from rollhold.system.cores import on_all_cores

ENDINGS_BYTES = 25_000_000  # a player's endings take 8 MB at a target of 100, so few are kept


class Pairing(NamedTuple):
    """Player a's chance against player b."""

    a: str
    b: str
    first: float
    second: float
    overall: float


class Entrant(NamedTuple):
    """A player in a match, with its answer in every position."""

    name: str
    answers: bytes | None  # eight to a byte; None for the best response, which has none of its own
    is_user_code: bool = False

    def strategy(self, graph: TurnGraph) -> Strategy | None:
        if self.answers is None:
            return None
        shape = len(graph.choices), graph.rules.target, graph.rules.target
        bits = np.unpackbits(np.frombuffer(self.answers, np.uint8), count=prod(shape))
        return Strategy(bits.view(bool).reshape(shape))


class Rank(NamedTuple):
    """A player's place in a tournament."""

    rank: int
    player: str
    mean: float  # the average of its overall chances against the others


class Field(NamedTuple):
    """The players of a match that work, and what is wrong with the rest."""

    entrants: list[Entrant]
    broken: list[tuple[str, BrokenBot]]


def enter(rules: Rules, choices: Sequence[PlayerChoice], progress: Progress = no_progress) -> Field:
    """Ask each player for its whole strategy, and sort those that work from those that fail."""
    responds = [isinstance(choice, str) and choice.lower() == BEST_RESPONSE for choice in choices]
    if sum(responds) > 1:
        raise RollholdError(f"{BEST_RESPONSE} needs a fixed opponent, so name it only once.")
    # Find them all first, so that a mistyped name is refused before any long work.
    players = [
        None if responder else find_player(choice, rules)
        for choice, responder in zip(choices, responds, strict=True)
    ]

    def ask(player: Player | None, progress: Progress) -> Entrant | tuple[str, BrokenBot]:
        if player is None:
            return Entrant(BEST_RESPONSE, None)
        try:
            strategy = strategy_of(player, turn_graph(rules), progress)
        except BrokenBot as fault:
            return player.name, fault
        return Entrant(player.name, np.packbits(strategy.rolls).tobytes(), player.is_user_code)

    if any(map(callable, choices)):  # a user's function expects to be called on the user's thread
        asked = [ask(player, progress) for player in players]
    else:
        asked = on_all_cores(ask, players, "Asking the players", progress)
    entrants = [each for each in asked if isinstance(each, Entrant)]
    return Field(entrants, [each for each in asked if not isinstance(each, Entrant)])


def play_all(
    rules: Rules, entrants: list[Entrant], progress: Progress = no_progress
) -> list[Pairing]:
    """Work out the chances in every pairing of the entrants.

    Each entrant's `endings` take megabytes. So the entrants are taken in small groups, and each
    group plays all the later entrants before the next group is loaded.
    """
    graph, found = turn_graph(rules), dict[tuple[int, int], Pairing]()
    few = max(1, ENDINGS_BYTES // (8 * rules.target**3))
    pairs = list(combinations(range(len(entrants)), 2))

    def endings_of(player: int) -> Floats | None:
        strategy = entrants[player].strategy(graph)
        return endings(graph, strategy) if strategy else None

    def meet(group: dict[int, Floats | None], b: int, progress: Progress) -> None:
        theirs = group[b] if b in group else endings_of(b)
        for a in range(min(group), min(b, max(group) + 1)):
            first, second = _chances(graph, group[a], theirs, progress)
            names = entrants[a].name, entrants[b].name
            found[a, b] = Pairing(*names, first, second, (first + second) / 2)

    def report(task: str, done: float) -> None:
        progress(task, done if len(pairs) == 1 else len(found) / len(pairs))

    for low in range(0, len(entrants) - 1, few):
        group = {a: endings_of(a) for a in range(low, min(low + few, len(entrants) - 1))}
        on_all_cores(partial(meet, group), range(low + 1, len(entrants)), "Pairings", report)
        group.clear()  # before the next is made
    return [found[pair] for pair in pairs]


def _chances(
    graph: TurnGraph, a: Floats | None, b: Floats | None, progress: Progress
) -> tuple[float, float]:
    """Return a's chances going first and second. None stands for the best response."""
    if b is None:
        first, second = _chances(graph, b, a, progress)
        return 1 - second, 1 - first
    if a is None:
        found = best_response(graph, b, progress)
    else:
        found = head_to_head(graph.rules, a, b, lambda done: progress("Pairing", done))
    return found.first, found.second


def ranking(entrants: list[Entrant], pairings: list[Pairing]) -> list[Rank]:
    """Rank the entrants, the best first. Players that do equally well share a rank."""
    chances: list[list[float]] = [[] for _ in entrants]
    for (a, b), pairing in zip(combinations(range(len(entrants)), 2), pairings, strict=True):
        chances[a].append(pairing.overall)
        chances[b].append(1 - pairing.overall)
    means = [(e.name, fmean(own)) for e, own in zip(entrants, chances, strict=True) if own]
    standings = [
        Rank(1 + sum(other > mean + ACCURACY for _, other in means), name, round(mean, 12))
        for name, mean in means
    ]
    return sorted(standings, key=lambda standing: standing.rank)


def match(rules: Rules, a: PlayerChoice, b: PlayerChoice) -> Pairing:
    """Work out the exact chance that a beats b.

    A player is a level's name, a bot's path, or a function that answers "roll again?".
    """
    entered = enter(rules, [a, b])
    if entered.broken:
        raise entered.broken[0][1]
    return play_all(rules, entered.entrants)[0]
