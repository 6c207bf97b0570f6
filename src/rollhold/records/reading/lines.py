"""Splits a record into its header and its turns."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from rollhold.errors import RollholdError, quoted
from rollhold.records.format import KEYS, SEATS, VERSION, WORDY_KEYS, key_of
from rollhold.records.reading.moves import looks_like_turn


class LineError(RollholdError):
    """A fault in one line of a record."""

    def __init__(self, number: int, reason: object) -> None:
        super().__init__(f"Line {number}: {reason}")
        self.number, self.reason = number, reason


class Line(NamedTuple):
    number: int
    head: str
    value: str

    @property
    def key(self) -> str:
        return key_of(self.head)


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except RollholdError as error:
        raise LineError(number, error) from None


def read_lines(text: str) -> Iterator[Line]:
    """The header and the turns, without title, comments and blank lines."""
    text = unicodedata.normalize("NFC", text).replace("\ufeff", "").rstrip("\x1a")
    begun = False
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        line = " ".join(raw.split())
        if not line or line.startswith("#"):
            continue
        head, colon, value = line.partition(":")
        with at_line(number):
            if marker := re.fullmatch(r"rollhold ?v?([0-9][0-9.]{0,8})", line.lower()):
                _check_version(marker[1], begun)
            elif colon:
                begun = True
                yield Line(number, head.strip(), value.strip())
            elif begun:
                raise RollholdError(
                    f"{quoted(line)} has no colon. Start a turn with a name and a colon, "
                    "or a comment with #."
                )


def _check_version(version: str, begun: bool) -> None:
    if version != str(VERSION):
        raise RollholdError(
            f"This record is in format {version}, and this release reads format {VERSION}. "
            "A newer Rollhold may read it."
        )
    if begun:
        raise RollholdError("A second record starts here. Give each game a file of its own.")


def split(lines: list[Line]) -> tuple[dict[str, Line], list[Line]]:
    # "Player 1: 34 25" is a turn, unless other lines are the turns and this is an odd name.
    others = any(line.key not in KEYS for line in lines)
    numbered = any(line.key in ("1", "2") for line in lines)
    header: dict[str, Line] = {}
    turns: list[Line] = []
    for line in lines:
        by_seat = line.key in SEATS and (bool(turns) or line.key in header or not others)
        if line.key not in KEYS or (
            (by_seat or line.key in WORDY_KEYS) and looks_like_turn(line.value)
        ):
            turns.append(line)
        else:
            _check_setting(line, header, turns, numbered)
            header[line.key] = line
    return header, turns


def _check_setting(line: Line, header: dict[str, Line], turns: list[Line], numbered: bool) -> None:
    if turns and (not header or not looks_like_turn(turns[0].value) or is_slip(turns[0], turns)):
        with at_line(turns[0].number):
            raise unknown_key(turns[0])
    names = [key_of(header[key].value) for key in SEATS if key in header and not numbered]
    with at_line(line.number):
        if line.key not in SEATS and looks_like_turn(line.value) and (turns or line.key in names):
            raise RollholdError(
                f"{quoted(line.head)} could be a player or a key. Head a player's turns with "
                "1: or 2:, and put a key above the turns."
            )
        if line.key in header:
            raise RollholdError(f"`{line.key}` is given twice. A file holds one game.")
        if turns:
            raise RollholdError(f"`{line.key}` belongs in the header, above the turns.")


def is_slip(line: Line, turns: list[Line]) -> bool:
    """Whether a line such as "taget: 55" is more likely a mistyped key than a new player's turn."""
    if not re.fullmatch(r"[\d ,-]+", line.value) or sum(t.key == line.key for t in turns) > 1:
        return False
    long_keys = [key for key in KEYS if len(key) > 5 and key not in (*SEATS, line.key)]
    odd_one_out = line.head.islower() and any(turn.head.istitle() for turn in turns)
    return odd_one_out or bool(get_close_matches(line.key, long_keys, cutoff=0.8))


def unknown_key(line: Line) -> RollholdError:
    return RollholdError(
        f"Unknown key {quoted(line.head)}: the keys are {', '.join(KEYS)}.\n"
        "A turn starts with a roll, as in `Red: 34 hold`; a title has no colon; "
        "and `player 1: NAME` makes any name a player's."
    )
