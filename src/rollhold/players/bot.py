"""A user's bot, run in a child process so that nothing it does can hang or crash this one."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from rollhold.errors import BrokenBot
from rollhold.games.rules import Position
from rollhold.players.player import Block, Player
from rollhold.progress import Progress, quietly

PATIENCE = 5.0  # seconds for one answer
GRACE = 2.0  # the child has this much longer to say itself where it is stuck
# A bot is asked about half a million positions of Pig, so a slow one would take days.
SLOWEST_MEAN = 0.005


class _Silence(BrokenBot):
    """The child died or froze without a word."""


class Bot(Player):
    is_users = True

    def __init__(self, path: str) -> None:
        super().__init__(path, self._ask_about)
        self._child: subprocess.Popen[str] | None = None
        self._replies: SimpleQueue[str] = SimpleQueue()

    def get_ready(self, progress: Progress) -> None:
        if self._child:
            return
        if not Path(self.name).is_file():
            raise BrokenBot(f"{self.name}: there is no such file.")
        self._replies = SimpleQueue()
        self._child = child = subprocess.Popen(
            # -P, or a student's random.py in the current folder would replace Python's own.
            [sys.executable, "-P", "-m", "rollhold.players.bot_host", self.name, str(PATIENCE)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="ascii",
        )
        arguments = (child.stdout, self._replies)
        threading.Thread(target=_relay, args=arguments, daemon=True).start()
        self._reply("while loading")

    def answers(self, block: Block) -> bytes:
        try:
            return self._ask(block, "at one of many positions")
        except _Silence:
            # Go through them again one by one, to name the position.
            return super().answers(block)

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            child.wait()
            with suppress(OSError):
                assert child.stdin
                child.stdin.close()

    def _ask_about(self, position: Position) -> bool:
        mine, theirs, *rest = position
        block = Block._make((range(mine, mine + 1), range(theirs, theirs + 1), *rest))
        return bool(self._ask(block, f"at {position}")[0])

    def _ask(self, block: Block, where: str) -> bytes:
        self.get_ready(quietly)
        question = [
            [scores.start, scores.stop, scores.step] for scores in (block.mine, block.theirs)
        ]
        with suppress(OSError):  # a child that has died is reported when it gives no reply
            if (child := self._child) and child.stdin:
                print(
                    json.dumps([*question, block.points, block.dice_left, block.target]),
                    file=child.stdin,
                    flush=True,
                )
        return bytes.fromhex(self._reply(where)["answers"])

    def _reply(self, where: str) -> Any:
        began = time.monotonic()
        while True:
            try:
                line = self._replies.get(timeout=PATIENCE + GRACE)
            except Empty:
                self.close()
                fault = f"no answer for {PATIENCE:g} seconds"
                raise _Silence(f"{self.name}: {fault} {where}.") from None
            if not line:
                self.close()
                raise _Silence(f"{self.name}: its process ended {where}.")
            reply, spent = json.loads(line), time.monotonic() - began
            if "fault" in reply:
                self.close()
                raise BrokenBot(reply["fault"])
            if "answered" not in reply:
                return reply
            if spent > PATIENCE and spent > reply["answered"] * SLOWEST_MEAN:
                self.close()
                raise BrokenBot(
                    f"{self.name}: too slow to ask about every position, at "
                    f"{1000 * spent / reply['answered']:,.0f} ms an answer. "
                    f"The limit is {1000 * SLOWEST_MEAN:g} ms on average."
                )


def _relay(pipe: IO[str], replies: SimpleQueue[str]) -> None:
    with pipe:
        for line in pipe:
            replies.put(line)
    replies.put("")
