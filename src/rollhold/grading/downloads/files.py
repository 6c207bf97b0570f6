"""One file of a download, held in memory."""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

from rollhold.system.files import decode

ARCHIVE = re.compile(r"(?i)\.(zip|jar|tar|tgz|tar\.(gz|bz2|xz)|rar|7z)$")
SOURCE = (".java", ".py", ".ipynb")


class File(NamedTuple):
    path: tuple[str, ...]  # an archive counts as a folder
    data: bytes = b""
    refusal: str = ""  # why it was not read
    is_folder: bool = False
    upload: int = 0  # of one student's files, the one with the higher number came later

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def full_name(self) -> str:
        return "/".join(self.path)

    @property
    def text(self) -> str:
        return decode(self.data, errors="replace")  # a stray byte in a comment does no harm

    def ends_in(self, *endings: str) -> bool:
        """Whether this is a file whose name has one of these endings, in any letter case."""
        return self.name.lower().endswith(endings) and not self.is_folder

    def from_below(self) -> "File":
        """Return this file as seen from inside its outermost folder."""
        return self._replace(path=self.path[1:])


def as_source(file: File) -> File:
    """Give source code that was saved as .txt the ending of its language.

    Notepad adds .txt, and so do students who want to get round an upload's filter.
    """
    if not file.ends_in(".txt"):
        return file
    name = file.name[: -len(".txt")]
    if not name.lower().endswith((".java", ".py")):
        text = file.text
        is_python = re.search(r"(?m)^[ \t]*def \w+\(", text)
        is_java = re.search(r"(?m)^[ \t]*(public )?(final )?class \w+[\w\s,]{0,200}\{", text)
        name = file.name + (".py" if is_python else ".java" if is_java else "")
    return file._replace(path=(*file.path[:-1], name))


def digest_of(files: Iterable[File]) -> str:
    """Return a hash, which is the same only for the same files with the same contents."""
    parts = sorted(
        (f.path, f.refusal, hashlib.sha256(f.data).hexdigest()) for f in files if not f.is_folder
    )
    return hashlib.sha256(repr(parts).encode()).hexdigest()
