"""Loads a student's class and does as Rollhold asks. `program.py` describes the requests."""

import ast
import base64
import inspect
import io
import json
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from rollhold import classic
from rollhold.classic import gvdie
from rollhold.grading.running.python.bench import (
    Forgiving,
    Halt,
    ScriptedDie,
    attempt,
    bench,
    forgive,
    made,
    may_loop,
)
from rollhold.grading.running.python.fields import Fields, read
from rollhold.grading.running.python.repeatable import Watchdog, reseed, take_over_time_and_chance
from rollhold.system.in_child import take_pipes


class Host:
    """Answers requests about one game of the student's class at a time."""

    def __init__(self, file: str, name: str, target: int, dice: int) -> None:
        self._file, self._name, self._target, self._dice = file, name, target, dice
        self._game: Any = None
        self._used: list[str] = []  # each name that the class uses as `self.name`
        self._may_stand_in = True
        self.questions, self._replies = take_pipes()
        self._token = next(self.questions).strip()

    def reply(self, answer: object) -> None:
        print(self._token + json.dumps(answer), file=self._replies, flush=True)

    def describe(self) -> dict[str, object]:
        """Compile and load the file, and list the class's methods or say what went wrong."""
        try:
            tree = ast.parse(Path(self._file).read_text(encoding="utf-8"), self._file)
            self._code = compile(Forgiving().visit(tree), self._file, "exec")
        except (SyntaxError, ValueError, RecursionError) as error:
            message = "".join(traceback.format_exception_only(error)).rstrip()
            return {"error": f"It does not compile.\n{message}"}
        self._used = _names_used(tree, self._name)
        kind, fault = attempt(self._load)
        if not kind:
            return {"error": f"As it was loaded, {fault}."}
        methods = [
            [name, name.startswith("_"), max(0, len(_required(getattr(kind, name))) - 1)]
            for name in dir(kind)
            if inspect.isroutine(getattr(kind, name)) and not name.endswith("__")
        ]
        return {"error": "", "methods": methods, "parameters": len(_required(kind))}

    def _load(self) -> Any:
        """Run the file and return the class. Each game does this anew, to reset any globals."""
        made.clear()
        sys.stdout = io.TextIOWrapper(bench, "utf-8", "replace", newline="\n", write_through=True)
        reseed()
        module = sys.modules["solution"] = ModuleType("solution")
        vars(module).update(
            __file__=self._file, _rollhold_forgive=forgive, _rollhold_may_loop=may_loop
        )
        try:
            exec(self._code, vars(module))
        except BaseException:
            if not hasattr(module, self._name):  # if it has, the fault is in a main program below
                raise
        return getattr(module, self._name)

    def answer(self, verb: str, what: str, faces: str, *getters: str) -> dict[str, object]:
        """Obey one request. Report what happened, and what the getters now say."""
        returned, error = self._obey(verb, what, faces)
        printed, cut = bench.getvalue(), bench.last_roll
        answer = self._state() | {
            "returned": _described(returned),
            "error": error,
            "printed": printed[:cut].decode(errors="replace"),
            "ending": printed[cut:].decode(errors="replace"),
        }
        with self._without_stand_ins():
            return answer | {"values": self._values(getters)}

    def obey_quietly(self, verb: str, what: str, faces: str, *getters: str) -> None:
        with self._without_stand_ins():
            self._obey(verb, what, faces)
            self._values(getters)  # a faulty getter may change the game

    def _obey(self, verb: str, what: str, faces: str) -> tuple[object, str]:
        """Return what a request returned, and what went wrong if anything did."""
        if verb == "call":
            return attempt(partial(self._call, what), faces)
        if verb == "set":
            return attempt(partial(self._fields.change, what, self._dice))
        self._game = None
        kind, error = attempt(self._load)
        return attempt(partial(self._make, kind, what), faces) if kind else (None, error)

    def _values(self, getters: Sequence[str]) -> list[object]:
        return [_described(attempt(partial(self._call, getter))[0]) for getter in getters]

    @contextmanager
    def _without_stand_ins(self) -> Iterator[None]:
        self._may_stand_in = False
        yield
        self._may_stand_in = True

    @property
    def _fields(self) -> Fields:
        return Fields(self._game, self._used)

    def _state(self) -> dict[str, object]:
        dice = [[d.getValue(), d.isHeld(), d.isFrozen(), d.isBlank()] for d in made[:1000]]
        return {"fields": self._fields.report(), "dice": dice, "rolled": bench.rolled}

    def _make(self, kind: Any, replaced: str) -> None:
        """Make the game in two steps, so that we have it even if its constructor fails."""
        arguments = {
            name: self._target
            if re.search("(?i)target|score|goal|limit|win|points", name)
            else "Player"
            for name in _required(kind)
        }
        for name in replaced.strip("-").split(","):
            if name:
                setattr(kind, name, self._replacement(name, getattr(kind, name)))
        self._game = object.__new__(kind)
        self._game.__init__(**arguments)

    def _call(self, what: str) -> object:
        name, *numbers = what.split(":")
        return getattr(self._game, name)(*map(int, numbers))

    def _replacement(self, name: str, own: Callable[..., object]) -> Callable[..., object]:
        """Return a method that asks Rollhold to do the work of the student's own."""

        def stand_in(game: object, *arguments: object, **options: object) -> object:
            if game is not self._game or not self._may_stand_in:
                return own(game, *arguments, **options)
            number = next(
                (each for each in (*arguments, *options.values()) if type(each) is int), 0
            )
            self.reply(self._state() | {"stand_in": [name, number]})
            order, *words = next(self.questions).split()
            if order == "halt":
                raise Halt("it went round and round without ending")
            return self._follow(*words) if order == "done" else own(game, *arguments, **options)

        return stand_in

    def _follow(self, returned: str, rolled: str, changes: str, printed: str) -> object:
        for die in filter(str.isdigit, rolled.split(",")):
            made[int(die)].roll()
        self._fields.change(changes, self._dice)
        print(base64.b64decode(printed).decode(), end="")
        return read(returned)


def _required(function: Callable[..., object]) -> list[str]:
    """Return the names of the parameters that a call must give."""
    return [
        name
        for name, each in inspect.signature(function).parameters.items()
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def _names_used(tree: ast.Module, class_name: str) -> list[str]:
    """Return each name that a class uses as `self.name`."""
    own = [node for node in tree.body if isinstance(node, ast.ClassDef) and node.name == class_name]
    attributes = (
        node for each in own for node in ast.walk(each) if isinstance(node, ast.Attribute)
    )
    names = {node.attr for node in attributes if ast.unparse(node.value) == "self"}
    return sorted(name for name in names if not name.startswith("__"))


def _described(value: object) -> object:
    """Return what a method returned in a form that JSON can carry."""
    if isinstance(value, ScriptedDie):
        return [value.number]
    is_plain = value is None or type(value) in (int, bool)
    return value if is_plain else f"a value of type {type(value).__name__}"


def main(file: str, name: str, target: str, dice: str, limit: str) -> None:
    """Put our stand-ins in place, and answer requests until Rollhold closes the pipe."""
    host = Host(file, name, int(target), int(dice))
    sys.path.append("")  # for the student's own modules
    for module in (classic, gvdie):
        vars(module)["GVdie"] = ScriptedDie
    sys.modules["GVdie"] = sys.modules["gvdie"] = gvdie
    take_over_time_and_chance()
    watchdog = Watchdog(float(limit), lambda: host.reply({"too_slow": True}))
    watchdog.start()
    host.reply(host.describe())
    for line in host.questions:
        watchdog.restart()
        if line.startswith("quietly"):
            host.obey_quietly(*line.split()[1:])
        else:
            host.reply(host.answer(*line.split()))


if __name__ == "__main__":
    main(*sys.argv[1:])
