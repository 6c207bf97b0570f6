"""From the command to a painted window that is ready to roll. It needs a display."""

from statistics import median

from benchmarks.measuring import PRINT_PEAK, in_new_process, report

# Both programs stop the clock in the same way: once the window has been shown and painted.
_STOP_WHEN_PAINTED = f"""
import os
from PySide6.QtWidgets import QApplication

def until_painted(application):
    (window,) = [w for w in application.topLevelWidgets() if w.isVisible()]
    while not window.windowHandle().isExposed():
        application.processEvents()
    application.processEvents()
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
ROLLHOLD = f"""{_STOP_WHEN_PAINTED}
from rollhold.cli import main
main()
"""


def run():
    laps = [(*in_new_process(BARE), *in_new_process(ROLLHOLD)) for _ in range(15)]
    bare, bare_memory, ours, memory = map(median, zip(*laps, strict=True))
    report("a bare Qt window with one button", f"{bare:.3f} s, {bare_memory:.0f} MiB")
    report("rollhold", f"{ours:.3f} s, {memory:.0f} MiB", "under 90 MiB")
    report("ratio", f"{ours / bare:.2f}", "1.5 or less")
