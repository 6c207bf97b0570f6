import random

import pytest

from rollhold.app.fairness import fairness, p_value
from rollhold.app.reviews import graded_entries
from rollhold.app.statistics import Results, careers, mean_cost
from rollhold.play.game import LiveGame
from rollhold.progress import no_progress
from rollhold.records.reading import read_record

WIN, LOSS = "Red: 66", "Red: 61\n2: 65"


def add(store, *turns, header="game: pig\ntarget: 10\n"):
    for text in turns:
        store.save(LiveGame(read_record(f"{header}player 1: Red\n{text}")))


def career(store, name="Red"):
    return next(
        each
        for each in careers(store, graded_entries(store, no_progress), no_progress)
        if each.name == name
    )


def test_results_streaks_and_the_best_turn(store):
    add(
        store,
        WIN,
        WIN,
        WIN,
        LOSS,
        "computer: easy\n" + WIN,
        "computer: easy\n" + LOSS,
        LOSS,
        "Red: 22",
    )
    red = career(store)
    assert red.against == {"Player 2": Results(3, 2), "Computer (easy)": Results(1, 1)}
    assert (red.streak, red.longest_streak, red.best_turn) == (-2, 3, 12)
    assert career(store, "Player 2").streak == 2


def test_the_best_turn_in_sevens_is_the_lowest(store):
    add(store, "Red: 246622\n2: 246622\nRed: 245622 1111", header="game: sevens\n")
    assert career(store).best_turn == 4


@pytest.mark.parametrize("mark", ["seed: 0", "dice: given", "scores: 0 1"])
def test_marked_games_stay_out_of_the_results(mark, store):
    add(store, LOSS, f"{mark}\n{WIN}")
    assert career(store).against == {"Player 2": Results(0, 1)}
    assert sum(fairness(store.entries())[0].counts) == (4 if "scores" in mark else 2)


def test_a_game_in_which_a_seat_changed_hands_stays_out_of_results_and_skill(store):
    add(store, "Red: 22 hold\n2: 65", "changed hands: yes\nRed: 22 66")
    red = career(store)
    assert red.against == {"Player 2": Results(0, 1)}
    assert [point.number for point in red.skill] == [1]


def test_skill_leaves_out_decisions_made_with_help(store):
    add(store, "Red: 55 55 55 hold\n2: 61", "Red: 22 hold*", "Red: 55 hold", header="game: pig\n")
    skill = career(store).skill
    assert [(point.number, point.decisions) for point in skill] == [(1, 3), (3, 1)]
    assert skill[0].cost == 0 and mean_cost(skill) == pytest.approx(skill[1].cost / 4)
    assert skill[1].cost > 0.01


def test_grades_are_stored_once_known(store):
    add(store, "Red: 22 hold")
    assert store.entries()[0].grades is None
    graded = graded_entries(store, no_progress)
    assert store.entries()[0].grades[0][:2] == graded[0].grades[0][:2]


@pytest.mark.parametrize(
    ("counts", "p"),
    [([10] * 6, 1), ([5, 8, 9, 8, 10, 20], 0.019905), ([15, 5, 10, 10, 10, 10], 0.415880)],
)
def test_the_p_value_is_chi_squareds(counts, p):
    assert p_value(counts) == pytest.approx(p, abs=1e-6)


def test_fair_dice_are_rarely_doubted():
    dice = random.Random(1)
    trials = (dice.choices(range(6), k=120) for _ in range(4000))
    doubted = sum(p_value([trial.count(face) for face in range(6)]) < 0.05 for trial in trials)
    assert 160 < doubted < 240


@pytest.mark.parametrize(
    ("turns", "verdict"),
    [
        (["Red: 23 45 61"] * 9, "Looks fair"),
        (["Red: 66 66"] * 9, "Unusual"),
        (["Red: 66"], "Too few to tell"),
    ],
)
def test_the_verdict_on_the_dice(turns, verdict, store):
    add(store, *turns, header="game: pig\n")
    assert [(side.player, side.verdict) for side in fairness(store.entries())] == [("Red", verdict)]
