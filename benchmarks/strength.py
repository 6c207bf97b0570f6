"""How near a person's strength is estimated from ten games, for players whose strength is known."""

import random
from math import sqrt
from statistics import fmean

from benchmarks.measuring import report
from rollhold import PigRules, SevensRules, new_game, solve
from rollhold.coach.review import review
from rollhold.coach.strength import Strength
from rollhold.lab.rule_of_thumb import tuned_rule
from rollhold.lab.stopping_line import steady_costs
from rollhold.players import find_player
from rollhold.progress import no_progress

RUNS, GAMES = 40, 10
TRUTH_GAMES = 3000  # against perfect, where a player's errors add up to just what they lose


def players(rng):
    pig, sevens = PigRules(), SevensRules()
    perfect = solve(pig).roll_again
    return {
        "Pig, holds at 10": (pig, lambda p: p.points < 10),
        "Pig, holds at 20": (pig, lambda p: p.points < 20),
        "Pig, holds at about 20": (pig, lambda p: p.points < rng.gauss(20, 4)),
        "Pig, at 20 but for the finish": (pig, lambda p: p.points < 20 or max(p[:2]) >= 75),
        "Pig, by the rule of thumb": (pig, tuned_rule(solve(pig), no_progress).roll_again),
        "Pig, perfect with 1 slip in 20": (pig, lambda p: perfect(p) != (rng.random() < 0.05)),
        "Sevens, easy": (sevens, find_player("easy", sevens).roll_again),
        "Sevens, always rolls": (sevens, lambda p: True),
        "Sevens, passes on about 10": (
            sevens,
            lambda p: p.points > rng.gauss(10, 2) or p.mine + p.points >= p.target,
        ),
    }


def decisions(rules, strategy, opponent, seed):
    table, other, me = new_game(rules, seed=seed), find_player(opponent, rules).roll_again, seed % 2
    while table.winner is None:
        table.play(strategy if table.player == me else other)
    return [each for each in review(solve(rules), table.game).decisions if each.player == me]


def added_up(games):
    return 0.5 - fmean(sum(each.cost for each in game) for game in games)


def run():
    report("each is off by, in wins in 100", "adding up errors; by the line; its interval holds")
    for name, (rules, strategy) in players(random.Random(1)).items():
        truth = added_up(decisions(rules, strategy, "perfect", n) for n in range(TRUTH_GAMES))
        rule = tuned_rule(solve(rules), no_progress).roll_again
        plain, steady, held = [], [], 0
        for first in range(10**6, 10**6 + RUNS * GAMES, GAMES):
            games = [decisions(rules, strategy, "classic", first + n) for n in range(GAMES)]
            costs = steady_costs(solve(rules), rule, games, no_progress)
            strength = Strength([0.5 - sum(each.values()) for each in costs])
            plain.append(added_up(games) - truth)
            steady.append(strength.chance - truth)
            held += abs(steady[-1]) <= strength.margin
        off = [100 * sqrt(fmean(error**2 for error in errors)) for errors in (plain, steady)]
        report(f"{name} ({100 * truth:.1f})", f"{off[0]:.1f}; {off[1]:.1f}; {held} of {RUNS}")
