from dataclasses import replace

import pytest

from rollhold.app.coach import Coach
from rollhold.app.fairness import fairness
from rollhold.app.history import rename
from rollhold.app.opening import resume
from rollhold.app.replays import try_again
from rollhold.app.reviews import turn_rows
from rollhold.app.setup import rematch, set_up
from rollhold.app.statistics import Results, gather_statistics
from rollhold.coach.review import review
from rollhold.games.pig.rules import PigRules
from rollhold.games.rules import Action
from rollhold.games.sevens.rules import SevensRules
from rollhold.play.game import LiveGame
from rollhold.play.table import Table
from rollhold.progress import no_progress
from rollhold.records.reading import read_record
from rollhold.records.writing import write_record
from rollhold.solver import solve
from rollhold.storage.importing import add_record
from tests.app.driver import keys, play_out, settle
from tests.support import NAMES, game_of, random_game, scripted

PIG, SEVENS, THREE = PigRules(), SevensRules(), NAMES[:3]


def test_nothing_inexact_is_shown_among_three(sit):
    coach = sit(scripted(PIG, "22", names=THREE, scores=(9, 5, 30)), live_bar=True, tutor=True)
    view = keys(coach, "R ?")
    assert (view.chances, view.hint.advice[:5], view.hint.chances) == ((), "Roll.", "")
    assert view.hint.reason.startswith("11 of the 36") and "rival, who has 30" in view.hint.reason
    assert keys(coach, "H").question is None
    reviewed = review(solve(PIG), coach.referee.game)
    assert (reviewed.decisions, reviewed.finalists, len(turn_rows(reviewed))) == ([], (), 1)


def test_sevens_becomes_exact_once_two_are_left(sit):
    game = scripted(SEVENS, "246622 161111", names=THREE, scores=(70, 0, 0))
    coach = sit(game, live_bar=True, pick_pairs=True)
    view = keys(coach, "R")
    assert (view.seats[0].status, view.happened.endswith("is out.")) == ("Out", True)
    assert dict(view.chances) == pytest.approx({1: 0.429834591222, 2: 0.570165408778})
    play_out(coach)
    r = coach.view().review
    assert (r.finalists, r.earlier, r.end) == ((1, 2), 2, float(r.winner == 1))
    assert r.end - r.start == pytest.approx(r.luck(1) - r.errors(1) - r.luck(2) + r.errors(2))


def test_a_series_keeps_its_tally_and_the_start_goes_round(sit, store):
    game, firsts = set_up(PigRules(2), THREE, real_dice=True), []
    for _ in range(4):
        coach = sit(game)
        coach.referee.enter("22")
        firsts.append(coach.referee.game.first)
        game = rematch(Table(store.load().live))
    assert (firsts, coach.view().series) == ([0, 1, 2, 0], "Series: Red 2, Blue 1, Cy 1")
    red = next(each for each in gather_statistics(store, no_progress).careers if each.name == "Red")
    assert red.against == {"Blue": Results(2, 1), "Cy": Results(2, 1)}


@pytest.mark.parametrize(
    ("typed", "why"), [("3", "2 dice, not 1"), ("345", "not 3"), ("37", "no face 7")]
)
def test_a_wrong_roll_is_refused_with_the_reason(typed, why, sit):
    coach = sit(game_of(PIG, real_dice=True))
    assert not coach.referee.enter(typed) and why in coach.view().refusal
    assert not coach.move(Action.ROLL) and "real dice" in coach.view().refusal


def test_the_computers_dice_are_entered_too_and_its_moves_stay_undone(sit):
    coach = sit(game_of(PIG, computer="classic", first=1, real_dice=True))
    for _ in range(2):
        assert settle(coach).prompt == "Blue rolls: throw 2 dice for it."
        coach.referee.enter("6 6")
    assert settle(coach).seats[1].score == 24
    coach.referee.undo()
    view = settle(coach)
    assert (view.paused, view.faces_wanted, view.seats[1].score) == (True, 0, 0)
    coach.referee.go_on()
    assert settle(coach).seats[1].score == 24


def test_the_programs_own_dice_are_never_taken_back(sit, store):
    coach = sit(scripted(PIG, "", stream=1))
    keys(coach, "R")
    assert not coach.referee.undo() and not coach.referee.enter("66")
    add_record(
        store, read_record(write_record(replace(coach.referee.game, real_dice=True)) + "Blue: 2-2")
    )
    assert not store.load(1).game.real_dice


def test_an_earlier_export_does_not_undo_an_undo(sit, store):
    coach = sit(game_of(PigRules(12), real_dice=True))
    coach.referee.enter("34")
    coach.referee.enter("66")
    earlier = read_record(write_record(coach.referee.game))
    for _ in range(2):
        coach = Coach(resume(store, 1))  # after the end, and after resuming
        assert coach.referee.undo() and add_record(store, earlier) == (1, "undone")
    assert read_record(write_record(store.load(1).game)).moves == () and not coach.referee.undo()
    coach.referee.enter("22")
    assert (add_record(store, earlier), len(store.load(1).game.moves)) == ((1, "undone"), 1)
    rename(store, "Red", "Ada")
    rename(store, "Ada", "Eve")
    assert add_record(store, earlier) == (1, "undone")


def test_fairness_keeps_real_dice_apart(store):
    for dice in ("", "dice: real\n"):
        store.save(LiveGame(read_record(f"game: pig\n{dice}Red: 34 hold")))
    assert [side.label for side in fairness(store.entries())] == ["Red (real dice)", "Red"]


def test_renaming_and_merging(store, rollhold):
    for names in (("ada", "Ben"), ("ADA", "Cy"), ("Al", "Ben")):
        store.save(LiveGame(random_game(PigRules(10), 1, names=names)))
    assert "2 games" in rollhold("history --rename Ada Eve").err
    assert "not one person" in rollhold("history --rename Eve ben", "y\n").err
    for answer, people in (("n", ["Al", "Ben", "Eve", "Cy"]), ("y", ["Eve", "Ben", "Cy"])):
        assert "[y/N]" in rollhold("history --rename al Eve", answer).err
        assert store.people() == people
    assert add_record(store, read_record(rollhold("export 3").out)) == (3, "known")


def test_a_rename_is_not_lost_to_a_game_in_progress(sit, store):
    coach = sit(scripted(PIG, "34"))
    keys(coach, "R")
    rename(store, "Red", "Ada")
    keys(coach, "H H")
    assert (store.entry(1).names[0], store.entry(1).scores) == ("Ada", (7, 0))


def test_try_it_again_goes_back_to_before_the_move():
    game = read_record("game: pig\nRed: 22 33 hold")
    again = try_again(game, 3)
    assert (again.table.position.points, again.table.store) == (10, None)


@pytest.mark.parametrize("names", [NAMES[:2], THREE])
def test_a_wholly_undone_game_is_known_whoever_began(names, sit, store):
    referee = sit(game_of(PIG, names, first=1, real_dice=True)).referee
    referee.enter("34")
    referee.undo()
    record = write_record(store.load().game)
    assert read_record(record) == referee.game
    as_last_released = record.replace("\nBlue:\n", "")  # it did not say who began
    assert as_last_released != record
    for text in (record, as_last_released):
        assert add_record(store, read_record(text)) == (1, "known")
