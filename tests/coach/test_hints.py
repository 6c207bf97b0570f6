import random
from itertools import product

import pytest

from rollhold import PigRules, Position, SevensRules, solve
from rollhold.coach.decisions import judge
from rollhold.coach.hints import explain, hint, warning
from rollhold.coach.practice import puzzle_near_the_line
from rollhold.games import Action
from rollhold.play.game import LiveGame
from rollhold.play.table import Table
from rollhold.records.reading import read_record
from tests.support import every_game, random_game, shipped_games

FOR_ROLLING = (
    "gains more than",
    "Take the risk",
    "win the game",
    "wins the game",
    "with less",
    "another pair",
    "only hope",
)
FOR_STOPPING = (
    "risks more than",
    "Holding puts",
    "Holding takes",
    "Holding cuts",
    "Holding brings",
)
FOR_STOPPING += ("Holding makes", "with more", "lose the game at once", "more dangerous")


@pytest.mark.slow
@shipped_games
@pytest.mark.sweep
def test_the_reason_argues_for_the_advice_and_never_against_it(rules):
    solution, scores = solve(rules), range(0, rules.target, 9)
    for landing, mine, theirs in product(solution.graph.choices, scores, scores):
        if mine < solution.graph.score_limit(landing.points):
            position = Position(mine, theirs, *landing[:2], rules.target)
            advice, _, reason = explain(solution, position)
            roll, stop = odds = solution.odds(*position[:4])
            argues = [
                any(words in reason for words in side) for side in (FOR_ROLLING, FOR_STOPPING)
            ]
            assert advice.startswith("Roll.") == (odds.best == "roll")
            assert argues == [odds.best == "roll", odds.best == "stop"], position
            assert ("close call" in advice) == (abs(roll - stop) < 0.005 and stop > 0)


@pytest.mark.parametrize(
    ("rules", "position", "words"),
    [
        (
            PigRules(),
            (30, 0, 25, 2),
            "11 of the 36 possible rolls lose your 25 points, and 1 of those",
        ),
        (
            PigRules(variant="one-die"),
            (0, 0, 5, 1),
            "1 of the 6 possible rolls loses your 5 points",
        ),
        (PigRules(variant="big"), (0, 0, 5, 2), "10 of the 36"),
        (PigRules(), (10, 90, 40, 2), "opponent needs just 10"),
        (PigRules(), (80, 70, 10, 2), "6 of them win the game"),
        (SevensRules(), (70, 70, 7, 2), "loses the game. Rolling is your only hope: 58%"),
        (SevensRules(), (0, 0, 11, 2), "just 5.8 on average. 92% of rolls"),
    ],
)
def test_the_reason_counts_rightly(rules, position, words):
    assert words in explain(solve(rules), Position(*position, rules.target)).reason


@every_game
def test_the_tutor_flags_costly_moves_and_never_the_best(rules):
    solution, flagged = solve(rules), 0
    for step in (step for seed in range(15) for step in random_game(rules, seed).replay()):
        state, move = step.before, step.move
        decision = judge(solution, state, move)
        said = warning(solution, state, move)
        assert bool(said) == bool(
            decision
            and decision.cost >= 0.02
            and (decision.left_pair or decision.played != decision.best)
        )
        assert hint(solution, state).chances
        flagged += bool(said)
    assert flagged


def test_a_plain_choice_that_hardly_matters_says_why_it_is_close():
    advice = explain(solve(SevensRules()), Position(57, 2, 12, 2, 77)).advice
    assert advice.endswith("It is a close call, as the game is nearly decided.")


def test_a_hint_says_to_set_the_pair_aside_even_on_the_last_roll():
    table = Table(LiveGame(read_record("game: sevens\nRed: 162534 2534 34 ...")))
    assert hint(solve(table.rules), table.state).advice == "Pass, with the pair set aside."


@every_game
@pytest.mark.parametrize("best", Action)
def test_a_puzzle_has_the_wanted_answer_clearly_but_not_obviously(rules, best):
    solution, rng = solve(rules), random.Random(1)
    for _ in range(20):
        puzzle = puzzle_near_the_line(solution, solution.roll_again, rng, best)
        roll, stop = odds = solution.odds_at(puzzle.position)
        assert odds.best is best and 0.01 < abs(roll - stop) < 0.08


def test_a_game_with_no_choices_has_no_puzzles():
    solution = solve(PigRules(3))
    assert (
        puzzle_near_the_line(solution, solution.roll_again, random.Random(1), Action.ROLL) is None
    )


@pytest.mark.parametrize(
    ("rules", "position", "advice"),
    [
        (PigRules(), (0, 0, 15, 2), "Roll. At these scores, aim for 21."),
        (PigRules(), (0, 0, 0, 2), "Roll. At these scores, aim for 21."),
        (PigRules(), (0, 0, 30, 2), "Hold. At these scores, 21 is enough."),
        (PigRules(), (80, 90, 9, 2), "Roll. At these scores, go for the win."),
        (
            PigRules(variant="one-die"),
            (41, 49, 27, 1),
            "Roll. At these scores, 22 is usually enough, but 27 is an exception.",
        ),
        (
            SevensRules(),
            (0, 0, 12, 4),
            "Roll. Here, with 4 dice left, aim for 8 or fewer.",
        ),
        (
            SevensRules(),
            (0, 0, 3, 2),
            "Pass. Here, with 2 dice left, 5 or fewer is enough.",
        ),
    ],
)
def test_a_hint_gives_the_move_first_and_once(rules, position, advice):
    assert explain(solve(rules), Position(*position, rules.target)).advice.startswith(advice)
