"""What hosting and the desk share: a port, a server on its own thread, and the page's files."""

import asyncio
import errno
import socket
import threading
from collections.abc import Awaitable, Callable
from pathlib import Path

import uvicorn

from rollhold.errors import RollholdError

THIS_MACHINE = "127.0.0.1"
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def listen(address: str, port: int | None, usual: int) -> socket.socket:
    """Open a port. If none is given, open the usual one, or else one of the next twenty."""
    choices = range(usual, usual + 20) if port is None else [port]
    for each in choices:
        try:
            return socket.create_server((address, each), backlog=1024)
        except OSError as error:
            problem = "is taken" if error.errno == errno.EADDRINUSE else "cannot be used"
    raise RollholdError(
        f"Port {port or usual} {problem}. Choose another with "
        f"--port{', or leave that out' if port else ''}."
    )


def files_in(folder: str) -> dict[str, bytes]:
    """Return each file of a page, under its path within the folder."""
    top = Path(__file__).parent / folder
    return {path.relative_to(top).as_posix(): path.read_bytes() for path in top.rglob("*.*")}


class ServerThread:
    """A web server on its own thread, from `start` until `stop`."""

    def __init__(self, app: Callable[..., Awaitable[None]], **options: object) -> None:
        config = uvicorn.Config(
            app,
            log_config=None,
            log_level="error",
            lifespan="off",
            server_header=False,
            timeout_graceful_shutdown=2,
            **options,  # type: ignore[arg-type]
        )
        self._server, self.loop = uvicorn.Server(config), asyncio.new_event_loop()

    def start(self, listener: socket.socket) -> None:
        def run() -> None:
            with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
                runner.run(self._server.serve([listener]))

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """End the server, and any other task of its loop."""
        self._server.should_exit = True
        self._thread.join()
