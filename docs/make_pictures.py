"""Makes the manual's pictures from the running product: `make pictures`."""

import os
import random
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rollhold import PigRules, SevensRules, solve
from rollhold.charts.figures import save
from rollhold.charts.strategy_map import map_sheet
from rollhold.games import habits_for
from rollhold.lineup import line_up
from rollhold.records.autosave import SavedTable
from rollhold.records.store import Store
from rollhold.table import with_dice
from rollhold.window.main_window import MainWindow
from rollhold.window.tabs.chart_view import ChartView
from rollhold.window.worker import Worker

PICTURES = Path(__file__).parent / "pictures"


def wait_for(window):
    """Until nothing is being solved or drawn."""
    for _ in range(2):
        QTest.qWait(150)
        while Worker.any_busy() or any(chart.drawing for chart in window.findChildren(ChartView)):
            QApplication.processEvents()


def play(table, until):
    """The first player has off moments, so that the coach has something to say."""
    whim, habits = random.Random(1), habits_for(table.rules)
    while table.winner is None and not until(table):
        careless = table.player == 0 and whim.random() < 0.4
        table.play(habits.easy if careless else solve(table.rules).roll_again)
    return table


def photograph(store, table, name, prepare):
    window = MainWindow(store, table, [])
    window.show()
    wait_for(window)
    prepare(window)
    wait_for(window)
    window.grab().save(str(PICTURES / f"{name}.png"))
    window.close()


def main():
    store = Store(print)
    store.keep_setting("tips learnt", "sevens-start sevens-pair sevens-stuck")
    store.keep_setting("window", {"theme": "light"})

    def late_choice(table):
        return min(table.scores) > 30 and table.player == 0 and table.state.dice_left == 4

    def ask_for_hint(window):
        for place in window.director.table.rules.pairs(window.director.table.state)[0]:
            window.director.pick(place)
        window.play.coach.give_hint()

    sevens = with_dice(line_up(SevensRules(), ["Red", "Blue"]), 12, ())
    photograph(store, play(SavedTable(store, sevens), late_choice), "play", ask_for_hint)

    store.keep_setting("window", {"theme": "dark"})
    pig = with_dice(line_up(PigRules(), ["Red"], "perfect"), 8, ())
    finished = play(SavedTable(store, pig), lambda table: False)
    photograph(store, finished, "review", lambda window: window.show_tab("Review"))

    sheet = map_sheet(solve(PigRules()))
    sheet.set_dpi(90)
    save(sheet, PICTURES / "map.png")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    application = QApplication([])
    with tempfile.TemporaryDirectory() as os.environ["ROLLHOLD_HOME"]:
        main()
