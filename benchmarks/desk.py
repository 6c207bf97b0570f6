"""The desk with 300 students, in Chromium: from a key to the next paint."""

import subprocess
import sys
import time
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks.grading import sevens
from benchmarks.measuring import report
from benchmarks.term import new_class
from tests.ui.web.conftest import CHROMIUM
from tests.ui.web.marker import Marker

STUDENTS = 300
# Presses a key, and gives the milliseconds until the page has done it and has been painted.
TIME_A_KEY = """async (key) => {
  const start = performance.now();
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await new Promise((resolve) => new MutationObserver((_, self) => {
    if (document.body.ariaBusy === "false") resolve(self.disconnect());
  }).observe(document.body, { attributes: true }));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}"""


def run():
    folder, _, _ = new_class("sevens", STUDENTS, sevens)
    command = [sys.executable, "-m", "rollhold", "mark", folder, "--no-browser", "--port", "0"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as desk:
        try:
            link = desk.stdout.readline().split()[-1]
            report(f"opening a desk of {STUDENTS} Sevens", f"{time.perf_counter() - start:.1f} s")
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM)
                measure(browser, link)
        finally:
            desk.terminate()


def measure(browser, link):
    tab = Marker(browser, link)

    def times(keys):
        return [tab.page.evaluate(TIME_A_KEY, key) for key in keys]

    def spread(some):
        return f"{median(some):.0f} ms (median); 95% within {quantiles(some, n=20)[-1]:.0f} ms"

    tab.press("n")
    report("the next student, who has not been shown before", spread(times(["ArrowRight"] * 100)))
    tab.press("Escape n")
    marking = times(["1", "d"] * STUDENTS)
    report("a deduction, saved and shown", spread(marking[0::2]))
    report("done, saved, and the next student shown", spread(marking[1::2]))

    other, own, others = Marker(browser, link), [], []
    other.press("ArrowRight")
    for points in range(3, 8):
        tab.click("Edit", "#offers")
        tab.page.fill("#deduction [name=points]", str(points))
        before, start = other.grade, time.perf_counter()
        tab.press("Control+Enter")
        own.append(time.perf_counter() - start)
        while other.grade == before and time.perf_counter() < start + 30:
            pass
        others.append(time.perf_counter() - start)
    report(f"a deduction changed for all {STUDENTS}", f"{max(own):.2f} s at worst")
    report("the same, until another tab shows it", f"{max(others):.2f} s at worst")
    report("making the files to upload", f"{times('u')[0] / 1000:.1f} s")
