"""A player's answer in every position, as one array."""

from collections.abc import Iterator

import numpy as np

from rollhold.errors import BrokenBot
from rollhold.games.rules import Position
from rollhold.games.turn_graph import TurnGraph
from rollhold.players.player import Block, Player, SimplePlayer
from rollhold.progress import Progress
from rollhold.solver.arrays import Flags
from rollhold.solver.passes import Strategy

ASKED_TWICE = 8  # one landing in this many, to catch a bot that tosses a coin or keeps count


def strategy_of(player: Player, graph: TurnGraph, progress: Progress) -> Strategy:
    with player:
        player.get_ready(progress)
        return Strategy.from_answers(graph, _answers(player, graph, progress))


def _answers(player: Player, graph: TurnGraph, progress: Progress) -> Iterator[Flags]:
    size = graph.rules.target
    for number, landing in enumerate(graph.choices):
        progress(f"Asking {player.name}", number / len(graph.choices))
        mine = range(graph.scores_with_choice(landing.points))
        block = Block(mine, range(size), landing.points, landing.dice_left, size)
        if isinstance(player, SimplePlayer):
            yield _all_at_once(player, block)
            continue
        answers = player.answers(block)
        if player.is_users and number % ASKED_TWICE == 0:
            _check_same(player, block, answers)
        yield np.frombuffer(answers, dtype=bool).reshape(len(mine), size)


def _all_at_once(player: SimplePlayer, block: Block) -> Flags:
    mine, theirs = np.meshgrid(block.mine, block.theirs, indexing="ij")
    everywhere = Position._make((mine, theirs, block.points, block.dice_left, block.target))
    return np.broadcast_to(player.function(everywhere), mine.shape)


def _check_same(player: Player, block: Block, answers: bytes) -> None:
    backward = block._replace(mine=block.mine[::-1], theirs=block.theirs[::-1])
    if (again := player.answers(backward)[::-1]) != answers:
        both = zip(block.positions(), answers, again, strict=True)
        position = next(Position(*at) for at, first, second in both if first != second)
        raise BrokenBot(
            f"{player.name}: it gave both answers at {position}. "
            "An answer must depend on the position alone."
        )
