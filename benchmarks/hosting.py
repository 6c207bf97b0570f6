"""100 tables and 300 connections on loopback, each table moving once a second."""

import asyncio
import json
import random
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from urllib.request import ProxyHandler, Request, build_opener

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from benchmarks.measuring import report

TABLES, SECONDS, KILLS = 100, 30, 20


class Table:
    """Two players and a watcher. Its game is long, as each player holds on the least."""

    def __init__(self, number):
        self.secrets = [f"{number:016x}{seat:016x}" for seat in range(3)]
        self.code, self.shown, self.delays = "", 0, []

    async def sit(self, link):
        origin = link.rsplit("/", 2)[0]
        self.pages = [
            await connect(f"ws{link[4:]}socket", origin=origin, proxy=None) for _ in range(3)
        ]
        for page in range(3):
            await self.send(page, "Hello", secrets=[self.secrets[page]], table=self.code)
        if not self.code:
            await self.send(0, "NewTable", name="A", is_namesake=True)
            self.code = (await self.until(0, lambda table: True))["code"]
            await self.send(1, "Join", name="B", table=self.code, is_namesake=True)
            await self.send(2, "Look", table=self.code)
            await self.until(0, lambda table: table["sitters"][1:])
            await self.send(0, "Start")
        for page in range(3):
            self.board = (await self.until(page, lambda table: table["board"]))["board"]
        return self.shown - self.board["moves"]

    async def send(self, page, verb, **fields):
        await self.pages[page].send(json.dumps({"do": verb, **fields}))

    async def until(self, page, wanted):
        async with asyncio.timeout(30):
            while not (
                (table := json.loads(await self.pages[page].recv()).get("table")) and wanted(table)
            ):
                pass
        return table

    async def play(self, seconds):
        await asyncio.sleep(random.random())
        for _ in range(seconds):
            board, at, start = self.board, self.board["at"], time.perf_counter()
            if board["ending"]:
                return
            action = "stop" if board["stop"]["allowed"] else "roll"
            await self.send(board["player"], "Move", at=at, action=action, sure=True)
            for page in range(3):
                table = await self.until(page, lambda table, at=at: table["board"]["at"] != at)
                self.board, self.shown = table["board"], table["board"]["moves"]
            self.delays.append(time.perf_counter() - start)
            await asyncio.sleep(1 - self.delays[-1])


def serve(*options):
    command = [sys.executable, "-m", "rollhold", "host", "--local", *options]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
    return server, server.stdout.readline().split()[-1]


async def measure():
    tables, lost = [Table(number) for number in range(TABLES)], 0
    server, link = serve("--port", "0")
    try:
        for table in tables:
            await table.sit(link)
        await asyncio.gather(*(table.play(SECONDS) for table in tables))
        delays = [1000 * delay for table in tables for delay in table.delays]
        status = Path(f"/proc/{server.pid}/status").read_text(encoding="ascii")
        memory = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
        figure = (
            f"{median(delays):.0f} ms; 95% within {quantiles(delays, n=20)[-1]:.0f} ms; "
            f"{memory:.0f} MiB"
        )
        report(f"{len(delays):,} moves, each to three screens", figure)
        for _ in range(KILLS):
            playing = asyncio.gather(*(table.play(2) for table in tables), return_exceptions=True)
            await asyncio.sleep(0.3 + random.random())
            with server:
                server.kill()
            assert all(end is None or isinstance(end, ConnectionClosed) for end in await playing)
            server, link = serve()
            lost += sum(
                max(0, behind) for behind in await asyncio.gather(*(t.sit(link) for t in tables))
            )
        report(
            f"moves shown and then lost, over {KILLS} kills",
            f"{lost} of {sum(t.shown for t in tables):,}",
        )
        report_download(link)
    finally:
        with server:
            server.kill()


def report_download(link):
    """Report the bytes that a phone fetches. It never asks for types.js."""
    static = Path(__file__).parent.parent / "src/rollhold/ui/web/static"
    opener, size = build_opener(ProxyHandler({})), 0
    for name in {path.name for path in static.glob("*.*")} - {"types.js"}:
        with opener.open(Request(link + name, headers={"Accept-Encoding": "gzip"})) as response:
            size += len(response.read())
    report("the page's files, as sent", f"{size / 1000:.0f} kB")


def run():
    asyncio.run(measure())
