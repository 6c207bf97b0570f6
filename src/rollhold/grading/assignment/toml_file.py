"""A TOML file as people type it, whose errors name their line."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

from rollhold.errors import RollholdError, quoted
from rollhold.system.files import decode

MAX_BYTES = 100_000
TOP = ""  # the name of the table that comes before any [heading]
_AS_TYPED = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ", "\x1a\u200b")  # curly quotes
_HEADING = re.compile(r"\s*\[+\s*([\w-]+)")
_KEY = re.compile(r"""\s*["']?([\w-]+)["']?\s*[=.]""")
_BARE = re.compile(r"""(\s*[\w-]+\s*=\s*)([^\s"'\[{#\\][^"#\\]*?)(\s*(?:#.*)?)""")
Value = TypeVar("Value")
Usual = TypeVar("Usual")


class TomlFile:
    """The tables of one file, each of which maps keys to values."""

    def __init__(self, path: Path) -> None:
        self._path = path
        if path.stat().st_size > MAX_BYTES:
            raise RollholdError(f"{path} is too large. It may hold {MAX_BYTES:,} bytes.")
        try:
            self._lines = decode(path.read_bytes()).translate(_AS_TYPED).splitlines()
            self._top = tomllib.loads("\n".join(map(_with_quotes, self._lines)) + "\n")
        except RollholdError as error:
            raise RollholdError(f"{path}: {error}") from None
        except tomllib.TOMLDecodeError as error:
            raise self._unreadable(str(error)) from None

    def table(self, name: str) -> dict[str, object]:
        """Return a table's keys and values. A table that is not in the file is empty."""
        found = self._top if name == TOP else self._top.get(name, {})
        if not isinstance(found, dict):
            raise self.error(TOP, name, f"write [{name}] as a heading, with its lines below it.")
        return found

    def read(
        self, table: str, key: str, reader: Callable[[object], Value], usual: Usual
    ) -> Value | Usual:
        """Return what `reader` makes of a key's value, or `usual` if the key is not there."""
        values = self.table(table)
        with self.blaming(table, key):
            return reader(values[key]) if key in values else usual

    def allow_only(self, table: str, keys: Collection[str]) -> None:
        """Refuse any other key in a table."""
        for key in self.table(table):
            if key not in keys:
                by_letters = {each.lower(): each for each in keys}
                near = get_close_matches(key.lower(), by_letters, n=1)
                advice = (
                    f"Did you mean {by_letters[near[0]]}?"
                    if near
                    else f"There are: {', '.join(keys)}."
                )
                place = f" in [{table}]" if table else ""
                raise self.error(table, key, f"there is no setting {quoted(key)}{place}. {advice}")

    @contextmanager
    def blaming(self, table: str, key: str) -> Iterator[None]:
        """Give any error in this block the line and the name of a key."""
        try:
            yield
        except RollholdError as error:
            raise self.error(table, key, f"{key} {error}") from None

    def error(self, table: str, key: str, why: str) -> RollholdError:
        """Return an error that names the line of a key, if the file has that key."""
        within = TOP
        for number, line in enumerate(self._lines, start=1):
            if heading := _HEADING.match(line):
                within = heading[1]
            found = _KEY.match(line)
            is_the_heading = heading and (TOP, within) == (table, key)
            if is_the_heading or (found and (within, found[1]) == (table, key)):
                return RollholdError(f"{self._path}, line {number}: {why}")
        return RollholdError(f"{self._path}: {why}")

    def _unreadable(self, message: str) -> RollholdError:
        found = re.search(r"at line (\d+)", message)
        number = min(int(found[1]) if found else len(self._lines), len(self._lines))
        why = (
            "repeats an earlier setting."
            if re.search("overwrite|twice", message)
            else ("cannot be read. Write a name, = and a value, as in: target = 50")
        )
        return RollholdError(
            f"{self._path}, line {number}: {quoted(self._lines[number - 1])} {why}"
        )


def _with_quotes(line: str) -> str:
    """Put quotes round a value that needs them, such as a name or a time, if they are missing."""
    if bare := _BARE.fullmatch(line):
        try:
            tomllib.loads(line)
        except tomllib.TOMLDecodeError:
            return f'{bare[1]}"{bare[2]}"{bare[3]}'
    return line
