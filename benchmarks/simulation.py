"""Simulation against a plain Python loop, and against OpenSpiel where that is installed."""

import random
from importlib.util import find_spec

from benchmarks.measuring import command, race, report
from rollhold import PigRules, simulate

SLOW_GAMES, GAMES = 10_000, 1_000_000


def plain_loop():
    """Two-dice Pig, hold at 20 on both sides."""
    die = random.Random(1).randint
    for _ in range(SLOW_GAMES):
        scores, player = [0, 0], 0
        while max(scores) < 100:
            points = 0
            while points < 20 and scores[player] + points < 100:
                one, two = die(1, 6), die(1, 6)
                if one == 1 or two == 1:
                    points = -scores[player] if one == two else 0
                    break
                points += one + two
            scores[player] += points
            player = 1 - player


def open_spiel_loop():
    """One-die Pig, hold at 20 on both sides. The loop keeps the scores, which is quickest."""
    import pyspiel

    game, die = pyspiel.load_game("pig", {"winscore": 100}), random.Random(1).randrange
    for _ in range(SLOW_GAMES):
        state, scores, player, points = game.new_initial_state(), [0, 0], 0, 0
        while not state.is_terminal():
            if points < 20 and scores[player] + points < 100:
                state.apply_action(0)
                state.apply_action(face := die(6))
                points, player = (points + face + 1, player) if face else (0, 1 - player)
            else:
                state.apply_action(1)
                scores[player] += points
                points, player = 0, 1 - player


def compare(name, loop, rules):
    slow, ours = race(loop, lambda: simulate(rules, "classic", "classic", games=GAMES), rounds=3)
    slow_rate, rate = SLOW_GAMES / slow, GAMES / ours
    report(f"{rules.variant} Pig, {name}", f"{slow_rate:,.0f} games/s")
    report(f"{rules.variant} Pig", f"{rate:,.0f} games/s, {rate / slow_rate:.0f} times")


def run():
    compare("a plain Python loop", plain_loop, PigRules())
    if find_spec("pyspiel"):
        compare("OpenSpiel", open_spiel_loop, PigRules(variant="one-die"))
    else:
        report("OpenSpiel", "not installed: pip install '.[benchmark]'")
    for games in (2_000_000, 20_000_000):
        measured = command("simulate", "pig", "classic", "classic", "--games", str(games))
        report(f"`simulate`, {games:,} games", "{:.1f} s, {:.0f} MiB".format(*measured))
