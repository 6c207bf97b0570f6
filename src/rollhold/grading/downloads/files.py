"""One file of a download, held in memory."""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

from rollhold.system.files import decode

ARCHIVE = re.compile(r"(?i)\.(zip|jar|tar|tgz|tar\.(gz|bz2|xz)|rar|7z)$")
SOURCE = (".java", ".py", ".ipynb")
# The teacher may open these, but no score depends on what is in them.
ATTACHMENTS = (".pdf", ".doc", ".docx", ".png", ".jpg", ".jpeg", ".class", ".mp4", ".mov")


class File(NamedTuple):
    path: tuple[str, ...]  # an archive counts as a folder
    data: bytes = b""
    refusal: str = ""  # why it was not read
    is_folder: bool = False
    order: int = 0  # of one student's files, the one with the higher number came later

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def full_name(self) -> str:
        return "/".join(self.path)

    @property
    def key(self) -> str:
        """What is the same for each upload of one file. A browser makes "pig (1).py" of it."""
        return re.sub(r" ?\(\d+\)|\.txt$", "", self.full_name.lower())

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


def as_checked(file: File) -> File:
    """Return a file as the checker reads it. Git may change the ends of lines, so they are ours."""
    if file.ends_in(*SOURCE, ".txt"):
        return as_source(file._replace(data=file.data.replace(b"\r\n", b"\n")))
    return file


def digest_of(files: Iterable[File]) -> str:
    """Return a hash of some files' names and contents. Of an attachment, only the name counts."""
    parts = []
    for file in map(as_source, files):
        if file.ends_in(*ATTACHMENTS):
            file = File(file.path)
        if not file.is_folder:
            parts.append((file.path, file.refusal, hashlib.sha256(file.data).hexdigest()))
    return hashlib.sha256(repr(sorted(parts)).encode()).hexdigest()
