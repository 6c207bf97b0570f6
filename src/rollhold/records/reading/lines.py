"""Splits a record into numbered lines."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rollhold.errors import RollholdError, quoted
from rollhold.games import listed
from rollhold.records.format import KEYS, NEWER_KEYS, VERSIONS, key_of


class LineError(RollholdError):
    """A fault in one line of a record."""

    def __init__(self, number: int, reason: object) -> None:
        super().__init__(f"Line {number}: {reason}")
        self.number, self.reason = number, reason


class Line(NamedTuple):
    """A line of the form `head: value`."""

    number: int
    head: str
    value: str

    @property
    def key(self) -> str:
        return key_of(self.head)


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Add a line number to any RollholdError that is raised inside the `with`."""
    try:
        yield
    except RollholdError as error:
        raise LineError(number, error) from None


def read_lines(text: str) -> tuple[list[Line], list[Line], int]:
    """Return a record's title lines, its other lines, and its format's version (by default 1)."""
    text = unicodedata.normalize("NFC", text).replace("\ufeff", "").rstrip("\x1a")
    titles: list[Line] = []
    lines: list[Line] = []
    version = 1
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        line = " ".join(raw.split())
        if not line or line.startswith("#"):
            continue
        head, colon, value = line.partition(":")
        with at_line(number):
            if marker := re.fullmatch(r"rollhold ?v?([0-9][0-9.]{0,8})", line.lower()):
                _check_version(marker[1], begun=bool(lines))
                version = int(marker[1])
            elif colon:
                lines.append(Line(number, head.strip(), value.strip()))
            elif not lines:
                titles.append(Line(number, line, ""))
            else:
                raise RollholdError(
                    f"{quoted(line)} has no colon. Start a turn with a name and a colon, "
                    "or a comment with #."
                )
    return titles, lines, version


def _check_version(version: str, begun: bool) -> None:
    """Refuse a `rollhold N` line if N is too new, or if the record has `begun` already."""
    if version not in map(str, VERSIONS):
        raise RollholdError(
            f"This record is in format {version}, and this release reads {listed(VERSIONS)}. "
            "A newer Rollhold may read it."
        )
    if begun:
        raise RollholdError("A second record starts here. Give each game a file of its own.")


def unknown_key(line: Line) -> RollholdError:
    """Make the error for a line that is neither a setting nor a turn."""
    return RollholdError(
        f"Unknown key {quoted(line.head)}: "
        f"the keys are {', '.join(k for k in KEYS if k not in NEWER_KEYS)}.\n"
        "A turn starts with a roll, as in `Red: 34 hold`; a title has no colon; "
        "and `player 1: NAME` makes any name a player's."
    )
