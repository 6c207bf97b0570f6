"""Finds solutions that are the same but for names, comments, messages and layout."""

import ast
import hashlib
import keyword
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import zip_longest

from rollhold.grading.downloads.owners import Student
from rollhold.grading.listings import Listing
from rollhold.grading.results import Report
from rollhold.grading.running.outline import parse_python

# The handouts dictate much, so short or half-done solutions may be the same by chance.
FEWEST_TOKENS = 400
LEAST_SHARE = 0.5  # of the checks' points
_PRINTS = ("print", "println", "printf")
_KEYWORDS = {*keyword.kwlist, "public", "private", "void", "int", "boolean", "new", "do"}
_NOT_CODE = re.compile(r"""^\s*(/?\*|\"{3}).*|(//|#).*|"[^"]*"|'[^']*'""")


def alike(students: Sequence[Student], reports: Sequence[Report]) -> list[list[Report]]:
    """Return each group of reports with the same solution. A team's counts only once."""
    groups: dict[str, dict[str, Report]] = defaultdict(dict)
    for student, report in zip(students, reports, strict=True):
        is_half_done = not report.problem and (report.score or 0) < LEAST_SHARE * report.out_of
        if report.shape and not is_half_done:
            groups[report.shape].setdefault(student.uploads[-1].folder, report)
    return [list(group.values()) for group in groups.values() if len(group) > 1]


def shape_of(listing: Listing) -> str:
    """Return a hash of a source file, in which each name is only a number. It is "" if short."""
    tokens = list(_java_tokens(listing.text)) if listing.is_java else _python_tokens(listing.text)
    return hashlib.sha256(repr(tokens).encode()).hexdigest() if len(tokens) >= FEWEST_TOKENS else ""


def aligned(one: Listing, other: Listing) -> list[tuple[int | None, int | None]]:
    """Pair the numbers of two like solutions' lines. A line with no partner is paired with None."""
    matcher = SequenceMatcher(None, _line_shapes(one), _line_shapes(other), autojunk=False)
    return [
        pair
        for _, start, end, other_start, other_end in matcher.get_opcodes()
        for pair in zip_longest(range(start + 1, end + 1), range(other_start + 1, other_end + 1))
    ]


def _line_shapes(listing: Listing) -> list[str]:
    """Return what is left of each line without its names, messages, comments and spaces."""

    def shape(word: re.Match[str]) -> str:
        return word[0] if word[0] in _KEYWORDS else "x"

    # A line that is all comment is marked, so that it is not paired with an empty one.
    lines = (_NOT_CODE.sub("", line).strip() or line.strip()[:1] for line in listing.lines)
    return ["".join(re.sub(r"[^\W\d]\w*", shape, line).split()) for line in lines]


def _java_tokens(text: str) -> Iterator[str | int]:
    from pygments.lexers.jvm import JavaLexer  # slow to load, and not needed for a known file
    from pygments.token import Comment, Keyword, Name, String, is_token_subtype

    tokens, is_printing = [], False
    for kind, word in JavaLexer().get_tokens(text):
        is_text = is_token_subtype(kind, String) or is_token_subtype(kind, Comment)
        if word.strip() and not is_text:
            is_printing = (is_printing or word in _PRINTS) and word != ";"
            if not is_printing:
                tokens.append((kind, word))
    numbers: dict[str, int] = {}
    follows_type = False
    for at, (kind, word) in enumerate(tokens):
        if is_name := is_token_subtype(kind, Name):
            # A declaration starts afresh, as two methods may each have a variable called i.
            if follows_type or word not in numbers:
                numbers[word] = at
            yield numbers[word]
        else:
            yield word.strip()
        follows_type = is_token_subtype(kind, Keyword.Type) or is_name or word == "]"


def _python_tokens(text: str) -> list[str | int]:
    with suppress(RecursionError):
        if tree := parse_python(text):
            return list(_walk(tree, {}, {}))
    return []


def _walk(node: ast.AST, numbers: dict[str, int], own: dict[str, int]) -> Iterator[str | int]:
    """Yield a syntax tree as tokens, with each name replaced by a number.

    `own` maps the current function's local variables to their numbers, and `numbers` maps all the
    other names.
    """
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return  # a docstring is a comment
    if isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str):
        return  # any message is like any other
    yield type(node).__name__
    is_print = isinstance(node, ast.Call) and getattr(node.func, "id", "") in _PRINTS
    if is_print:
        return
    if isinstance(node, ast.FunctionDef):
        own = {}
    if isinstance(node, ast.Constant):
        yield repr(node.value)
    for field in ("id", "arg", "attr", "name", "module"):
        if name := getattr(node, field, None):
            is_new_variable = isinstance(node, ast.arg) or (
                own and isinstance(getattr(node, "ctx", None), ast.Store)
            )
            if field in ("id", "arg") and (is_new_variable or name in own):
                yield f"variable {own.setdefault(name, len(own))}"
            else:
                yield numbers.setdefault(name, len(numbers))
    for child in ast.iter_child_nodes(node):
        yield from _walk(child, numbers, own)
    if isinstance(node, ast.stmt):
        yield "end"  # so that a line inside a block differs from one after it
