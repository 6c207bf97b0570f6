"""A hint and a whole review, once the game is solved."""

from statistics import median

from benchmarks.measuring import report, seconds
from rollhold import PigRules, SevensRules, new_game, solve
from rollhold.coach.hints import hint
from rollhold.coach.review import review
from rollhold.coach.verdict import verdict


def measure(rules):
    solution, hints, reviews = solve(rules), [], []
    for seed in range(100):
        table = new_game(rules, seed=seed)
        while table.winner is None:
            hints.append(seconds(lambda table=table: hint(solution, table.state)))
            table.play(solution.roll_again)
        reviews.append(seconds(lambda table=table: verdict(review(solution, table.game))))
    report(f"{rules.name}: a hint", f"{1000 * median(hints):.3f} ms")
    figure = f"{1000 * median(reviews):.1f} ms; the longest {1000 * max(reviews):.1f}"
    report(f"{rules.name}: a review", figure)


def run():
    measure(PigRules())
    measure(SevensRules())
