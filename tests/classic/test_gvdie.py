import itertools

import numpy as np
import pytest

from rollhold.classic import GVdie, Pig, Sevens


def test_blank_hides_the_face_and_keeps_the_value():
    die = GVdie(dice=[4, 2])
    die.roll()
    die.setBlank()
    assert (die.isBlank(), die.getValue()) == (True, 4)
    die.roll()
    assert (die.isBlank(), die.getValue()) == (False, 2)


def test_held_and_frozen_stop_nothing():
    die = GVdie(dice=np.array([5]))
    die.setFrozen(True)
    die.setHeld(True)
    die.roll()
    assert (die.getValue(), die.isHeld(), die.isFrozen()) == (5, True, True)


def test_a_random_die_shows_every_face_and_no_other():
    die = GVdie()
    seen = {die.getValue()}
    for _ in range(500):
        die.roll()
        seen.add(die.getValue())
    assert seen == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("make", [GVdie, Pig, Sevens])
def test_making_a_die_or_a_game_uses_no_faces(make):
    faces = itertools.count(1)
    make(dice=faces)
    assert next(faces) == 1


@pytest.mark.parametrize(("dice", "why"), [([3], "ran out"), ([3, 7], "no face 7")])
def test_a_roll_that_cannot_be_made_changes_nothing(dice, why):
    die = GVdie(dice=dice)
    die.roll()
    with pytest.raises(ValueError, match=why):
        die.roll()
    assert die.getValue() == 3


@pytest.mark.parametrize(
    ("make", "number", "legal"),
    [(Pig, 3, "1, 2"), (Pig, 0, "1, 2"), (Sevens, 7, "1, 2, 3, 4, 5, 6")],
)
def test_an_illegal_die_number_names_the_legal_ones(make, number, legal):
    with pytest.raises(ValueError, match=legal):
        make().getDie(number)
