"""Makes the README's picture of the desk, from a made-up class: `make pictures`."""

import os
import subprocess
import tempfile
from contextlib import chdir
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.grading.messy import messy_class
from tests.support import ROLLHOLD, running
from tests.ui.web.conftest import CHROMIUM
from tests.ui.web.marker import Marker

PICTURE = Path(__file__).resolve().parent / "pictures/desk.png"


def main():
    subprocess.run([*ROLLHOLD, "assign", "sevens", "project3"], capture_output=True, check=True)
    download, _ = messy_class("project3", "moodle")
    Path("all.zip").write_bytes(download)
    subprocess.run([*ROLLHOLD, "check", "project3", "all.zip"], capture_output=True)
    command = [*ROLLHOLD, "mark", "project3", "--no-browser", "--port", "0"]
    with running(command, stdout=subprocess.PIPE) as desk, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        tab = Marker(browser, desk.stdout.readline().split()[-1])
        tab.press("n d a a d d d d a a d a a d d a a d d g 2 Enter c")
        tab.type("This is never used.")
        tab.press("Tab 0 . 5 Enter g 9 1 Enter c")
        tab.type("A neat loop.\n")
        tab.press("j j")
        tab.page.evaluate("document.querySelector('#work').scrollBy(0, -150)")
        tab.page.screenshot(path=PICTURE)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as os.environ["ROLLHOLD_HOME"],
        chdir(os.environ["ROLLHOLD_HOME"]),
    ):
        main()
