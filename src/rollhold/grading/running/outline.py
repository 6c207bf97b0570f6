"""Reads a student's source file with its language's own parser. `compiler.py` does it for Java."""

import ast
import json
import re
import threading
import traceback
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from rollhold.grading.downloads.files import File

_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_DEFINITIONS = (
    ast.Import,
    ast.ImportFrom,
    ast.ClassDef,
    ast.FunctionDef,
    ast.Assign,
    ast.AnnAssign,
)
_PARSING = threading.Lock()  # in Python 3.11, two threads that parse at once can both fail

# Python warns about such things as "\d" while it parses. That is no news for the teacher.
warnings.filterwarnings("ignore", module="<student>")


class PartKind(StrEnum):
    CLASS = "class"
    FIELD = "field"
    METHOD = "method"
    VARIABLE = "variable"
    NUMBER = "number"


class Part(NamedTuple):
    """A name that a source file declares, or a whole number that it has."""

    kind: PartKind
    name: str  # or the number's digits
    line: int
    owner: str  # the class that it is in
    is_private: bool = False
    is_constant: bool = False
    is_compared: bool = False  # as 100 is in `score >= 100`
    is_documented: bool = False  # by a docstring, or by the method that it overrides


class Outline(NamedTuple):
    """What a source file defines, and the form in which we run it."""

    classes: dict[str, dict[str, int]]  # each outermost class, with the line of each method
    file_name: str  # what the file must be called
    text: str  # the source, changed to use our dice. Every line keeps its number
    parts: Sequence[Part] = ()


def python_outline(file: File) -> Outline:
    """Outline a Python file or a notebook. A GVdie that is pasted into it gives way to ours."""
    lines = re.split(r"\r\n|\r|\n", _script_of(file) if file.ends_in(".ipynb") else file.text)
    tree = parse_python(text := "\n".join(lines))
    if tree is None:
        # All that this file will get is its syntax error, so a rough look is enough to find it.
        methods = dict.fromkeys(re.findall(r"\bdef +(\w+)", text), 1)
        return Outline(
            dict.fromkeys(re.findall(r"(?m)^\s*class +(\w+)", text), methods), file.name, text
        )
    classes: dict[str, dict[str, int]] = {}
    for node in (node for node in tree.body if isinstance(node, ast.ClassDef)):
        methods = {
            name: line
            for at in node.bases
            for name, line in classes.get(ast.unparse(at), {}).items()
        }
        own = {each.name: each.lineno for each in node.body if isinstance(each, ast.FunctionDef)}
        classes[node.name] = methods | own
        if node.name.lower() == "gvdie":
            first, last = (
                min([node.lineno, *(at.lineno for at in node.decorator_list)]),
                node.end_lineno or 0,
            )
            ours = f"from GVdie import GVdie as {node.name}"
            lines[first - 1 : last] = [ours, *[""] * (last - first)]
    return Outline(classes, file.name, "\n".join(lines), list(_python_parts(tree)))


def _python_parts(tree: ast.Module) -> Iterator[Part]:
    """Yield each part of a file. Python has only names to say what is private, or constant."""
    for top in tree.body:
        owner = top.name if isinstance(top, ast.ClassDef) else ""
        if owner.lower() == "gvdie":
            continue
        nodes = list(ast.walk(top))
        compared = {s for n in nodes if isinstance(n, ast.Compare) for s in ast.iter_child_nodes(n)}
        for node in sorted(nodes, key=lambda node: getattr(node, "lineno", 0)):
            match node:
                case ast.ClassDef(name=name):
                    yield Part(PartKind.CLASS, name, node.lineno, owner)
                case ast.FunctionDef(name=name):
                    part = Part(PartKind.METHOD, name, node.lineno, owner, name.startswith("_"))
                    yield part._replace(is_documented=bool(ast.get_docstring(node)))
                case ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store()):
                    is_private = name.startswith("_")
                    yield Part(PartKind.FIELD, name, node.lineno, owner, is_private, name.isupper())
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                    yield Part(PartKind.VARIABLE, name, node.lineno, owner, False, name.isupper())
                case ast.Constant(value=int(number)) if number < 1000:
                    part = Part(PartKind.NUMBER, str(number), node.lineno, owner)
                    yield part._replace(is_compared=node in compared)


def defines(file: File, name: str) -> bool:
    """Whether a Python file defines, assigns or imports a name at its top level."""
    if (tree := parse_python(file.text)) is None:
        return f"def {name}" in file.text
    for node in tree.body:
        parts = [node, *getattr(node, "names", []), *getattr(node, "targets", [])]
        if any(getattr(at, key, None) == name for at in parts for key in ("name", "asname", "id")):
            return True
    return False


def parse_python(text: str) -> ast.Module | None:
    """Return the tree of some Python, or None if it has a syntax error."""
    with suppress(*_UNPARSABLE), _PARSING:
        return ast.parse(text, "<student>")
    return None


def syntax_error_in(file: File) -> str:
    """Return Python's message about a file's syntax, or "" if it has no error."""
    try:
        with _PARSING:
            compile(file.text, "<student>", "exec", dont_inherit=True)
    except _UNPARSABLE as error:
        return "".join(traceback.format_exception_only(error)).replace("<student>", file.name)
    return ""


def _script_of(notebook: File) -> str:
    """Join a notebook's definitions into one script. The cells that try them out are left out."""
    parts = []
    with suppress(*_UNPARSABLE, LookupError, TypeError):  # it is no notebook after all
        for cell in json.loads(notebook.text)["cells"]:
            if cell["cell_type"] == "code":
                code = re.sub(r"(?m)^[%!].*", "", "".join(cell["source"]))  # as in `%time`
                if tree := parse_python(code):
                    parts += [ast.unparse(at) for at in tree.body if isinstance(at, _DEFINITIONS)]
                elif "class " in code:
                    parts.append(code)  # so that the student sees its syntax error
    return "\n".join(parts)
