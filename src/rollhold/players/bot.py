"""A user's bot, run in a child process so that nothing it does can hang or crash this one."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from rollhold.errors import BrokenBot
from rollhold.games.rules import Position
from rollhold.players.player import Block, Player, Questions
from rollhold.progress import Progress, quietly
from rollhold.system.child import Child, Silence, python_running
from rollhold.system.keeper import MOST_PROCESSES

PATIENCE = 5.0  # seconds for one answer
GRACE = 2.0  # the child has this much longer to say itself where it is stuck
# A bot is asked about half a million positions of Pig, so a slow one would take days.
SLOWEST_MEAN = 0.005

Launch = Callable[[Sequence[str]], Child]


class _Vanished(BrokenBot):
    """The child died or froze without a word."""


class Bot(Player):
    def __init__(self, path: str, name: str = "", launch: Launch = Child) -> None:
        super().__init__(name or path, self._ask_about)
        self._path, self._launch = path, launch
        self._child: Child | None = None

    def get_ready(self, progress: Progress) -> None:
        if self._child:
            return
        if not Path(self._path).is_file():
            raise BrokenBot(f"{self.name}: there is no such file.")
        host = python_running("rollhold.players.bot_host")
        self._child = self._launch([*host, self._path, str(PATIENCE)])
        self._reply("while loading")

    def answers(self, questions: Questions) -> bytes:
        try:
            return self._ask(questions, "at one of many positions")
        except _Vanished:
            # Go through them again one by one, to name the position.
            return super().answers(questions)

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def _ask_about(self, position: Position) -> bool:
        return bool(self._ask([position], f"at {position}")[0])

    def _ask(self, questions: Questions, where: str) -> bytes:
        self.get_ready(quietly)
        assert self._child
        kind = "block" if isinstance(questions, Block) else "positions"
        self._child.send(json.dumps([kind, questions], default=lambda r: [r.start, r.stop, r.step]))
        answers = self._reply(where)
        if len(answers) != (questions.size if isinstance(questions, Block) else len(questions)):
            self._fail(f"it wrote into Rollhold's own pipe {where}")
        return answers

    def _reply(self, where: str) -> bytes:
        """The child says `answers HEX` or `fault TEXT`, and meanwhile `answered COUNT`."""
        child = self._child
        assert child
        began = child.waited
        while True:
            try:
                kind, _, rest = child.receive(PATIENCE + GRACE).partition(" ")
                if kind == "answers":
                    return bytes.fromhex(rest)
                answered = 0 if kind == "fault" else int(rest)
            except Silence as silence:
                self._vanish(child, silence, where)
            except ValueError:
                self._fail(f"it wrote into Rollhold's own pipe {where}")
            if kind == "fault":
                self.close()
                raise BrokenBot(f"{self.name}{rest}")
            spent = child.waited - began
            if spent > PATIENCE and spent > answered * SLOWEST_MEAN:
                mean = spent / (answered or 1)
                self._fail(
                    f"too slow to ask about every position, at {1000 * mean:,.0f} "
                    f"ms an answer. The limit is {1000 * SLOWEST_MEAN:g} ms on average"
                )

    def _vanish(self, child: Child, silence: Silence, where: str) -> NoReturn:
        self.close()
        if child.had_too_many_processes:
            self._fail(f"it started more than {MOST_PROCESSES} processes")
        what = "its process ended" if silence.ended else f"no answer for {PATIENCE:g} seconds"
        raise _Vanished(f"{self.name}: {what} {where}.")

    def _fail(self, what: str) -> NoReturn:
        self.close()
        raise BrokenBot(f"{self.name}: {what}.") from None
