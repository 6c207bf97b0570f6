"""Whose a file is, from the name that a course system gave it."""

import os
import re
from typing import NamedTuple

from rollhold.grading.downloads.unpacking import File

_CANVAS = re.compile(
    r"(?:(?P<anonymous_late>LATE_)?anon_(?P<anonymous>[^\W_]+)|(?P<name>[^A-Z]*?)(?P<late>_LATE|_late)?_(?P<id>\d+))"
    r"_(?:(?P<upload>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
)
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(
    r"(?P<who>.+_.+)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_RECEIPT = re.compile(r"^\w+ ?: *(?P<name>.+) \((?P<id>[^()]+)\)\s*$", re.MULTILINE)


class Handed(NamedTuple):
    """A file as its student handed it in."""

    student: str
    id: str
    file: File | None  # None for the system's own receipt
    late: bool = False
    attempt: str = ""  # when, as YYYY-MM-DD-HH-MM-SS
    upload: int = 0  # of two files with one name, the higher is the later


class CourseNames:
    def __init__(self, files: list[File]) -> None:
        named = [(found, file) for file in files if (found := _BLACKBOARD.fullmatch(file.name))]
        # Titles and usernames can both hold _, so the title is what all the names start with.
        shared = os.path.commonprefix([found["who"] for found, _ in named])  # noqa: RUF071
        self._title = shared.rpartition("_")[0]
        receipts = (
            (found, _RECEIPT.search(file.text)) for found, file in named if not found["file"]
        )
        self._people = {found["who"]: (who["name"], who["id"]) for found, who in receipts if who}

    def read(self, file: File) -> Handed | None:
        for depth, part in enumerate(file.path):
            below = file.path[depth + 1 :]
            if found := _MOODLE.fullmatch(part):
                return Handed(found["name"], found["id"], _renamed(file, found["file"], below))
            if found := _BLACKBOARD.fullmatch(part):
                username = found["who"].removeprefix(f"{self._title}_")
                name, username = self._people.get(found["who"], (username, username))
                own = _renamed(file, found["file"], below) if found["file"] else None
                return Handed(name, username, own, attempt=found["when"])
            is_file = part.lower().endswith(".zip") or not (below or file.is_folder)
            if is_file and (found := _CANVAS.fullmatch(part)):
                return _from_canvas(found, file, below)
        return None


def _from_canvas(found: re.Match[str], file: File, below: tuple[str, ...]) -> Handed:
    number = found["id"] or found["anonymous"]
    name = re.sub(
        r"(-\d+| ?\(\d+\))+(?=(\.\w+)+$)", "", found["file"] or found["entry"]
    )  # Pig-1.java
    late = bool(found["late"] or found["anonymous_late"])
    student = found["name"] or f"anon {number}"
    return Handed(
        student, number, _renamed(file, name, below), late, upload=int(found["upload"] or 0)
    )


def _renamed(file: File, name: str, below: tuple[str, ...]) -> File | None:
    path = (name, *below) if name else below
    return file._replace(path=path) if path else None
