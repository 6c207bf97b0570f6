"""The solver against plain value iteration in NumPy."""

import numpy as np

from benchmarks.measuring import command, race, report
from rollhold import PigRules, SevensRules
from rollhold.games.rules import outcomes
from rollhold.games.turn_graph import turn_graph
from rollhold.solver import solve
from rollhold.solver.head_to_head import head_to_head
from rollhold.solver.solution import Solution


def plain_value_iteration(target=100):
    """Two-dice Pig: all scores at once for each turn total, until nothing changes."""
    gains = {o.points: ways / 36 for o, ways in outcomes(PigRules(), 2).items() if o.adds}
    wins = np.ones((target + max(gains) + 1, target, target))  # [points, mine, theirs]
    starts = np.full((target, target), 0.5)
    while True:
        after = 1 - starts.T
        lost = 10 / 36 * after + 1 / 36 * after[0]
        for points in reversed(range(target)):
            live = target - points
            roll = lost[:live].copy()
            for gain, chance in gains.items():
                roll += chance * wins[points + gain, :live]
            wins[points, :live] = np.maximum(roll, after[points:]) if points else roll
        change, starts = np.abs(wins[0] - starts).max(), wins[0].copy()
        if change < 1e-13:  # the loosest that gives the answer within 1e-12
            return starts[0, 0]


def afresh(rules):
    outcomes.cache_clear()
    turn_graph.cache_clear()
    return Solution(rules).first_player


def run():
    assert abs(plain_value_iteration() - afresh(PigRules())) < 1e-12
    plain, pig, sevens = race(
        plain_value_iteration, lambda: afresh(PigRules()), lambda: afresh(SevensRules())
    )
    report("two-dice Pig to 100, plain value iteration", f"{plain:.3f} s")
    report("two-dice Pig to 100", f"{pig:.3f} s, {plain / pig:.1f} times as fast")
    report("Sevens to 77", f"{1000 * sevens:.0f} ms")
    ends = solve(PigRules()).endings
    (pairing,) = race(lambda: head_to_head(PigRules(), ends, ends, lambda done: None), rounds=15)
    report("one pairing", f"{1000 * pairing:.0f} ms")
    report("`solve pig`, whole", "{:.2f} s, {:.0f} MiB".format(*command("solve", "pig")))


def run_large():
    for what, flags in (("solving alone", ["--json"]), ("with the rule of thumb", [])):
        measured = command("solve", "pig", "--target", "300", *flags)
        report(f"Pig to 300, {what}", "{:.1f} s, {:.0f} MiB".format(*measured))
