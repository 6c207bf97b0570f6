"""Decides on one layout for a whole download. Where two are possible, it refuses to choose."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

from rollhold.errors import RollholdError
from rollhold.games.words import count
from rollhold.grading.downloads import blackboard, brightspace, canvas, moodle
from rollhold.grading.downloads.files import File, as_checked
from rollhold.grading.downloads.folders import Folder
from rollhold.grading.downloads.names import stem_of
from rollhold.grading.downloads.roster import Roster
from rollhold.grading.downloads.submissions import (
    Download,
    Handed,
    IsSolution,
    Layout,
    Sender,
    Submission,
    gather,
)
from rollhold.grading.downloads.unpacking import unpack

# Canvas comes last, because the others' names often fit its pattern too.
COURSE_SYSTEMS: dict[Layout, Callable[[Sequence[File]], Iterable[Handed]]] = {
    Layout.MOODLE: moodle.read,
    Layout.BLACKBOARD: blackboard.read,
    Layout.BRIGHTSPACE: brightspace.read,
    Layout.CANVAS: canvas.read,
}
_NAMES_SHOWN = 4


def read_download(
    path: Path, is_solution: IsSolution, layout: Layout | None = None, roster: Roster | None = None
) -> Download:
    """Sort a download into submissions. A `layout` or a roster settles any doubt about it."""
    files = unpack(path)
    if all(file.is_folder for file in files):
        raise RollholdError(f"There are no files in {path}.")
    reader = _Reader(path, files, cache(lambda file: is_solution(as_checked(file))))
    readings = [reader.read_as(layout)] if layout else reader.readings(roster)
    if roster and len(readings) > 1:
        readings = [each for each in readings if _known(each, roster)] or readings
    if len(readings) > 1:
        ways = "".join(f"\n  --layout {each.layout}: {_in_brief(each)}" for each in readings)
        raise RollholdError(
            f"{path} can be read in more than one way. Add the option that is right:{ways}"
        )
    found, submissions, strays = readings[0]
    if not submissions:
        raise RollholdError(f"{path} has no student's files, if it is read as {found.words}.")
    ordered = sorted(submissions, key=lambda each: (each.sender.name.casefold(), each.sender.id))
    return Download(found, ordered, sorted(file for file in strays if not file.is_folder))


def with_window_beside(download: Download, path: Path, window_name: str) -> Download:
    """Add the window to a student's class that was named alone, if it is in the same folder."""
    names = {
        ".java": f"{window_name}.java",
        ".py": f"{window_name.removesuffix('GUI').lower()}_gui.py",
    }
    window = path.parent / names.get(path.suffix, path.name)
    if download.layout is Layout.SINGLE and path.name != window.name and window.is_file():
        download.submissions[0].files.extend(unpack(window))
    return download


class _Reader:
    """Reads one download in any of the layouts."""

    def __init__(self, path: Path, files: list[File], is_solution: IsSolution) -> None:
        self._path, self._files, self._is_solution = path, files, is_solution

    def read_as(self, layout: Layout) -> Download:
        if layout in COURSE_SYSTEMS:
            return self._from_course(layout, list(COURSE_SYSTEMS[layout](self._files)))
        if layout is Layout.SINGLE:
            return self._single()
        folder = self._folder()
        return folder.as_folders() if layout is Layout.FOLDERS else folder.as_sections()

    def readings(self, roster: Roster | None) -> list[Download]:
        """Return every likely reading."""
        courses = self._course_readings()
        if len(courses) > 1:  # a stray file may fit a second system's pattern by chance
            solved = [each for each in courses if self._has_solution(each.submissions)]
            courses = solved or courses[:1]
        if len(courses) > 1 or (courses and not self._may_be_chance(courses[0])):
            return courses
        folder = self._folder()
        plain = folder.readings() or [self._single()]
        if roster and folder.has_numbered_copies:
            plain = [folder.as_folders()]
        if roster and not any(_known(each, roster) for each in plain):  # the names misled us
            others = (folder.as_folders(), folder.as_sections())
            plain = [each for each in others if _known(each, roster) > 1][:1] or plain
        return [each for each in courses if self._is_serious(each)] + plain

    def _course_readings(self) -> list[Download]:
        """Return a reading for each course system that has named any of the files."""
        readings, left = [], self._files
        for layout, read in COURSE_SYSTEMS.items():
            handed = list(read(left))
            if handed and (layout is not Layout.CANVAS or canvas.could_be_real(handed)):
                readings.append(self._from_course(layout, handed))
                taken = {each.original.path for each in handed}
                left = [file for file in left if file.path not in taken]
        return readings

    def _from_course(self, layout: Layout, handed: list[Handed]) -> Download:
        taken = {each.original.path for each in handed}
        strays = [file for file in self._files if file.path not in taken]
        if layout is Layout.BRIGHTSPACE:
            strays = [file for file in strays if file.name != "index.html"]  # its own list
        return Download(layout, gather(handed), strays)

    def _may_be_chance(self, reading: Download) -> bool:
        """Whether a download may fit a system's pattern by chance. Only Canvas's is that loose."""
        layout, submissions, strays = reading
        if layout is not Layout.CANVAS:
            return False
        if len(submissions) == 1 and Folder(submissions[0].files, self._is_solution).is_class:
            return True
        lost = list(filter(self._is_solution, strays))
        return len(lost) >= len(submissions) or any(file.path[1:] for file in lost)

    def _is_serious(self, reading: Download) -> bool:
        """Whether a doubtful Canvas reading is likely enough to offer to the teacher.

        It must contain a solution, and either have several students or leave no solution unowned.
        Otherwise one file's name has probably matched Canvas's pattern by chance.
        """
        _, submissions, strays = reading
        is_all = not any(map(self._is_solution, strays))
        return self._has_solution(submissions) and (is_all or len(submissions) > 1)

    def _has_solution(self, submissions: list[Submission]) -> bool:
        return any(self._is_solution(file) for each in submissions for file in each.files)

    def _folder(self) -> Folder:
        return Folder(self._files, self._is_solution)

    def _single(self) -> Download:
        whole = self._path.resolve().name
        name, stem = whole.partition(".")[0], whole if self._path.is_dir() else stem_of(whole)
        sender = Sender(Layout.SINGLE, name, name, (stem,))
        return Download(Layout.SINGLE, [Submission(sender, self._files)], [])


def _known(reading: Download, roster: Roster) -> int:
    """Count the submissions whose owners are on a roster."""
    return sum(bool(roster.borne_by(each.sender)) for each in reading.submissions)


def _in_brief(reading: Download) -> str:
    """Sum up the students that a reading finds: how many, and the first few names."""
    names = sorted(each.sender.name for each in reading.submissions)
    more = ", ..." if len(names) > _NAMES_SHOWN else ""
    return f"{count(len(names), 'student')}: {', '.join(names[:_NAMES_SHOWN])}{more}"
