import gc
import os
import random

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog

from rollhold import PigRules, SevensRules
from rollhold.play.table import Table
from tests.support import scripted

pytestmark = pytest.mark.slow

ACTIONS = int(os.environ.get("ROLLHOLD_STRESS", "800"))
KEYS = [
    *"RRRRRRHHPPS?N123456",
    "Tab",
    "Space",
    "Return",
    "Escape",
    "Left",
    "Right",
    "Up",
    "Down",
    "End",
]
RARE_KEYS = [*(f"Ctrl+{key}" for key in "11111123456NR"), "F1"]
MENUS = [
    "Auto Play",
    "Pick Pairs for Me",
    "Live Chances",
    "Tutor",
    "Less Motion",
    "Dark",
    "Light",
    "Keys",
]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.sweep
def test_random_clicks_and_keys_break_nothing(seed, open_window, store, monkeypatch):
    """pytest-qt fails the test on any exception in the window."""
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (["out.txt"], ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: ("out.txt", ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    rng = random.Random(seed)
    ui = open_window(scripted([PigRules(25), SevensRules(25)][seed % 2], "", computer="perfect"))
    visited = set()
    for done in range(10 * ACTIONS):
        # The workers' timing changes where the walk goes, so it goes on until it has seen each tab.
        if done >= ACTIONS and len(visited) == 6:
            break
        top, chance = ui.popup or ui.window, rng.random()
        if chance < 0.55:
            ui.press(rng.choice(KEYS))
        elif chance < 0.63:
            ui.press(rng.choice(RARE_KEYS))
        elif chance < 0.64 and not ui.popup:
            ui.menu(rng.choice(MENUS))
        elif chance < 0.8:
            ui.tap(rng.choice([b for b in top.findChildren(QAbstractButton) if b.isVisible()]))
        else:
            ui.tap(top, QPoint(rng.randrange(top.width()), rng.randrange(30, top.height())))
        ui.wait(rng.choice([0, 0, 0, 0, 20]))
        if dropped_down := QApplication.activePopupWidget():
            dropped_down.close()

        table = ui.table
        visited.add(ui.window.tab_bar.currentIndex())
        assert table.game.replay() == table.steps
        if not ui.pacer.tumbling:
            assert [int(card.score.text()) for card in ui.cards] == list(table.scores)
            able = [player for player, buttons in enumerate(ui.enabled) if buttons != "--"]
            may_stop = table.can_stop and not ui.pacer.view.entered  # Hold waits for a whole roll
            has_button = table.person_to_play and (may_stop or not table.game.real_dice)
            # A larger table has only one pair of buttons.
            assert able == [table.player % len(ui.enabled)] * has_button
    entries = store.entries()
    assert len(visited) == 6 and len(entries) > 3 and ui.window.banner.notice.text() == ""
    assert all(Table(store.load(entry.number).live).scores == entry.scores for entry in entries)


def test_nothing_piles_up_from_game_to_game(open_window):
    ui = open_window(scripted(PigRules(20), "", computer="perfect"), live_bar=True)

    def after(games):
        for _ in range(games):
            ui.keys("Ctrl+R")
            ui.play_out()
            ui.click(ui.popup.buttons["Review"])
            ui.keys("Ctrl+N Escape")
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        kinds = [type(thing).__name__ for thing in gc.get_objects()]
        held = [
            kinds.count(kind)
            for kind in ("Referee", "Review", "Figure", "Popup", "NewGameDialog", "Thread")
        ]
        return len(ui.window.findChildren(QObject)), held

    assert after(2) == after(5)
