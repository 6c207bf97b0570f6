"""Skunk's table with the pages that are looking at it, and the clock that counts down to a roll.

A request changes the table at once, so that no tap waits for the disk. Pages are shown a state only
once it is saved, and one save serves all the taps that came during the last.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from rollhold.app.hosting.requests import Hello, Ping, read_as
from rollhold.app.skunk import messages
from rollhold.app.skunk.table import MOST_PUPILS, NameTaken, SkunkTable
from rollhold.app.skunk.views import SkunkView
from rollhold.errors import RollholdError
from rollhold.storage.hosted import SkunkState, save_skunk
from rollhold.storage.rows import UNREADABLE
from rollhold.storage.store import Store
from rollhold.ui.web.hub import Hub
from rollhold.ui.web.pages import NEW_LINK, Page, PageKeeper

# All in seconds.
TICK = 1.0
SHORTEST_WAIT = 0.5  # for late taps, once the choices have closed
LONGEST_WAIT = 3.0
ASLEEP_AFTER = 7.0  # a page that is in view says something every 3
SAVE_AGAIN_AFTER = 2.0  # if saving has failed


class SkunkRoom(PageKeeper):
    def __init__(self, store: Store, hub: Hub) -> None:
        super().__init__(hub.most_pages, most_from_an_address=2 * MOST_PUPILS)
        self.table = SkunkTable(store)
        try:
            self.view = SkunkView(self.table.state)
        except UNREADABLE:  # a damaged table is dropped
            self.table.close()
            self.view = SkunkView(self.table.state)
        self._store, self._hub, self._saved = store, hub, self.table.state
        self._namesakes: dict[Page, str] = {}  # for each page's next news alone
        self._changed = asyncio.Event()
        self._counting: asyncio.Task[None] | None = None
        self._last_heard: dict[str, float] = {}  # when each pupil's phone last spoke, in view
        self._has_answered: set[str] = set()  # the guests who have seen the choices close

    # For the server.

    def admit(self, hello: Hello, address: str | None) -> Page:
        """Add a page. If it is not let in after all, it has a farewell."""
        page = self._hub.new_page(hello, address)
        if not page.farewell:
            self._note_life(page)
        self._let_in(page, has_seat=lambda guest: guest.id in self.view.phones)
        return page

    async def hear(self, page: Page, text: str) -> None:
        before = self.table.state
        try:
            self._obey(page, read_as(text, messages.Request))
        except RollholdError as problem:
            page.problem = str(problem)
        if self.table.state is before:
            page.has_news.set()
        else:
            self._follow_table()

    def news_for(self, page: Page, link: str) -> messages.News:
        problem, page.problem = page.problem, ""
        return messages.News(
            board=self.view.board,
            me=self.view.phones.get(page.guest.id),
            claimed=self.view.claims.get(page.guest.id, ""),
            projector=self.view.projector if page.guest.is_host else None,
            link=link,
            problem=problem,
            namesake=self._namesakes.pop(page, ""),
        )

    def leave(self, page: Page) -> None:
        self._namesakes.pop(page, None)
        super().leave(page)

    async def keep_up(self) -> None:
        """Save each new state, and then show it. It runs until it is cancelled.

        If saving fails, the host is warned and the game goes on, while we keep trying.
        """
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(SAVE_AGAIN_AFTER):
                    await self._changed.wait()
            self._changed.clear()
            if (state := self.table.state) is not self._saved:
                self.view = await asyncio.to_thread(self._save, state)
                for page in self.pages:
                    page.has_news.set()

    # For the host.

    def start_afresh(self) -> None:
        """Send everyone away, and forget the class."""
        for page in list(self.pages):
            self._send_away(page, NEW_LINK)
        self.table.close()
        self._follow_table()

    def put_away(self) -> None:
        """Save whatever has not been saved. Call it once the server has stopped."""
        if self.table.state is not self._saved:
            save_skunk(self._store, self.table.state)

    # The count.

    def _follow_table(self) -> None:
        """Have a change saved and shown, and start or stop the count to suit it."""
        self._changed.set()
        state = self.table.state
        if state.count is None or state.wants_dice:
            if self._counting:
                self._counting.cancel()
            self._counting = None
        elif not self._counting:
            self._counting = asyncio.create_task(self._count_down())

    async def _count_down(self) -> None:
        self._has_answered.clear()
        await self._show_count()
        while self.table.state.count:
            await asyncio.sleep(TICK)
            self.table.tick()
            await self._show_count()
        await self._wait_for_late_taps()
        self.table.finish_count()
        self._counting = None
        self._changed.set()

    async def _show_count(self) -> None:
        """Wait until the pages have been sent the count, so that a slow disk cuts no time short."""
        self._changed.set()
        await _until(lambda: self.view.state.count == self.table.state.count)

    async def _wait_for_late_taps(self) -> None:
        """Wait until each phone that is awake has sat, or has seen the choices close.

        A socket keeps its messages in order, so a tap that was made in time comes before that.
        """
        now = time.monotonic()
        awake = {guest for guest, heard in self._last_heard.items() if now - heard < ASLEEP_AFTER}
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                await asyncio.sleep(SHORTEST_WAIT)
                await _until(lambda: (self._standing() & awake) <= self._has_answered)

    def _standing(self) -> set[str]:
        state = self.table.state
        standing = state.game.standing
        return {pupil.guest for pupil in state.pupils if pupil.number in standing}

    # Pages and saving.

    def _obey(self, page: Page, request: messages.Request) -> None:
        match request:
            case Ping(hidden=hidden):
                page.is_hidden = hidden
            case messages.Stand(at=moment) if moment == self.table.state.moment:
                self._has_answered.add(page.guest.id)
            case messages.Join():
                try:
                    self.table.handle(page.guest, request)
                except NameTaken as taken:
                    self._namesakes[page] = taken.name
            case _:
                self.table.handle(page.guest, request)
        self._note_life(page)

    def _note_life(self, page: Page) -> None:
        if not page.is_hidden and self.table.state.pupil_of(page.guest.id):
            self._last_heard[page.guest.id] = time.monotonic()

    def _save(self, state: SkunkState) -> SkunkView:
        if save_skunk(self._store, state):
            self._saved = state
        return SkunkView(state)


async def _until(is_so: Callable[[], bool]) -> None:
    while not is_so():
        await asyncio.sleep(0.01)
