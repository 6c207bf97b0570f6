"""Files as people really save them, and files that are safe to hand to a spreadsheet."""

import codecs
import csv
import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from rollhold.errors import RollholdError


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with a byte-order mark or without."""
    return data.decode(encoding_of(data)).removeprefix("\ufeff")


def encoding_of(data: bytes) -> str:
    encodings = ["utf-8", "cp1252"]
    if data.startswith((b"{\\rtf", b"PK\x03\x04", b"%PDF")):  # a word processor's own format
        encodings = []
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16-le" if data.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"]
    elif data.count(0) > len(data) / 8:
        # In UTF-16 each Latin letter has a zero byte, and its side tells the byte order.
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            data.decode(encoding)
            return encoding
    raise RollholdError("This is not plain text. Save it as a text file, in UTF-8.")


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Gives a path to write to. An old file is replaced only once the new one is whole."""
    draft = path
    try:
        if not path.is_symlink() and (path.is_file() or not path.exists()):  # not a device or pipe
            draft = path.with_name(f".{os.getpid()}.draft{path.suffix}")
        if draft != path and path.exists():
            path.open("ab").close()  # a read-only file is refused, as it would be by a plain write
        yield draft
        if draft != path:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RollholdError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if draft != path and draft.exists():
            draft.unlink()


class SavedBeside(RollholdError):
    """A file could not be written, but its contents are safe in another."""


def write_csv(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], for_excel: bool = False
) -> None:
    """Excel needs a byte-order mark to read UTF-8, but other programs may trip over one."""
    encoding = "utf-8-sig" if for_excel else "utf-8"
    with writing_or_beside(path) as draft, draft.open("w", newline="", encoding=encoding) as file:
        table = csv.writer(file)
        table.writerow(header)
        table.writerows(map(_as_text, row) for row in rows)


@contextmanager
def writing_or_beside(path: Path) -> Iterator[Path]:
    """Like `writing`. If the file is locked, as Excel locks it, the work goes to a new name."""
    target = path
    if path.is_file():
        try:
            path.open("ab").close()
        except OSError:
            names = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
            target = next(name for name in names if not name.exists())
    with writing(target) as draft:
        yield draft
    if target != path:
        raise SavedBeside(f"{path} is open in another program, or read-only. Saved as {target}.")


def _as_text(cell: object) -> object:
    """Keeps a spreadsheet from running a name such as =1+1 as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
