"""Reads a file, a folder or an archive into memory, with the archives inside it."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO, Any, NamedTuple

from rollhold.errors import RollholdError
from rollhold.grading.downloads.files import ARCHIVE, File

MIB = 2**20
LARGEST_FILE = 10 * MIB
LARGEST_INNER_ARCHIVE = 100 * MIB  # the most bytes that it may hold, once it is unpacked
LARGEST_CLASS = 1024 * MIB
MOST_FILES = 50_000
DEEPEST = 3  # archives within archives

_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv", "node_modules"}
_NEVER_RUN = (".pdf", ".doc", ".docx", ".png", ".jpg", ".jpeg", ".class", ".mp4", ".mov")
_UNREADABLE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(RuntimeError, EOFError, OSError, ValueError),
)
_CANNOT_OPEN = "Rollhold cannot open .rar or .7z files. Unpack it yourself, or ask for a zip"
_COMPRESSED: dict[str, Callable[[IO[bytes]], Any]] = {
    "gz": gzip.open,
    "tgz": gzip.open,
    "bz2": bz2.open,
    "xz": lzma.open,
}


class _Entry(NamedTuple):
    """A file or a folder that has not been read yet."""

    name: str  # with its folders
    size: int | None  # None for a folder
    read: Callable[[], bytes] | None  # None for a link


class _Room:
    """How much more may be unpacked."""

    def __init__(self, size: int) -> None:
        self.size, self.files = size, MOST_FILES

    @property
    def is_overfull(self) -> bool:
        return min(self.size, self.files) < 0

    def take(self, size: int) -> bool:
        """Make room for one file. Return whether it fits."""
        self.size, self.files = self.size - size, self.files - 1
        return not self.is_overfull


def unpack(path: Path) -> list[File]:
    """Return all the files at a path. Each one's own path starts below that folder or archive."""
    room = _Room(LARGEST_CLASS)
    if path.suffix.lower() in (".rar", ".7z"):
        raise RollholdError(f"{path} cannot be read: {_CANNOT_OPEN}.")
    try:
        if path.is_dir():
            entries = (_on_disk(found, path) for found in sorted(path.rglob("*")))
            files = _read_all((), entries, room, 0)
        elif ARCHIVE.search(path.name):
            with path.open("rb") as source:
                files = _read_all((), _entries(path.name, source, room), room, 0)
        else:
            files = _read((path.name,), _Entry("", path.stat().st_size, path.read_bytes), room, 0)
    except _UNREADABLE as error:
        if isinstance(error, OSError) and error.strerror:
            raise RollholdError(
                f"Cannot read {error.filename or path}: {error.strerror}."
            ) from None
        raise RollholdError(f"{path} is not a {path.suffix[1:]} file, or is damaged.") from None
    if room.is_overfull:
        raise RollholdError(f"{path} holds more than 1 GiB, or {MOST_FILES:,} files.")
    return files


def _on_disk(path: Path, folder: Path) -> _Entry:
    name = path.relative_to(folder).as_posix()
    if path.is_symlink() or not (path.is_dir() or path.is_file()):
        return _Entry(name, 0, None)
    return _Entry(name, None if path.is_dir() else path.stat().st_size, path.read_bytes)


def _entries(name: str, source: IO[bytes], room: _Room) -> Iterator[_Entry]:
    ending = name.lower().rpartition(".")[2]
    if ending == "zip":
        return _in_zip(source)
    if ending == "jar":  # most of a jar is compiled code, and it may be only a library
        return (entry for entry in _in_zip(source) if entry.name.endswith(".java"))
    if ending in _COMPRESSED:
        source = io.BytesIO(data := _COMPRESSED[ending](source).read(room.size + 1))
        if len(data) > room.size:
            room.take(len(data))
            return iter(())
    return _in_tar(source)


def _in_zip(source: IO[bytes]) -> Iterator[_Entry]:
    def read(entry: zipfile.ZipInfo) -> bytes:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError  # Python unpacks the rarer kinds with no limit
        with archive.open(entry) as file:
            return file.read(entry.file_size)

    with zipfile.ZipFile(source) as archive:
        for entry in sorted(archive.infolist(), key=lambda each: each.filename):
            name = _name_of(entry).replace("\\", "/")
            yield _Entry(
                name, None if name.endswith("/") else entry.file_size, partial(read, entry)
            )


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Return an entry's name. Many zips have UTF-8 names and do not say so."""
    with suppress(UnicodeError):
        if not entry.flag_bits & 0x800:
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _in_tar(source: IO[bytes]) -> Iterator[_Entry]:
    with tarfile.open(fileobj=source, mode="r:") as archive:
        for member in archive:
            file = archive.extractfile(member) if member.isfile() else None
            yield _Entry(
                member.name, None if member.isdir() else member.size, file.read if file else None
            )


def _read_all(
    above: tuple[str, ...], entries: Iterator[_Entry], room: _Room, depth: int
) -> list[File]:
    """Read the entries of one folder or archive, for as long as there is room."""
    files = []
    for entry in takewhile(lambda _: not room.is_overfull, entries):
        parts = tuple(part for part in entry.name.split("/") if part not in ("", "."))
        if ".." in parts or re.match("/|[A-Za-z]:", entry.name):
            inside = takewhile(lambda part: part != "..", parts[:-1])
            files.append(File((*above, *inside, entry.name), refusal="it would escape its folder"))
        elif parts:
            files += _read((*above, *parts), entry, room, depth)
    return files


def _read(path: tuple[str, ...], entry: _Entry, room: _Room, depth: int) -> list[File]:
    """Read one entry. An archive gives many files, and clutter gives none."""
    path = tuple(unicodedata.normalize("NFC", p.encode(errors="replace").decode()) for p in path)
    if any(part in _CLUTTER or part.startswith(".") for part in path):
        return []
    name, is_archive = path[-1].lower(), bool(ARCHIVE.search(path[-1]))
    limit = LARGEST_INNER_ARCHIVE if is_archive else LARGEST_FILE
    if entry.size is None or name.endswith(_NEVER_RUN):
        room.take(0)
        return [File(path, is_folder=entry.size is None)]
    if entry.read is None:
        return [File(path, refusal="it is a link to another file")]
    if name.endswith((".rar", ".7z")):
        return [File(path, refusal=_CANNOT_OPEN)]
    if entry.size > limit:
        return [File(path, refusal=f"it is larger than {limit // MIB} MiB")]
    try:
        if is_archive:
            return _inner_archive(path, entry.read(), room, depth + 1)
        return [File(path, entry.read())] if room.take(entry.size) else []
    except _UNREADABLE:
        return [File(path, refusal="it is damaged, locked or packed in an unusual way")]


def _inner_archive(path: tuple[str, ...], data: bytes, outer: _Room, depth: int) -> list[File]:
    if depth > DEEPEST:
        return [File(path, refusal="it lies inside too many other archives")]
    room = _Room(min(LARGEST_INNER_ARCHIVE, outer.size))
    files = _read_all(path, _entries(path[-1], io.BytesIO(data), room), room, depth)
    if room.is_overfull:
        return [File(path, refusal=f"it unpacks to more than {LARGEST_INNER_ARCHIVE // MIB} MiB")]
    outer.take(sum(len(file.data) for file in files))
    return [File(path, is_folder=bool(files)), *files]
