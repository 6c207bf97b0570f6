"""Serves the page's files, and holds a conversation with each page over its socket."""

import asyncio
import io
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import msgspec
import segno
from starlette.applications import Starlette
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket, WebSocketDisconnect

from rollhold.app.hosting.lobby import Lobby
from rollhold.app.hosting.requests import Hello, read_request
from rollhold.errors import RollholdError
from rollhold.ui.colours import DARK, LIGHT, Colours
from rollhold.ui.web import door
from rollhold.ui.web.hub import Hub
from rollhold.ui.web.pages import NEW_LINK, OUT_OF_DATE, TOO_FAST, Page
from rollhold.ui.web.serving import TYPES, files_in
from rollhold.ui.web.skunk_room import SkunkRoom

LARGEST_MESSAGE = 4096  # bytes
RATE, BURST = 20, 60  # messages a second from one page, and at once
GREETING = 10  # seconds in which a new page must say whose it is
SILENCE = 75  # seconds. Even a page in a hidden tab says something once a minute

PUPILS_PAGE, PROJECTORS_PAGE = "skunk", "projector"  # the ends of Skunk's two links
_PAGES = {
    "": "index.html",
    PUPILS_PAGE: "skunk/phone.html",
    PROJECTORS_PAGE: "skunk/projector.html",
}

Listener = Hub | SkunkRoom  # what hears a page's requests, and gives it news

# What a socket raises once the page has gone. RuntimeError means that it is already closed.
_GONE = (TimeoutError, WebSocketDisconnect, RuntimeError)


def make_app(
    hub: Hub, skunk: SkunkRoom, public_url: str, link_for: Callable[[str], str]
) -> ASGIApp:
    """Make the web application. `link_for` gives the link to share, from a page's host's name."""
    files = _files()

    async def file(request: Request) -> Response:
        name, host = request.path_params["name"], request.headers["host"]
        if (bare := door.without_punctuation(name)) != name and bare in _PAGES:
            return RedirectResponse(f"{'../' * name.count('/')}{bare}")
        name = _PAGES.get(name, name)
        if name == "qr.svg":
            content = _qr_code(f"{link_for(host)}#{request.query_params.get('table', '')[:20]}")
        elif name == "skunk/qr.svg":
            content = _qr_code(f"{link_for(host)}{PUPILS_PAGE}")
        elif name in files:
            content = files[name]
        else:
            return door.refusal(door.WRONG_LINK, 404)
        return Response(content, 200, door.headers_for(host, public_url), TYPES[Path(name).suffix])

    def socket_to(listener: Listener, page: str) -> Callable[[WebSocket], Awaitable[None]]:
        async def socket(connection: WebSocket) -> None:
            host = connection.headers["host"]
            await _converse(listener, connection, hub.lobby, lambda: f"{link_for(host)}{page}")

        return socket

    routes = [
        WebSocketRoute("/{key}/socket", socket_to(hub, "")),
        WebSocketRoute("/{key}/skunk/socket", socket_to(skunk, PUPILS_PAGE)),
        Route("/{key}/{name:path}", file),
    ]
    app = GZipMiddleware(Starlette(routes=routes))
    return door.guarded(app, lambda: hub.lobby.key, public_url, door.WRONG_LINK)


def _files() -> dict[str, bytes]:
    dark = f"@media (prefers-color-scheme: dark) {{ {_variables(DARK)} }}"
    return files_in("static") | {"colours.css": f"{_variables(LIGHT)}\n{dark}".encode()}


def _variables(colours: Colours) -> str:
    """Write the window's own colours for the style sheet."""
    named = colours._asdict()
    named |= {f"player{player}": colour for player, colour in enumerate(named.pop("players"))}
    variables = (f"--{name.replace('_', '-')}: {value};" for name, value in named.items())
    return f":root {{ {' '.join(variables)} }}"


def _qr_code(link: str) -> bytes:
    picture = io.BytesIO()
    segno.make(link, micro=False).save(picture, "svg", border=3, light="white", omitsize=True)
    return picture.getvalue()


async def _converse(
    listener: Listener, connection: WebSocket, lobby: Lobby, link: Callable[[], str]
) -> None:
    """Let a page in, and pass on its requests until it goes."""
    with suppress(*_GONE):
        await connection.accept()
        hello = await _greeting(connection)
        if hello is None or connection.path_params["key"] != lobby.key:
            farewell = NEW_LINK if hello else OUT_OF_DATE
            await connection.close(*farewell)
            return
        page = listener.admit(hello, _address_of(connection))
        telling = asyncio.create_task(_tell(listener, page, connection, link))
        try:
            async for text in _messages(connection):
                if not page.farewell:
                    await listener.hear(page, text)
        finally:
            telling.cancel()
            listener.leave(page)


async def _greeting(connection: WebSocket) -> Hello | None:
    """Wait for a page's first request, and return it if it is a Hello.

    Return None for anything else, such as a request from a page of an earlier release.
    """
    message = await asyncio.wait_for(connection.receive(), GREETING)
    with suppress(RollholdError):
        if isinstance(request := read_request(message.get("text") or ""), Hello):
            return request
    return None


async def _messages(connection: WebSocket) -> AsyncIterator[str]:
    """Yield what a page sends, until it goes or sends too fast."""
    allowance, last = float(BURST), time.monotonic()
    while True:
        message = await asyncio.wait_for(connection.receive(), SILENCE)
        if message["type"] != "websocket.receive":
            return
        now = time.monotonic()
        allowance, last = min(BURST, allowance + (now - last) * RATE) - 1, now
        if allowance < 0:
            await connection.close(*TOO_FAST)
            return
        yield message.get("text") or ""


async def _tell(
    listener: Listener, page: Page, connection: WebSocket, link: Callable[[], str]
) -> None:
    with suppress(*_GONE):
        while await page.has_news.wait():
            page.has_news.clear()
            if page.farewell:
                await connection.close(*page.farewell)
                return
            await connection.send_text(
                msgspec.json.encode(listener.news_for(page, link())).decode()
            )


def _address_of(connection: WebSocket) -> str | None:
    """Return a page's network address, or None if it is on this machine."""
    with suppress(ValueError):  # a proxy can send any text
        if connection.client and not ip_address(connection.client.host).is_loopback:
            return connection.client.host
    return None
