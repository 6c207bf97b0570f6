from statistics import fmean, stdev

import pytest

from rollhold.games.dice import Dice, random_faces
from rollhold.games.skunk import ROUNDS, Game, points_of
from rollhold.solver.skunk import (
    SURELY_SIT,
    average,
    best,
    best_place,
    gain_by_sitting,
    play,
    sit_at,
    verdict,
)
from tests.support import skunk_game


@pytest.mark.parametrize(
    ("strategy", "expected"),
    [
        (sit_at(1), 26.276843),
        (sit_at(10), 33.727399),
        (sit_at(20), 35.857257),
        (sit_at(30), 31.851460),
        (lambda round_number, bank, points: 11 * points + bank >= 200, 36.291327),
        (best, 36.291533),
    ],
)
def test_exact_averages(strategy, expected):
    assert average(strategy) == pytest.approx(expected, abs=1e-6)


def test_the_best_places_in_the_last_round():
    assert [best_place(4, bank) for bank in (0, 40, 100)] == [19, 15, 10]


def test_past_the_best_place_it_is_always_best_to_sit():
    for number in range(ROUNDS):
        for bank in range(0, 220, 7):
            beyond = range(best_place(number, bank), SURELY_SIT + 20)
            assert min(gain_by_sitting(number, bank, points) for points in beyond) >= 0


def test_a_strategy_plays_given_dice():
    rounds = [((6, 6), (4, 4), (1, 2)), ((3, 3), (1, 1)), ((5, 5), (6, 1))]
    assert play(sit_at(1), rounds) == [0, 12, 18, 28]
    assert play(sit_at(10), rounds) == [0, 12, 0, 10]
    assert play(sit_at(30), rounds) == [0, 0, 0, 0]


def test_a_choice_costs_the_gap_between_its_gain_and_its_risk():
    game = skunk_game("12 12 12 12 44 34 a 23 b 22 15")
    early, right, late = (verdict(game, player) for player in (1, 2, 3))
    assert early.choices == pytest.approx((11 * 15 - 200) / 36)
    assert right.choices == 0
    assert late.choices == pytest.approx((200 - 11 * 20 + 200 - 11 * 24) / 36)
    assert [sum(each) for each in (early, right, late)] == pytest.approx([15, 20, 0])


def test_a_latecomer_is_judged_on_their_own_rounds():
    game = skunk_game("12 12 12 12").roll((1, 3), [9])
    assert verdict(game, 9).best == pytest.approx(average(sit_at(19), round_number=4))


def test_over_many_games_a_players_choices_are_worth_their_rules_average():
    dice, worths = Dice(random_faces(1)), []
    for _ in range(2000):
        game = Game()
        while not game.is_over:
            game = game.roll(dice.roll(2), [1])
            if game.in_round and points_of(game.rounds[-1].rolls) >= 30:
                game = game.sit(1).end_round(dice)
        worths.append(sum(verdict(game, 1)[:2]))
    error = stdev(worths) / len(worths) ** 0.5
    assert abs(fmean(worths) - average(sit_at(30))) < 3 * error < 0.3
