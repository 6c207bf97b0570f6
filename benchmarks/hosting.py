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
        if not self.code:
            await self.send(0, "new", name="A", secret=self.secrets[0])
            self.code = (await self.until(0, lambda table: True))["code"]
            await self.send(1, "join", name="B", secret=self.secrets[1], table=self.code)
            await self.until(0, lambda table: table["places"][1:])
            await self.send(0, "start")
        for page in range(3):
            await self.send(page, "look", table=self.code, secrets=[self.secrets[page]])
            self.view = await self.until(page, lambda table: table["game"])
        return self.shown - int(self.view["at"].split()[1])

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
            game, at, start = self.view["game"], self.view["at"], time.perf_counter()
            if game["result"]:
                return
            await self.send(
                game["player"], "stop" if game["stop"]["allowed"] else "roll", at=at, sure=True
            )
            for page in range(3):
                self.view = await self.until(page, lambda table, at=at: table["at"] != at)
                self.shown = int(self.view["at"].split()[1])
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
    finally:
        with server:
            server.kill()
    static = Path(__file__).parent.parent / "src/rollhold/ui/web/static"
    report(
        "the page's files", f"{sum(path.stat().st_size for path in static.iterdir()) / 1000:.0f} kB"
    )


def run():
    asyncio.run(measure())
