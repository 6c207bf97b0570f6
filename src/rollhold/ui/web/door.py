"""Checks who gets in, and gives a readable page to those who do not."""

import hmac
import re
import socket
from collections.abc import Callable
from html import escape
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from rollhold.ui.web.addresses import local_name

WRONG_LINK = "This link does not work. Ask your host for theirs."
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",  # the address holds the key
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_REFUSAL = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Rollhold</title>
<main><h1>Rollhold</h1><p>{}</p></main>
</html>"""


def guarded(app: ASGIApp, key: Callable[[], str], public_url: str, wrong_link: str) -> ASGIApp:
    """Put an application behind the door. `key` gives the key as it now is."""

    async def behind_the_door(scope: Scope, receive: Receive, send: Send) -> None:
        response = _turn_away(scope, key(), public_url, wrong_link)
        if response and scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await (response or app)(scope, receive, send)

    return behind_the_door


def _turn_away(scope: Scope, key: str, public_url: str, wrong_link: str) -> Response | None:
    """Return the response for a request that may go no further, or None to let it in."""
    given, slash, rest = scope["path"].removeprefix("/").partition("/")
    bare = without_punctuation(given)
    if not hmac.compare_digest(bare.encode(errors="replace"), key.encode()):
        return refusal(wrong_link)
    headers, public = Headers(scope=scope), urlsplit(public_url.lower())
    host, origin = headers.get("host", "").lower(), headers.get("origin")
    # Another site could point its own name at this machine. It cannot do that with an address.
    name, ours = re.sub(r":\d+$", "", host), socket.gethostname().lower()
    is_address = re.fullmatch(r"[0-9.]+|\[[0-9a-f:.]+\]", name)
    if not (is_address or name in ("localhost", ours, local_name(), public.hostname)):
        return refusal("Rollhold is not hosted under this name. The host can add --public-url.")
    origins = [f"http://{host}"]
    if public_url:
        origins.append(f"{public.scheme}://{public.netloc}")
    if origin not in origins and (origin or scope["type"] == "websocket"):
        return refusal("Only Rollhold's own page may ask that.")
    if given != bare or not slash or re.fullmatch(r"[^\w/]+", rest):
        # The address is relative, as a proxy may have put a path of its own in front.
        return RedirectResponse(f"../{key}/" if slash else f"{key}/", headers=_HEADERS)
    return None


def without_punctuation(end: str) -> str:
    """Trim the end of a link, which often takes a sentence's full stop or bracket with it."""
    return re.sub(r"\W+$", "", end)


def refusal(reason: str, status: int = 403) -> Response:
    return HTMLResponse(_REFUSAL.format(escape(reason)), status, _HEADERS)


def headers_for(host: str, public_url: str) -> dict[str, str]:
    """Return the headers for the page's files, when they are fetched under this host's name."""
    # Safari up to 15.6 does not count a WebSocket as 'self', so its address is given as well.
    sockets, public = [f"ws://{host}"], urlsplit(public_url)
    if public_url:
        sockets.append(f"{public.scheme.replace('http', 'ws')}://{public.netloc}")
    return headers_with(f"connect-src 'self' {' '.join(sockets)}")


def headers_with(allowed: str) -> dict[str, str]:
    """Return the headers for a page's files, whose policy allows something more."""
    return _HEADERS | {"Content-Security-Policy": f"{_POLICY}; {allowed}"}
