"""From the command to a painted window that is ready to roll. It needs a display."""

from statistics import median

from benchmarks.measuring import PRINT_PEAK, in_new_process, report

# Both programs stop the clock in the same way: once the first paint has reached the screen.
_STOP_WHEN_PAINTED = f"""
import os
from PySide6.QtWidgets import QApplication, QMainWindow

def until_painted(*_):
    (window,) = [w for w in QApplication.topLevelWidgets() if w.isVisible()]
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    window.repaint()
    exec({PRINT_PEAK!r})
    os._exit(0)

QApplication.exec = until_painted
"""
BARE = f"""{_STOP_WHEN_PAINTED}
from PySide6.QtWidgets import QMainWindow, QPushButton
application, window = QApplication([]), QMainWindow()
window.setCentralWidget(QPushButton("Roll"))
window.show()
application.exec()
"""
# Qt is imported when Rollhold itself would import it, and no sooner.
ROLLHOLD = f"""
from rollhold.ui.cli import front_end, main

def start_qt(start=front_end.start_qt):
    exec({_STOP_WHEN_PAINTED!r}, {{}})
    return start()

front_end.start_qt = start_qt
main()
"""


def run():
    programs = {
        "a bare Qt window with one button": [BARE],
        "`rollhold`": [ROLLHOLD],
        "`rollhold play sevens`": [ROLLHOLD, "play", "sevens"],
    }
    laps = [[in_new_process(*program) for program in programs.values()] for _ in range(41)]
    for number, name in enumerate(programs):
        spent, memory = map(median, zip(*(lap[number] for lap in laps), strict=True))
        ratio = median(lap[number][0] / lap[0][0] for lap in laps)
        report(name, f"{spent:.3f} s, {ratio:.2f} times, {memory:.0f} MiB")
