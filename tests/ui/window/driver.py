"""Uses the window as a person does: by clicks and keys that go through Qt's own dispatch."""

import time

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rollhold.ui.window.dialogs.popups import Dialog
from rollhold.ui.window.kit.chart_view import ChartView
from rollhold.ui.window.kit.worker import Worker

TICK_MS = 10


class Driver:
    def __init__(self, window, navigator, clock):
        self.window, self.navigator, self.clock = window, navigator, clock
        self.play, self.pacer = window.play, window.pacer

    @property
    def cards(self):
        return self.play.cards

    def buttons(self, player):
        """A player's buttons, which at a larger table are everybody's."""
        return self.play.buttons[player % len(self.play.buttons)]

    @property
    def side(self):
        return self.navigator.side

    @property
    def table(self):
        return self.pacer._referee.table

    @property
    def dice(self):
        return self.play.dice.dice

    @property
    def status(self):
        return self.play.status.text()

    @property
    def enabled(self):
        """R and S for each player's Roll and stop buttons, or a dash where one is disabled."""
        return tuple("-R"[b.roll.isEnabled()] + "-S"[b.stop.isEnabled()] for b in self.play.buttons)

    @property
    def popup(self):
        top = QApplication.activeModalWidget()
        return top if top in self.window.findChildren(Dialog) else None

    def tap(self, widget, point=None):
        """Click, and do not wait."""
        top = widget.window()
        place = widget.mapTo(top, point or widget.rect().center())
        QTest.mouseClick(top.windowHandle(), Qt.MouseButton.LeftButton, pos=place, delay=0)

    def press(self, key):
        """Press a key such as "R" or "Ctrl+N", and do not wait."""
        top, keys = self.popup or self.window, QKeySequence(key)[0]
        if not top.isActiveWindow():
            top.activateWindow()
            self.until(top.isActiveWindow)
        QTest.keyClick(top.windowHandle(), keys.key(), keys.keyboardModifiers())

    def click(self, *widgets):
        for widget in widgets:
            self.tap(widget)
            self.settle()

    def keys(self, keys):
        for key in keys.split():
            self.press(key)
            self.settle()

    def menu(self, text):
        actions = self.window.findChildren(QAction)
        next(action for action in actions if action.text().replace("&", "") == text).trigger()

    def tab(self, name):
        self.menu(name)
        self.settle()
        return self.navigator.tabs.get(name)

    def until(self, condition):
        """Let the window and its clock run until something is true."""
        deadline = time.monotonic() + 120
        while QApplication.processEvents() or not condition():
            assert time.monotonic() < deadline, "the window never got there"
            time.sleep(0.001)  # unlike Qt's own waits, this lets the workers run
            self.clock.advance(TICK_MS)

    def wait(self, ms):
        """Let time pass on the pacer's clock, with a turn of the event loop at each tick."""
        end = self.clock.now + ms
        self.until(lambda: self.clock.now >= end)

    def settle(self):
        """Wait until all that is left is for a person to do."""
        self.until(self._at_rest)

    def _at_rest(self):
        over = self.table.winner is not None and not self.pacer.tumbling
        drawing = any(chart.drawing for chart in self.window.findChildren(ChartView))
        return (over or self.pacer.ready) and not drawing and not Worker.any_busy()

    def play_out(self, by_keys=False):
        """Play the people's turns to the end, stopping from 12 points in Pig and 8 in Sevens."""
        self.settle()
        while (table := self.table).winner is None:
            for place in table.rules.first_pair(table.state):
                self.keys(str(place + 1)) if by_keys else self.click(self.dice[place])
            points, card = table.position.points, self.buttons(table.player)
            enough = points >= 12 if table.rules.target_wins else points <= 8
            loses = (
                not table.rules.target_wins and points + table.position.mine >= table.rules.target
            )
            rolls = table.can_roll and (loses or not (table.can_stop and enough))
            self.keys("R" if rolls else "H") if by_keys else self.click(
                card.roll if rolls else card.stop
            )
