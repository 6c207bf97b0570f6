"""A user's bot. It runs in a child process, so that nothing it does can hang or crash Rollhold.

We send the child lines of JSON: first the bot's source code, and then questions. It replies:

    answers HEX       one byte for each position that was asked about
    answered COUNT    it is still working, and has this many answers so far
    fault TEXT        the bot is broken, and this says where and how
"""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from rollhold.errors import BrokenBot, KilledBot
from rollhold.players.player import Block, Player, Questions
from rollhold.progress import Progress, no_progress
from rollhold.system.child import Child, NoReply, python_running
from rollhold.system.files import decode
from rollhold.system.supervisor import MAX_PROCESSES

TIMEOUT = 5.0  # seconds for one answer
GRACE = 2.0  # further seconds, in which the child can report the line that the bot is stuck on
# A bot is asked about half a million positions of Pig, so a slow one would take days.
MAX_MEAN_SECONDS = 0.005

Launch = Callable[[Sequence[str]], Child]


class _DiedSilently(BrokenBot):
    """The child ended or froze without reporting a fault."""


class Bot(Player):
    """The player in a bot's file. `launch` starts its process, for example inside a sandbox."""

    def __init__(self, path: str, name: str = "", launch: Launch = Child) -> None:
        super().__init__(name or path, lambda at: bool(self._ask([at], f"at {at}")[0]))
        self._path, self._launch = path, launch
        self._child: Child | None = None

    def get_ready(self, progress: Progress) -> None:
        """Start the child and load the bot into it, unless that has been done."""
        if self._child:
            return
        if not Path(self._path).is_file():
            self._fail("there is no such file")
        try:
            source = decode(Path(self._path).read_bytes(), errors="replace")
        except OSError as error:
            self._fail(f"it cannot be read: {error.strerror}")
        host = python_running("rollhold.players.bot_host")
        self._child = self._launch([*host, self._path, str(TIMEOUT)])
        self._child.send(json.dumps(source))
        self._read_answers("while loading")

    def answers(self, questions: Questions) -> bytes:
        """Ask about many positions in one message, which is far faster than one at a time."""
        try:
            return self._ask(questions, "at one of many positions")
        except _DiedSilently:
            return super().answers(questions)  # one at a time, to find the position that kills it

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def _ask(self, questions: Questions, where: str) -> bytes:
        """Send questions, and return the answers. `where` ends the message of any fault."""
        self.get_ready(no_progress)
        assert self._child
        kind = "block" if isinstance(questions, Block) else "positions"
        self._child.send(json.dumps([kind, questions], default=lambda r: [r.start, r.stop, r.step]))
        answers = self._read_answers(where)
        if len(answers) != (questions.size if isinstance(questions, Block) else len(questions)):
            self._fail(f"it wrote into Rollhold's own pipe {where}")
        return answers

    def _read_answers(self, where: str) -> bytes:
        """Read the child's replies until the answers come. Raise BrokenBot if they will not."""
        child = self._child
        assert child
        began = child.waited
        while True:
            try:
                kind, _, rest = child.receive(TIMEOUT + GRACE).partition(" ")
                if kind == "answers":
                    return bytes.fromhex(rest)
                answered = 0 if kind == "fault" else int(rest)
            except NoReply as silence:
                self._fail_for_silence(child, silence, where)
            except ValueError:
                self._fail(f"it wrote into Rollhold's own pipe {where}")
            if kind == "fault":
                self.close()
                raise BrokenBot(f"{self.name}{rest}")
            spent = child.waited - began
            if spent > TIMEOUT and spent > answered * MAX_MEAN_SECONDS:
                self._fail(
                    "too slow to ask about every position, at "
                    f"{1000 * spent / (answered or 1):,.0f} ms an answer. "
                    f"The limit is {1000 * MAX_MEAN_SECONDS:g} ms on average"
                )

    def _fail_for_silence(self, child: Child, silence: NoReply, where: str) -> NoReturn:
        was_killed = silence.ended and child.was_killed()
        self.close()
        if was_killed:
            raise KilledBot(f"{self.name}: its process was ended from outside {where}.")
        if child.had_too_many_processes:
            self._fail(f"it started more than {MAX_PROCESSES} processes")
        what = "its process ended" if silence.ended else f"no answer for {TIMEOUT:g} seconds"
        raise _DiedSilently(f"{self.name}: {what} {where}.")

    def _fail(self, what: str) -> NoReturn:
        """End the child, and raise BrokenBot."""
        self.close()
        raise BrokenBot(f"{self.name}: {what}.") from None
