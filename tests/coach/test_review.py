from dataclasses import replace

import pytest

from rollhold import Position, new_game, solve
from rollhold.coach.decisions import Decision
from rollhold.coach.review import review
from rollhold.coach.verdict import verdict
from rollhold.games.rules import Action, Move
from rollhold.records.reading import read_record
from tests.solver.slow import rolls
from tests.support import every_game, random_game


def reviewed(text):
    game = read_record(text)
    return review(solve(game.rules), game)


@every_game
def test_luck_and_errors_explain_the_whole_game(rules):
    for seed in range(40):
        game = random_game(rules, seed, 10_000 if seed % 3 else seed, scores=(seed % 7, 0))
        r = review(solve(rules), game)
        explained = (r.luck(0) - r.errors(0)) - (r.luck(1) - r.errors(1))
        assert r.end - r.start == pytest.approx(explained, abs=1e-11)
        assert r.winner is None or r.end == (r.winner == 0)
        assert verdict(r).endswith(".")


@every_game
def test_perfect_makes_no_error(rules):
    solution = solve(rules)
    for seed in range(20):
        table = new_game(rules, seed=seed)
        while table.winner is None:
            table.play(solution.roll_again)
        decisions = review(solution, table.game).decisions
        assert decisions and all(d.cost == 0 and d.played == d.best for d in decisions)


@every_game
def test_luck_averages_nothing_over_all_rolls(rules):
    game = random_game(rules, 0, moves=0, scores=(20, 25))
    lucks = (
        ways * review(solve(rules), replace(game, moves=(Move(Action.ROLL, faces),))).luck(0)
        for faces, ways in rolls(rules.dice).items()
    )
    assert sum(lucks) / 6**rules.dice == pytest.approx(0, abs=1e-12)


def test_a_decisions_cost():
    first, second = reviewed("game: pig\nRed: 55 55 hold").decisions
    assert (first.played, first.cost) == ("roll", 0)
    assert (second.played, second.best) == ("stop", "roll")
    assert second.cost == pytest.approx(0.576010849625 - 0.575652014048, abs=1e-11)


@pytest.mark.parametrize(
    ("turn", "decisions"),
    [
        ("246622", []),
        ("162534 2534 34", [("roll", 4), ("roll", 2)]),
        ("162534 2534 34 ()", [("roll", 4), ("roll", 2), ("stop-without-pair", 0)]),
        ("245622 () pass", [("stop-without-pair", 4)]),
    ],
)
def test_leaving_a_pair_is_a_decision_and_a_forced_move_is_none(turn, decisions):
    found = reviewed(f"game: sevens\nRed: {turn}").decisions
    assert [
        ("stop-without-pair" if d.left_pair else d.played, d.position.dice_left) for d in found
    ] == decisions
    assert all(d.label == "blunder" for d in found if d.played != "roll")


@pytest.mark.parametrize(
    ("cost", "label"),
    [
        (0.0049, None),
        (0.005, "inaccuracy"),
        (0.0199, "inaccuracy"),
        (0.02, "mistake"),
        (0.05, "blunder"),
    ],
)
def test_errors_are_named_by_their_cost(cost, label):
    assert Decision(0, Position(0, 0, 9, 2, 100), "stop", "roll", cost).label == label


@pytest.mark.parametrize(
    ("turns", "said"),
    [
        ("Red: 22 hold\nBlue: 66 41\nRed: 66 66 66", "Red's errors cost more: 10.7 wins in 100"),
        ("Red: 66 66 66", "Player 2 had no choice to make."),
        ("Red: 66 61\nBlue: 66 66 66", "Both played all but perfectly. Blue had the luck."),
        ("Red: 22 hold\nBlue: 66 66 66", "Red's errors cost more"),
        ("Red: 66 66 hold", "Player 2 had no choice to make."),
        ("Red: 66 66 hold\nBlue: 22 22", "Red's errors cost more: 11.7"),
        ("Red: 61", "Nobody has had a choice"),
    ],
)
def test_the_verdict(turns, said):
    assert verdict(reviewed(f"game: pig\ntarget: 30\n{turns}")).startswith(said)


def test_the_turning_point_is_the_largest_swing():
    assert reviewed("game: pig\nscores: 90 50\nRed: 1-1\nBlue: 22").turning_points == [1]


@pytest.mark.slow
@every_game
def test_the_verdict_agrees_with_the_numbers(rules):
    seen = set()
    for seed in range(150):
        game = random_game(
            rules, seed, 10_000 if seed % 3 else seed, scores=(seed % min(60, rules.target), 0)
        )
        r = review(solve(rules), game)
        for me, name in enumerate(game.names):
            lead, ahead = r.luck(me) - r.luck(1 - me), r.errors(1 - me) - r.errors(me)
            claims = {
                f"{name} had the luck": r.luck(me) >= lead / 3 and lead >= 0.1,
                f"hard on {name}": r.luck(me) < 0 and lead <= -0.1,
                "about alike": abs(lead) < 0.1,
                f"{name}'s errors cost more: {100 * r.errors(me):.1f} wins": ahead <= -0.02,
                "cost about the same": abs(ahead) < 0.02,
                "all but perfectly": r.errors(me) < 0.005,
            }
            made = {claim for claim in claims if claim in verdict(r)}
            assert [claim for claim in made if not claims[claim]] == []
            seen |= {claim.partition(":")[0] for claim in made}
    assert len(seen) >= 8
