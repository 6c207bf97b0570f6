"""Exact chances between players, and a ranking of many."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from rollhold.errors import BrokenBot, RollholdError
from rollhold.games.rules import Rules
from rollhold.games.turn_graph import TurnGraph, turn_graph
from rollhold.lab.strategies import strategy_of
from rollhold.players import BEST_RESPONSE, PlayerChoice, find_player
from rollhold.progress import Progress, quietly
from rollhold.solver.best_response import best_response
from rollhold.solver.head_to_head import ACCURACY, head_to_head
from rollhold.solver.passes import Strategy, endings


class Pairing(NamedTuple):
    """Player a's chance against player b."""

    a: str
    b: str
    first: float
    second: float
    overall: float


class Entrant(NamedTuple):
    name: str
    strategy: Strategy | None  # None for the best response, which depends on its opponent
    is_users: bool = False


class Standing(NamedTuple):
    rank: int
    player: str
    mean: float  # of its overall chances against each of the others


class Field(NamedTuple):
    """The players of a match that work, and what is wrong with the rest."""

    entrants: list[Entrant]
    broken: list[tuple[str, BrokenBot]]


def enter(rules: Rules, choices: Sequence[PlayerChoice], progress: Progress = quietly) -> Field:
    responds = [isinstance(choice, str) and choice.lower() == BEST_RESPONSE for choice in choices]
    if sum(responds) > 1:
        raise RollholdError(f"{BEST_RESPONSE} needs a fixed opponent, so name it only once.")
    # Find them all first, so that a mistyped name is refused before any long work.
    players = [
        None if responder else find_player(choice, rules)
        for choice, responder in zip(choices, responds, strict=True)
    ]
    entered = Field([], [])
    for player in players:
        if player is None:
            entered.entrants.append(Entrant(BEST_RESPONSE, None))
            continue
        try:
            strategy = strategy_of(player, turn_graph(rules), progress)
            entered.entrants.append(Entrant(player.name, strategy, player.is_users))
        except BrokenBot as fault:
            entered.broken.append((player.name, fault))
    return entered


def play_all(rules: Rules, entrants: list[Entrant], progress: Progress = quietly) -> list[Pairing]:
    pairs = list(combinations(entrants, 2))
    pairings: list[Pairing] = []

    def overall(task: str, done: float) -> None:
        progress("Pairings", (len(pairings) + done) / len(pairs))

    for a, b in pairs:
        first, second = _chances(turn_graph(rules), a.strategy, b.strategy, overall)
        pairings.append(Pairing(a.name, b.name, first, second, (first + second) / 2))
    return pairings


def _chances(
    graph: TurnGraph, a: Strategy | None, b: Strategy | None, progress: Progress
) -> tuple[float, float]:
    if b is None:
        first, second = _chances(graph, b, a, progress)
        return 1 - second, 1 - first
    if a is None:
        found = best_response(graph, endings(graph, b), progress)
    else:
        ends = endings(graph, a), endings(graph, b)
        found = head_to_head(graph.rules, *ends, lambda done: progress("Pairing", done))
    return found.first, found.second


def ranking(entrants: list[Entrant], pairings: list[Pairing]) -> list[Standing]:
    """Best first. Players that do equally well share a rank."""
    chances: list[list[float]] = [[] for _ in entrants]
    for (a, b), pairing in zip(combinations(range(len(entrants)), 2), pairings, strict=True):
        chances[a].append(pairing.overall)
        chances[b].append(1 - pairing.overall)
    means = [(e.name, fmean(own)) for e, own in zip(entrants, chances, strict=True) if own]
    standings = [
        Standing(1 + sum(other > mean + ACCURACY for _, other in means), name, round(mean, 12))
        for name, mean in means
    ]
    return sorted(standings, key=lambda standing: standing.rank)


def match(rules: Rules, a: PlayerChoice, b: PlayerChoice) -> Pairing:
    """The exact chance that a beats b. A player is a level's name, a bot's path or a function."""
    entered = enter(rules, [a, b])
    if entered.broken:
        raise entered.broken[0][1]
    return play_all(rules, entered.entrants)[0]
