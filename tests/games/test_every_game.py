import hashlib
import random
from collections import Counter
from dataclasses import replace
from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollhold import IllegalMove, PigRules, Position, RollholdError, SevensRules, new_game
from rollhold.games import rules_for
from rollhold.games.dice import random_faces
from rollhold.games.rolls_to import rolls_to
from rollhold.games.rules import Action, Move, outcomes
from rollhold.games.turn_graph import turn_graph
from rollhold.games.words import percent
from tests.support import every_game

ACTIONS = st.lists(
    st.sampled_from(["roll", "roll", "stop", "pick_pair", *range(-1, 7)]), max_size=150
)


@every_game
@given(actions=ACTIONS, seed=st.integers(0, 1000), target=st.integers(2, 60))
def test_refused_moves_change_nothing_and_legal_ones_keep_the_game_sound(
    rules, actions, seed, target
):
    rules = replace(rules, target=target)
    table, twin = new_game(rules, seed=seed), new_game(rules, seed=seed)
    for action in actions:
        before = table.state
        name, *arguments = (action,) if isinstance(action, str) else ("pick", action)
        try:
            getattr(table, name)(*arguments)
        except IllegalMove as refusal:
            assert str(refusal).endswith(".")
        else:
            getattr(twin, name)(*arguments)  # which never sees an illegal move
        assert (table.steps, table.game.picked) == (twin.steps, twin.game.picked)
        assert table.scores[1 - before.player] == before.scores[1 - before.player]
        assert (table.winner is None) == (max(table.scores) < target)
        assert before.winner is None or table.state == before
    assert table.game.replay() == table.steps


@every_game
def test_the_rules_refuse_wrong_faces_and_pairs(rules):
    start = rules.start()
    for move in (
        Move(Action.ROLL, (2,) * 7),
        Move(Action.ROLL, (7,) * rules.dice),
        Move(Action.ROLL, (2,) * rules.dice, pair=(0, 1)),
    ):
        with pytest.raises(RollholdError):
            rules.play(start, move)


@every_game
def test_counted_outcomes_are_those_of_every_ordered_roll(rules):
    rolls = product(range(1, 7), repeat=rules.dice)
    assert outcomes(rules, rules.dice) == Counter(map(rules.outcome, rolls))


@pytest.mark.parametrize(("dice", "chance"), [(6, 0.891332), (4, 0.643519), (2, 1 / 6)])
def test_the_chance_of_a_pair(dice, chance):
    with_pair = sum(
        ways for outcome, ways in outcomes(SevensRules(), dice).items() if outcome.pair_points
    )
    assert with_pair / 6**dice == pytest.approx(chance, abs=1e-6)


@every_game
def test_every_choice_can_be_reached_by_real_rolls(rules):
    for points, dice_left, *_ in turn_graph(rules).choices[::3]:
        position = Position(0, 9, points, dice_left, rules.target)
        assert rules.position(rolls_to(rules, position)[-1].after) == position


def test_the_dice_on_show_say_little_about_the_size_of_a_round():
    rules = PigRules()
    for points in (12, 24, 36):
        positions = [Position(mine, 0, points, 2, 100) for mine in range(30)]
        last_rolls = [rolls_to(rules, each)[-1].move.faces for each in positions]
        assert len(set(last_rolls)) >= 8 and last_rolls.count((6, 6)) <= 6


def test_given_dice_come_first_and_then_the_seeds_one_stream():
    table = new_game(PigRules(), dice="34 2", seed=15)
    faces = [face for _ in range(5) for face in table.roll()]
    stream = random.Random(15)
    assert (
        faces
        == [3, 4, 2, 2, 1, 5, 6, 1, 2, 2]
        == [3, 4, 2, *(stream.randint(1, 6) for _ in range(7))]
    )


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: PigRules(target=0), "2 to 300"),
        (lambda: PigRules(target=301), "2 to 300"),
        (lambda: SevensRules(target=7.5), "whole number"),
        (lambda: PigRules(variant="huge"), "two-dice, one-die, big"),
        (lambda: SevensRules(variant="big"), "no variants"),
        (lambda: rules_for("chess"), "pig or sevens"),
        (lambda: new_game(PigRules(), scores=(100, 0)), "0 to 99"),
        (lambda: new_game(PigRules(), scores=(0, -1)), "0 to 99"),
        (lambda: new_game(PigRules(), dice=[3, 7]), "no face 7"),
        (lambda: new_game(PigRules(), dice="3x"), "no face 'x'"),
    ],
)
def test_bad_settings_name_the_cause(make, why):
    with pytest.raises(RollholdError, match=why):
        make()


def test_names_of_games_and_variants_match_in_any_case():
    assert rules_for("PIG", 50, "One-Die") == PigRules(50, "one-die")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0.0%"), (1e-5, "under 0.1%"), (0.5, "50.0%"), (0.99999, "over 99.9%")],
)
def test_a_chance_never_rounds_to_certainty(chance, shown):
    assert percent(chance) == shown


def test_the_dice_of_a_seed_never_change():
    faces = bytes(islice(random_faces(2**100 + 15), 10_000))
    assert hashlib.sha256(faces).hexdigest()[:16] == "d30762feab4174fc"
