"""The pages that are connected, and which of them must go when there are too many."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from rollhold.app.hosting.guests import Guest
from rollhold.app.hosting.news import Namesake, Receipt

MOST_PAGES = 600
MOST_FOR_A_GUEST = 6
MOST_FROM_AN_ADDRESS = 120  # a whole class may share one address, behind a school's router
_FILES_FOR_A_PAGE = 2  # its socket, and on average one for a page that is still loading
_FILES_FOR_SAVING = 64


class Retry(IntEnum):
    """Codes for closing a socket, which tell the page whether to connect again by itself."""

    SOON = 4001
    NEVER = 4002


class Farewell(NamedTuple):
    """Why a page's socket is being closed. The page shows the reason."""

    code: Retry
    reason: str


NO_ROOM = Farewell(Retry.SOON, "The host has no room for more people just now.")
TOO_FAST = Farewell(Retry.SOON, "That was too many requests at once.")
TOO_MANY_TABS = Farewell(Retry.NEVER, "Rollhold is open in too many tabs. Reload to use this one.")
REMOVED = Farewell(Retry.NEVER, "The host has removed you.")
NEW_LINK = Farewell(Retry.NEVER, "This link no longer works. Ask your host for the new one.")
OUT_OF_DATE = Farewell(Retry.NEVER, "Reload this page to go on.")


class Page:
    """One page in one guest's browser."""

    def __init__(self, guest: Guest, address: str | None) -> None:
        self.guest, self.address = guest, address  # no address means this machine
        self.is_hidden = False
        self.name = ""  # the last that was given in its browser
        # These three are for its next news alone.
        self.problem = ""
        self.namesake: Namesake | None = None
        self.receipt: Receipt | None = None
        self.farewell: Farewell | None = None
        self.has_news = asyncio.Event()  # a slow page skips to the latest news, so none piles up


class PageKeeper:
    """Keeps the pages that are connected to one place: the tables, or Skunk."""

    def __init__(self, most_pages: int, most_from_an_address: int) -> None:
        self.most_pages, self._most_from_an_address = most_pages, most_from_an_address
        self.pages: list[Page] = []  # the oldest first

    def leave(self, page: Page) -> None:
        if page in self.pages:
            self.pages.remove(page)

    def _let_in(self, page: Page, has_seat: Callable[[Guest], bool]) -> None:
        """Add a page, unless it has a farewell. If that breaks a limit, send one away."""
        if not page.farewell:
            self.pages.append(page)
            limits = self.most_pages, self._most_from_an_address
            if surplus := _one_too_many(self.pages, has_seat, *limits):
                self._send_away(*surplus)
        page.has_news.set()

    def _send_away(self, page: Page, farewell: Farewell) -> None:
        page.farewell = farewell
        self.leave(page)
        page.has_news.set()


def _one_too_many(
    pages: list[Page], has_seat: Callable[[Guest], bool], most: int, most_from_an_address: int
) -> tuple[Page, Farewell] | None:
    """Choose a page to close, if the last one to come has broken a limit.

    A watcher gives way to a player or the host, so nobody is ever kept from their own seat.
    """
    newest = pages[-1]
    own = [page for page in pages if page.guest.id == newest.guest.id]
    if len(own) > MOST_FOR_A_GUEST:
        return own[0], TOO_MANY_TABS
    crowd = [page for page in pages if page.address and page.address == newest.address]
    if len(crowd) <= most_from_an_address:
        crowd = pages if len(pages) > most else []
    if not crowd:
        return None
    watchers = (p for p in reversed(crowd) if not (p.guest.is_host or has_seat(p.guest)))
    return next(watchers, newest), NO_ROOM


def room_for_pages() -> int:
    """Return how many pages can connect and still leave files to save with.

    Each socket counts as an open file, and macOS allows a program only 256 unless it asks for more.
    """
    if sys.platform == "win32":
        return MOST_PAGES
    import resource  # Windows has none

    wanted = 4 * MOST_PAGES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:  # no limit at all is shown as -1
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (hard if 0 <= hard < wanted else wanted, hard)
            )
    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    fit = (allowed - _FILES_FOR_SAVING) // _FILES_FOR_A_PAGE
    return MOST_PAGES if allowed < 0 else min(MOST_PAGES, fit)
