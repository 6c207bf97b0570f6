"""Starts and stops the server, knows its links, and takes the host's orders to it."""

import asyncio
import socket
import time
from collections.abc import Coroutine
from contextlib import ExitStack
from typing import TypeVar

from rollhold.app.hosting.guests import Guest
from rollhold.app.hosting.lobby import Lobby
from rollhold.app.hosting.news import Overview
from rollhold.errors import RollholdError
from rollhold.storage.settings import Setting
from rollhold.storage.store import Store
from rollhold.system.lock import locked
from rollhold.ui.web.addresses import Addresses
from rollhold.ui.web.hub import Hub
from rollhold.ui.web.pages import room_for_pages
from rollhold.ui.web.server import LARGEST_MESSAGE, PROJECTORS_PAGE, PUPILS_PAGE, make_app
from rollhold.ui.web.serving import THIS_MACHINE, ServerThread, listen
from rollhold.ui.web.skunk_room import SkunkRoom

Result = TypeVar("Result")
USUAL_PORT = 7077
_PORT = Setting[int]("host port", USUAL_PORT, lambda n: int(n) if 0 < n < 65000 else USUAL_PORT)


class Hosting:
    """A server on its own thread, from now until `close`."""

    def __init__(
        self,
        store: Store,
        local: bool = False,
        port: int | None = None,
        public_url: str = "",
        new_key: bool = False,
        adapter: str = "",
    ) -> None:
        self.addresses = Addresses(store, local, public_url, adapter)
        self.notes = [self.addresses.note] if self.addresses.note else []
        with ExitStack() as cleanup:
            cleanup.enter_context(store.database.held_open())
            (folder := store.path.with_name("hosting")).mkdir(exist_ok=True)
            if not cleanup.enter_context(locked(folder, exclusive=True, timeout=0.5)):
                raise RollholdError(
                    "Rollhold is hosting already, in another window or terminal. "
                    "Use its link, or stop it."
                )
            listener = cleanup.enter_context(self._listen(store, local, port))
            self.hub = Hub(Lobby(store), room_for_pages())
            self.skunk = SkunkRoom(store, self.hub)
            self._start(listener, new_key)
            self._cleanup = cleanup.pop_all()

    # Links.

    def link_at(self, address: str) -> str:
        return f"http://{address}:{self.port}/{self.hub.lobby.key}/"

    @property
    def link(self) -> str:
        """The link to share."""
        public_url, route = self.addresses.public_url, self.addresses.chosen
        if public_url:
            return f"{public_url}/{self.hub.lobby.key}/"
        return self.link_at(route.address if route else THIS_MACHINE)

    @property
    def hosts_link(self) -> str:
        """The host's own link, whose page can also remove guests and close tables."""
        return f"{self.link}#host={self.hub.lobby.host_key}"

    @property
    def pupils_link(self) -> str:
        """The link to share for Skunk."""
        return f"{self.link}{PUPILS_PAGE}"

    @property
    def projectors_link(self) -> str:
        """The host's own link for Skunk."""
        return f"{self.link}{PROJECTORS_PAGE}#host={self.hub.lobby.host_key}"

    def _link_for(self, host: str) -> str:
        """Return the link for a guest to pass on: one that has worked for them, if it can."""
        is_known = any(host == f"{route.address}:{self.port}" for route in self.addresses.routes)
        use_own = is_known and not self.addresses.public_url
        return self.link_at(host.rpartition(":")[0]) if use_own else self.link

    # The host's orders. They may come from any thread.

    def overview(self) -> Overview:
        async def look() -> Overview:
            return self.hub.overview(Guest((), is_host=True))

        return self._run(look())

    def remove_guest(self, guest_id: str) -> None:
        self._run(self.hub.remove_guest(guest_id))

    def close_table(self, code: str) -> None:
        self._run(self.hub.close_table(code))

    def start_afresh(self) -> None:
        self._run(self._start_afresh())

    def wait(self) -> None:
        while self._server.is_running:
            time.sleep(0.2)  # unlike join, Ctrl-C interrupts this on Windows too

    def close(self) -> None:
        """Stop the server, and make a last try at saving whatever could not be saved before."""
        self._server.stop()
        for table in self.hub.lobby.tables.values():
            table.put_away()
        self.skunk.put_away()
        self._cleanup.close()

    async def _start_afresh(self) -> None:
        await self.hub.start_afresh()
        self.skunk.start_afresh()

    def _run(self, work: Coroutine[None, None, Result]) -> Result:
        """Do some work on the server's thread, and wait for it."""
        return asyncio.run_coroutine_threadsafe(work, self._server.loop).result()

    def _listen(self, store: Store, local: bool, port: int | None) -> socket.socket:
        """Open a port: by default the same as last time, so that the link stays the same."""
        usual = store.setting(_PORT)
        listener = listen(THIS_MACHINE if local else "", port, usual)
        self.port: int = listener.getsockname()[1]
        store.save_setting(_PORT, self.port)
        if port is None and self.port != usual:
            self.notes.append(f"Port {usual} is taken, so this link has port {self.port}.")
        return listener

    def _start(self, listener: socket.socket, new_key: bool) -> None:
        public_url = self.addresses.public_url
        self._server = ServerThread(
            make_app(self.hub, self.skunk, public_url, self._link_for),
            proxy_headers=bool(public_url),  # a proxy on this machine passes on guests' addresses
            forwarded_allow_ips=THIS_MACHINE,
            ws="websockets-sansio",
            ws_max_size=LARGEST_MESSAGE,
            ws_per_message_deflate=False,  # it would take far more memory than the tables do
            ws_ping_interval=10,  # to find phones that have gone without a word
            ws_ping_timeout=10,
            limit_concurrency=3 * self.hub.most_pages,
        )
        if new_key:
            self._server.loop.run_until_complete(self._start_afresh())
        chores = self.hub.keep_house(), self.skunk.keep_up()
        self._chores = [self._server.loop.create_task(chore) for chore in chores]
        for task in self._chores:  # or a fault in one would never be reported
            task.add_done_callback(lambda ended: ended.cancelled() or ended.result())
        self._server.start(listener)
