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

MAX_PRINTED = 200_000  # characters in one call
TOO_MANY_DICE = "it rolled more dice than it should"


class Halt(BaseException):
    """Ends a call. It is no Exception, so that a student's `except Exception` lets it through."""


class Bench(io.BytesIO):
    """The scripted faces and the printed output of the call in progress.

    It is the buffer behind `sys.stdout` in every call, since a program may keep hold of that.
    """

    def begin(self, faces: str) -> None:
        """Get ready for the next call, which may roll these faces."""
        self.faces = faces.strip("-")
        self.rolled: list[int] = []  # the number of each die that was rolled
        self.last_roll = 0  # how much had been printed by the last roll
        self.slip = ""  # the first error that the call went on from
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
        if len(bench.rolled) == len(bench.faces):
            raise Halt(TOO_MANY_DICE)
        self._value, self._blank = int(bench.faces[len(bench.rolled)]), False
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

    Return its result, and what went wrong if anything did.
    """
    bench.begin(faces)
    try:
        try:
            return work(), bench.slip
        finally:
            sys.stdout.flush()
    except Halt as halt:
        return None, str(halt)
    except SystemExit:
        return None, "it ended the program"
    except BaseException as error:
        return None, explain(error)


def explain(error: BaseException) -> str:
    """Say in words what was raised, and at which of the student's lines."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_absolute()]
    where = f" at line {own[-1].lineno}" if own else ""
    if isinstance(error, EOFError):
        return f"it asked for input{where}"
    return f"it raised {type(error).__name__}{where}: {error!s:.200}".rstrip(".: ")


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
        bench.slip = bench.slip or explain(error)


def may_loop() -> bool:
    """End a loop that has used up all its dice, so that what follows it can still be judged."""
    if bench.rolled and len(bench.rolled) == len(bench.faces):
        bench.slip = bench.slip or TOO_MANY_DICE
        return False
    return True
