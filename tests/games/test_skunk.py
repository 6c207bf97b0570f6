import pytest

from rollhold.errors import IllegalMove
from rollhold.games.dice import Dice
from rollhold.games.skunk import Game, places
from tests.support import skunk_game

ADA, BEN, CY = 1, 2, 3


def test_each_roll_counts_for_those_who_are_standing():
    game = skunk_game("34 a 66 b 25")
    assert (game.scores(), game.standing) == ({ADA: 7, BEN: 19, CY: 0}, {CY})


def test_one_1_loses_the_round_and_two_lose_the_score():
    assert skunk_game("55 abc end 34 a 61").scores() == {ADA: 17, BEN: 10, CY: 10}
    assert skunk_game("55 abc end 34 a 11").scores() == {ADA: 17, BEN: 0, CY: 0}


def test_a_rounds_first_roll_counts_for_everyone():
    game = skunk_game("55 abc end")
    with pytest.raises(IllegalMove, match="standing"):
        game.sit(ADA)
    assert set(game.roll((1, 1), [ADA, BEN, CY]).scores().values()) == {0}


def test_a_latecomer_plays_from_the_next_round():
    game = Game().roll((3, 4), [ADA]).roll((2, 2), [ADA, BEN])
    assert game.standing == game.players == {ADA}
    assert game.roll((1, 2), [ADA, BEN]).roll((6, 6), [ADA, BEN]).sit(BEN).banks(BEN) == [0, 0, 12]


def test_the_fifth_round_is_the_last():
    assert not skunk_game("12 12 12 12 34 ab").is_over
    game = skunk_game("12 12 12 12 34 abc end")
    with pytest.raises(IllegalMove, match="over"):
        game.roll((2, 2), [ADA])


def test_a_round_ends_early_only_when_all_have_sat_and_what_they_missed_costs_nothing():
    with pytest.raises(IllegalMove, match="everyone"):
        skunk_game("34 ab end")
    game = skunk_game("34 abc").end_round(Dice("66 11 22"))
    assert (game.rounds[0].missed, game.scores()[ADA]) == (((6, 6), (1, 1)), 7)


@pytest.mark.parametrize(
    ("before", "undone"),
    [("", "34 a"), ("34 a", "66 b"), ("55 abc end 34 a", "11"), ("34 abc", "end"), ("21", "66")],
)
def test_undo_takes_back_one_move_with_the_sits_that_followed_it(before, undone):
    assert skunk_game(f"{before} {undone}").undo() == skunk_game(before)


def test_ties_share_a_place():
    assert places({1: 20, 2: 30, 3: 20, 4: 0}) == {2: 1, 1: 2, 3: 2, 4: 4}
