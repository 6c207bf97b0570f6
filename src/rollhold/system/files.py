"""Reads text files as people save them, and writes files without risking the old ones."""

import csv
import itertools
import re
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from rollhold.errors import RollholdError

# What Notepad, Excel and macOS save. With only these choices, even a short file reads right.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
NOT_TEXT = "This is not plain text. Save it as a text file, in UTF-8."
_DETECTING = threading.Lock()  # or two threads would each load chardet's 25 MiB of models

Writes = dict[Path, bytes | None]  # what each file is to hold, or None to remove it


class SavedElsewhere(RollholdError):
    """A file could not be written, so its contents were saved under another name."""


def encoding_of(data: bytes, choices: Sequence[str] = ENCODINGS) -> str:
    """Return the name of the encoding that a file's bytes are in."""
    import chardet  # slow to load, and most commands read no file

    with _DETECTING:
        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=choices)
    return found["encoding"] or "utf-8"


def decode(data: bytes, errors: str = "strict") -> str:
    """Turn a file's bytes into text. `errors` means what it does in `bytes.decode`."""
    try:
        return data.decode(encoding_of(data), errors)
    except UnicodeDecodeError:
        raise RollholdError(NOT_TEXT) from None


def safe_stem(parts: Sequence[str], taken: set[str]) -> str:
    """Make a file's name from a user's words, which is safe on any system and not `taken`.

    The name is added to `taken`, in small letters.
    """
    text, encoding = (
        " ".join(dict.fromkeys(part[:50] for part in parts)),
        sys.getfilesystemencoding(),
    )
    words = re.findall(r"\w+", text.encode(encoding, "ignore").decode(encoding))
    stem = "-".join(words) or "unnamed"
    while stem.lower() in taken or re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem):
        stem += "_"
    taken.add(stem.lower())
    return stem


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Yield a draft file to write, and move it to `path` once it is complete.

    So a failure halfway through leaves the old file as it was. The draft's name is always the
    same, so that one left behind by a killed process is reused by the next attempt.
    """
    draft = path.with_name(f".{path.stem[:50]}.draft{path.suffix}")
    try:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            yield path  # a link, a device or a pipe must not be replaced
            return
        if path.exists():
            path.open("ab").close()  # refuse a read-only file, as a plain write would
        try:
            yield draft
            if path.exists():
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RollholdError(f"Cannot write {path}: {error.strerror}.") from None


def write_bytes(path: Path, data: bytes) -> None:
    """Write a whole file as `writing` does, and make its folder first if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing(path) as draft:
        draft.write_bytes(data)


def write_all(writes: Writes) -> None:
    """Write or remove some files, in order."""
    for path, data in writes.items():
        if data is None:
            path.unlink(missing_ok=True)
        else:
            write_bytes(path, data)


@contextmanager
def writing_or_beside(path: Path) -> Iterator[Path]:
    """Do as `writing` does, but use a new name if the file is locked, as Excel locks it.

    In that case it raises SavedElsewhere once the new file is written.
    """
    target = path
    try:
        if path.is_file():
            path.open("ab").close()
    except OSError:
        names = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
        target = next(name for name in names if not name.exists())
    with writing(target) as draft:
        yield draft
    if target != path:
        raise SavedElsewhere(f"{path} is open in another program, or read-only. Saved as {target}.")


def write_csv(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], for_excel: bool = False
) -> None:
    """Write a CSV file in UTF-8.

    `for_excel` adds a byte-order mark, which Excel needs but other programs may trip over.
    """
    encoding = "utf-8-sig" if for_excel else "utf-8"
    with writing_or_beside(path) as draft, draft.open("w", newline="", encoding=encoding) as file:
        write_rows(file, header, rows)


def write_rows(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table as CSV, in which no text can be taken for a formula."""
    table = csv.writer(file)
    table.writerow(header)
    table.writerows(
        [escape_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )


def escape_formula(cell: str) -> str:
    """Put a ' before text such as =1+1, which a spreadsheet would run as a formula."""
    return f"'{cell}" if cell.startswith(tuple("=+-@\t\r")) else cell
