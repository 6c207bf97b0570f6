"""Carries requests from pages to tables, and news back. All of this runs on one thread."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from rollhold.app.hosting import requests
from rollhold.app.hosting.guests import Guest, guest_with
from rollhold.app.hosting.lobby import Lobby, is_abandoned
from rollhold.app.hosting.news import GuestListing, News, Overview
from rollhold.app.hosting.requests import Hello, Request, SeatAction, TableRequest
from rollhold.app.hosting.table import HostedTable
from rollhold.errors import RollholdError
from rollhold.games.words import listed
from rollhold.play.names import new_name, shorten
from rollhold.ui.web.pages import NEW_LINK, REMOVED, Farewell, Page, one_too_many
from rollhold.ui.web.room import Room

LOOK_ROUND = 1.0  # seconds between looks at who has gone
CLOSED = "That table has closed."


class Hub:
    def __init__(self, lobby: Lobby, most_pages: int) -> None:
        self.lobby, self.most_pages = lobby, most_pages
        self.pages: list[Page] = []  # the oldest first
        self._solver = ThreadPoolExecutor(2)
        self._removed: set[str] = set()  # the ids of the guests whom the host has removed
        self._rooms: dict[str, Room] = {}
        self._room_of: dict[Page, Room] = {}  # a page that shows the list of tables has none
        for table in lobby.tables.values():
            self._add_room(table)

    # For the server.

    def admit(self, hello: Hello, address: str | None) -> Page:
        """Add a page. If it is not let in after all, it has a farewell."""
        page = Page(guest_with(hello.secrets, self.lobby.is_host_key(hello.host_key)), address)
        page.is_hidden = hello.hidden
        self.pages.append(page)
        if not (page.guest.is_host or self._removed.isdisjoint(page.guest.ids)):
            self._send_away(page, REMOVED)
        elif surplus := one_too_many(self.pages, self.most_pages, self._has_seat):
            self._send_away(*surplus)
        if not page.farewell:
            self._look(page, hello.table)
        page.has_news.set()
        return page

    async def hear(self, page: Page, text: str) -> None:
        try:
            await self._obey(page, requests.read_request(text))
        except RollholdError as problem:
            page.problem = str(problem)
        page.has_news.set()

    def news_for(self, page: Page, link: str) -> News:
        problem, page.problem = page.problem, ""
        if room := self._room_of.get(page):
            return News(None, room.view.for_guest(page.guest), link, problem)
        return News(self.overview(page.guest), None, link, problem)

    def leave(self, page: Page) -> None:
        self._move(page, None)
        if page in self.pages:
            self.pages.remove(page)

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
                    await room.look_round()

    # For the host.

    def overview(self, guest: Guest) -> Overview:
        """List the tables, the oldest first so that no row moves, and for the host the guests."""
        rooms = [room for room in self._rooms.values() if room.view.seating.places]
        tables = [room.view.listing_for(guest, room.listing) for room in rooms]
        return Overview(tables, self._guest_listings(guest) if guest.is_host else None)

    async def remove_guest(self, guest_id: str) -> None:
        """Take a guest's seats and close their pages. They stay out until hosting starts again."""
        pages = [page for page in self.pages if guest_id in page.guest.ids]
        guest = pages[0].guest if pages else Guest((guest_id,))
        self._removed.update(guest.ids)
        for page in pages:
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
                page.problem = why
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

    def _guest_listings(self, host: Guest) -> list[GuestListing]:
        """List everyone who has a seat, and then everyone else who has a page open."""
        one_id = {each: page.guest.id for page in self.pages for each in page.guest.ids}
        names: dict[str, dict[str, None]] = {}
        where: dict[str, str] = {}
        for room in self._rooms.values():
            for place in room.view.seating.places:
                if guest := one_id.get(place.owner, place.owner):
                    names.setdefault(guest, {})[shorten(place.name)] = None
                    where[guest] = f"away from the table of {room.listing.players}"
        for page in self.pages:
            names.setdefault(page.guest.id, {f"Someone at {page.address or 'this computer'}": None})
            where[page.guest.id] = "choosing a table"
            if page in self._room_of:
                where[page.guest.id] = f"at the table of {self._room_of[page].listing.players}"
        hosts = {*host.ids, *(page.guest.id for page in self.pages if page.guest.is_host)}
        return [GuestListing(id, listed(names[id]), where[id]) for id in names if id not in hosts]

    # Requests.

    async def _obey(self, page: Page, request: Request) -> None:
        match request:
            case Hello(table=code) | requests.Look(table=code):
                self._look(page, code)
            case requests.Ping(hidden=hidden):
                was_hidden, page.is_hidden = page.is_hidden, hidden
                if page in self._room_of and hidden != was_hidden:
                    self._room_of[page].call_the_roll()
            case requests.NewTable(name=name):
                await self._make_table(page, new_name(name))
            case requests.Join(table=code, name=name):
                new_name(name)  # so that a bad one is refused before the page is moved
                self.lobby.check_may_sit(page.guest, self.lobby.tables.get(code))
                self._look(page, code)
                await self._ask_table(page, request)
            case requests.RemoveGuest() | requests.CloseTable() if not page.guest.is_host:
                raise RollholdError("Only the host can do that.")
            case requests.RemoveGuest(guest=guest_id):
                await self.remove_guest(guest_id)
            case requests.CloseTable(table=code):
                await self.close_table(code)
            case requests.Dismiss(table=code):
                if room := self._rooms.get(code):
                    await room.change(partial(room.table.handle, page.guest, request))
            case requests.ChangeSeat():
                await self._change_seat(page, request)
            case _:
                await self._ask_table(page, request)

    async def _make_table(self, page: Page, name: str) -> None:
        if page not in self._room_of:  # otherwise this is the second half of a double tap
            room = self._add_room(self.lobby.new_table(page.guest, page.address))
            self._move(page, room)
            await self._ask_table(page, requests.Join(room.table.code, name))

    async def _change_seat(self, page: Page, request: requests.ChangeSeat) -> None:
        room = self._room_of.get(page)
        if room and request.action in (SeatAction.CLAIM, SeatAction.TAKE_BACK):
            self.lobby.check_may_sit(page.guest, room.table)
        await self._ask_table(page, request)
        if room and request.action is SeatAction.GIVE_UP:
            if not room.view.seating.owned_by(page.guest):
                self._move(page, None)
            await self._close_if_empty(room)

    async def _ask_table(self, page: Page, request: TableRequest) -> None:
        if not (room := self._room_of.get(page)):
            raise RollholdError(page.problem or CLOSED)
        await room.change(partial(room.table.handle, page.guest, request))

    async def _close_if_empty(self, room: Room) -> None:
        if not room.view.seating.owners:
            await self.close_table(
                room.table.code, "Its last player has left, so that table has closed."
            )

    # Moving pages about.

    def _look(self, page: Page, code: str) -> None:
        self._move(page, self._rooms.get(code))
        if code and page not in self._room_of:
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

    def _send_away(self, page: Page, farewell: Farewell) -> None:
        page.farewell = farewell
        self.leave(page)
        page.has_news.set()

    def _has_seat(self, guest: Guest) -> bool:
        return bool(self.lobby.tables_of(guest))

    def _add_room(self, table: HostedTable) -> Room:
        self._rooms[table.code] = Room(table, self._solver, self._tell_first_page)
        return self._rooms[table.code]

    def _tell_first_page(self) -> None:
        for page in self.pages:
            if page not in self._room_of:
                page.has_news.set()
