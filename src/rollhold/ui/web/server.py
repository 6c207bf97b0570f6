"""The page and its socket, behind the checks on who gets in."""

import asyncio
import hmac
import re
import socket
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import Request as PageRequest
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from rollhold.ui.colours import DARK, LIGHT, Colours
from rollhold.ui.web.hub import Guest, Hub

MOST_CONNECTIONS = 600
LARGEST_MESSAGE = 4096  # bytes
RATE, BURST = 20, 60  # messages a second from one page, and at once
SILENCE = 75  # seconds. Even a page in a hidden tab says something once a minute
FULL, TOO_FAST = 4001, 4002  # codes for closing a socket; the page shows the reason

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # the address holds the key
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _files() -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in (Path(__file__).parent / "static").iterdir()}
    dark = f"@media (prefers-color-scheme: dark) {{ {_variables(DARK)} }}"
    return files | {"colours.css": f"{_variables(LIGHT)}\n{dark}".encode()}


def _variables(colours: Colours) -> str:
    """The window's own colours, for the style sheet."""
    named = colours._asdict()
    named |= {f"player{player}": colour for player, colour in enumerate(named.pop("players"))}
    return (
        ":root { "
        + " ".join(f"--{name.replace('_', '-')}: {value};" for name, value in named.items())
        + " }"
    )


def make_app(hub: Hub, public_url: str = "") -> ASGIApp:
    files = _files()

    async def page(request: PageRequest) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in files:
            return Response(status_code=404)
        return Response(files[name], headers=_HEADERS, media_type=_TYPES[Path(name).suffix])

    routes = [
        Route("/{key}/", page),
        WebSocketRoute("/{key}/socket", partial(_converse, hub)),
        Route("/{key}/{name}", page),
    ]
    inner = Starlette(routes=routes)

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if refusal := _refusal(scope, hub.lobby.key, public_url):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await PlainTextResponse(refusal, 403, _HEADERS)(scope, receive, send)
        else:
            await inner(scope, receive, send)

    return guarded


def _refusal(scope: Scope, key: str, public_url: str) -> str:
    given = scope["path"].removeprefix("/").partition("/")[0]
    if not hmac.compare_digest(given.encode(errors="replace"), key.encode()):
        return "This link does not work. Ask your host for theirs."
    headers, public = Headers(scope=scope), urlsplit(public_url.lower())
    host, origin = headers.get("host", "").lower(), headers.get("origin")
    # Another site could point its own name at this machine. It cannot do that with an address.
    name, ours = re.sub(r":\d+$", "", host), socket.gethostname().lower()
    is_address = re.fullmatch(r"[0-9.]+|\[[0-9a-f:.]+\]", name)
    if not (is_address or name in ("localhost", ours, f"{ours}.local", public.hostname)):
        return "Rollhold is not hosted under this name. The host can allow it with --public-url."
    origins = [f"http://{host}", *([f"{public.scheme}://{public.netloc}"] if public_url else [])]
    if origin not in origins and (origin or scope["type"] == "websocket"):
        return "Only Rollhold's own page may ask that."
    return ""


async def _converse(hub: Hub, connection: WebSocket) -> None:
    await connection.accept()
    if len(hub.guests) >= MOST_CONNECTIONS:
        await connection.close(FULL, "The host has no room for more people just now.")
        return
    guest, key = Guest(), hub.lobby.key
    hub.guests.add(guest)
    telling = asyncio.create_task(_tell(hub, guest, connection, key))
    allowance, last = float(BURST), time.monotonic()
    try:
        while (message := await asyncio.wait_for(connection.receive(), SILENCE))[
            "type"
        ] == "websocket.receive":
            now = time.monotonic()
            allowance, last = min(BURST, allowance + (now - last) * RATE) - 1, now
            if allowance < 0:
                await connection.close(TOO_FAST, "That was too many requests at once.")
            if allowance < 0 or key != hub.lobby.key:
                break
            await hub.hear(guest, message.get("text") or "")
    except (TimeoutError, WebSocketDisconnect, RuntimeError):  # the last, if it is already closed
        pass
    finally:
        telling.cancel()
        hub.leave(guest)


async def _tell(hub: Hub, guest: Guest, connection: WebSocket, key: str) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while await guest.has_news.wait() and key == hub.lobby.key:
            guest.has_news.clear()
            await connection.send_json(hub.news_for(guest))
        await connection.close()
