"""Sorts a download into one submission for each student."""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rollhold.errors import RollholdError
from rollhold.grading.downloads.course_names import CourseNames, Handed
from rollhold.grading.downloads.unpacking import File, unpack
from rollhold.grading.marking.results import Alert

# Folders of one student's project, which are never students' names.
_PROJECT = re.compile(
    r"(src|source|code|main|bin|out|build|target|classes|\+?libs?|tests?|docs?|old|backup|images|screenshots?"
    r"|nbproject|data|(project|attempt|version|v)[\W_]*\d?|(pig|sevens|game|bot)[\W_]*(game|copy|old|final)?)(\.zip)?",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(
    r"pig|sevens|game|bot|my|copy|old|new|final|backup|laptop|[\W\d_]", re.IGNORECASE
)
IsSolution = Callable[[File], bool]


class Submission(NamedTuple):
    student: str
    id: str
    files: list[File]
    late: bool = False
    notes: tuple[str, ...] = ()


class Download(NamedTuple):
    submissions: list[Submission]
    strays: list[str]  # the files that belong to nobody
    is_class: bool = True


def read_download(
    path: Path, is_solution: IsSolution, due: str = "", single: bool = False
) -> Download:
    """`due` is a time as YYYY-MM-DD-HH-MM-SS. `single` says that it is all one student's."""
    files = [_without_txt(file) for file in unpack(path)]
    if not any(not file.is_folder for file in files):
        raise RollholdError(f"There are no files in {path}.")
    download = (
        None
        if single
        else _from_course(files, is_solution, due) or _from_folders(files, is_solution)
    )
    name = path.resolve().name.partition(".")[0]
    return download or Download([Submission(name, name, files)], [], is_class=False)


def with_window_beside(download: Download, path: Path, window_name: str) -> Download:
    """Add the window to a student's class that was named alone, if it is in the same folder."""
    window = path.parent / f"{window_name}.java"
    if path.suffix == ".java" and path.name != window.name and window.is_file():
        download.submissions[0].files.extend(unpack(window))
    return download


def _without_txt(file: File) -> File:
    """Notepad, and students who get round an upload's filter, add .txt."""
    name = re.sub(r"(?<=\.py)\.txt$|(?<=\.java)\.txt$", "", file.name, flags=re.IGNORECASE)
    return file._replace(path=(*file.path[:-1], name))


def _from_course(files: list[File], is_solution: IsSolution, due: str) -> Download | None:
    names, students, strays = CourseNames(files), defaultdict(list), []
    for file in files:
        if handed := names.read(file):
            students[handed.id].append(handed)
        else:
            strays.append(file)
    submissions = [_latest(own, due) for own in students.values()]
    owned = sum(is_solution(file) for each in submissions for file in each.files)
    if not submissions or (0 < sum(map(is_solution, strays)) >= owned):
        return None  # at most, some file's name has the pattern by chance
    return _download(submissions, strays)


def _latest(handed: list[Handed], due: str) -> Submission:
    attempts = sorted({each.attempt for each in handed})
    last = sorted(
        (each for each in handed if each.attempt == attempts[-1]), key=lambda each: each.upload
    )
    uploads = {each.file.path[0]: each.upload for each in last if each.file}
    files = [each.file for each in last if each.file and each.upload == uploads[each.file.path[0]]]
    notes = [Alert(f"This is the latest of {len(attempts)} attempts.")] if attempts[1:] else []
    late = any(each.late for each in last) or bool(due and attempts[-1] > due)
    # The newest first, as of two files that are equally good the first is checked.
    return Submission(last[0].student, last[0].id, files[::-1], late, tuple(notes))


def _from_folders(files: list[File], is_solution: IsSolution) -> Download | None:
    """A folder or a zip for each student, or else a file for each."""
    while len({file.path[0] for file in files}) == 1 and any(file.path[1:] for file in files):
        files = [file._replace(path=file.path[1:]) for file in files if file.path[1:]]
    folders: dict[str, list[File]] = defaultdict(list)
    loose = []
    for file in files:
        is_own = file.path[1:] or file.is_folder or file.name.lower().endswith(".zip")
        if is_own and not _PROJECT.fullmatch(file.path[0]):
            own = file._replace(path=file.path[1:]) if file.path[1:] else file
            folders[re.sub(r"(?i)\.zip$", "", file.path[0])].append(own)
        else:
            loose.append(file)
    solved = sum(any(map(is_solution, own)) for own in folders.values())
    alone = list(filter(is_solution, loose))
    if solved > 1 or (len(folders) > 1 and not alone):
        return _folder_for_each(folders, loose, is_solution)
    stems = [file.name.rpartition(".")[0] for file in alone if not file.path[1:]]
    named = sum(bool(_NOT_A_NAME.sub("", stem)) for stem in stems)
    has_original = any(re.fullmatch("(?i)(pig|sevens|bot)(game)?", stem) for stem in stems)
    if len(stems) == len(alone) > 1 and (named > 1 or not has_original):  # and not just copies
        return _file_for_each(
            dict(zip(stems, alone, strict=True)), [f for f in files if f not in alone]
        )
    return None


def _folder_for_each(
    folders: dict[str, list[File]], loose: list[File], is_solution: IsSolution
) -> Download:
    """A folder that has several people's folders of solutions is a section of the class."""
    submissions, strays = list[Submission](), _download([], loose).strays
    for name, own in folders.items():
        inner = {file.path[0] for file in own if file.path[1:] and is_solution(file)}
        is_section = sum(not _PROJECT.fullmatch(each) for each in inner) > 1
        if is_section and (section := _from_folders(own, is_solution)):
            submissions += section.submissions
            strays += [f"{name}/{stray}" for stray in section.strays]
        else:
            submissions.append(Submission(name, name, own))
    return _download(submissions, [])._replace(strays=strays)


def _file_for_each(solutions: dict[str, File], rest: list[File]) -> Download:
    """Any of them may use the other files."""
    submissions = [Submission(name, name, [file, *rest]) for name, file in solutions.items()]
    return _download(submissions, rest)


def _download(submissions: list[Submission], strays: list[File]) -> Download:
    ordered = sorted(submissions, key=lambda each: (each.student.casefold(), each.id))
    return Download(ordered, ["/".join(file.path) for file in strays if not file.is_folder])
