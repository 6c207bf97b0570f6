"""Starts and stops the server, and knows its link."""

import asyncio
import errno
import re
import socket
import threading
import time
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import ifaddr
import uvicorn

from rollhold.app.hosting.lobby import Lobby
from rollhold.errors import RollholdError, quoted
from rollhold.storage.settings import Setting
from rollhold.storage.store import Store
from rollhold.system.lock import locked
from rollhold.ui.web.hub import Hub
from rollhold.ui.web.server import LARGEST_MESSAGE, MOST_CONNECTIONS, make_app

USUAL_PORT = 7077
_PORT = Setting[int]("host port", USUAL_PORT, lambda n: int(n) if 0 < n < 65000 else USUAL_PORT)
_VIRTUAL = re.compile("(?i)docker|br-|veth|virbr|vmnet|vbox|tun|utun|tailscale|.*virtual")
NO_NETWORK = (
    "This computer is on no network, so only it can open the link. "
    "Join a Wi-Fi network or a phone's hotspot, and host again."
)


def addresses() -> list[str]:
    """This machine's addresses on its networks, the likeliest first. Nothing is contacted."""
    found = [
        (ip.ip, bool(_VIRTUAL.match(adapter.nice_name)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]

    def unlikeliness(each: tuple[str, bool]) -> tuple[bool, bool]:
        address, is_virtual = each
        return is_virtual, not address.startswith("192.168.")  # as home routers give out

    return [address for address, _ in sorted(found, key=unlikeliness)]


class Hosting:
    """A server on its own thread, from now until `close`."""

    def __init__(
        self,
        store: Store,
        local: bool = False,
        port: int | None = None,
        public_url: str = "",
        new_key: bool = False,
    ) -> None:
        self._public_url = _checked(public_url)
        self.notes: list[str] = []
        with ExitStack() as cleanup:
            cleanup.enter_context(store.database.held_open())
            (folder := store.path.with_name("hosting")).mkdir(exist_ok=True)
            if not cleanup.enter_context(locked(folder, exclusive=True, timeout=0.5)):
                raise RollholdError(
                    "Rollhold is hosting already, in another window or terminal. "
                    "Use its link, or stop it."
                )
            listener = cleanup.enter_context(self._listen(store, local, port))
            self._addresses = [] if local else addresses()
            if not (local or self._addresses):
                self.notes.append(NO_NETWORK)
            self.hub = Hub(Lobby(store))
            if new_key:
                self.hub.lobby.replace_key()
            self._start(listener)
            self._cleanup = cleanup.pop_all()

    @property
    def own_link(self) -> str:
        return f"http://127.0.0.1:{self.port}/{self.hub.lobby.key}/"

    @property
    def links(self) -> list[str]:
        """The one to share comes first."""
        bases = [self._public_url] if self._public_url else []
        bases += [f"http://{address}:{self.port}" for address in self._addresses]
        return [f"{base}/{self.hub.lobby.key}/" for base in bases] or [self.own_link]

    def wait(self) -> None:
        while self._thread.is_alive():
            time.sleep(0.2)  # unlike join, Ctrl-C interrupts this on Windows too

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join()
        self._cleanup.close()

    def _listen(self, store: Store, local: bool, port: int | None) -> socket.socket:
        """By default on the same port as last time, so that the link stays the same."""
        usual = store.setting(_PORT)
        for each in range(usual, usual + 20) if port is None else [port]:
            try:
                listener = socket.create_server(("127.0.0.1" if local else "", each), backlog=1024)
            except OSError as error:
                problem = "is taken" if error.errno == errno.EADDRINUSE else "cannot be used"
                continue
            self.port: int = listener.getsockname()[1]
            store.save_setting(_PORT, self.port)
            if port is None and each != usual:
                self.notes.append(f"Port {usual} is taken, so this link has port {each}.")
            return listener
        raise RollholdError(
            f"Port {port or usual} {problem}. Choose another with "
            f"--port{', or leave that out' if port else ''}."
        )

    def _start(self, listener: socket.socket) -> None:
        config = uvicorn.Config(
            make_app(self.hub, self._public_url),
            log_config=None,
            log_level="error",
            lifespan="off",
            server_header=False,
            proxy_headers=False,
            ws="websockets-sansio",
            ws_max_size=LARGEST_MESSAGE,
            ws_per_message_deflate=False,  # it would take far more memory than the tables do
            ws_ping_interval=10,  # to find phones that have gone without a word
            ws_ping_timeout=10,
            limit_concurrency=3 * MOST_CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)

        async def serve() -> None:
            house = asyncio.create_task(self.hub.keep_house())
            await self._server.serve([listener])
            house.cancel()

        self._thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
        self._thread.start()


def _checked(public_url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(public_url)
        if not public_url or (parts.scheme in ("http", "https") and parts.hostname):
            return public_url.rstrip("/")
    raise RollholdError(
        f"A public address is like https://dice.example.org, not {quoted(public_url)}."
    )
