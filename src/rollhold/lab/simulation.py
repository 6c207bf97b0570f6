"""Plays many games at once with random dice, as an independent check on the exact answers."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollhold.errors import RollholdError, UnpredictableBot, quoted
from rollhold.games import Rules
from rollhold.games.turn_graph import TurnGraph, turn_graph
from rollhold.lab.real_games import play_in_order
from rollhold.lab.recording import Recording
from rollhold.lab.strategies import strategy_of
from rollhold.players import PlayerChoice, find_player
from rollhold.progress import Progress, no_progress
from rollhold.solver.head_to_head import head_to_head
from rollhold.solver.passes import Strategy, endings

GAME_LIMIT = 1_000_000_000
TURN_LIMIT = 10_000
AT_ONCE = 8192  # games in play at once: enough to keep NumPy busy, and few enough for the cache


class Simulation(NamedTuple):
    games: int
    wins: tuple[int, int]
    interval: tuple[float, float]  # the 95% confidence interval of the first player's win rate
    exact: float | None  # None if a player has a memory, or is random


def check_games(games: int) -> int:
    if type(games) is not int or not 1 <= games <= GAME_LIMIT:
        raise RollholdError(f"The games must number 1 to {GAME_LIMIT:,}, not {quoted(games)}.")
    return games


def simulate(
    rules: Rules,
    a: PlayerChoice,
    b: PlayerChoice,
    *,
    games: int,
    seed: int | None = None,
    progress: Progress = no_progress,
    recording: Recording | None = None,
) -> Simulation:
    """Play games between two players, who take turns to start. A recording makes that slower."""
    check_games(games)
    graph = turn_graph(rules)
    players = find_player(a, rules), find_player(b, rules)
    try:
        one, two = (strategy_of(player, graph, progress) for player in players)
    except UnpredictableBot:
        wins = play_in_order(rules, players, games, seed, progress, recording)
        return Simulation(games, (wins, games - wins), wilson_interval(wins, games), None)
    exact = head_to_head(
        rules, endings(graph, one), endings(graph, two), lambda done: progress("Exact", done)
    )
    if exact.turns >= TURN_LIMIT:
        raise RollholdError(
            f"These players' games last {exact.turns:,.0f} turns on average, and the limit is "
            f"{TURN_LIMIT:,}. `rollhold match` gives their exact chances."
        )
    # NumPy takes no negative seed, so the sign goes in separately.
    rng = np.random.default_rng(None if seed is None else [abs(seed), int(seed < 0)])
    wins = count_wins(graph, (one, two), games, rng, progress, recording)
    expected = (exact.first * ((games + 1) // 2) + exact.second * (games // 2)) / games
    return Simulation(games, (wins, games - wins), wilson_interval(wins, games), expected)


def count_wins(
    graph: TurnGraph,
    strategies: tuple[Strategy, Strategy],
    games: int,
    rng: np.random.Generator,
    progress: Progress,
    recording: Recording | None = None,
) -> int:
    """Play games, and count the first strategy's wins.

    Thousands of games are played side by side, one in each slot of the arrays. Each time round the
    loop makes one roll in all of them, and a slot whose game has ended starts a new one.
    """
    size, roll_count = graph.rules.target, 6**graph.rules.dice
    landing_of = _landing_of_each_roll(graph)
    # Tables with an entry for each landing. `take` reads a table as if its rows were end to end,
    # so a throw is known by the place at which its row of `landing_of` starts.
    points = np.array([landing.points for landing in graph.landings], dtype=np.int32)
    keeps = np.array([not landing.wipes for landing in graph.landings], dtype=np.int32)
    next_throw = np.zeros(len(graph.landings), dtype=np.int32)
    next_throw[: len(graph.choices)] = np.array(graph.next_throw) * roll_count
    answers = np.zeros((len(graph.landings), 2, size, size), dtype=bool)
    answers[: len(graph.choices)] = np.stack([each.rolls for each in strategies], axis=1)

    started = min(games, AT_ONCE)
    mine, theirs, throw = np.zeros((3, started), dtype=np.int32)
    number = np.arange(started, dtype=np.int32)  # of the game in each slot
    seat = number % 2
    wins = 0
    while seat.size:
        landing = landing_of.take(throw + rng.integers(roll_count, size=seat.size, dtype=np.int32))
        # This is answers[landing, seat, mine, theirs], written in a way that NumPy does faster.
        again = answers.take(((landing * 2 + seat) * size + mine) * size + theirs)
        throw = next_throw.take(landing) * again  # a new turn starts with throw 0
        # Where the turn ends, bank it and swap sides. `stops` counts as 1 or 0, so
        # a + (b - a) * stops is b in the games that stop and a in the rest. np.where is slower.
        stops = ~again
        banked = mine * keeps.take(landing) + points.take(landing)
        if recording:
            recording.add_turns(seat[stops], points.take(landing[stops]))
        mine, theirs = mine + (theirs - mine) * stops, theirs + (banked - theirs) * stops
        seat ^= stops

        over = np.flatnonzero(theirs >= size)
        if over.size:
            # The seats have swapped, so seat 1 means that the first strategy reached the target.
            won = over[seat[over] == (1 if graph.rules.target_wins else 0)]
            wins += won.size
            if recording:
                recording.add_wins(number[won])
            fresh, idle = over[: games - started], over[games - started :]
            mine[fresh] = theirs[fresh] = 0
            number[fresh] = np.arange(started, started + fresh.size)
            seat[fresh] = number[fresh] % 2
            started += fresh.size
            if idle.size:
                slots = [mine, theirs, throw, seat, number]
                mine, theirs, throw, seat, number = np.delete(slots, idle, axis=1)
            progress("Playing", (started - seat.size) / games)
    return wins


def _landing_of_each_roll(graph: TurnGraph) -> NDArray[np.int32]:
    """Return a table with a row for each throw, which lists the landing of every possible roll.

    All rows must be equally long, so a throw of fewer dice lists each of its rolls several times.
    """
    number = {landing: at for at, landing in enumerate(graph.landings)}
    rows = []
    for throw in graph.throws:
        landings, ways = zip(*graph.ways_to_land[throw].items(), strict=True)
        copies = 6 ** (graph.rules.dice - throw.dice)
        rows.append(np.repeat([number[landing] for landing in landings], np.array(ways) * copies))
    return np.array(rows, dtype=np.int32)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Return the 95% confidence interval of a win rate.

    Wilson's formula stays accurate with few games, or with a rate near 0 or 1.
    """
    z = NormalDist().inv_cdf(0.975)
    middle = (wins + z * z / 2) / (games + z * z)
    reach = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return (middle - reach if wins else 0.0), (middle + reach if wins < games else 1.0)
