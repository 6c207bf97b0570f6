"""The child process for a solution in Python. `program.py` describes what it is asked."""

import inspect
import io
import json
import random
import re
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from rollhold import classic
from rollhold.classic import gvdie
from rollhold.system.child import take_pipes

MAX_PRINTED = 200_000  # characters in one call
WATCH_SECONDS = 0.1  # between looks at how long a call has taken


class Halt(BaseException):
    """Ends a call. It is no Exception, so that a student's `except Exception` lets it through."""


class Bench(io.BytesIO):
    """The scripted faces and the printed output of the call in progress.

    It is the buffer behind `sys.stdout` in every call, since a program may keep hold of that.
    """

    def begin(self, faces: str) -> None:
        """Get ready for the next call, which may roll these faces."""
        self.faces = map(int, faces.strip("-"))
        self.rolled: list[int] = []  # the number of each die that was rolled
        self.last_roll = 0  # how much had been printed by the last roll
        self.seek(0)
        self.truncate()

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > MAX_PRINTED:
            raise Halt(f"it printed more than {MAX_PRINTED:,} characters")
        return super().write(data)

    def close(self) -> None:
        """Stay open. Python closes the buffer of a `sys.stdout` that has been replaced."""


bench = Bench()
made: list["ScriptedDie"] = []  # every die so far in this game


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
        sys.stdout.flush()
        bench.last_roll = bench.tell()

    def __getattr__(self, name: str) -> Any:
        """Answer to other spellings, such as `get_value`, which a student's own GVdie may use."""
        if name in ("value", "held", "frozen", "blank"):
            return getattr(self, f"_{name}")
        spellings = {each.lower(): each for each in dir(self)}
        return object.__getattribute__(self, spellings.get(name.replace("_", "").lower(), name))

    def setFreeze(self, frozen: bool) -> None:
        """The Sevens handout's slip for setFrozen."""
        self.setFrozen(frozen)


def attempt(work: Callable[[], object], faces: str = "") -> tuple[Any, str]:
    """Call `work` with these faces to roll.

    Return its result and "", or None and what went wrong.
    """
    bench.begin(faces)
    try:
        try:
            return work(), ""
        finally:
            sys.stdout.flush()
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
    """Loads the student's class, and answers requests about one game of it at a time."""

    def __init__(self, file: str, name: str, target: int) -> None:
        self._file, self._name, self._target = file, name, target
        self._game: object = None

    def describe(self) -> dict[str, object]:
        """Compile and load the file, and list the class's methods or say what went wrong."""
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
        methods = [[name, name.startswith("_")] for name in names]
        return {"error": "", "methods": methods, "parameters": len(self._arguments_for(kind))}

    def _arguments_for(self, kind: type) -> dict[str, object]:
        """Make up arguments for a constructor that should have needed none."""
        arguments: dict[str, object] = {}
        for name, each in inspect.signature(kind).parameters.items():
            if each.default is each.empty and each.kind not in (
                each.VAR_POSITIONAL,
                each.VAR_KEYWORD,
            ):
                is_target = re.search("target|score|goal|limit|win|points", name, re.IGNORECASE)
                arguments[name] = self._target if is_target else "Player"
        return arguments

    def _load(self) -> Any:
        """Run the file and return the class. Each game does this anew, to reset any globals."""
        made.clear()
        sys.stdout = io.TextIOWrapper(bench, "utf-8", "replace", newline="\n", write_through=True)
        reseed()
        module = sys.modules["solution"] = ModuleType("solution")
        module.__file__ = self._file
        try:
            exec(self._code, vars(module))
        except BaseException:
            if not hasattr(module, self._name):  # if it has, the fault is in a main program below
                raise
        return getattr(module, self._name)

    def answer(self, verb: str, what: str, faces: str, *getters: str) -> dict[str, object]:
        """Obey one request. Report what was printed and rolled, and what the getters now say."""
        error = attempt(lambda: None)[1]
        if verb == "new":
            kind, error = attempt(self._load)
            if not error:
                self._game, error = attempt(partial(kind, **self._arguments_for(kind)), faces)
        elif verb == "call":
            error = attempt(lambda: getattr(self._game, what)(), faces)[1]
        elif verb == "hold":
            for die in filter(str.isdigit, what.split(",")):
                made[int(die)].setHeld(True)
        printed, cut, rolled = bench.getvalue(), bench.last_roll, bench.rolled
        return {
            "error": error,
            "printed": printed[:cut].decode(errors="replace"),
            "ending": printed[cut:].decode(errors="replace"),
            "rolled": rolled,
            "values": [self._get(*getter.split(":")) for getter in getters],
            "dice": [[d.getValue(), d.isHeld(), d.isFrozen(), d.isBlank()] for d in made[:1000]],
        }

    def _get(self, name: str, *numbers: str) -> object:
        """Call a getter, and return its value in a form that JSON can carry."""
        value, error = attempt(lambda: getattr(self._game, name)(*map(int, numbers)))
        if isinstance(value, ScriptedDie):
            return [value.number]
        if error:
            return f"no answer: {error}"
        return value if type(value) in (int, bool) else f"a value of type {type(value).__name__}"


_seeds = random.Random()  # gives a seed to each generator that the student makes
_real_seed = random.Random.seed


def reseed() -> None:
    """Start the student's own random numbers again, so that every run gets the same ones."""
    _real_seed(_seeds, 0)
    random.seed()


def _seed(rng: random.Random, a: Any = None, version: int = 2) -> None:
    """Stands in for Random.seed. With no seed, or a time for one, it would differ on every run."""
    is_time = isinstance(a, int | float) and a > 10**9
    _real_seed(rng, _seeds.random() if a is None or is_time else a, version)


class Watchdog(threading.Thread):
    """Notices a call that never ends.

    It counts processor time and not the clock, so a busy machine cannot fail a right solution.
    """

    def __init__(self, limit: float, give_up: Callable[[], None]) -> None:
        super().__init__(daemon=True)
        self._limit, self._give_up = limit, give_up
        self._began = time.process_time()

    def restart(self) -> None:
        self._began = time.process_time()

    def run(self) -> None:
        never = threading.Event()  # to wait on, as `time.sleep` has been switched off
        while time.process_time() - self._began <= self._limit:
            never.wait(WATCH_SECONDS)
        self._give_up()


def main(file: str, name: str, target: str, limit: str) -> None:
    """Put our stand-ins in place, and answer requests until Rollhold closes the pipe."""
    questions, replies = take_pipes()
    sys.path.append("")  # for the student's own modules
    for module in (classic, gvdie):
        vars(module)["GVdie"] = ScriptedDie
    sys.modules["GVdie"] = sys.modules["gvdie"] = gvdie
    vars(time)["sleep"] = lambda seconds: None  # a pause for effect is no fault
    setattr(random.Random, "seed", _seed)  # noqa: B010 (mypy refuses a plain assignment)
    vars(random).update(seed=partial(_seed, vars(random)["_inst"]), SystemRandom=random.Random)
    host, token = Host(file, name, int(target)), next(questions).strip()

    def reply(answer: object) -> None:
        print(token + json.dumps(answer), file=replies, flush=True)

    watchdog = Watchdog(float(limit), lambda: reply({"too_slow": True}))
    watchdog.start()
    reply(host.describe())
    for line in questions:
        watchdog.restart()
        reply(host.answer(*line.split()))


if __name__ == "__main__":
    main(*sys.argv[1:])
