"""Carries requests from pages to tables, and news back. All of this runs on one thread."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial

from rollhold.app.hosting import requests
from rollhold.app.hosting.guests import Guest, guest_with
from rollhold.app.hosting.lobby import Lobby, is_abandoned
from rollhold.app.hosting.news import Namesake, News, Overview
from rollhold.app.hosting.requests import Hello, Request, SeatAction, TableRequest
from rollhold.app.hosting.table import HostedTable
from rollhold.errors import RollholdError
from rollhold.play.names import new_name
from rollhold.ui.web.guest_list import NAMELESS, guest_list, nameless_watchers
from rollhold.ui.web.pages import MOST_FROM_AN_ADDRESS, NEW_LINK, REMOVED, Page, PageKeeper
from rollhold.ui.web.room import Room

LOOK_ROUND = 1.0  # seconds between looks at who has gone
CLOSED = "That table has closed."


class Hub(PageKeeper):
    def __init__(self, lobby: Lobby, most_pages: int) -> None:
        super().__init__(most_pages, MOST_FROM_AN_ADDRESS)
        self.lobby = lobby
        self._solver = ThreadPoolExecutor(2)
        self._removed: set[str] = set()  # the ids of the guests whom the host has removed
        self._closed: dict[str, str] = {}  # why each guest's table closed, until they have read it
        self._rooms: dict[str, Room] = {}
        self._room_of: dict[Page, Room] = {}  # a page that shows the list of tables has none
        for table in lobby.tables.values():
            self._add_room(table)

    # For the server.

    def new_page(self, hello: Hello, address: str | None) -> Page:
        """Work out whose a page is. It has a farewell if the host has removed that guest."""
        page = Page(guest_with(hello.secrets, self.lobby.is_host_key(hello.host_key)), address)
        page.is_hidden = hello.hidden
        with suppress(RollholdError):
            page.name = new_name(hello.name)
        if not (page.guest.is_host or self._removed.isdisjoint(page.guest.ids)):
            page.farewell = REMOVED
        return page

    def admit(self, hello: Hello, address: str | None) -> Page:
        """Add a page. If it is not let in after all, it has a farewell."""
        page = self.new_page(hello, address)
        self._let_in(page, self._has_seat)
        if not page.farewell:
            self._look(page, hello.table)
        return page

    async def hear(self, page: Page, text: str) -> None:
        try:
            await self._obey(page, requests.read_request(text))
        except RollholdError as problem:
            page.problem = str(problem)
        page.has_news.set()

    def news_for(self, page: Page, link: str) -> News:
        guest, room = page.guest, self._room_of.get(page)
        others = () if room and room.view.seating.owned_by(guest) else self._rooms.values()
        games = (each for each in others if each.view.is_playing)
        news = News(
            overview=None if room else self.overview(guest),
            table=room.view.for_guest(guest) if room else None,
            link=link,
            problem=page.problem,
            receipt=page.receipt,
            namesake=page.namesake,
            closed=self._closed.get(guest.id, ""),
            my_game=next((g.listing.players for g in games if g.view.seating.owned_by(guest)), ""),
        )
        page.problem, page.namesake, page.receipt = "", None, None
        return news

    def leave(self, page: Page) -> None:
        self._move(page, None)
        super().leave(page)

    async def keep_house(self) -> None:
        """Close deserted tables, and follow the host's History. It runs until it is cancelled."""
        for room in self._rooms.values():
            room.start_chores()
        while True:
            await asyncio.sleep(LOOK_ROUND)
            for old, new in await asyncio.to_thread(self.lobby.new_renamings):
                for room in list(self._rooms.values()):
                    await room.change(partial(room.table.rename, old, new))
            for table in await asyncio.to_thread(self.lobby.with_deleted_games):
                await self.close_table(table.code, "The host has deleted that game.")
            for room in list(self._rooms.values()):
                if is_abandoned(room.table) and not room.lock.locked():
                    await self.close_table(
                        room.table.code, "Its players have gone, so that table has closed."
                    )
                else:
                    async with self._one_table_each(room):
                        await room.look_round()

    # For the host.

    def overview(self, guest: Guest) -> Overview:
        """List the tables, the oldest first so that no row moves, and for the host the guests."""
        rooms = [room for room in self._rooms.values() if room.view.seating.places]
        tables = [room.view.listing_for(guest, room.listing) for room in rooms]
        guests = guest_list(guest, self.pages, rooms, self._room_of) if guest.is_host else None
        return Overview(tables, guests)

    async def remove_guest(self, guest_id: str) -> None:
        """Take a guest's seats and close their pages. They stay out until hosting starts again."""
        if guest_id == NAMELESS:
            for each in nameless_watchers(self._room_of):
                await self.remove_guest(each)
            return
        guest = self._guest_with(guest_id)
        self._removed.update(guest.ids)
        for page in [page for page in self.pages if guest_id in page.guest.ids]:
            self._send_away(page, REMOVED)
        for room in list(self._rooms.values()):
            if room.view.seating.knows(guest):
                await room.change(partial(room.table.remove, guest))
                await self._close_if_empty(room)

    async def close_table(self, code: str, why: str = "The host has closed that table.") -> None:
        if room := self._rooms.pop(code, None):
            self.lobby.take_out(room.table)
            for page in list(room.pages):
                self._move(page, None)
                page.problem = "" if room.view.seating.owned_by(page.guest) else why
            for owner in room.view.seating.owners:
                self._closed[self._guest_with(owner).id] = why
            self._closed = dict(list(self._closed.items())[-self.most_pages :])
            self._tell_first_page()
            await room.close()

    async def start_afresh(self) -> None:
        """Make new links, send everyone away, and close every table."""
        self.lobby.replace_keys()
        self._removed.clear()
        for page in list(self.pages):
            self._send_away(page, NEW_LINK)
        for code in list(self._rooms):
            await self.close_table(code)
        self._closed.clear()

    # Requests.

    async def _obey(self, page: Page, request: Request) -> None:
        match request:
            case Hello(table=code) | requests.Look(table=code):
                before = self._room_of.get(page)
                self._look(page, code)
                has_left = before and page.guest.id not in before.view.seating.attendance.here
                if before and has_left and not before.view.seating.has_started:
                    await self._stand_up(page.guest, before)
            case requests.Ping(hidden=hidden):
                was_hidden, page.is_hidden = page.is_hidden, hidden
                if page in self._room_of and hidden != was_hidden:
                    self._room_of[page].call_the_roll()
            case requests.NewTable() | requests.Join():
                await self._sit(page, request)
            case requests.RemoveGuest() | requests.CloseTable() if not page.guest.is_host:
                raise RollholdError("Only the host can do that.")
            case requests.RemoveGuest(guest=guest_id):
                await self.remove_guest(guest_id)
            case requests.CloseTable(table=code):
                await self.close_table(code)
            case requests.Dismiss(table=""):
                self._closed.pop(page.guest.id, None)
            case requests.Dismiss(table=code):
                if room := self._rooms.get(code):
                    await room.change(partial(room.table.handle, page.guest, request))
            case requests.ChangeSeat(action=SeatAction.GIVE_UP):
                room = await self._ask_table(page, request)
                if not room.view.seating.owned_by(page.guest):
                    self._move(page, None)
                await self._close_if_empty(room)
            case requests.Enter() | requests.Move() | requests.Undo():
                try:
                    await self._ask_table(page, request)
                finally:
                    if room := self._room_of.get(page):
                        page.receipt = room.view.receipt_for(request)
            case _:
                await self._ask_table(page, request)

    async def _sit(self, page: Page, request: requests.NewTable | requests.Join) -> None:
        name = new_name(request.name)
        wanted = request.table if isinstance(request, requests.Join) else ""
        code = self.lobby.table_of_namesake(page.guest, name, first=wanted)
        if code and not request.is_namesake:
            page.namesake = Namesake(name, code)
            return
        page.name = page.name or name
        if isinstance(request, requests.Join):
            self._look(page, request.table)
            await self._ask_table(page, request)
        elif page not in self._room_of:  # otherwise this is the second half of a double tap
            room = self._add_room(self.lobby.new_table(page.address))
            self._move(page, room)
            await self._ask_table(page, requests.Join(room.table.code, name))

    async def _ask_table(self, page: Page, request: TableRequest) -> Room:
        if not (room := self._room_of.get(page)):
            raise RollholdError(page.problem or CLOSED)
        async with self._one_table_each(room):
            await room.change(partial(room.table.handle, page.guest, request))
        return room

    @asynccontextmanager
    async def _one_table_each(self, room: Room) -> AsyncIterator[None]:
        """Wrap a change to a table. Whoever gets a seat by it leaves any other table."""
        before = set(room.view.seating.owners)
        yield
        for owner in set(room.view.seating.owners) - before:
            guest = self._guest_with(owner)
            self._closed.pop(guest.id, None)
            for other in list(self._rooms.values()):
                if other is not room:
                    await self._stand_up(guest, other)

    async def _stand_up(self, guest: Guest, room: Room) -> None:
        if room.view.seating.owned_by(guest):
            await room.change(partial(room.table.stand_up, guest))
            await self._close_if_empty(room)

    async def _close_if_empty(self, room: Room) -> None:
        if not room.view.seating.owners:
            await self.close_table(
                room.table.code, "Its last player has left, so that table has closed."
            )

    # Moving pages about.

    def _look(self, page: Page, code: str) -> None:
        self._move(page, self._rooms.get(code))
        if code and page not in self._room_of and page.guest.id not in self._closed:
            page.problem = CLOSED

    def _move(self, page: Page, room: Room | None) -> None:
        before = self._room_of.pop(page, None)
        if before:
            before.pages.discard(page)
        if room:
            room.pages.add(page)
            self._room_of[page] = room
        for each in filter(None, (before, room)):
            each.call_the_roll()
        for other in self.pages:
            if other.guest.is_host and other not in self._room_of:
                other.has_news.set()  # their list of guests has changed

    def _guest_with(self, guest_id: str) -> Guest:
        guests = (page.guest for page in self.pages if guest_id in page.guest.ids)
        return next(guests, Guest((guest_id,)))

    def _has_seat(self, guest: Guest) -> bool:
        return bool(self.lobby.tables_of(guest))

    def _add_room(self, table: HostedTable) -> Room:
        self._rooms[table.code] = Room(table, self._solver, self._tell_first_page)
        return self._rooms[table.code]

    def _tell_first_page(self) -> None:
        for page in self.pages:
            if page not in self._room_of:
                page.has_news.set()
