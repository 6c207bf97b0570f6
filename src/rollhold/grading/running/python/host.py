"""Loads a student's class and does as Rollhold asks. `program.py` describes the requests."""

import ast
import base64
import inspect
import io
import json
import os
import re
import sys
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from rollhold import classic
from rollhold.classic import gvdie
from rollhold.grading.running.faults import Fault, Kind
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
from rollhold.grading.running.python.fields import Fields
from rollhold.grading.running.python.repeatable import Watchdog, reseed, take_over_time_and_chance
from rollhold.system.in_child import take_pipes

MAX_STAND_INS = 2000  # in one call. A whole game needs a few hundred
Json = dict[str, object]


class Host:
    """Plays one game of the student's class for each request."""

    def __init__(self, file: str, name: str, target: int, dice: int) -> None:
        self._file, self._name, self._target, self._dice = file, name, target, dice
        self._game: Any = None
        self._used: list[str] = []  # each name that the class uses as `self.name`
        self._replies: list[Json] = []  # to this request's steps so far
        self._stand_ins_left = 0
        self._is_looking = False
        self.requests, self._answers = take_pipes()
        self._token = next(self.requests).strip()

    def send(self, **answer: object) -> None:
        text = json.dumps(answer, ensure_ascii=False).encode(errors="replace").decode()
        print(self._token + text, file=self._answers, flush=True)

    def give_up(self, kind: Kind) -> None:
        """Answer for a call that will never end."""
        self.send(replies=[*self._replies, {"rolls": len(bench.rolled), "fault": Fault(kind)}])

    def describe(self) -> None:
        """Compile and load the file, and list the class's methods or say what went wrong."""
        bench.begin("")
        source = Path(self._file).read_text(encoding="utf-8")
        try:
            tree = ast.parse(source, self._file)
            self._code = compile(Forgiving().visit(tree), self._file, "exec")
        except (SyntaxError, ValueError, RecursionError) as error:
            self.send(syntax_error="".join(traceback.format_exception_only(error)).rstrip())
            return
        self._used = _names_used(tree, self._name)
        kind, fault = attempt(self._load)
        if not kind:
            self.send(replies=[{"rolls": 0, "fault": fault}])
            return
        methods = {
            name: [name.startswith("_"), max(0, len(_required(getattr(kind, name))) - 1)]
            for name in dir(kind)
            if inspect.isroutine(getattr(kind, name)) and not name.endswith("__")
        }
        self.send(described={"methods": methods, "parameters": len(_required(kind))})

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

    def play(self, request: str, watchdog: Watchdog) -> None:
        """Obey each step of a request, and send the replies."""
        heading, *steps = request.split(";")
        self._getters, self._watched, self._die_paths, self._replaced = map(
            _listed, heading.split()
        )
        self._replies = []
        for verb, what, faces, look in map(str.split, steps):
            watchdog.watch(True)
            self._stand_ins_left = MAX_STAND_INS
            returned, fault = self._obey(verb, what, faces)
            reply: Json = {"rolls": len(bench.rolled), "fault": fault}
            is_endless = fault and fault.is_endless
            self._replies.append(
                reply | self._look(returned) if look == "look" and not is_endless else reply
            )
            if is_endless:
                break
        watchdog.watch(False)
        self.send(replies=self._replies)

    def _obey(self, verb: str, what: str, faces: str) -> tuple[object, Fault | None]:
        """Return what a step returned, and what went wrong if anything did."""
        if verb == "call":
            return attempt(partial(self._call, what), faces)
        if verb == "hold":
            return attempt(partial(self._fields().hold, what))
        if verb == "set":
            return attempt(partial(self._fields().change, _listed(what)))
        self._game = None
        kind, fault = attempt(self._load)
        return attempt(partial(self._make, kind), faces) if kind else (None, fault)

    def _look(self, returned: object) -> Json:
        """Return all that the last step did, and what the getters now say."""
        fields, printed, cut = self._fields(), bench.getvalue(), bench.last_roll
        reply = self._state(fields) | {
            "rolled": list(map(fields.place, bench.rolled)),
            "returned": _described(returned, fields),
            "printed": printed[:cut].decode(errors="replace"),
            "ending": printed[cut:].decode(errors="replace"),
        }
        self._is_looking = True
        answers = [attempt(partial(self._call, getter))[0] for getter in self._getters]
        self._is_looking = False
        return reply | {"values": [_described(answer, fields) for answer in answers]}

    def _fields(self) -> Fields:
        return Fields(self._game, self._used, self._dice, self._die_paths)

    def _state(self, fields: Fields) -> Json:
        dice = [[d._value, bool(d._held), bool(d._frozen), bool(d._blank)] for d in fields.dice]
        return {
            "dice": dice,
            "made": len(made),
            "kept": len(fields.kept),
            "fields": fields.report(self._watched),
        }

    def _make(self, kind: Any) -> None:
        """Make the game in two steps, so that we have it even if its constructor fails."""
        arguments = {
            name: self._target
            if re.search("(?i)target|score|goal|limit|win|points", name)
            else "Player"
            for name in _required(kind)
        }
        for name in self._replaced:
            setattr(kind, name, self._replacement(name, getattr(kind, name)))
        self._game = object.__new__(kind)
        self._game.__init__(**arguments)

    def _call(self, what: str) -> object:
        name, *numbers = what.split(":")
        return getattr(self._game, name)(*map(int, numbers))

    def _replacement(self, name: str, own: Callable[..., object]) -> Callable[..., object]:
        """Return a method that asks Rollhold to do the work of the student's own."""

        def stand_in(game: object, *arguments: object, **options: object) -> object:
            if game is not self._game or self._is_looking:
                return own(game, *arguments, **options)
            number = next(
                (each for each in (*arguments, *options.values()) if type(each) is int), 0
            )
            self._stand_ins_left -= 1
            if self._stand_ins_left < 0:
                raise Halt(Kind.CIRCLES)
            fields = self._fields()
            so_far = self._state(fields) | {"rolls": len(bench.rolled)}
            self.send(asking=[len(self._replies), name, number, so_far])
            order, *words = next(self.requests).split()
            return _follow(fields, *words) if order == "done" else own(game, *arguments, **options)

        return stand_in


def _follow(fields: Fields, returned: str, rolled: str, changes: str, printed: str) -> object:
    """Do what Rollhold has worked out in place of a replaced method."""
    for place in _listed(rolled):
        fields.dice[int(place)].roll()
    fields.change(_listed(changes))
    print(base64.b64decode(printed).decode(), end="")
    return fields.read(returned)


def _listed(words: str) -> list[str]:
    return [] if words == "-" else words.split(",")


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


def _described(value: object, fields: Fields) -> object:
    """Return what a method returned in a form that JSON can carry."""
    if isinstance(value, ScriptedDie):
        return [fields.place(value)]
    is_plain = value is None or type(value) in (int, bool)
    return value if is_plain else f"a value of type {type(value).__name__}"


def main(file: str, name: str, target: str, dice: str, work: str, wait: str) -> None:
    """Put our stand-ins in place, and answer requests until Rollhold closes the pipe."""
    host = Host(file, name, int(target), int(dice))
    sys.path.append("")  # for the student's own modules
    for module in (classic, gvdie):
        vars(module)["GVdie"] = ScriptedDie
    sys.modules["GVdie"] = sys.modules["gvdie"] = gvdie
    take_over_time_and_chance()
    vars(os)["_exit"] = sys.exit  # so that it ends just the one call
    watchdog = Watchdog(float(work), float(wait), host.give_up)
    watchdog.start()
    host.describe()
    watchdog.watch(False)
    for request in host.requests:
        host.play(request, watchdog)


if __name__ == "__main__":
    main(*sys.argv[1:])
