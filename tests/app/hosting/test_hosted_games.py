"""Moves at a hosted table, and the way from one game to the next."""

import pytest

from rollhold.app.hosting.requests import AskHint, Choose, Face, Move, Start, Undo
from rollhold.errors import RollholdError
from rollhold.games import Action
from rollhold.solver import solve


def rolls(party):
    return [move.faces for move in party.game.moves if move.is_roll]


def test_faces_tapped_before_any_answer_are_all_recorded_in_order(party):
    party.start("Red", "Blue", real_dice=True)
    at = party.at
    for face in (3, 4, 5, 6, 6, 2):
        party.send("Red", Face(at, face))
    party.send("Red", Move(at, Action.STOP))
    assert rolls(party) == [(3, 4), (5, 6), (6, 2)]
    assert party.seen_by("Blue").board.cards[0].score == 26


def test_after_a_face_is_refused_so_are_those_that_were_already_on_their_way(playing):
    at = playing.at
    playing.send("Red", Face(at, 3))
    playing.send("Blue", Undo(playing.at))
    for face in (4, 5):
        with pytest.raises(RollholdError, match=f"That {face} came too late"):
            playing.send("Red", Face(at, face))
    assert rolls(playing) == []


def test_two_people_cannot_mix_their_faces_into_one_roll(playing):
    playing.sleep("Red")
    playing.choose("Blue", "stand in", "Red")
    playing.enter("Blue", "3")
    with pytest.raises(RollholdError, match="Another player is entering"):
        playing.enter("Green", "3")


def test_hold_waits_for_the_whole_roll(playing):
    playing.enter("Red", "231")
    assert not playing.seen_by("Red").board.stop.allowed
    playing.hold("Red")
    assert len(playing.game.moves) == 1


def test_everyone_is_told_who_undid_what(playing):
    playing.enter("Red", "23")
    playing.hold("Red")
    playing.enter("Blue", "4")
    told = []
    for name in ("Blue", "Green", "Red"):
        playing.send(name, Undo(playing.at))
        told.append(playing.seen_by("Watcher").board.line)
    assert told == [
        "Blue undid their last die, a 4.",
        "Green undid Red's hold.",
        "Red undid their roll of 2 and 3.",
    ]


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
    assert (board.ending, board.player) == (None, 1) and "Blue 1" in board.series


def test_changing_the_game_goes_back_to_the_waiting_room_with_those_who_stay(playing):
    playing.enter("Red", "66")
    playing.choose("Green", "give up", "Green")
    playing.wish("Red", "change")
    playing.wish("Blue")
    seen = playing.seen_by("Red")
    assert seen.waiting.i_lead and [sitter.name for sitter in seen.sitters] == ["Red", "Blue"]
    assert playing.seen_by("Blue").notices[-1].startswith("Red chose to change the game")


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
