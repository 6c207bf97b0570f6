"""Skunk with 200 phones on loopback: how soon they see a roll, and that they are seated."""

import asyncio
import json
import random
import time
from statistics import median, quantiles

from websockets.asyncio.client import connect

from benchmarks.hosting import serve
from benchmarks.measuring import report

PHONES, ROLLS = 200, 30


class Page:
    """Does what the real page does by itself, and notes when each thing was first shown."""

    async def open(self, link, number, **hello):
        self.socket = await connect(
            f"ws{link[4:]}/socket", origin=link.rsplit("/", 2)[0], proxy=None
        )
        self.news, self.waiting = None, []
        self.tasks = [asyncio.create_task(each) for each in (self._listen(), self._ping())]
        await self.ask(lambda news: True, "Hello", secrets=[f"{number:032x}"], **hello)
        return self

    def until(self, wanted):
        """Return a future for the time at which some news is as wanted."""
        self.waiting.append((wanted, future := asyncio.Future()))
        return asyncio.wait_for(future, 30)

    async def ask(self, wanted, verb, **fields):
        """Send a request, and return how long its answer took."""
        answer, start = self.until(wanted), time.perf_counter()
        await self.socket.send(json.dumps({"do": verb, **fields}))
        return await answer - start

    async def _listen(self):
        async for text in self.socket:
            before, news = self.news, json.loads(text)
            self.news = news
            for pair in [pair for pair in self.waiting if pair[0](news)]:
                pair[1].set_result(time.perf_counter())
                self.waiting.remove(pair)
            has_closed = before and before["board"]["count"] != 0 and news["board"]["count"] == 0
            if has_closed and news["me"] and news["me"]["is_standing"]:
                await self.socket.send(json.dumps({"do": "Stand", "at": news["board"]["at"]}))

    async def _ping(self):
        await asyncio.sleep(1 + 2 * random.random())
        while True:
            await self.socket.send('{"do": "Ping"}')
            await asyncio.sleep(3)


async def sit(phone):
    await asyncio.sleep(random.random() / 4)
    return await phone.ask(
        lambda news: news["me"]["is_seated"], "Sit", at=phone.news["board"]["at"]
    )


async def one_roll(teacher, phones):
    """Return each phone's delay from the teacher's entering the dice, which includes the save."""
    await teacher.ask(lambda news: news["projector"]["dice_prompt"], "Order", step="roll")
    await asyncio.sleep(0.5)
    at = teacher.news["board"]["at"]
    shown = [page.until(lambda news: news["board"]["at"] != at) for page in (teacher, *phones)]
    start = time.perf_counter()
    await teacher.socket.send(
        json.dumps({"do": "Enter", "faces": random.choices(range(1, 7), k=2)})
    )
    return [end - start for end in await asyncio.gather(*shown)][1:]


async def measure():
    server, link = serve("--skunk", "--port", "0")
    with server:
        try:
            key = server.stdout.readline().split("=")[-1].strip()
            teacher = await Page().open(link, PHONES, host_key=key)
            await teacher.ask(lambda news: news["projector"]["real_dice"], "UseRealDice", on=True)
            phones = [await Page().open(link, number) for number in range(PHONES)]
            await asyncio.gather(
                *(
                    p.ask(lambda news: news["me"], "Join", name=f"Pupil {n}")
                    for n, p in enumerate(phones)
                )
            )
            rolls, sits = [], []
            for _ in range(ROLLS):
                if teacher.news["board"]["is_over"]:
                    await teacher.ask(
                        lambda news: not news["board"]["rounds"], "Order", step="again"
                    )
                rolls += await one_roll(teacher, phones)
                standing = [phone for phone in phones if phone.news["me"]["is_standing"]]
                sits += await asyncio.gather(*map(sit, random.sample(standing, len(standing) // 2)))
            for what, delays in (
                (f"{ROLLS} rolls, to {PHONES} phones", rolls),
                (f"{len(sits):,} taps, until seated", sits),
            ):
                middle, most = median(delays), quantiles(delays, n=20)[-1]
                report(what, f"{1000 * middle:.0f} ms; 95% within {1000 * most:.0f} ms")
            for page in (teacher, *phones):
                for task in page.tasks:
                    task.cancel()
        finally:
            server.kill()


def run():
    random.seed(1)
    asyncio.run(measure())
