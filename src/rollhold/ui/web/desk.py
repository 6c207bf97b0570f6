"""Serves the desk to this machine's browser.

GET  screen?student=KEY    a screen, as HTML
POST do                    a request, as JSON. The answer is the screen that follows
GET  version               changes whenever a screen may have
GET  file?student=KEY&file=NAME    one of their files, or with no student, one to upload
"""

import hmac
import secrets
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from rollhold.app.desk.desk import Desk, Reply
from rollhold.app.desk.requests import Address, read_ask
from rollhold.app.desk.views import Kind
from rollhold.errors import RollholdError
from rollhold.storage.settings import Setting
from rollhold.storage.store import Store
from rollhold.ui.reports.desk_screens import report_css, screen_html
from rollhold.ui.reports.hand_back import hand_back
from rollhold.ui.web import door
from rollhold.ui.web.serving import THIS_MACHINE, TYPES, ServerThread, files_in, listen

USUAL_PORT = 7177
_SECRET = Setting[str]("desk secret", "", str)
_WRONG_LINK = "This link does not work. Use the one that `rollhold mark` printed."
_HEADERS = door.headers_with("connect-src 'self'; frame-src 'self'")
# Only the desk's own page may show a student's file. A browser's viewer needs no other policy.
_FILE_HEADERS = _HEADERS | {"Content-Security-Policy": "frame-ancestors 'self'"}


class DeskServer:
    """A desk and its server, from now until `close`. Call `desk.keep_up` meanwhile."""

    def __init__(self, folder: Path, store: Store, port: int | None) -> None:
        self._run, key = secrets.token_hex(4), _key_for(folder, store)
        self._files = files_in("desk_page") | {"report.css": report_css().encode()}
        self._files |= {name: files_in("static")[name] for name in ("dom.js", "icon.svg")}
        with ExitStack() as cleanup:
            desk = Desk(folder, lambda final, outcome: hand_back(final, outcome).warnings)
            self.desk = cleanup.enter_context(closing(desk))
            listener = cleanup.enter_context(listen(THIS_MACHINE, port, USUAL_PORT))
            self.link = f"http://{THIS_MACHINE}:{listener.getsockname()[1]}/{key}/"
            routes = [
                Route("/{key}/screen", self._screen),
                Route("/{key}/do", self._do, methods=["POST"]),
                Route("/{key}/version", self._version),
                Route("/{key}/file", self._students_file),
                Route("/{key}/{name:path}", self._own_file),
            ]
            app = door.guarded(Starlette(routes=routes), lambda: key, "", _WRONG_LINK)
            server = ServerThread(app, ws="none", proxy_headers=False)
            server.start(listener)
            cleanup.callback(server.stop)
            self._cleanup = cleanup.pop_all()

    def close(self) -> None:
        self._cleanup.close()

    def _screen(self, request: Request) -> Response:
        return self._drawn(Reply(_address_in(request)))

    async def _do(self, request: Request) -> Response:
        try:
            reply = await run_in_threadpool(self.desk.do, read_ask(await request.body()))
        except RollholdError as error:
            return PlainTextResponse(str(error), 422, _HEADERS)
        return await run_in_threadpool(self._drawn, reply)

    async def _version(self, request: Request) -> Response:
        return PlainTextResponse(self._version_now(), headers=_HEADERS)

    def _version_now(self) -> str:
        return f"{self._run}-{self.desk.version}"

    def _drawn(self, reply: Reply) -> Response:
        version = self._version_now()  # taken first, so that a change meanwhile is not missed
        try:
            screen = self.desk.screen(reply.address)
        except RollholdError as error:
            return PlainTextResponse(str(error), 422, _HEADERS)
        html = screen_html(screen, self.desk.final.cache, version, reply.message)
        return HTMLResponse(html.encode(errors="replace"), headers=_HEADERS)

    def _students_file(self, request: Request) -> Response:
        if not (found := self.desk.file(_address_in(request))):
            return door.refusal("There is no such file now.", 404)
        path, kind = found
        if kind in (Kind.PDF, Kind.PICTURE):
            return FileResponse(path, headers=_FILE_HEADERS)
        # Any other may be a page or a script, so it is only ever saved.
        return FileResponse(path, 200, _HEADERS, "application/octet-stream", filename=path.name)

    async def _own_file(self, request: Request) -> Response:
        name = request.path_params["name"].rpartition("/")[2] or "index.html"
        if name not in self._files:
            return door.refusal(_WRONG_LINK, 404)
        return Response(self._files[name], 200, _HEADERS, TYPES[Path(name).suffix])


def _address_in(request: Request) -> Address:
    return msgspec.convert(dict(request.query_params), Address)


def _key_for(folder: Path, store: Store) -> str:
    """Return the key of one assignment's desk, which is the same each time, so a tab can go on.

    It is not kept in the assignment's folder, which may be shared.
    """
    if not (secret := store.setting(_SECRET)):
        store.save_setting(_SECRET, secret := secrets.token_hex())
    return hmac.new(secret.encode(), bytes(folder.resolve()), "sha256").hexdigest()[:24]
