"""A table with the pages that are looking at it, and the clock that plays its computers.

Whatever saves or solves is sent to another thread, so that it holds up only its own table.
"""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor
from functools import partial

from rollhold.app.hosting.game import HostedGame
from rollhold.app.hosting.table import HostedTable
from rollhold.app.hosting.views import TableView
from rollhold.progress import no_progress
from rollhold.solver import solve
from rollhold.ui.web.pages import Page

PAUSE = 1.3  # seconds before a move that nobody asked for, with the time that dice tumble


class Room:
    """`relisted` is called whenever the table's row in the list of tables may have changed."""

    def __init__(self, table: HostedTable, solver: Executor, relisted: Callable[[], None]) -> None:
        self.table, self.view = table, TableView(table)
        self.listing = self.view.listing()
        self.pages: set[Page] = set()
        self.lock = asyncio.Lock()  # held while the table is being changed
        self._solver, self._relisted = solver, relisted
        self._chores: dict[str, asyncio.Task[None]] = {}
        self._away: list[bool] = []
        self._is_closed = False

    def call_the_roll(self) -> None:
        """Tell the table who is here."""
        self.table.seating.attendance.update(
            here=[page.guest for page in self.pages],
            looking=[page.guest for page in self.pages if not page.is_hidden],
            owners=self.table.seating.owners,
        )
        if not self.view.seating.has_started:  # a waiting room shows that someone is joining
            self._tell_all()

    async def change(self, change: Callable[[], object]) -> None:
        """Change the table, one change at a time, and then tell every page."""
        async with self.lock:
            before = self.view.seating
            if not self._is_closed:
                try:
                    await asyncio.to_thread(self._apply, change)
                finally:
                    now = self.view.seating
                    self._tell_all(
                        relist=(now.places, now.unread) != (before.places, before.unread)
                    )
                    self.start_chores()

    async def look_round(self) -> None:
        """Notice whatever has changed only because time has passed."""
        seating = self.view.seating
        away = [seating.is_away(player) for player in range(len(seating.places))]
        away.append(seating.is_stalled)
        if self.table.is_waiting_on_time:
            await self.change(self.table.look_round)
        elif away != self._away or self.view.listing() != self.listing:
            self._tell_all()
        self._away = away

    async def close(self) -> None:
        self._is_closed = True
        for chore in self._chores.values():
            chore.cancel()
        async with self.lock:
            await asyncio.to_thread(self.table.close)

    def start_chores(self) -> None:
        """Start the computer's move, or the solving that the coach needs, if either is due."""
        if (game := self.table.game) and not self._is_closed:
            if moment := self.view.due_at:
                self._start("play", partial(self._play, game, moment))
            if game.coach.wants_solution:
                self._start("solve", partial(self._solve, game))

    def _start(self, name: str, chore: Callable[[], Coroutine[None, None, None]]) -> None:
        if name not in self._chores:
            self._chores[name] = asyncio.create_task(chore())

    async def _play(self, game: HostedGame, moment: str) -> None:
        await asyncio.sleep(PAUSE)
        if game.referee.table.seat.computer == "perfect":
            loop = asyncio.get_running_loop()
            await loop.run_in_executor(self._solver, game.referee.get_ready, no_progress)
        del self._chores["play"]
        await self.change(partial(self.table.play_due_move, moment))

    async def _solve(self, game: HostedGame) -> None:
        loop = asyncio.get_running_loop()
        solution = await loop.run_in_executor(self._solver, solve, game.referee.rules)
        del self._chores["solve"]
        await self.change(partial(game.coach.borrow, solution))

    def _apply(self, change: Callable[[], object]) -> None:
        try:
            change()
        finally:  # even a request that is refused may have done a part of its work
            self.view = TableView(self.table)

    def _tell_all(self, relist: bool = False) -> None:
        for page in self.pages:
            page.has_news.set()
        before, self.listing = self.listing, self.view.listing()
        if relist or self.listing != before:
            self._relisted()
