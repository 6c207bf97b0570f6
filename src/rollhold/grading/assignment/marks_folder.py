"""The folder `marks`, which has all that is marked at the desk, in many small files.

marks/Jane-Doe-11.json                 one student's
marks/class/deduction-3fa2c1d0.json    one thing that the class shares

So two markers who split a class never change the same file. If they do, a shared drive leaves two
files, and git leaves one with both sides in it. Either way, both versions are read.
"""

import os
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from rollhold.errors import RollholdError
from rollhold.grading.assignment.stored import FORMAT
from rollhold.grading.marking.desk_marks import OwnMarks, Shared
from rollhold.system.files import safe_stem

MARKS_FOLDER, SHARED_FOLDER = "marks", "class"
_GIT_CONFLICT = re.compile(
    rb"(?ms)^<{7}.*?\n(?P<ours>.*?)(?:^\|{7}.*?)?^={7}\r?\n(?P<theirs>.*?)^>{7}.*?$"
)
Value = TypeVar("Value")
Stamp = tuple[int, int, int]


class Saved(NamedTuple, Generic[Value]):
    path: Path
    value: Value


class MarksFolder:
    """What the folder has. `own` has each student's, and `shared` each version under its id."""

    def __init__(self, assignment: Path) -> None:
        self.folder = assignment / MARKS_FOLDER
        self._files: dict[str, tuple[Stamp, list[Saved[Any]]]] = {}
        self.read()

    def read(self) -> None:
        """Read the files that have changed."""
        self._stamps = self._stamps_now()
        self.own: list[Saved[OwnMarks]] = self._values_in(self._stamps[0], OwnMarks)
        self.shared: dict[str, list[Saved[Shared]]] = defaultdict(list)
        for saved in self._values_in(self._stamps[1], Shared):
            self.shared[saved.value.id].append(saved)

    @property
    def is_changed_on_disk(self) -> bool:
        return self._stamps_now() != self._stamps

    def new_path(self, own: OwnMarks) -> Path:
        taken = {saved.path.stem.lower() for saved in self.own}
        return self.folder / f"{safe_stem([own.student, own.id[:20]], taken)}.json"

    def new_shared_path(self, shared: Shared) -> Path:
        taken = {saved.path.stem.lower() for each in self.shared.values() for saved in each}
        stem = safe_stem([type(shared).__name__.lower(), shared.id], taken)
        return self.folder / SHARED_FOLDER / f"{stem}.json"

    def _stamps_now(self) -> list[dict[str, Stamp]]:
        return [stamps_in(self.folder), stamps_in(self.folder / SHARED_FOLDER)]

    def _values_in(self, stamps: dict[str, Stamp], kind: Any) -> list[Saved[Any]]:
        values = []
        # The shorter name is the original, and the longer is the copy that syncing made.
        for name in sorted(stamps, key=lambda name: (len(name), name)):
            if name.endswith(".json"):
                if name not in self._files or self._files[name][0] != stamps[name]:
                    self._files[name] = stamps[name], _read(Path(name), kind)
                values += self._files[name][1]
        return values


def stamps_in(folder: Path) -> dict[str, Stamp]:
    """Return something that changes when a file does, for each that is in sight in a folder."""
    stamps = {}
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(FileNotFoundError):
                if not entry.name.startswith("."):
                    status = entry.stat()
                    stamps[entry.path] = status.st_mtime_ns, status.st_size, status.st_ino
    return stamps


def _read(path: Path, kind: Any) -> list[Saved[Any]]:
    data = path.read_bytes()
    sides = dict.fromkeys(_GIT_CONFLICT.sub(side, data) for side in (rb"\g<ours>", rb"\g<theirs>"))
    try:
        values = [msgspec.json.decode(side, type=kind) for side in sides]
    except (msgspec.DecodeError, UnicodeError) as error:
        raise RollholdError(
            f"{path} is damaged: {error}. Mend it, or delete it and give those marks again."
        ) from None
    if any(getattr(value, "format", FORMAT) > FORMAT for value in values):
        raise RollholdError(f"{path} was saved by a later Rollhold. Please upgrade.")
    return [Saved(path, value) for value in values]
