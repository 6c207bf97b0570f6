"""What a download is sorted into: one submission for each student or group."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from rollhold.games.words import count, listed
from rollhold.grading.downloads.files import File, as_source
from rollhold.grading.results import Alert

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


class Submission(NamedTuple):
    student: str  # as the download names them
    id: str  # the course system's, or else the name again
    files: list[File]
    late: bool = False  # the download says so, in so many words
    notes: tuple[str, ...] = ()
    layout: Layout = Layout.SINGLE
    time: datetime | None = None  # when it was handed in, if the download says
    aliases: tuple[
        str, ...
    ] = ()  # other words in the download that may be the student's name or id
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
    student: str
    id: str
    path: tuple[str, ...]  # as the student named it. It is empty for the system's own files
    late: bool = False
    time: datetime | None = None
    upload: int = 0  # of two files, the one with the higher number came later
    reply_name: str = ""
    aliases: tuple[str, ...] = ()


def matches(
    pattern: re.Pattern[str], files: Iterable[File]
) -> Iterator[tuple[File, re.Match[str], tuple[str, ...]]]:
    """Yield each file with a part of its path that fits a pattern, the match, and the rest."""
    for file in files:
        for depth, part in enumerate(file.path):
            if found := pattern.fullmatch(part):
                yield file, found, file.path[depth + 1 :]
                break


def gather(layout: Layout, handed: Iterable[Handed]) -> list[Submission]:
    """Sort a course system's files into a submission for each id."""
    by_id = defaultdict(list)
    for each in handed:
        by_id[each.id].append(each)
    return [_latest_of_each_file(layout, own) for own in by_id.values()]


def same_file_key(path: tuple[str, ...]) -> str:
    """Return what is the same for each upload of one file. A browser makes "pig (1).py" of it."""
    return re.sub(r" ?\(\d+\)", "", path[0].lower())


def from_earlier_attempt(names: Iterable[str]) -> Alert:
    return Alert(f"The last attempt did not have {listed(names)}, so that is from an earlier one.")


def _latest_of_each_file(layout: Layout, handed: Sequence[Handed]) -> Submission:
    """Make one student's submission. Of files with one name, only the latest upload is kept."""
    own = sorted((each for each in handed if each.path), key=lambda each: -each.upload)
    latest: dict[str, int] = {}
    for each in own:
        latest.setdefault(same_file_key(each.path), each.upload)
    kept = [each for each in own if each.upload == latest[same_file_key(each.path)]]
    replaced = dict.fromkeys(e.path[0] for e in own if e.upload < latest[same_file_key(e.path)])

    notes: list[str] = [f"An earlier {name} was replaced by a later one." for name in replaced]
    older = dict.fromkeys(each.path[0] for each in kept if each.time != kept[0].time)
    if older:
        notes.append(from_earlier_attempt(older))
    newest = (kept or handed)[0]
    return Submission(
        newest.student,
        newest.id,
        [as_source(each.original._replace(path=each.path, upload=each.upload)) for each in kept],
        any(each.late for each in kept),
        tuple(notes),
        layout,
        newest.time,
        newest.aliases,
        tuple(dict.fromkeys(each.reply_name for each in kept if each.reply_name)),
    )
