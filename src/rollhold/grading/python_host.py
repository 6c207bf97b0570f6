"""The child process for a solution in Python. `program.py` describes what it is asked."""

import io
import json
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from rollhold import classic
from rollhold.classic import gvdie
from rollhold.system.child import take_pipes

MOST_PRINTED = 200_000  # characters in one call


class Halt(BaseException):
    """Ends a call. It is no Exception, so that a student's `except Exception` lets it through."""


class Bench(io.StringIO):
    """The dice and the output of the call in progress."""

    def __init__(self, faces: str = "") -> None:
        super().__init__()
        self.faces = map(int, faces.strip("-"))
        self.rolled: list[int] = []
        self.last_roll = 0  # how much had been printed by then

    def write(self, text: str) -> int:
        if self.tell() + len(text) > MOST_PRINTED:
            raise Halt(f"it printed more than {MOST_PRINTED:,} characters")
        return super().write(text)

    def reconfigure(self, **options: object) -> None:
        """Programs call this on a real standard output."""


bench = Bench()
made: list["ScriptedDie"] = []


class ScriptedDie(classic.GVdie):
    def __init__(self, *arguments: object, **options: object) -> None:
        super().__init__()
        self._value, self.number = 3, len(made)
        made.append(self)

    def roll(self) -> None:
        if not (face := next(bench.faces, 0)):
            raise Halt("it rolled more dice than it should")
        self._value, self._blank = face, False
        bench.rolled.append(self.number)
        bench.last_roll = bench.tell()

    def setFreeze(self, frozen: bool) -> None:
        """The Sevens handout's slip for setFrozen."""
        self.setFrozen(frozen)


def attempt(work: Callable[[], object], faces: str = "") -> tuple[Any, str]:
    """The result, or what went wrong."""
    global bench
    sys.stdout = bench = Bench(faces)
    try:
        return work(), ""
    except Halt as halt:
        return None, str(halt)
    except SystemExit:
        return None, "it ended the program"
    except BaseException as error:
        own = [
            at
            for at in traceback.extract_tb(error.__traceback__)
            if not Path(at.filename).is_absolute()
        ]
        where = f" at line {own[-1].lineno}" if own else ""
        if isinstance(error, EOFError):
            return None, f"it asked for input{where}"
        return None, f"it raised {type(error).__name__}{where}: {error!s:.200}".rstrip(".: ")


class Host:
    def __init__(self, file: str, name: str) -> None:
        self._file, self._name = file, name
        self._game: object = None

    def describe(self) -> dict[str, object]:
        try:
            self._code = compile(Path(self._file).read_text(encoding="utf-8"), self._file, "exec")
        except (SyntaxError, ValueError) as error:
            return {"error": "".join(traceback.format_exception_only(error)).rstrip()}
        kind, fault = attempt(self._load)
        if fault:
            return {"error": f"As it was loaded, {fault}."}
        names = [
            name for name in dir(kind) if callable(getattr(kind, name)) and not name.endswith("__")
        ]
        return {"error": "", "methods": [[name, name.startswith("_")] for name in names]}

    def _load(self) -> Any:
        """Afresh for each game, so that nothing is left over in global variables."""
        made.clear()
        module = sys.modules["solution"] = ModuleType("solution")
        module.__file__ = self._file
        try:
            exec(self._code, vars(module))
        except BaseException:
            if not hasattr(module, self._name):  # if it has, the fault is in a main program below
                raise
        return getattr(module, self._name)

    def answer(self, verb: str, what: str, faces: str, *getters: str) -> dict[str, object]:
        error = attempt(lambda: None)[1]
        if verb == "new":
            kind, error = attempt(self._load)
            if not error:
                self._game, error = attempt(kind, faces)
        elif verb == "call":
            error = attempt(lambda: getattr(self._game, what)(), faces)[1]
        elif verb == "hold":
            for die in filter(str.isdigit, what.split(",")):
                made[int(die)].setHeld(True)
        printed, cut, rolled = bench.getvalue(), bench.last_roll, bench.rolled
        return {
            "error": error,
            "printed": printed[:cut],
            "ending": printed[cut:],
            "rolled": rolled,
            "values": [self._get(*getter.split(":")) for getter in getters],
            "dice": [[d.getValue(), d.isHeld(), d.isFrozen(), d.isBlank()] for d in made[:1000]],
        }

    def _get(self, name: str, *numbers: str) -> object:
        value, error = attempt(lambda: getattr(self._game, name)(*map(int, numbers)))
        if isinstance(value, ScriptedDie):
            return [value.number]
        if error:
            return f"no answer: {error}"
        return value if type(value) in (int, bool) else f"a value of type {type(value).__name__}"


def main(file: str, name: str) -> None:
    questions, replies = take_pipes()
    sys.path.append("")  # for the student's own modules
    for module in (classic, gvdie):
        vars(module)["GVdie"] = ScriptedDie
    sys.modules["GVdie"] = sys.modules["gvdie"] = gvdie
    vars(time)["sleep"] = lambda seconds: None  # a pause for effect is no fault
    host, token = Host(file, name), next(questions).strip()
    print(token + json.dumps(host.describe()), file=replies, flush=True)
    for line in questions:
        print(token + json.dumps(host.answer(*line.split())), file=replies, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
