"""The scripted dice and the printed output of the call in progress."""

import ast
import io
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rollhold import classic
from rollhold.grading.running.faults import Fault, Kind

MAX_PRINTED = 200_000  # characters in one call


class Halt(BaseException):
    """Ends a call. It is no Exception, so that a student's `except Exception` lets it through."""

    def __init__(self, kind: Kind) -> None:
        self.fault = Fault(kind)


class Bench(io.BytesIO):
    """The scripted faces and the printed output of the call in progress.

    It is the buffer behind `sys.stdout` in every call, since a program may keep hold of that.
    """

    def begin(self, faces: str) -> None:
        """Get ready for the next call, which may roll these faces."""
        self.faces = faces.strip("-")
        self.rolled: list[ScriptedDie] = []
        self.last_roll = 0  # how much had been printed by the last roll
        self.slip: Fault | None = None  # the first fault that the call went on from
        self.seek(0)
        self.truncate()

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > MAX_PRINTED:
            raise Halt(Kind.FLOOD)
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
        if len(bench.rolled) == len(bench.faces):
            raise Halt(Kind.TOO_MANY_DICE)
        self._value, self._blank = int(bench.faces[len(bench.rolled)]), False
        bench.rolled.append(self)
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


def attempt(work: Callable[[], object], faces: str = "") -> tuple[Any, Fault | None]:
    """Call `work` with these faces to roll.

    Return its result, and what went wrong if anything did.
    """
    bench.begin(faces)
    try:
        try:
            return work(), bench.slip
        finally:
            sys.stdout.flush()
    except BaseException as error:
        return None, fault_of(error)


def fault_of(error: BaseException) -> Fault:
    """Return the fault that an exception amounts to, with the student's line that raised it."""
    if isinstance(error, Halt):
        return error.fault
    if isinstance(error, SystemExit):
        return Fault(Kind.EXIT)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_absolute()]
    what = type(error).__name__ + (f" ({error!s:.200})" if str(error) else "")
    kind = Kind.INPUT if isinstance(error, EOFError) else Kind.THREW
    return Fault(kind, what, f"line {own[-1].lineno}" if own else "")


class Forgiving(ast.NodeTransformer):
    """Lets a call go on after an error in a `print` or an endless loop, so that it costs less."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        if not (isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "print"):
            return node
        guard = ast.withitem(ast.Call(ast.Name("_rollhold_forgive", ast.Load()), [], []))
        return ast.fix_missing_locations(ast.copy_location(ast.With([guard], [node]), node))

    def visit_While(self, node: ast.While) -> ast.AST:
        guard = ast.Call(ast.Name("_rollhold_may_loop", ast.Load()), [], [])
        node.test = ast.copy_location(ast.BoolOp(ast.And(), [node.test, guard]), node.test)
        return ast.fix_missing_locations(self.generic_visit(node))

    def visit_Try(self, node: ast.Try) -> ast.AST:
        return node  # the student means to catch its errors


@contextmanager
def forgive() -> Iterator[None]:
    """Note an error in a `print`, and go on."""
    try:
        yield
    except Exception as error:
        bench.slip = bench.slip or fault_of(error)


def may_loop() -> bool:
    """End a loop that has used up all its dice, so that what follows it can still be judged."""
    if bench.rolled and len(bench.rolled) == len(bench.faces):
        bench.slip = bench.slip or Fault(Kind.TOO_MANY_DICE)
        return False
    return True
