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
from rollhold.grading.downloads.files import ARCHIVE, ATTACHMENTS, File

MIB = 2**20
LARGEST_FILE = 10 * MIB
LARGEST_ARCHIVE = 500 * MIB  # a student's, which may have a video in it that we pass over
MOST_UNPACKED = 100 * MIB  # the most bytes that we take out of a student's archive
LARGEST_CLASS = 1024 * MIB
MOST_FILES = 50_000
DEEPEST = 3  # archives within archives

_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv", "node_modules"}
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


class _TooLarge(Exception):
    """More would be unpacked than there is room for."""


class _Room:
    """How much more may be unpacked."""

    def __init__(self, size: int, for_attachments: int) -> None:
        self.size, self.files = size, MOST_FILES
        self.for_attachments = for_attachments  # apart, so that pictures never crowd out a solution

    def take(self, size: int = 0, files: int = 0) -> None:
        self.size, self.files = self.size - size, self.files - files
        if min(self.size, self.files) < 0:
            raise _TooLarge


def unpack(path: Path) -> list[File]:
    """Return all the files at a path. Each one's own path starts below that folder or archive."""
    room = _Room(LARGEST_CLASS, LARGEST_CLASS // 2)
    if path.suffix.lower() in (".rar", ".7z"):
        raise RollholdError(f"{path} cannot be read: {_CANNOT_OPEN}.")
    try:
        if path.is_dir():
            entries = (_on_disk(found, path) for found in sorted(path.rglob("*")))
            return _read_all((), entries, room, 0)
        if ARCHIVE.search(path.name):
            with path.open("rb") as source:
                return _read_all((), _entries(path.name, source, LARGEST_CLASS), room, 0)
        return _read((path.name,), _Entry("", path.stat().st_size, path.read_bytes), room, 0)
    except _TooLarge:
        raise RollholdError(f"{path} holds more than 1 GiB, or {MOST_FILES:,} files.") from None
    except _UNREADABLE as error:
        if isinstance(error, OSError) and error.strerror:
            raise RollholdError(
                f"Cannot read {error.filename or path}: {error.strerror}."
            ) from None
        raise RollholdError(f"{path} is not a {path.suffix[1:]} file, or is damaged.") from None


def _on_disk(path: Path, folder: Path) -> _Entry:
    name = path.relative_to(folder).as_posix()
    if path.is_symlink() or not (path.is_dir() or path.is_file()):
        return _Entry(name, 0, None)
    return _Entry(name, None if path.is_dir() else path.stat().st_size, path.read_bytes)


def _entries(name: str, source: IO[bytes], largest: int) -> Iterator[_Entry]:
    """Return an archive's entries. `largest` is the most bytes that a tar file may come to."""
    ending = name.lower().rpartition(".")[2]
    if ending == "zip":
        return _in_zip(source)
    if ending == "jar":  # most of a jar is compiled code, and it may be only a library
        return (entry for entry in _in_zip(source) if entry.name.endswith(".java"))
    if ending in _COMPRESSED:
        source = io.BytesIO(data := _COMPRESSED[ending](source).read(largest + 1))
        if len(data) > largest:
            raise _TooLarge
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
    """Read the entries of one folder or archive."""
    files = []
    for entry in entries:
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
    limit = LARGEST_ARCHIVE if is_archive else LARGEST_FILE
    room.take(files=1)
    if entry.size is None:
        return [File(path, is_folder=True)]
    if entry.read is None:
        return [File(path, refusal="it is a link to another file")]
    if name.endswith((".rar", ".7z")):
        return [File(path, refusal=_CANNOT_OPEN)]
    if entry.size > limit:
        return [File(path, refusal=f"it is larger than {limit // MIB} MiB")]
    if name.endswith(ATTACHMENTS):
        if entry.size > room.for_attachments:
            return [File(path, refusal="there was no room for more documents and pictures")]
        room.for_attachments -= entry.size
    elif not is_archive:
        room.take(entry.size)
    try:
        if is_archive:
            return _inner_archive(path, entry.read(), room, depth + 1)
        return [File(path, entry.read())]
    except _UNREADABLE:
        return [File(path, refusal="it is damaged, locked or packed in an unusual way")]


def _inner_archive(path: tuple[str, ...], data: bytes, outer: _Room, depth: int) -> list[File]:
    if depth > DEEPEST:
        return [File(path, refusal="it lies inside too many other archives")]
    room = _Room(MOST_UNPACKED, min(MOST_UNPACKED, outer.for_attachments))
    try:
        files = _read_all(path, _entries(path[-1], io.BytesIO(data), LARGEST_ARCHIVE), room, depth)
    except _TooLarge:
        return [File(path, refusal=f"it unpacks to more than {MOST_UNPACKED // MIB} MiB")]
    outer.take(MOST_UNPACKED - room.size)
    outer.for_attachments -= sum(len(file.data) for file in files if file.ends_in(*ATTACHMENTS))
    return [File(path, is_folder=bool(files)), *files]
