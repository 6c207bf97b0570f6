"""Moves at a hosted table, and the way from one game to the next."""

import pytest

from rollhold.app.hosting.requests import AskHint, Choose, Enter, Start, Undo
from rollhold.app.hosting.views import TableView
from rollhold.errors import RollholdError
from rollhold.solver import solve


def rolls(party):
    return [move.faces for move in party.game.moves if move.is_roll]


def receipt(party, request):
    return TableView(party.table).receipt_for(request).led_to


@pytest.mark.parametrize("restarts", [False, True])
def test_a_roll_that_is_sent_twice_is_recorded_once_and_acknowledged_twice(restarts, playing):
    roll = Enter(playing.at, (3, 4))
    playing.send("Red", roll)
    after = playing.at
    playing.hold("Red")
    if restarts:
        playing.restart()
    playing.send("Red", roll)
    assert rolls(playing) == [(3, 4)] and receipt(playing, roll) == after


def test_a_roll_that_was_undone_or_overtaken_is_not_entered_by_its_repeat(playing):
    roll, other = Enter(playing.at, (3, 4)), Enter(playing.at, (5, 6))
    for request in (roll, other):
        playing.send("Red", request)
    assert receipt(playing, other) is None
    undo = Undo(playing.at)
    for browser, request in (("Blue", undo), ("Blue", undo), ("Red", roll)):
        playing.send(browser, request)
    assert rolls(playing) == [] and receipt(playing, roll) is None
    assert receipt(playing, undo) == playing.at


def test_a_computers_roll_is_taken_before_it_has_asked_but_not_if_it_would_hold(party):
    party.start("Red", real_dice=True).enter("Red", "21 66 66")
    with pytest.raises(RollholdError, match="Computer's turn"):
        party.enter("Red", "22")
    assert rolls(party) == [(2, 1), (6, 6), (6, 6)]


def test_a_restart_does_not_replay_a_computers_move_that_was_undone(party):
    party.start("Red", real_dice=True).enter("Red", "21 66 66")
    party.table.play_due_move(party.at)
    party.send("Red", Undo(party.at))
    party.restart()
    party.table.play_due_move(party.at)
    assert len(party.game.moves) == 3 and party.seen_by("Red").board.paused


def test_everyone_is_told_who_undid_what(playing):
    playing.enter("Red", "23")
    playing.hold("Red")
    told = []
    for name in ("Green", "Red"):
        playing.send(name, Undo(playing.at))
        told.append(playing.seen_by("Watcher").board.line)
    assert told == ["Green undid Red's hold.", "Red undid their roll of 2 and 3."]


def test_a_rematch_waits_for_every_player_who_is_here(playing):
    playing.enter("Red", "23")
    playing.hold("Red")
    playing.enter("Blue", "66")
    playing.wish("Red")
    assert playing.seen_by("Red").board.ending.readiness == "Waiting for Blue and Green."
    ending = playing.seen_by("Blue").board.ending
    assert (ending.readiness, ending.standings) == ("Red would like a rematch.", [1, 0, 2])
    playing.wish("Blue")
    assert playing.table.game.is_over
    playing.sleep("Green")
    board = playing.seen_by("Red").board
    assert (board.ending, board.player) == (None, 1) and playing.wins == [0, 1, 0]


def test_changing_the_game_waits_until_all_who_stay_want_that(playing):
    playing.enter("Red", "66")
    playing.choose("Green", "give up", "Green")
    playing.wish("Red", "change")
    playing.wish("Blue")
    told = [playing.seen_by(name).board.ending.readiness for name in ("Red", "Blue")]
    assert told == ["Blue would like a rematch.", "Red would like to change the game."]
    playing.wish("Blue", "change")
    seen = playing.seen_by("Red")
    assert seen.waiting.i_lead and [sitter.name for sitter in seen.sitters] == ["Red", "Blue"]


def test_the_waiting_room_drops_nothing_that_was_typed(party):
    party.join("Red")
    for choice in (Choose(target=30), Choose(game="sevens")):
        party.send("Red", choice)
    assert party.seen_by("Red").title == "Sevens to 30"
    party.send("Red", Start(name="Blue", target=40))
    assert (party.game.names, party.game.rules.target) == (("Red", "Blue"), 40)


def test_a_table_does_not_keep_the_solution_that_gave_its_hint(party):
    party.start("Red", target=20, hints=True, real_dice=True).enter("Red", "23")
    party.send("Red", AskHint(party.at))
    coach = party.table.game.coach
    coach.borrow(solve(party.game.rules))
    assert party.seen_by("Red").board.hint and not party.seen_by("Watcher").board.hint
    party.enter("Red", "23")
    assert not party.seen_by("Red").board.hint
    party.send("Red", AskHint(party.at))
    assert coach.wants_solution
