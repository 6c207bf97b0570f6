from rollhold.app.practice import Practice, own_puzzles
from rollhold.app.reviews import graded_entries
from rollhold.coach.habits import Habit, situation_of
from rollhold.games.pig.rules import PigRules
from rollhold.games.rules import Action, Position
from rollhold.play.game import LiveGame
from rollhold.progress import no_progress
from rollhold.records.reading import read_record
from rollhold.solver import solve
from tests.support import game_of

PIG = PigRules()


def test_practice_starts_with_the_players_own_worst_decisions(store):
    store.save(LiveGame(read_record("game: pig\nRed: 55 22 hold\nBlue: 22 hold\nRed: 23 hold")))
    puzzles = own_puzzles(graded_entries(store, no_progress), "pig", ["RED"])
    found = [(p.source.split()[0], p.position.points) for p in puzzles]
    assert found == [("Red", 5), ("Red", 14), ("Blue", 4)]


def work_through(practice, wrong=()):
    """Answers all rightly but those at the given positions."""
    while not practice.is_over:
        position = practice.puzzles[len(practice.answers)].position
        assert f": {position.points}" in practice.deal().points
        rolls = solve(PIG).roll_again(position) != (position in wrong)
        assert practice.answer(Action.of(rolls)).right == (position not in wrong)
    return {puzzle.position: puzzle.source for puzzle in practice.puzzles}


def test_ones_own_error_comes_back_until_it_is_answered_right(store):
    store.save(LiveGame(read_record("game: pig\nRed: 22 hold")))
    own, first = Position(0, 0, 4, 2, 100), Practice(store, game_of(PIG))
    assert "game 1" in work_through(first, wrong=[own])[own]
    assert first.summary == "9 of 10 right. The 1 that you missed will come back later."
    assert "missed this one" in work_through(Practice(store, game_of(PIG)))[own]
    assert not any(work_through(Practice(store, game_of(PIG))).values())


def test_a_set_on_a_habit_stays_in_its_situation(store):
    habit = Habit("holds too early when far behind", 0.02, "", Action.ROLL, "behind")
    positions = work_through(Practice(store, game_of(PIG), habit))
    assert {situation_of(PIG, position) for position in positions} == {"behind"}
