"""What a download is sorted into: one submission for each student or group."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

import msgspec

from rollhold.games.words import count
from rollhold.grading.downloads.files import File
from rollhold.grading.downloads.names import is_same_name

IsSolution = Callable[[File], bool]


class Layout(StrEnum):
    """The ways in which a download can say whose files are whose."""

    CANVAS = "canvas"
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    BRIGHTSPACE = "brightspace"
    FOLDERS = "folders"
    SECTIONS = "sections"
    SINGLE = "single"

    @property
    def is_course_system(self) -> bool:
        return self not in (Layout.FOLDERS, Layout.SECTIONS, Layout.SINGLE)

    @property
    def words(self) -> str:
        return {
            Layout.FOLDERS: "a folder or a file for each student",
            Layout.SECTIONS: "a folder for each section",
            Layout.SINGLE: "one student's files",
        }.get(self, f"a {self.title()} download")


class Sender(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that a download says about who handed something in."""

    layout: Layout
    name: str
    id: str  # the course system's, or else the name again
    aliases: tuple[str, ...] = ()  # other words in the download that may be their name or login
    prefix: str = ""  # how Blackboard starts the names of their files

    @property
    def label(self) -> str:
        """What the teacher knows this work by. It is the same in every download."""
        if self.layout is Layout.SINGLE:
            return f"{self.name} ({self.id}), added by hand"
        if self.layout.is_course_system:
            return self.prefix or f"{self.name} ({self.id})"
        return self.id

    def may_differ_from(self, other: "Sender") -> bool:
        """Whether two senders with one id, in one course system, may still be two people."""
        if self.layout is Layout.BLACKBOARD:  # an alias means that the id may be cut short
            return self.label != other.label and bool(self.aliases or other.aliases)
        return not is_same_name(self.name, other.name)


class Submission(NamedTuple):
    sender: Sender
    files: list[File]
    late: bool = False  # the download says so, in so many words
    time: datetime | None = None  # when it was handed in, if the download says
    notes: tuple[str, ...] = ()
    reply_names: tuple[str, ...] = ()  # the file names under which Canvas takes feedback back


class Download(NamedTuple):
    layout: Layout
    submissions: list[Submission]
    strays: list[File]  # the files that belong to nobody

    @property
    def summary(self) -> str:
        return f"{self.layout.words}, with {count(len(self.submissions), 'submission')}"


class Handed(NamedTuple):
    """One file of a course system's download, and what its name says."""

    original: File
    sender: Sender
    path: tuple[str, ...]  # as the student named it. It is empty for the system's own files
    late: bool = False
    time: datetime | None = None
    order: int = 0  # of two files, the one with the higher number came later
    reply_name: str = ""

    @property
    def file(self) -> File:
        return self.original._replace(path=self.path, order=self.order)


def matches(
    pattern: re.Pattern[str], files: Iterable[File]
) -> Iterator[tuple[File, re.Match[str], tuple[str, ...]]]:
    """Yield each file with a part of its path that fits a pattern, the match, and the rest."""
    for file in files:
        for depth, part in enumerate(file.path):
            if found := pattern.fullmatch(part):
                yield file, found, file.path[depth + 1 :]
                break


def gather(handed: Iterable[Handed]) -> list[Submission]:
    """Sort a course system's files into a submission for each id."""
    by_id = defaultdict(list)
    for each in handed:
        by_id[each.sender.id].append(each)
    return [_latest_of_each_file(own) for own in by_id.values()]


def _latest_of_each_file(handed: Sequence[Handed]) -> Submission:
    """Make one student's submission. Of files with one name, only the latest upload is kept."""
    latest: dict[str, int] = {}
    kept, notes = [], []
    for each in sorted((each for each in handed if each.path), key=lambda each: -each.order):
        if each.order == latest.setdefault(File(each.path[:1]).key, each.order):
            kept.append(each)
        else:
            notes.append(f"An earlier {each.path[0]} was replaced by a later one.")
    newest = (kept or handed)[0]
    return Submission(
        newest.sender,
        [each.file for each in kept],
        any(each.late for each in kept),
        newest.time,
        tuple(dict.fromkeys(notes)),
        tuple(dict.fromkeys(each.reply_name for each in kept if each.reply_name)),
    )
