"""The solver and the matches agree with a slow, obvious solver, at small targets."""

from dataclasses import replace

import pytest

from rollhold import match, solve
from tests.solver.slow import SlowGame
from tests.support import every_game, in_the_sweep

pytestmark = pytest.mark.slow


def small(rules):
    return replace(rules, target=15 if rules.name == "pig" else 8)


def erratic(position):
    return (position.mine * 7 + position.theirs * 3 + position.points) % 5 < 2


@every_game
@pytest.mark.parametrize("tiny", [True, *in_the_sweep(False)])
def test_perfect_play_agrees_in_every_position(rules, tiny):
    rules = replace(rules, target=2) if tiny else small(rules)
    slow, solution = SlowGame(rules), solve(rules)
    compared = 0
    for key, options in slow.options.items():
        if key[1] == 0 and "roll" in options:
            expected = slow.by(key, "roll"), slow.by(key, "stop") if "stop" in options else None
            assert solution.odds(*slow.positions[key][:4]) == pytest.approx(expected, abs=1e-12)
            compared += 1
    assert compared >= rules.target**2


@every_game
@pytest.mark.parametrize("a", [lambda p: p.points < 6 + p.theirs - p.mine, "best-response"])
@pytest.mark.sweep
def test_a_match_agrees(rules, a):
    slow = SlowGame(small(rules), (a if callable(a) else None, erratic))
    assert match(small(rules), a, erratic)[2:4] == pytest.approx(slow.openings(), abs=1e-11)
