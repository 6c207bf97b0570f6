"""Keeps the results of slow work on disk, so that only changed work is done again."""

import hashlib
import json
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import rollhold
from rollhold.errors import RollholdError
from rollhold.system.files import write_bytes


class Cache:
    """Texts under keys, in a folder that may be deleted at any time. With no folder, it keeps none.

    What was kept under another `version`, or by another Rollhold, is thrown away.
    """

    def __init__(self, folder: Path | None = None, version: object = "") -> None:
        self._folder = None
        if folder:
            self._folder = folder / _hash([version, _own_source()])[:16]
            for other in set(folder.glob("*")) - {self._folder}:
                shutil.rmtree(other, ignore_errors=True)

    def get(self, key: Sequence[object]) -> str | None:
        if self._folder:
            with suppress(OSError, ValueError):  # it is not there, or only a part of it is
                return str(json.loads((self._folder / _hash(key)).read_bytes()))
        return None

    def put(self, key: Sequence[object], text: str) -> None:
        if self._folder:
            # A desk and a check may both be keeping it just now. It can be worked out again.
            with suppress(RollholdError):
                write_bytes(self._folder / _hash(key), json.dumps(text).encode())

    def text(self, key: Sequence[object], work: Callable[[], str]) -> str:
        """Return the text under a key. If there is none, do the work that makes it."""
        if (text := self.get(key)) is None:
            self.put(key, text := work())
        return text


def _hash(parts: Sequence[object]) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:40]


@cache
def _own_source() -> str:
    """Return a hash of our own code, which may change while its version number does not."""
    package = Path(rollhold.__file__).parent
    paths = (
        path for part in ("grading", "games", "ui/reports") for path in (package / part).rglob("*")
    )
    return _hash([path.read_bytes() for path in sorted(paths) if path.suffix in (".py", ".java")])
