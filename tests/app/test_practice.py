import pytest

from rollhold.app.history import rename
from rollhold.app.practice import Learner, Practice, learners_at, own_puzzles
from rollhold.app.reviews import graded_entries
from rollhold.coach.habits import SITUATIONS, Habit, habit_of, situation_of
from rollhold.games.pig.rules import PigRules
from rollhold.games.rules import Action, Position
from rollhold.games.sevens.rules import SevensRules
from rollhold.play.game import LiveGame
from rollhold.progress import no_progress
from rollhold.records.reading import read_record
from rollhold.solver import solve
from tests.support import game_of

PIG = PigRules()
RED = Learner(PIG, "Red")


def test_practice_starts_with_the_players_own_worst_decisions(store):
    store.save(LiveGame(read_record("game: pig\nRed: 55 22 hold\nBlue: 22 hold\nRed: 23 hold")))
    puzzles = own_puzzles(graded_entries(store, no_progress), "pig", "RED")
    found = [(p.source.split()[0], p.position.points) for p in puzzles]
    assert found == [("Red", 5), ("Red", 14), ("Blue", 4)]


def work_through(practice, wrong=()):
    """Answers all rightly but those at the given positions."""
    while not practice.is_over:
        position = practice.puzzles[len(practice.answers)].position
        assert practice.deal().view.position == position
        rolls = solve(PIG).roll_again(position) != (position in wrong)
        assert practice.answer(Action.of(rolls)).right == (position not in wrong)
    return {puzzle.position: puzzle.source for puzzle in practice.puzzles}


def test_ones_own_error_comes_back_until_it_is_answered_right(store):
    store.save(LiveGame(read_record("game: pig\nRed: 22 hold")))
    own, first = Position(0, 0, 4, 2, 100), Practice(store, RED)
    assert "game 1" in work_through(first, wrong=[own])[own]
    assert first.summary == "9 of 10 right. The 1 that you missed will come back later."
    assert "missed before" in work_through(Practice(store, RED))[own]
    assert not any(work_through(Practice(store, RED)).values())


def test_a_set_on_a_habit_stays_in_its_situation(store):
    habit = Habit("holds too early when far behind", 0.02, "", Action.ROLL, "behind")
    positions = work_through(Practice(store, RED, habit))
    assert {situation_of(PIG, *position[:2]) for position in positions} == {"behind"}


@pytest.mark.parametrize("rules", [PIG, SevensRules()], ids=["pig", "sevens"])
@pytest.mark.parametrize("situation", ["", "finish", "ahead"])
@pytest.mark.parametrize("best", Action)
def test_a_drill_deals_from_both_sides_of_the_line(rules, situation, best, store):
    store.save(LiveGame(read_record("game: pig\n" + "Red: 22 hold\nBlue: 61\n" * 6)))
    practice = Practice(store, Learner(rules, "Red"), habit_of(rules, best, situation, 0.1))
    rolls = sum(solve(rules).roll_again(puzzle.position) for puzzle in practice.puzzles)
    assert len(practice.puzzles) == 10 and 4 <= rolls <= 6


def the_rule_as_worded(position):
    mine, theirs, points, dice_left, target = position
    if target == 100:
        return (
            max(mine, theirs) >= 80
            or mine + theirs >= 120
            or points < 21 + theirs // 10 - mine // 6
        )
    return (points > {4: 8, 2: 5}[dice_left] and theirs < 72) or mine + points >= target


@pytest.mark.parametrize("rules", [PIG, SevensRules()], ids=["pig", "sevens"])
@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.parametrize("best", Action)
def test_following_the_cure_scores_and_one_key_does_not(rules, situation, best, store):
    habit = habit_of(rules, best, situation, 0.1)

    def score(strategy):
        practice = Practice(store, Learner(rules, None), habit)
        while not practice.is_over:
            practice.answer(Action.of(strategy(practice.deal().view.position)))
        return sum(practice.answers)

    assert score(the_rule_as_worded) >= 9 and 4 <= score(lambda _: True) <= 6


def test_the_cure_is_told_only_after_the_last_answer(rollhold):
    asking, _, summary = rollhold("practice pig", "h\n" * 10).out.rpartition("\n\n")
    assert "hold at 21" in summary and "rule to follow" not in asking


def test_each_person_has_their_own_progress_which_follows_a_new_name(store, rollhold):
    assert [each.name for each in learners_at(game_of(PIG))] == [None, "Red", "Blue"]
    first = Practice(store, RED)
    work_through(first, wrong=[puzzle.position for puzzle in first.puzzles])
    for name in ("RED", "Blue", None):
        work_through(Practice(store, Learner(PIG, name)))
    rename(store, "Red", "Ruby")
    found = {each["name"]: each["practice"] for each in rollhold.json("stats")["players"]}
    assert found == {"Ruby": {"asked": 20, "right": 10}, "Blue": {"asked": 10, "right": 10}}
    assert "Right in each ten, up to the latest: 0, 10." in rollhold("stats").out
