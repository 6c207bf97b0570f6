"""A tournament, in which every player meets every other."""

from collections.abc import Sequence
from typing import NamedTuple

from rollhold.errors import BrokenBot, RollholdError
from rollhold.games import Rules
from rollhold.lab.leaks import Losses, losses
from rollhold.lab.matches import Entrant, Pairing, Rank, enter, play_all, ranking
from rollhold.players import LEVELS, PlayerChoice
from rollhold.progress import Progress
from rollhold.solver import solve
from rollhold.system.cores import on_all_cores


class Tournament(NamedTuple):
    pairings: list[Pairing]
    ranking: list[Rank]
    broken: list[tuple[str, BrokenBot]]
    losses: dict[str, Losses]  # for each user's bot
    entrants: list[Entrant]


def tournament(rules: Rules, choices: Sequence[PlayerChoice], progress: Progress) -> Tournament:
    """Play every pairing, rank the players, and find each user's bot's habits.

    A broken bot is left out. If there were only two players, it is an error.
    """
    if len(choices) < 2:
        raise RollholdError("A match needs two players or more, such as: perfect classic.")
    entrants, broken = enter(rules, choices, progress)
    if broken and len(choices) == 2:
        raise RollholdError("\n".join(str(fault) for _, fault in broken))
    pairings = play_all(rules, entrants, progress)
    bots = [each for each in entrants if each.is_user_code]

    def losses_of(bot: Entrant, progress: Progress) -> Losses:
        solution = solve(rules, progress)
        strategy = bot.strategy(solution.graph)
        assert strategy
        return losses(solution, strategy, progress)

    each_bots = on_all_cores(losses_of, bots, "Finding habits", progress)
    found = {bot.name: own for bot, own in zip(bots, each_bots, strict=True)}
    return Tournament(pairings, ranking(entrants, pairings), broken, found, entrants)


def level_strengths(rules: Rules, progress: Progress) -> dict[str, float]:
    """Return the chance that each weaker level has against perfect play."""
    *others, perfect = enter(rules, list(LEVELS), progress).entrants
    return {level.name: play_all(rules, [level, perfect], progress)[0].overall for level in others}
