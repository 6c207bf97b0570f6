"""Each claim in a reason is checked against the position's own numbers."""

import re
from dataclasses import replace
from itertools import product

import pytest

from rollhold.coach.hints import explain
from rollhold.games import words_for
from rollhold.games.rules import Position
from rollhold.games.sevens.rules import SevensRules
from rollhold.solver import solve
from tests.support import shipped_games

pytestmark = pytest.mark.slow

# A phrase, and what must hold of the position and of the numbers in the phrase.
CLAIMS = {
    r"no risk|still time|too good": lambda p: False,
    r"keeps you (\d+) away": lambda p, n: n == p.target - p.mine - p.points > 15,
    r"leaves you just (\d+) from losing": lambda p, n: 0 < n == p.target - p.mine - p.points,
    r"put you on (\d+), just (\d+)": lambda p, on, n: on == p.mine + p.points == p.target - n,
    r"(\d+) (?:below your|behind)": lambda p, n: 0 < n == p.theirs - p.mine - p.points,
    r"cuts the gap to (\d+)": lambda p, n: 0 < n == p.theirs - p.mine - p.points,
    r"(\d+) (?:above your|ahead)": lambda p, n: 0 < n == p.mine + p.points - p.theirs,
    r"level, at (\d+)": lambda p, n: n == p.theirs == p.mine + p.points,
    r"lead of (\d+)": lambda p, n: 0 < n == p.mine - p.theirs,
    r"opponent (?:needs|must roll,) just (\d+)": lambda p, n: n == p.target - p.theirs <= 30,
    r"You (?:need just|still need) (\d+)": lambda p, n: n == p.target - p.mine - p.points,
    r"(?:takes you to|makes sure of) (\d+)": lambda p, n: n == p.mine + p.points,
    r"and loses the game": lambda p: p.mine + p.points >= p.target,
    r"your score of (\d+)": lambda p, n: 0 < n == p.mine,
    r"costs just (\d+), and rolling on costs ([\d.]+)": lambda p, n, mean: p.points == n <= mean,
    r"costs (\d+), and rolling on costs just ([\d.]+)": lambda p, n, mean: p.points == n >= mean,
}


@shipped_games
@pytest.mark.sweep
def test_every_claim_is_true_in_every_position(rules):
    rules = replace(rules, target=45)  # small enough to go through, with room for every phrase
    solution, words, checked = solve(rules), words_for(rules), 0
    claims = {re.compile(phrase): holds for phrase, holds in CLAIMS.items()}
    for points, dice_left, *_ in solution.graph.choices:
        for mine, theirs in product(range(solution.graph.score_limit(points)), range(45)):
            position = Position(mine, theirs, points, dice_left, 45)
            reason = words.reason(position, solution.odds_at(position).best)
            assert "_" not in reason  # which would be a name from the code
            for phrase, holds in claims.items():
                if found := phrase.search(reason):
                    assert holds(position, *map(float, found.groups())), (position, reason)
                    checked += 1
    assert checked > 30_000


def test_a_pass_to_the_brink_is_not_called_safe():
    reason = explain(solve(SevensRules()), Position(70, 60, 6, 2, 77)).reason
    assert reason.endswith("just 1 from losing, but rolling is more dangerous still.")
