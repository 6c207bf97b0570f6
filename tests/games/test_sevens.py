import pytest

from rollhold import IllegalMove, SevensRules, new_game


def after(dice, *pairs, scores=(0, 0)):
    """Rolls each group of the dice, and picks the pair given for it."""
    table = new_game(SevensRules(), dice=dice, scores=scores)
    for number, _ in enumerate(dice.split()):
        table.roll()
        for place in pairs[number] if number < len(pairs) else ():
            table.pick(place)
    return table


@pytest.mark.parametrize(
    ("dice", "pairs", "score"),
    [
        ("243315 5662 46", [(1, 2), (0, 5)], 10),
        ("246622", [], 22),
        ("245622 1111", [(0, 2)], 4),
        ("162534 2534 34", [(0, 1), (2, 3), (4, 5)], 0),
        ("162534 2534 34", [(0, 1), (2, 3)], 7),
        ("162534", [(4, 5)], 14),
        ("162534", [], 21),
        ("162534", [(0,)], 21),
    ],
)
def test_passing_scores_the_dice_not_set_aside(dice, pairs, score):
    table = after(dice, *pairs)
    assert table.stop_points == score
    table.stop()
    assert (table.scores, table.player) == ((score, 0), 1)


def test_dice_keep_their_places():
    assert after("243315 5662", (1, 2)).state.faces == (5, 4, 3, 6, 6, 2)


@pytest.mark.parametrize(
    ("dice", "pairs", "why"),
    [
        ("243315", [], "first set aside"),
        ("243315", [(1,)], "first set aside"),
        ("246622", [], "no two dice make 7"),
        ("162534 2534 34", [(0, 1), (2, 3), (4, 5)], "third roll"),
    ],
)
def test_a_roll_is_refused_with_its_reason(dice, pairs, why):
    with pytest.raises(IllegalMove, match=why):
        after(dice, *pairs).roll()


@pytest.mark.parametrize(
    ("dice", "pairs", "place", "why"),
    [
        ("243315", [], 4, "no partner"),
        ("166666", [(1,)], 2, "no pair with the 6"),
        ("162534", [(0, 1)], 2, "One pair"),
        ("161234 5442", [(0, 1)], 1, "stays aside"),
        ("246622", [], 0, "no pair"),
        ("243315", [], 6, "no partner"),
    ],
)
def test_a_pick_is_refused_with_its_reason(dice, pairs, place, why):
    with pytest.raises(IllegalMove, match=why):
        after(dice, *pairs).pick(place)


def test_a_die_set_aside_earlier_makes_no_new_pair():
    assert not after("162534 6666", (0, 1)).can_roll


def test_nobody_passes_for_free():
    with pytest.raises(IllegalMove, match="Roll first"):
        new_game(SevensRules(), dice="243315").stop()


@pytest.mark.parametrize(("start", "winner"), [(54, None), (55, 1)])
def test_reaching_the_target_loses(start, winner):
    table = after("246622", scores=(start, 0))
    table.stop()
    assert table.winner == winner
