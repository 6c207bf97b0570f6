"""The child process that a user's bot runs in. It talks to `bot.py` in lines of JSON."""

import json
import os
import sys
import threading
import time
import traceback
from pathlib import Path
from types import FrameType, ModuleType
from typing import NoReturn

from rollhold.errors import quoted
from rollhold.games.rules import Position
from rollhold.players.player import Block, RollAgain, true_or_false
from rollhold.system.files import decode


class Host:
    def __init__(self, path: str, patience: float) -> None:
        self._path, self._patience = path, patience
        # Keep the pipes for ourselves: whatever the bot prints or reads goes nowhere.
        self._questions = os.fdopen(os.dup(0), encoding="ascii")
        self._replies = os.fdopen(os.dup(1), "w", encoding="ascii")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self._speaking = threading.Lock()
        self._busy = True
        self._position: Position | None = None
        self._answers = bytearray()

    def serve(self) -> None:
        threading.Thread(target=self._watch, daemon=True).start()
        try:
            roll_again = self._load()
            self._finish(ready=True)
            for line in self._questions:
                mine, theirs, *rest = json.loads(line)
                self._answer(roll_again, Block._make((range(*mine), range(*theirs), *rest)))
        except BaseException as error:  # even sys.exit() is the bot's fault to report
            self._fail_with(error)

    def _load(self) -> RollAgain:
        sys.path.append(str(Path(self._path).absolute().parent))  # for the bot's own modules
        sys.dont_write_bytecode = True
        module = sys.modules["__bot__"] = ModuleType("__bot__")
        module.__file__ = self._path
        source = decode(Path(self._path).read_bytes())
        exec(compile(source, self._path, "exec"), vars(module))
        roll_again: RollAgain | None = getattr(module, "roll_again", None)
        if not callable(roll_again):
            self._fail("it has no function roll_again(position)", None)
        return roll_again

    def _answer(self, roll_again: RollAgain, block: Block) -> None:
        self._answers, self._busy = bytearray(), True
        for position in map(Position._make, block.positions()):
            self._position = position
            answer: object = roll_again(position)
            if answer is not True and answer is not False:
                if (checked := true_or_false(answer)) is None:
                    line = self._returning_line(roll_again, position)
                    self._fail(f"the answer was {quoted(answer)}, not True or False", line)
                answer = checked
            self._answers.append(bool(answer))
        self._finish(answers=self._answers.hex())

    def _watch(self) -> None:
        """Tell the parent that answers are coming, or where the bot is stuck."""
        seen, since = self._position, time.monotonic()
        while True:
            time.sleep(self._patience / 20)
            if not self._busy or self._position is not seen:
                seen, since = self._position, time.monotonic()
                if self._busy and self._answers:
                    self._say(answered=len(self._answers) or 1)
            elif time.monotonic() - since > self._patience:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                line = self._last_line(traceback.extract_stack(frame))
                self._fail(f"no answer for {self._patience:g} seconds", line)

    def _returning_line(self, roll_again: RollAgain, position: Position) -> int | None:
        lines = []

        def note(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code.co_filename == self._path:
                lines.append(frame.f_lineno)

        sys.setprofile(note)
        roll_again(position)
        sys.setprofile(None)
        return lines[-1] if lines else None

    def _last_line(self, stack: traceback.StackSummary) -> int | None:
        return next((at.lineno for at in reversed(stack) if at.filename == self._path), None)

    def _fail_with(self, error: BaseException) -> NoReturn:
        kind = type(error).__name__
        if isinstance(error, SyntaxError) and error.filename == self._path:
            self._fail(f"{kind}: {error.msg}", error.lineno)
        line = self._last_line(traceback.extract_tb(error.__traceback__))
        self._fail(f"{kind}: {error}" if str(error) else kind, line)

    def _fail(self, what: str, line: int | None) -> NoReturn:
        place = f"{self._path}, line {line}" if line else self._path
        what = "".join(c if c.isprintable() else " " for c in what[:300]).rstrip(".")
        try:
            self._say(fault=f"{place}: {what}{f', at {self._position}' if self._position else ''}.")
        finally:
            os._exit(1)

    def _finish(self, **reply: object) -> None:
        self._busy = False
        self._say(**reply)

    def _say(self, **reply: object) -> None:
        with self._speaking:
            print(json.dumps(reply), file=self._replies, flush=True)


if __name__ == "__main__":
    Host(sys.argv[1], float(sys.argv[2])).serve()
    os._exit(0)  # without waiting for any threads that the bot has started
