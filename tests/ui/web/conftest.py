import os
import shutil
from contextlib import ExitStack, closing
from itertools import cycle

import pytest
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from rollhold.app.hosting import guests
from rollhold.games.dice import Dice, read_faces
from rollhold.ui.web import hub, room, server, skunk_room
from rollhold.ui.web.hosting import Hosting
from tests.ui.web.phone import Phone

# The first is Chromium without its own windows and menus, and needs under half of the time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, PROGRAMS)), None)


@pytest.fixture(scope="module")
def browser():
    if not (CHROMIUM or os.environ.get("CI")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def quick_pace(monkeypatch):
    for module, name in ((room, "PAUSE"), (hub, "LOOK_ROUND"), (guests, "AWAY_AFTER")):
        monkeypatch.setattr(module, name, 0.05)
    for limit in ("BURST", "GREETING", "SILENCE"):  # a test's own pace is no person's
        monkeypatch.setattr(server, limit, 10_000)


@pytest.fixture
def hosting(store, quick_pace):
    with closing(Hosting(store, local=True, port=0)) as running:
        yield running


@pytest.fixture
def dice(monkeypatch):
    """Scripts the faces of the games that start from now on."""

    def script(faces):
        monkeypatch.setattr(
            "rollhold.play.table.random_faces", lambda seed: cycle(read_faces(faces))
        )

    script("34")
    return script


@pytest.fixture
def quick_count(monkeypatch):
    """Skunk's count takes no time, and then waits for each phone for as long as it takes."""
    for name in ("TICK", "SHORTEST_WAIT"):
        monkeypatch.setattr(skunk_room, name, 0)
    for name in ("LONGEST_WAIT", "ASLEEP_AFTER"):
        monkeypatch.setattr(skunk_room, name, 10_000)


@pytest.fixture
def skunk_dice(hosting, monkeypatch):
    """Scripts Skunk's faces from now on."""
    table = hosting.skunk.table
    return lambda faces: monkeypatch.setattr(table, "_dice", Dice(cycle(read_faces(faces))))


@pytest.fixture
def connection():
    with ExitStack() as cleanup:

        def open_(link, **options):
            options.setdefault("origin", "/".join(link.split("/")[:3]))
            return cleanup.enter_context(connect(f"ws{link[4:]}socket", proxy=None, **options))

        yield open_


@pytest.fixture
def phone(browser):
    """Each phone is a browser context of its own."""
    phones = []

    def open_(link, name="", **options):
        phones.append(Phone(browser, link, name, **options))
        return phones[-1]

    yield open_
    for each in phones:
        each.context.close()
    assert [error for each in phones for error in each.errors] == []
