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

ASK_AGAIN_EVERY = 8  # one choice in so many is asked about again, to catch a random bot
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
    mine, theirs = range(graph.score_limit(landing.points)), range(graph.rules.target)
    return Block(mine, theirs, landing.points, landing.dice_left, graph.rules.target)


def _answers(player: Player, graph: TurnGraph, progress: Progress) -> Iterator[Flags]:
    """Yield a table of answers for each choice, with a row for `mine` and a column for `theirs`."""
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

    A bot that remembers earlier questions is caught by asking in the order of real games. A random
    bot is caught by asking the same questions in reverse.
    """
    met = list(_met_in_play(graph, strategy))
    for start in range(0, len(met), 500):  # a longer message could fill the pipe to the bot
        positions, expected = zip(*met[start : start + 500], strict=True)
        _expect(player, list(positions), bytes(expected))
    for choice in range(0, len(graph.choices), ASK_AGAIN_EVERY):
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
    # For each throw, in order, the landing of every roll. So a random item is a fair roll.
    landings = [list(graph.ways_to_land[throw].elements()) for throw in graph.throws]
    choice_number = {landing: at for at, landing in enumerate(graph.choices)}
    mine = theirs = 0
    for turn in range(2 * TURNS_REPLAYED):
        landing = rng.choice(landings[0])
        while landing.dice_left and mine < graph.score_limit(landing.points):
            rolls = bool(strategy.rolls[choice := choice_number[landing], mine, theirs])
            if turn % 2 == 0:
                yield Position(mine, theirs, landing.points, landing.dice_left, rules.target), rolls
            if not rolls:
                break
            landing = rng.choice(landings[graph.next_throw[choice]])
        mine, theirs = theirs, landing.points + (0 if landing.wipes else mine)
        if theirs >= rules.target:
            mine = theirs = 0
