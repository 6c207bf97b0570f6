"""A student's source files, and the things that stand at their lines."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple


class Listing(NamedTuple):
    """One of a student's source files, for their feedback to show."""

    path: str  # among the files that they handed in
    text: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def is_java(self) -> bool:
        return self.path.lower().endswith(".java")

    @property
    def lines(self) -> list[str]:
        """The lines as a compiler counts them. `splitlines` would split at a form feed too."""
        return re.split(r"\r\n|\r|\n", self.text.rstrip("\r\n"))


class Style(StrEnum):
    """The faults of style that a parser can find. Each is also the name of a deduction."""

    OPEN_FIELD = "open-field"
    OPEN_HELPER = "open-helper"
    BARE_TARGET = "bare-number"
    NO_COMMENT = "no-comment"
    BAD_NAME = "bad-name"
    OLD_TITLE = "old-title"


class Hint(NamedTuple):
    """A fault of style, for the teacher to look at. The student never sees it."""

    style: Style
    path: str
    line: int
    detail: str  # the names that have the fault


class CompileError(NamedTuple):
    """One of a compiler's messages, and the line that it is about."""

    path: str
    line: int
    text: str

    @property
    def gist(self) -> str:
        """The line that says what is wrong. Java puts it first, and Python last."""
        return self.text.splitlines()[0 if self.path.lower().endswith(".java") else -1]


class Place(NamedTuple):
    """Where a method begins, in one of a report's listings."""

    method: str
    listing: int
    line: int


class Remark(NamedTuple):
    """One of the teacher's comments, as it is shown."""

    key: str  # tells it from the student's other comments
    deduction: str
    words: str
    points: float
    detail: str = ""
    path: str = ""
    line: int = 0  # 0 if it is on the work as a whole, or if its line is gone
    lost_code: str = ""  # the line that it was made on, if a later upload has changed that


def errors_at_lines(message: str, listings: Sequence[Listing]) -> list[CompileError]:
    """Split a message of javac's or Python's into its errors, and find each one's listing."""
    errors = []
    for text in re.split(r"\n(?=\S+\.java:\d+: )", re.sub(r"\n\d+ errors?(?s:.*)", "", message)):
        if found := re.match(r"(\S+)\.java:(\d+): ", text):
            # Java is compiled under its class's name, whatever the student called the file.
            declares = re.compile(rf"\bclass\s+{re.escape(found[1])}\b").search
            fitting = [each for each in listings if each.name == f"{found[1]}.java"]
            fitting += [each for each in listings if declares(each.text)]
            text = text[found.end() :]
        elif found := re.search(r"(.*)\bline (\d+)", text):
            fitting = [each for each in listings if each.name in text] or list(listings)
            text = re.sub(r'^ *File ".*\n', "", text)
        if found and fitting:
            errors.append(CompileError(fitting[0].path, int(found[2]), text.rstrip()))
    return errors


def first_error(message: str) -> str:
    """Shorten a compiler's message to its first error, on one line."""
    first, *rest = message.splitlines()
    more = [line for line in rest[:4] if re.match(r" *symbol:|\w+Error:", line)]
    return " ".join(" ".join([first, *more]).split())
