from rollhold.app.practice import Practice, own_puzzles
from rollhold.app.reviews import graded_entries
from rollhold.games.pig.rules import PigRules
from rollhold.games.rules import Action
from rollhold.progress import quietly
from rollhold.records.reading import read_record
from tests.support import game_of

PIG = PigRules()


def test_practice_starts_with_the_players_own_worst_decisions(store):
    store.save(read_record("game: pig\nRed: 55 22 hold\nBlue: 22 hold\nRed: 23 hold"), None)
    puzzles = own_puzzles(graded_entries(store, quietly), "pig", ["RED"])
    found = [(p.source.split()[0], p.position.points) for p in puzzles]
    assert found == [("Red", 5), ("Red", 14), ("Blue", 4)]


def test_ones_own_error_is_dealt_until_it_is_answered_right(store):
    store.save(read_record("game: pig\nRed: 22 hold"), None)
    for action, outcome in ((Action.STOP, "Not this time"), (Action.ROLL, "Right")):
        practice = Practice(store, game_of(PIG))
        assert "game 1" in practice.deal().source
        marked = practice.answer(action)
        assert marked.outcome.startswith(outcome) and "lose your 4 points" in marked.hint.reason
    assert practice.tally == "1 of 1 right"
    assert "game 1" not in Practice(store, game_of(PIG)).deal().source
