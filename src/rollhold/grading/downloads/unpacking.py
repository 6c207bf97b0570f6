"""Reads a file, a folder or a zip into memory, with the zips inside it."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO, NamedTuple

from rollhold.errors import RollholdError
from rollhold.system.files import decode

MIB = 2**20
LARGEST_FILE = 10 * MIB
LARGEST_INNER_ZIP = 100 * MIB  # the most bytes that one zip may hold, once it is unpacked
LARGEST_CLASS = 1024 * MIB
MOST_FILES = 50_000
DEEPEST = 3  # zips within zips

_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv", "node_modules"}
_NEVER_RUN = (".pdf", ".doc", ".docx", ".png", ".jpg", ".jpeg", ".class", ".jar", ".mp4", ".mov")
_UNREADABLE = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)


class File(NamedTuple):
    path: tuple[str, ...]  # a zip counts as a folder
    data: bytes = b""
    refusal: str = ""
    is_folder: bool = False

    @property
    def name(self) -> str:
        return self.path[-1]

    def ends_in(self, *endings: str) -> bool:
        """Whether this is a file whose name has one of these endings, in any letter case."""
        return self.name.lower().endswith(endings) and not self.is_folder

    @property
    def text(self) -> str:
        return decode(self.data, errors="replace")  # a stray byte in a comment does no harm


class _Room:
    """How much more may be unpacked."""

    def __init__(self, size: int) -> None:
        self.size, self.files = size, MOST_FILES

    def take(self, size: int) -> bool:
        self.size, self.files = self.size - size, self.files - 1
        return min(self.size, self.files) >= 0


def unpack(path: Path) -> list[File]:
    """Each file's path starts below the given folder or zip."""
    room, files = _Room(LARGEST_CLASS), list[File]()
    try:
        if path.is_dir():
            for found in sorted(path.rglob("*")):
                parts = found.relative_to(path).parts
                if found.is_dir() or (found.is_file() and not found.is_symlink()):
                    size = None if found.is_dir() else found.stat().st_size
                    files += _read(parts, size, found.read_bytes, room, 0)
        elif path.suffix.lower() == ".zip":
            with path.open("rb") as file:
                files = list(_unzip((), file, room, 0))
        else:
            files = _read((path.name,), path.stat().st_size, path.read_bytes, room, 0)
    except OSError as error:
        raise RollholdError(f"Cannot read {error.filename or path}: {error.strerror}.") from None
    except _UNREADABLE:
        raise RollholdError(f"{path} is not a zip file, or is damaged.") from None
    if not room.take(0):
        raise RollholdError(f"{path} holds more than 1 GiB, or {MOST_FILES:,} files.")
    return files


def _unzip(above: tuple[str, ...], source: IO[bytes], room: _Room, depth: int) -> Iterator[File]:
    with zipfile.ZipFile(source) as archive:
        for entry in sorted(archive.infolist(), key=lambda each: each.filename):
            name = _name_of(entry).replace("\\", "/")
            parts = tuple(part for part in name.split("/") if part not in ("", "."))
            if ".." in parts or re.match("/|[A-Za-z]:", name):
                inside = tuple(takewhile(lambda part: part != "..", parts[:-1]))
                yield File((*above, *inside, name), refusal="it would escape its folder")
            elif parts:
                size = None if name.endswith("/") else entry.file_size  # no more than this is read
                yield from _read(
                    (*above, *parts), size, partial(_entry, archive, entry), room, depth
                )


def _entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError  # Python unpacks the rarer kinds with no limit
    with archive.open(entry) as file:
        return file.read(entry.file_size)


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Many zips have UTF-8 names and do not say so."""
    with suppress(UnicodeError):
        if not entry.flag_bits & 0x800:
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _read(
    path: tuple[str, ...], size: int | None, read: Callable[[], bytes], room: _Room, depth: int
) -> list[File]:
    """A size of None is a folder's."""
    path = tuple(unicodedata.normalize("NFC", p.encode(errors="replace").decode()) for p in path)
    if any(part in _CLUTTER or (part.startswith(".") and "/" not in part) for part in path):
        return []
    is_zip = path[-1].lower().endswith(".zip")
    if size is None or path[-1].lower().endswith(_NEVER_RUN):
        return [File(path, is_folder=size is None)] if room.take(0) else []
    if size > (limit := LARGEST_INNER_ZIP if is_zip else LARGEST_FILE):
        return [File(path, refusal=f"it is larger than {limit // MIB} MiB")]
    try:
        if is_zip:
            return _inner_zip(path, read(), room, depth + 1)
        return [File(path, read())] if room.take(size) else []
    except _UNREADABLE:
        return [File(path, refusal="it is damaged, locked or packed in an unusual way")]


def _inner_zip(path: tuple[str, ...], data: bytes, outer: _Room, depth: int) -> list[File]:
    if depth > DEEPEST:
        return [File(path, refusal="it lies inside too many other zips")]
    room = _Room(min(LARGEST_INNER_ZIP, outer.size))
    files = list(takewhile(lambda _: room.size >= 0, _unzip(path, io.BytesIO(data), room, depth)))
    if not room.take(0):
        return [File(path, refusal=f"it unpacks to more than {LARGEST_INNER_ZIP // MIB} MiB")]
    outer.take(sum(len(file.data) for file in files))
    return [File(path, is_folder=True), *files]
