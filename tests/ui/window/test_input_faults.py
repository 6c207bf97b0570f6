"""What players report of other dice games. Each is tried at the window's real pace."""

import sys
import threading

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rollhold import PigRules, SevensRules
from rollhold.players.player import SimplePlayer
from rollhold.ui.window.table import pacer
from tests.support import scripted

PIG, SEVENS = PigRules(), SevensRules()
pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("real_pace")]
either_motion = pytest.mark.parametrize("less_motion", [False, True])


def twice(ui, action, ms):
    action()
    ui.wait(ms)
    action()


@either_motion
@pytest.mark.parametrize("dice", ["34 25", "61 25"])
@pytest.mark.parametrize("how", ["click", "R", "Space", "Return"])
def test_a_double_roll_is_one_roll(how, dice, less_motion, open_window):
    ui = open_window(scripted(PIG, dice), less_motion=less_motion)
    twice(ui, lambda: ui.tap(ui.buttons(0).roll) if how == "click" else ui.press(how), 90)
    ui.settle()
    assert len(ui.table.steps) == 1


@either_motion
@pytest.mark.parametrize("key", [Qt.Key.Key_R, Qt.Key.Key_Return])
def test_a_key_kept_down_is_one_roll(key, less_motion, open_window):
    ui = open_window(scripted(PIG, "34 25"), less_motion=less_motion)
    QTest.keyPress(ui.window.windowHandle(), key)
    for _ in range(20):
        ui.wait(35)
        repeat = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, "", True)
        QApplication.sendEvent(QApplication.focusWidget(), repeat)
    assert len(ui.table.steps) == 1


@pytest.mark.parametrize("key", [Qt.Key.Key_Space, Qt.Key.Key_Return])
def test_repeats_that_x11_does_not_label_are_one_roll_too(key, open_window):
    ui = open_window(scripted(PIG, "34 25 22"), less_motion=True)
    for beat in range(1, 20):
        for kind, moment in ((QEvent.Type.KeyPress, beat), (QEvent.Type.KeyRelease, beat + 1)):
            event = QKeyEvent(kind, key, Qt.KeyboardModifier.NoModifier, 65, 0, 0)
            event.setTimestamp(40 * moment)
            QApplication.sendEvent(ui.window.windowHandle(), event)
        ui.wait(40)
    assert len(ui.table.steps) == 1


@pytest.mark.parametrize(("rules", "dice"), [(PIG, "34"), (SEVENS, "246622")])
@pytest.mark.parametrize("how", ["click", "H", "Space"])
def test_a_double_stop_leaves_the_next_turn_untouched(how, rules, dice, open_window):
    ui = open_window(scripted(rules, dice), less_motion=True)
    ui.keys("R")
    ui.buttons(0).stop.setFocus()
    twice(ui, lambda: ui.tap(ui.buttons(0).stop) if how == "click" else ui.press(how), 90)
    ui.settle()
    assert (len(ui.table.steps), ui.enabled) == (2, ("--", "R-"))


def test_two_dice_clicked_in_a_flash_are_both_picked(open_window):
    ui = open_window(scripted(SEVENS, "243315"))
    ui.keys("R")
    dice = iter([ui.dice[1], ui.dice[2]])
    twice(ui, lambda: ui.tap(next(dice)), 30)
    assert ui.table.pair == (1, 2)


def test_nothing_is_decided_or_given_away_while_the_dice_tumble(open_window, monkeypatch):
    ui = open_window(scripted(SEVENS, "243315 5662"), live_bar=True)
    ui.keys("R 2 3")
    monkeypatch.setattr(pacer, "TUMBLE_MS", 600_000)

    def on_show():
        return (
            ui.buttons(0).stop.text(),
            ui.side.coach.bar.solid,
            ui.side.coach.advice.text(),
        )

    before = on_show()
    ui.press("R")
    ui.wait(pacer.GUARD_MS + 50)
    for widget in (ui.buttons(0).stop, ui.dice[0]):
        ui.tap(widget)
    for key in "H6?":
        ui.press(key)
    ui.menu("Tutor")
    assert (len(ui.table.steps), ui.table.game.picked, on_show()) == (2, (), before)


@pytest.mark.parametrize(
    ("rules", "dice", "moves"), [(PigRules(5), "34", "R"), (SevensRules(5), "246622", "R P")]
)
def test_no_key_changes_the_scores_after_the_end(rules, dice, moves, open_window):
    ui = open_window(scripted(rules, dice), less_motion=True)
    ui.keys(moves)
    table, scores = ui.table, [card.score.text() for card in ui.cards]
    ui.wait(pacer.GUARD_MS + 50)
    for closer in ("Space", "Return", "Escape", "Space"):
        ui.keys(f"R H P S N 1 2 6 ? Backspace {closer}")
    assert ui.table is table and [card.score.text() for card in ui.cards] == scores


@pytest.mark.parametrize("leave", ["rematch", "switch", "new"])
@pytest.mark.parametrize("moment", ["pausing", "tumbling", "thinking"])
def test_no_move_of_an_old_game_reaches_the_new_one(leave, moment, open_window, monkeypatch):
    thinking, go_on = threading.Event(), threading.Event()

    def slowly(player, position):
        thinking.set()
        return go_on.wait(60)

    monkeypatch.setattr(SimplePlayer, "roll_again", slowly)
    ui = open_window(scripted(PIG, "22 22", computer="classic", first=1), pace="fast")
    old = ui.table
    ui.until(
        {
            "pausing": lambda: True,
            "tumbling": lambda: ui.pacer.tumbling,
            "thinking": thinking.is_set,
        }[moment]
    )
    if leave == "switch":
        ui.tap(ui.window.switch["sevens"])
    for key in {"rematch": ["Ctrl+R"], "new": ["Ctrl+N", "Return"]}.get(leave, []):
        ui.press(key)
    made = len(old.steps)
    go_on.set()
    ui.wait(800)
    assert (ui.table.steps, len(old.steps), ui.enabled) == ([], made, ("R-", "--"))
    assert [die.face or die.spin for die in ui.dice] == [0] * len(ui.dice)


@pytest.mark.skipif(sys.platform != "linux", reason="uses X11's numbers for the keys")
def test_keys_work_by_their_place_under_other_layouts(open_window):
    ui = open_window(scripted(SEVENS, "243315"), less_motion=True)
    for stroke, (place, typed) in enumerate([(27, "\u041a"), (11, "É"), (12, '"'), (33, "Π")]):
        event = QKeyEvent(
            QEvent.Type.KeyPress, ord(typed), Qt.KeyboardModifier.NoModifier, place, 0, 0
        )
        event.setTimestamp(stroke)
        QApplication.sendEvent(ui.window.windowHandle(), event)
        ui.settle()
    assert ui.table.scores == (11, 0)
