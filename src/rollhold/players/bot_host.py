"""The child process that a user's bot runs in. `bot.py` describes the messages."""

import json
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import FrameType, ModuleType
from typing import NoReturn, TypeVar

from rollhold.errors import quoted
from rollhold.games import Position
from rollhold.players.player import Block, Questions, RollAgain, each_position, true_or_false
from rollhold.system.in_child import MEMORY_MIB, take_pipes

Result = TypeVar("Result")
CHECKS_PER_TIMEOUT = 20


class Host:
    """Loads one bot, asks it Rollhold's questions, and reports whatever goes wrong in it."""

    def __init__(self, path: str, timeout: float) -> None:
        self._path, self._timeout = str(Path(path).absolute()), timeout
        self._users_folder = Path.cwd()
        self._questions, self._replies = take_pipes()
        self._reply_lock = threading.Lock()
        self._busy = True
        self._is_fork = False
        self._position: Position | None = None
        self._answers = bytearray()

    def serve(self) -> None:
        """Load the bot, and then answer questions until Rollhold closes the pipe."""
        threading.Thread(target=self._watch, daemon=True).start()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=lambda: setattr(self, "_is_fork", True))
        os.chdir(Path(self._path).parent)  # so that the bot finds the files beside it
        source = json.loads(self._questions.readline())
        try:
            roll_again = self._in_either_folder(partial(self._load, source))
            self._send_answers()
            for line in self._questions:
                kind, asked = json.loads(line)
                if kind == "block":
                    mine, theirs, *rest = asked
                    asked = Block._make((range(*mine), range(*theirs), *rest))
                self._in_either_folder(partial(self._answer, roll_again, asked))
        except BaseException as error:  # this includes a call of sys.exit() in the bot
            self._fail_with(error)

    def _in_either_folder(self, work: Callable[[], Result]) -> Result:
        """Do the work in the bot's folder. If it misses a file there, retry in the user's."""
        try:
            return work()
        except FileNotFoundError as missing:
            if not (self._users_folder / str(missing.filename)).exists():
                raise
        os.chdir(self._users_folder)
        return work()

    def _load(self, source: str) -> RollAgain:
        """Run the bot's source code as a module, and return its `roll_again` function."""
        sys.path.append(str(Path(self._path).parent))  # for the bot's own modules
        module = sys.modules["__bot__"] = ModuleType("__bot__")
        module.__file__ = self._path
        exec(compile(source, self._path, "exec"), vars(module))
        roll_again: RollAgain | None = getattr(module, "roll_again", None)
        if not callable(roll_again):
            self._fail("it has no function roll_again(position)", None)
        return roll_again

    def _answer(self, roll_again: RollAgain, questions: Questions) -> None:
        """Ask the bot about each position, and send all the answers together."""
        self._answers, self._busy = bytearray(), True
        add_answer = self._answers.append  # looked up once, and not half a million times
        for position in each_position(questions):
            self._position = position
            answer = roll_again(position)
            if self._is_fork:  # the bot has forked, and only the original may go on
                os._exit(0)
            if answer is not True and answer is not False:
                if (checked := true_or_false(answer)) is None:
                    line = self._returning_line(roll_again, position)
                    self._fail(f"the answer was {quoted(answer)}, not True or False", line)
                answer = checked
            add_answer(answer)
        self._send_answers()

    def _watch(self) -> None:
        """Run on a thread: report progress while the bot answers, and fail if it gets stuck."""
        seen, checks = self._position, 0  # not a clock, which would count time suspended
        while True:
            time.sleep(self._timeout / CHECKS_PER_TIMEOUT)
            checks += 1
            if not self._busy or self._position is not seen:
                seen, checks = self._position, 0
                if self._busy and self._answers:
                    self._reply(f"answered {len(self._answers)}")
            elif checks > CHECKS_PER_TIMEOUT:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                line = self._last_line(traceback.extract_stack(frame))
                self._fail(f"no answer for {self._timeout:g} seconds", line)

    def _returning_line(self, roll_again: RollAgain, position: Position) -> int | None:
        """Ask the bot again, to find the line of its `return` statement."""
        lines = []

        def note(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code.co_filename == self._path:
                lines.append(frame.f_lineno)

        sys.setprofile(note)
        roll_again(position)
        sys.setprofile(None)
        return lines[-1] if lines else None

    def _last_line(self, stack: traceback.StackSummary) -> int | None:
        """Find the innermost line of a stack that is in the bot's file."""
        return next((at.lineno for at in reversed(stack) if at.filename == self._path), None)

    def _fail_with(self, error: BaseException) -> NoReturn:
        """Report an exception that the bot raised, and exit."""
        kind = type(error).__name__
        if isinstance(error, SyntaxError) and error.filename == self._path:
            self._fail(f"{kind}: {error.msg}", error.lineno)
        line = self._last_line(traceback.extract_tb(error.__traceback__))
        if isinstance(error, MemoryError):
            self._fail(f"it needs more than the {MEMORY_MIB:,} MiB of memory that a bot has", line)
        self._fail(f"{kind}: {error}" if str(error) else kind, line)

    def _fail(self, what: str, line: int | None) -> NoReturn:
        """Report a fault with its line and position, and exit."""
        place = f", line {line}" if line else ""
        what = "".join(c if c.isprintable() else " " for c in what[:300]).rstrip(".")
        try:
            self._reply(
                f"fault {place}: {what}{f', at {self._position}' if self._position else ''}."
            )
        finally:
            os._exit(1)

    def _send_answers(self) -> None:
        self._busy = False
        self._reply(f"answers {self._answers.hex()}")

    def _reply(self, line: str) -> None:
        if self._is_fork:
            os._exit(0)
        with self._reply_lock:
            print(line, file=self._replies, flush=True)


if __name__ == "__main__":
    Host(sys.argv[1], float(sys.argv[2])).serve()
    os._exit(0)  # without waiting for any threads that the bot has started
