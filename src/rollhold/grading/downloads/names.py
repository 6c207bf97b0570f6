"""Compares people's names, and knows what students call their own folders and files."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

from rollhold.grading.downloads.files import ARCHIVE

_BACKUP = "backups?|bak|old|older|draft|drafts|previous|original"
_FINAL = "final|fixed|latest|new|newest|corrected|revised|resubmit|resubmission|submit|submitted"
_NUMBERED = "v|version|revision|attempt|try"
# These tell one student's folders from a class's. They never say whose anything is.
_PROJECT = re.compile(
    f"{_BACKUP}|{_FINAL}|{_NUMBERED}|copy|laptop|handout"
    "|of|first|second|third|late|my|pig|sevens|game|dice|gui|bots?|project|proj"
    "|assignment|homework|hw|solutions?|answers?|reference|submissions?|work|files?|cover|src"
    "|source|code|main|java|python|py|txt|build|target|classes|libs?|tests?|docs?|data|nbproject"
    "|bluej|images|screenshots?|out|(pig|sevens)(game|gui)"
)


def words_in(name: str) -> list[str]:
    """Split a name into words and numbers, in small letters and with no accents."""
    parts = unicodedata.normalize("NFKD", name.casefold().replace("'", "").replace("\u2019", ""))
    letters = "".join(part for part in parts if not "\u0300" <= part <= "\u036f")
    return re.findall(r"\d+|[^\s\d!-/:-@\[-`{-~]+", letters)


@cache
def run_together(name: str) -> str:
    return "".join(words_in(name))


@cache
def spellings(name: str) -> frozenset[str]:
    """Return the ways in which a course system may run a name together.

    "Doe, Jane" and "Jane Doe" both give "janedoe" and "doejane".
    """
    words = words_in(name)
    return frozenset("".join(words[at:] + words[:at]) for at in range(len(words)))


def is_same_name(one: str, other: str) -> bool:
    return one == other or not spellings(one).isdisjoint(spellings(other))


def stem_of(name: str) -> str:
    """Return a file's name without its ending, which may be as long as .tar.gz."""
    return ARCHIVE.sub("", name) if ARCHIVE.search(name) else re.sub(r"(\.txt)?\.\w+$", "", name)


def personal_words(name: str) -> list[str]:
    """Return those words of a folder's or a file's name that are not about the project.

    "Project3" and "pig (copy 2)" have none. A number counts if it is long, as a student's id is.
    """
    own = [
        word
        for before, word in pairwise(["", *_path_words((name,))])
        if not (
            _PROJECT.fullmatch(word)
            or (_PROJECT.fullmatch(before) and re.fullmatch(r"\d\d?", word))
        )
    ]
    return own if any(not word.isdigit() or len(word) > 2 for word in own) else []


def is_section(name: str) -> bool:
    """Whether a folder is named as a section of a class is: "sec1" or "Lab B"."""
    return bool(re.fullmatch(r"(sec|section|lab|group|period|class)(\d+|\w)", run_together(name)))


def oldness(path: tuple[str, ...]) -> int:
    """Count the words of a file's path that call it an old version, such as "backup"."""
    return sum(bool(re.fullmatch(_BACKUP, word)) for word in _path_words(path))


def version_of(path: tuple[str, ...]) -> tuple[bool, int]:
    """Return a key by which later versions sort higher: "final", and then "v2", and then "v1"."""
    words = _path_words(path)
    numbers = re.findall(rf"\b(?:{_NUMBERED}) (\d{{1,9}})\b", " ".join(words))
    return any(re.fullmatch(_FINAL, word) for word in words), max(map(int, numbers), default=0)


def _path_words(path: tuple[str, ...]) -> list[str]:
    """Split a path into words. A capital starts a new one, as in "PigOld"."""
    return words_in(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", "/".join(path)))
