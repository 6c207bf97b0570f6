import threading

import pytest

from rollhold import PigRules, SevensRules, solve
from rollhold.ui.window.table import pacer
from tests.support import scripted

PIG = PigRules()


def helped(ui):
    return [move.helped for move in ui.table.game.moves]


def test_a_hint_gives_the_move_both_chances_and_a_reason_until_the_next_move(open_window):
    ui = open_window(scripted(PIG, "45 33 22", scores=(50, 50)))
    coach = ui.side.coach
    ui.keys("R R ?")
    assert coach.advice.text() == "Roll. At these scores, aim for 19."
    assert (
        coach.odds.text() == "Your chance of winning is 60.5% if you roll, and 59.6% if you hold."
    )
    assert "lose your 15 points" in coach.text.text()
    ui.keys("R H")
    assert (coach.advice.text(), helped(ui)) == ("", [False, False, True, True])


def test_the_live_bar_is_off_at_first(open_window):
    ui = open_window(scripted(PIG, "55 55 22"))
    ui.keys("R R")
    assert not ui.side.coach.live.isVisible()
    ui.menu("Live Chances")
    ui.settle()
    assert ui.side.coach.bar.solid == pytest.approx(0.576010849625)
    assert [label.text() for label in ui.side.coach.chances] == ["58%", "42%"]


def test_the_tutors_question_can_be_heeded_or_overruled(open_window):
    ui = open_window(scripted(SevensRules(), "166666 1111"), tutor=True, pick_pairs=True)
    ui.keys("R P")
    assert "Best is to roll" in ui.popup.text and len(ui.table.steps) == 1
    ui.keys("Return")  # Think again
    assert (ui.popup, len(ui.table.steps)) == (None, 1)
    ui.keys("P")
    ui.click(ui.popup.buttons["Do it anyway"])
    assert ui.table.scores == (24, 0)


def test_the_game_plays_on_while_the_coach_is_still_solving(open_window, monkeypatch):
    go_on = threading.Event()

    def slowly(rules, progress):
        progress("Solving", 0.4)
        go_on.wait(60)
        return solve(rules)

    monkeypatch.setattr(pacer, "solve", slowly)
    ui = open_window(scripted(PIG, "34 25"), live_bar=True, tutor=True, less_motion=True)
    ui.until(lambda: ui.side.coach.text.text() == "Solving: 40%")
    for key in "RRH":
        ui.until(lambda: ui.pacer.ready)
        ui.press(key)
    assert (ui.table.scores, ui.side.coach.live.isVisible()) == ((14, 0), False)
    go_on.set()
    ui.settle()
    assert ui.side.coach.live.isVisible()
