"""Asks a player about every position, and turns its answers into a Strategy."""

import random
from collections.abc import Iterator

import numpy as np

from rollhold.errors import UnpredictableBot
from rollhold.games import Position
from rollhold.games.turn_graph import Landing, TurnGraph
from rollhold.players.player import Block, Perfect, Player, Questions, SimplePlayer, each_position
from rollhold.progress import Progress
from rollhold.solver import solve
from rollhold.solver.arrays import Flags
from rollhold.solver.passes import Strategy

ASKED_TWICE = 8  # one choice in every 8 is asked about again, to catch a random bot
TURNS_REPLAYED = 1000


def strategy_of(player: Player, graph: TurnGraph, progress: Progress) -> Strategy:
    """Ask a player about every position.

    Raise UnpredictableBot if its answers depend on anything but the position.
    """
    if isinstance(player, Perfect):
        return solve(graph.rules, progress).strategy
    with player:
        player.get_ready(progress)
        strategy = Strategy.from_answers(graph, _answers(player, graph, progress))
    if player.is_user_code:
        with player:  # closed and opened again, a bot is a fresh process
            _check_again(player, graph, strategy)
    return strategy


def _block(graph: TurnGraph, landing: Landing) -> Block:
    """Return all the positions that have this landing's points and dice."""
    size, mine = graph.rules.target, range(graph.scores_with_choice(landing.points))
    return Block(mine, range(size), landing.points, landing.dice_left, size)


def _answers(player: Player, graph: TurnGraph, progress: Progress) -> Iterator[Flags]:
    """Yield the player's answers [mine, theirs] for each choice in the graph."""
    for number, landing in enumerate(graph.choices):
        progress(f"Asking {player.name}", number / len(graph.choices))
        block = _block(graph, landing)
        if isinstance(player, SimplePlayer):
            mine, theirs = np.meshgrid(block.mine, block.theirs, indexing="ij")
            everywhere = Position._make((mine, theirs, block.points, block.dice_left, block.target))
            yield np.broadcast_to(player.function(everywhere), mine.shape)
        else:
            yield np.frombuffer(player.answers(block), dtype=bool).reshape(-1, block.target)


def _check_again(player: Player, graph: TurnGraph, strategy: Strategy) -> None:
    """Ask a bot some positions again, and raise UnpredictableBot if an answer changes.

    Asking in the order of real games shows up a memory. Asking backward shows up randomness.
    """
    met = list(_met_in_play(graph, strategy))
    for start in range(0, len(met), 500):  # a question must fit in a pipe
        positions, expected = zip(*met[start : start + 500], strict=True)
        _expect(player, list(positions), bytes(expected))
    for choice in range(0, len(graph.choices), ASKED_TWICE):
        block = _block(graph, graph.choices[choice])
        backward = block._replace(mine=block.mine[::-1], theirs=block.theirs[::-1])
        _expect(player, backward, strategy.rolls[choice, : len(block.mine)].tobytes()[::-1])


def _expect(player: Player, questions: Questions, expected: bytes) -> None:
    """Raise UnpredictableBot unless the player gives the expected answers."""
    if (answers := player.answers(questions)) != expected:
        both = zip(each_position(questions), answers, expected, strict=True)
        position = next(at for at, first, second in both if first != second)
        raise UnpredictableBot(
            f"{player.name} has a memory, or is random: it gave both answers at {position}. "
            "So it has no exact chance, but `simulate` plays real games with it."
        )


def _met_in_play(graph: TurnGraph, strategy: Strategy) -> Iterator[tuple[Position, bool]]:
    """Play a strategy against itself, and yield the first player's positions and answers."""
    rules, rng = graph.rules, random.Random(0)
    outcomes = {throw: list(ways.elements()) for throw, ways in graph.ways_to_land.items()}
    number = {landing: at for at, landing in enumerate(graph.choices)}
    mine = theirs = 0
    for turn in range(2 * TURNS_REPLAYED):
        landing = rng.choice(outcomes[graph.throws[0]])
        while landing.dice_left and mine < graph.scores_with_choice(landing.points):
            rolls = bool(strategy.rolls[number[landing], mine, theirs])
            if turn % 2 == 0:
                yield Position(mine, theirs, landing.points, landing.dice_left, rules.target), rolls
            if not rolls:
                break
            landing = rng.choice(outcomes[graph.throws[graph.next_throw[number[landing]]]])
        mine, theirs = theirs, landing.points + (0 if landing.wipes else mine)
        if theirs >= rules.target:
            mine = theirs = 0
