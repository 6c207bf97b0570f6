import pytest

from rollhold import IllegalMove, PigRules, new_game
from rollhold.players import find_player


def rolled(dice, variant="two-dice", scores=(0, 0)):
    table = new_game(PigRules(variant=variant), dice=dice, scores=scores)
    for _ in dice.split():
        table.roll()
    return table


@pytest.mark.parametrize(
    ("variant", "dice", "points"),
    [
        ("two-dice", "34 66", 19),
        ("one-die", "2 6", 8),
        ("big", "34 66", 31),
        ("big", "22 11", 33),
    ],
)
def test_rolls_add_up_in_the_round(variant, dice, points):
    table = rolled(dice, variant)
    assert (table.position.points, table.scores, table.player) == (points, (0, 0), 0)


@pytest.mark.parametrize(
    ("variant", "dice", "score"),
    [
        ("two-dice", "66 61", 30),
        ("two-dice", "66 11", 0),
        ("one-die", "6 1", 30),
        ("big", "66 13", 30),
    ],
)
def test_a_one_ends_the_turn_and_only_two_dice_pig_can_lose_the_score(variant, dice, score):
    table = rolled(dice, variant, scores=(30, 25))
    assert (table.scores, table.player, table.position.points) == ((score, 25), 1, 0)


def test_holding_banks_the_round():
    table = rolled("34 25")
    table.stop()
    assert (table.scores, table.player) == ((14, 0), 1)


def test_nine_double_sixes_win_at_once_and_are_counted_once():
    table = rolled("66 " * 9)
    assert (table.scores, table.winner) == ((108, 0), 0)
    with pytest.raises(IllegalMove, match="game is over"):
        table.stop()


def test_a_turn_has_at_least_one_roll():
    with pytest.raises(IllegalMove, match="Roll first"):
        new_game(PigRules()).stop()


@pytest.mark.parametrize(
    ("dice", "start", "end"),
    [("66 34 22", 0, 23), ("11", 25, 0), ("22", 96, 100), ("55 55", 0, 20)],
)
def test_classic_rolls_until_twenty_or_the_win(dice, start, end):
    table = new_game(PigRules(), dice=dice, scores=(start, 30))
    while table.player == 0:
        table.play(find_player("classic", table.rules).roll_again)
    assert table.scores == (end, 30)
