import shutil
import time

import pytest

from rollhold.app.hosting.lobby import FORGOTTEN, Lobby
from rollhold.app.skunk.messages import (
    Answer,
    Enter,
    Join,
    Order,
    Remove,
    Rename,
    Sit,
    Step,
    UseRealDice,
)
from rollhold.app.skunk.table import MOST_PUPILS, NameTaken, SkunkTable
from rollhold.app.skunk.views import SkunkView
from rollhold.errors import RollholdError
from rollhold.storage.hosted import SkunkState, load_skunk, rename_at_tables
from tests.app.skunk.classroom import Classroom
from tests.storage.family import SAMPLES


@pytest.fixture
def room(store):
    return Classroom(store, "Ada", "Ben", "Cy", "Di")


def test_a_tap_counts_until_the_count_is_finished_and_never_after(room):
    at = room.play("34").view.board.at
    room.count_down().pupil("Ada", Sit(at)).table.finish_count()
    with pytest.raises(RollholdError, match="too late"):
        room.pupil("Ben", Sit(at))  # the real dice are in the air
    room.teacher(Enter((2, 2)))
    with pytest.raises(RollholdError, match="too late"):
        room.pupil("Ben", Sit(at))
    room.pupil("Ada", Sit(at))  # a repeat is no fault
    assert (room.phone("Ada").status, room.phone("Ben").is_standing) == (
        "Seated.\nYou banked 7.",
        True,
    )


def test_mistyped_real_dice_are_entered_again_with_the_choices_still_closed(room):
    room.play("34 25 Ada").teacher(Step.UNDO)
    with pytest.raises(RollholdError, match="too late"):
        room.restart().play("Ben")
    assert room.teacher(Enter((1, 5))).phone("Ada").status.startswith("You lost 7 points.")


def test_neither_a_second_undo_nor_our_dice_reopen_the_choices_before_a_real_roll(room):
    room.play("34 22 16").teacher(Step.UNDO, Step.UNDO)
    assert (room.view.board.points, room.view.board.count) == (7, 0)
    assert len(room.teacher(UseRealDice(False)).table.state.game.rounds[0].rolls) == 2


def test_undo_reopens_the_choices_before_a_roll_of_ours(room):
    room.play("34").teacher(UseRealDice(False)).count_down().table.finish_count()
    assert room.teacher(Step.UNDO).play("Ada").phone("Ada").score == 7


def test_a_count_that_is_undone_or_cut_short_by_a_restart_rolls_nothing(room):
    before = room.play("34").view.board
    assert room.count_down().teacher(Step.UNDO).view.board == before
    assert room.count_down().restart().view.board == before


@pytest.mark.parametrize(("faces", "why"), [((3,), "two dice"), ((3, 7), "no face 7")])
def test_bad_real_dice_are_refused(faces, why, room):
    with pytest.raises(RollholdError, match="No roll is due"):
        room.teacher(Enter((3, 4)))
    room.count_down().table.finish_count()
    with pytest.raises(RollholdError, match=why):
        room.teacher(Enter(faces))


@pytest.mark.parametrize(
    "order", [Order(Step.ROLL), Order(Step.CLOSE), Remove("Ben"), Answer("Ben", True)]
)
def test_a_pupil_cannot_give_the_teachers_orders(order, room):
    with pytest.raises(RollholdError, match="Only the host"):
        room.pupil("Ada", order)


def test_space_ends_a_round_once_every_phone_has_sat_but_rolls_for_a_class_on_paper(room, store):
    with pytest.raises(RollholdError, match="still standing"):
        room.play("34 Ada Ben Cy end")
    assert room.play("Di").view.projector.main_step is Step.END_ROUND
    paper = Classroom(store).play("34")
    assert paper.view.projector.main_step is Step.ROLL
    assert paper.play("end 12 12 12 12").view.board.is_over
    assert all(paper.slide(number).title for number in range(1, 6))


def test_a_class_on_paper_is_told_what_to_write_and_gets_the_rounds_to_check(store):
    paper = Classroom(store).play("45 66 end 22 11")
    assert paper.view.projector.heading == "Still standing? Your bank goes back to 0."
    rows = paper.play("12 12 12").slide(1).figures.rows
    assert rows[:2] == [["S", "9, 21", "All sat"], ["K", "4", "Two 1s"]]
    assert paper.view.projector.csv == ""


def test_a_latecomer_waits_for_the_next_round_or_game(room):
    assert room.play("34").join("Ed").phone("Ed").status == "You are in, from the next round."
    assert room.play("12 22").phone("Ed").is_standing
    assert (
        room.play("12 12 12 34").join("Flo").phone("Flo").status == "You are in, for the next game."
    )
    assert room.play("12").teacher(Step.NEXT).phone("Flo").verdict is None


def test_the_leaders_stop_short_of_last_place_and_of_half_the_class(room):
    def leaders():
        return [(each.place, each.who, each.score) for each in room.view.projector.leaders]

    room.play("22")
    assert leaders() == []
    room.play("Ada 22 Ben 22 Cy 22 Di")
    assert leaders() == [(1, "Di", 16), (2, "Cy", 12)]
    room.play("end 22 Ada 11")
    assert leaders() == [(1, "Ada", 8)]
    assert [room.phone(name).place for name in ("Ada", "Di")] == ["1st of 4", "Joint 2nd of 4"]
    room.play("33 Ben Cy 12")
    assert leaders() == [(1, "Ada", 8)]
    assert room.play("11 12").view.projector.heading == "Everyone ties, with 0"


def test_places_are_written_as_people_say_them(store):
    names = [f"P{number}" for number in range(22)]
    room = Classroom(store, *names).play(" ".join(f"22 {name}" for name in reversed(names)))
    room.play("end")
    places = [room.phone(names[at]).place.split()[0] for at in (21, 20, 19, 10, 9, 8, 1, 0)]
    assert places == ["22nd", "21st", "20th", "11th", "10th", "9th", "2nd", "1st"]


def test_a_name_that_is_taken_goes_to_another_phone_only_if_the_teacher_agrees(room):
    room.play("34 Ada")
    with pytest.raises(NameTaken):
        room.pupil("New", Join(" ADA "))
    room.pupil("New", Join("ada", is_namesake=True))
    assert (room.view.projector.claims, room.phone("New")) == (["Ada"], None)
    assert room.teacher(Answer("Ada", False)).phone("Ada").score == 7
    room.pupil("New", Join("Ada", is_namesake=True)).teacher(Answer("Ada", True))
    assert (room.phone("New").score, room.phone("Ada")) == (7, None)


def test_a_phone_that_joins_under_its_own_name_drops_its_claim(room):
    room.pupil("New", Join("Ada", is_namesake=True)).join("New").teacher(Answer("Ada", True))
    assert (room.phone("New").name, room.phone("Ada").name) == ("New", "Ada")


def test_renaming_keeps_the_score_and_removing_passes_it_to_nobody(room):
    room.play("34 Ada Di").teacher(Rename("Ada", "Ada L"), Remove("Di")).join("Ada", "Ed")
    assert (room.phone("Ada").name, room.phone("Ada").score, room.phone("Ed").score) == (
        "Ada L",
        7,
        0,
    )
    with pytest.raises(NameTaken):
        room.teacher(Rename("Ben", "cy"))
    with pytest.raises(RollholdError, match="Nobody"):
        room.teacher(Remove("Di"))


def test_a_class_past_200_is_refused(store):
    room = Classroom(store, *map(str, range(MOST_PUPILS)))
    with pytest.raises(RollholdError, match="at most 200"):
        room.join("Ada")


def test_play_again_keeps_the_class_and_can_be_undone(room):
    room.play("34 Ada 12 12 12 12 12").teacher(Step.AGAIN)
    assert (room.phone("Ada").score, room.view.board.rounds) == (0, 0)
    assert room.teacher(Step.UNDO).phone("Ada").score == 7


def test_closing_leaves_no_name_in_any_file_and_nothing_in_the_history(store, home):
    def traces():
        return [path.name for path in home.iterdir() if b"Wilhelmina" in path.read_bytes()]

    with store.database.held_open():
        room = Classroom(store, *(f"Wilhelmina {number}" for number in range(90)))
        room.play("12 12").restart().play("12 12 12").restart()
        assert traces() and store.count() == 0
        room.teacher(Step.CLOSE).restart()
        assert traces() == []


def test_the_other_tables_leave_skunks_alone_until_it_is_a_day_old(room, store, monkeypatch):
    state = room.play("34").restart().table.state
    store.database.run(lambda db: rename_at_tables(db, "Ada", "Eve"), write=True)
    assert (Lobby(store).tables, load_skunk(store)) == ({}, state)
    tomorrow = time.time() + FORGOTTEN + 5
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    Lobby(store)
    assert load_skunk(store) == SkunkState()


def test_a_damaged_table_is_dropped(room, store):
    room.restart()
    store.database.run(
        lambda db: db.execute("UPDATE hosted SET state = '{\"game\": 3'"), write=True
    )
    assert SkunkTable(store).state == SkunkState()


def test_a_table_that_was_stored_in_format_3_goes_on(store, home):
    home.mkdir()
    shutil.copy(SAMPLES / "store-3-skunk.sqlite3", home / "rollhold.sqlite3")
    view = SkunkView(SkunkTable(store).state)
    assert [(me.name, me.score, me.is_standing) for me in view.phones.values()] == [
        ("Ada", 16, False),
        ("Zoë", 19, True),
    ]
    assert view.state.earlier[0].scores() == {1: 7, 2: 0} and view.projector.dice_prompt
