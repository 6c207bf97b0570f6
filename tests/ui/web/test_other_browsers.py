"""Whole games in Firefox, and in WebKitGTK, whose engine is Safari's."""

import os
import shutil
import time

import pytest

from tests.ui.web.browsers import firefox, webkit
from tests.ui.web.client import ask

pytestmark = [
    pytest.mark.sweep,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's own call
]
REST = 1  # seconds. The page ignores a finger that taps a new button sooner


def wait_until(browser, condition):
    for _ in range(1200):
        if browser.evaluate(condition):
            return
        time.sleep(0.1)
    pytest.fail(f"{condition} is false of {browser.evaluate('document.body.innerText')!r}")


def wait_for(browser, text):
    wait_until(browser, f"document.body.innerText.includes({text!r})")


@pytest.fixture(
    params=[(firefox, ["firefox"]), (webkit, ["WebKitWebDriver", "Xvfb"])],
    ids=["Firefox", "WebKitGTK"],
)
def browser_at(request, tmp_path):
    start, programs = request.param
    if not (all(map(shutil.which, programs)) or os.environ.get("CI")):
        pytest.skip(f"needs {' and '.join(programs)}")
    return lambda link: start(shutil.which(programs[0]), tmp_path, link)


def test_skunk_on_a_phone_and_then_on_the_projector(
    browser_at, hosting, connection, skunk_dice, quick_count
):
    skunk_dice("34 12 12 12 12 12")
    teacher = connection(f"{hosting.pupils_link}/")
    ask(teacher, "Hello", "link", secrets=["a" * 32], host_key=hosting.hub.lobby.host_key)
    with browser_at(hosting.pupils_link) as browser:
        wait_for(browser, "Your name")
        browser.click("#name")
        browser.type("Ada")
        browser.click("#join")
        wait_for(browser, "You are in")
        ask(teacher, "Order", '"at":1,', step="roll")
        wait_for(browser, "Sit and bank 7")
        time.sleep(REST)
        browser.click("#sit")
        wait_for(browser, "Seated")
        for moment in range(2, 7):
            ask(teacher, "Order", f'"at":{moment},', step="roll")
        browser.evaluate(f"void (location = {hosting.projectors_link!r})")
        wait_for(browser, "The winner, with 7")
        for title in ("our luck", "36 rolls", "Where we sat", "One more", "today's dice", "36.29"):
            browser.type(" ")
            wait_for(browser, title)
        assert browser.evaluate("document.querySelector('#slide svg').clientHeight") > 100


def test_a_whole_game_and_a_rematch(browser_at, hosting, dice, store):
    dice("22 61 66 66")
    with browser_at(hosting.link) as browser:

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
