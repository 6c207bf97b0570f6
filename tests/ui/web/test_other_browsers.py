"""A whole game in Firefox, and one in WebKitGTK, whose engine is Safari's."""

import os
import shutil
import time

import pytest

from tests.ui.web.browsers import firefox, webkit

REST = 1  # seconds. The page ignores a finger that taps a new button sooner


def wait_until(browser, condition):
    for _ in range(1200):
        if browser.evaluate(condition):
            return
        time.sleep(0.1)
    pytest.fail(f"{condition} is false of {browser.evaluate('document.body.innerText')!r}")


def wait_for(browser, text):
    wait_until(browser, f"document.body.innerText.includes({text!r})")


@pytest.mark.sweep
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own call
@pytest.mark.parametrize(
    ("start", "programs"),
    [(firefox, ["firefox"]), (webkit, ["WebKitWebDriver", "Xvfb"])],
    ids=["Firefox", "WebKitGTK"],
)
def test_a_whole_game_and_a_rematch(start, programs, hosting, dice, store, tmp_path):
    if not (all(map(shutil.which, programs)) or os.environ.get("CI")):
        pytest.skip(f"needs {' and '.join(programs)}")
    dice("22 61 66 66")
    with start(shutil.which(programs[0]), tmp_path, hosting.link) as browser:

        def fill(selector, text):
            browser.click(selector)
            browser.evaluate("document.activeElement.select()")
            browser.type(text)

        def press(selector, then):
            time.sleep(REST)
            wait_until(browser, f"!document.querySelector('{selector}[aria-disabled=true]')")
            browser.click(selector)
            wait_for(browser, then)

        wait_for(browser, "New table")
        press("#new-table", "Your name")
        fill("#name-form input", "Ada")
        press("#dialog-buttons button", "You start the game")
        fill("#target", "20")
        press("#start", "Your turn!")
        press("#roll", "Round: 4")
        press("#stop", "Round lost")
        press("#roll", "Round: 12")
        assert browser.evaluate("document.querySelector('#dice .die').offsetWidth") > 60
        press("#roll", "Ada wins, 28 to 0!")
        press("#next button", "Computer rolled")
    assert store.entry(1).scores == (28, 0)
