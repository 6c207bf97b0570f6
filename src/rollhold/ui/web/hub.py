"""Carries requests from guests to tables, and views back. It gives each table a clock.

All of this runs on one thread. Whatever saves or solves is sent to another, so that it holds up
only its own table.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from rollhold.app.coach import Coach
from rollhold.app.hosting.lobby import Lobby, is_abandoned
from rollhold.app.hosting.requests import MOST_SECRETS, Request
from rollhold.app.hosting.table import HostedTable
from rollhold.app.hosting.views import Shown, TableView, listing
from rollhold.errors import RollholdError
from rollhold.games.words import listed
from rollhold.play.names import new_name, shorten
from rollhold.progress import no_progress
from rollhold.solver import solve

PAUSE = 1.3  # seconds before a move that nobody asked for, with the time that dice tumble
LOOK_ROUND = 1.0  # seconds between looks at who has gone


class Guest:
    """One page in one browser."""

    def __init__(self) -> None:
        self.secrets: set[str] = set()
        self.room: Room | None = None  # None on the first page
        self.problem = ""
        self.has_news = asyncio.Event()  # a slow guest skips to the latest view, so none pile up


class Room:
    """A table, with those who are looking at it."""

    def __init__(self, table: HostedTable) -> None:
        self.table, self.view = table, TableView(table)
        self.listing = listing(table)
        self.guests: set[Guest] = set()
        self.lock = asyncio.Lock()
        self.chores: dict[str, asyncio.Task[None]] = {}
        self.away: list[bool] = []

    def tell_all(self) -> None:
        for guest in self.guests:
            guest.has_news.set()


class Hub:
    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self.guests: set[Guest] = set()
        self._rooms = {code: Room(table) for code, table in lobby.tables.items()}
        self._solver = ThreadPoolExecutor(2)

    def people(self) -> list[str]:
        """Who is here, a line for each table. Any thread may ask."""
        return [
            f"{room.listing['title']}: {listed(here)}"
            for room in list(self._rooms.values())
            if (here := [shorten(p.seat.name) for p in room.table.places if p.gone_since is None])
        ]

    def news_for(self, guest: Guest) -> Shown:
        problem, guest.problem = guest.problem, ""
        if guest.room:
            return {"table": guest.room.view.for_guest(guest.secrets), "problem": problem}
        rooms = reversed(self._rooms.values())
        tables = [
            r.listing | {"mine": bool(r.table.owned(guest.secrets))}
            for r in rooms
            if r.table.places
        ]
        return {"tables": tables, "problem": problem}

    async def hear(self, guest: Guest, text: str) -> None:
        try:
            await self._obey(guest, Request(text))
        except RollholdError as problem:
            guest.problem = str(problem)
        guest.has_news.set()

    def leave(self, guest: Guest) -> None:
        self._move(guest, None)
        self.guests.discard(guest)

    async def keep_house(self) -> None:
        """Runs for as long as the server does."""
        for room in self._rooms.values():
            self._start_chores(room)
        while True:
            await asyncio.sleep(LOOK_ROUND)
            for room in list(self._rooms.values()):
                if is_abandoned(room.table) and not room.lock.locked():
                    await self._close(room)
                elif (away := [place.is_away for place in room.table.places]) != room.away:
                    room.away = away
                    room.listing = listing(room.table)
                    room.tell_all()
                    self._tell_first_page()

    async def _obey(self, guest: Guest, request: Request) -> None:
        match request.verb:
            case "look":
                guest.secrets, code = request.secrets, request.get("table", str)
                self._move(guest, self._rooms.get(code))
                if code and not guest.room:
                    raise RollholdError("That table has closed.")
            case "new" | "join":
                await self._seat(guest, request)
            case "ping":
                pass
            case _ if guest.room:
                await self._change(
                    guest.room, partial(guest.room.table.handle, request, guest.secrets)
                )
            case _:
                raise RollholdError("Choose a table first.")

    async def _seat(self, guest: Guest, request: Request) -> None:
        new_name(request.get("name", str))  # so that no table is made for a bad one
        if request.verb == "new":
            table, request.verb = self.lobby.table_for(request.secret), "join"
            if table.code not in self._rooms:
                self._rooms[table.code] = Room(table)
            room = self._rooms[table.code]
        elif not (found := self._rooms.get(request.get("table", str))):
            raise RollholdError("That table has closed.")
        else:
            room = found
        await self._change(room, partial(room.table.handle, request, guest.secrets))
        guest.secrets = {*list(guest.secrets)[:MOST_SECRETS], request.secret}
        self._move(guest, room)

    def _move(self, guest: Guest, room: Room | None) -> None:
        before, guest.room = guest.room, room
        if before:
            before.guests.discard(guest)
        if room:
            room.guests.add(guest)
        for each in filter(None, (before, room)):
            here = {secret for other in each.guests for secret in other.secrets}
            for place in each.table.places:
                place.gone_since = (
                    None if place.secret in here else place.gone_since or time.monotonic()
                )

    async def _change(self, room: Room, change: Callable[[], object]) -> None:
        def work() -> TableView:
            change()
            return TableView(room.table)

        async with room.lock:
            room.view = await asyncio.to_thread(work)
            now = listing(room.table)
        room.tell_all()
        if now != room.listing:
            room.listing = now
            self._tell_first_page()
        self._start_chores(room)

    def _start_chores(self, room: Room) -> None:
        coach = room.table.coach
        for name, is_due, chore in (
            ("play", room.view.is_due, self._play),
            ("solve", coach and coach.wants_solution, self._solve),
        ):
            if coach and is_due and name not in room.chores and room.table.code in self._rooms:
                room.chores[name] = asyncio.create_task(chore(room, coach))

    async def _play(self, room: Room, coach: Coach) -> None:
        referee, moment = coach.referee, room.table.moment
        await asyncio.sleep(PAUSE)
        if referee.table.seat.computer == "perfect":
            await asyncio.get_running_loop().run_in_executor(
                self._solver, referee.get_ready, no_progress
            )

        def play() -> None:
            if moment == room.table.moment and referee.view().due:
                referee.play(referee.think())
                room.table.follow_turn()

        del room.chores["play"]
        await self._change(room, play)

    async def _solve(self, room: Room, coach: Coach) -> None:
        solution = await asyncio.get_running_loop().run_in_executor(
            self._solver, solve, coach.referee.rules
        )
        del room.chores["solve"]
        await self._change(room, partial(coach.use, solution))

    async def _close(self, room: Room) -> None:
        del self._rooms[room.table.code], self.lobby.tables[room.table.code]
        for chore in room.chores.values():
            chore.cancel()
        for guest in list(room.guests):
            self._move(guest, None)
            guest.problem = "That table has closed, as its players have gone."
        self._tell_first_page()
        async with room.lock:
            await asyncio.to_thread(self.lobby.close, room.table)

    def _tell_first_page(self) -> None:
        for guest in self.guests:
            if guest.room is None:
                guest.has_news.set()
