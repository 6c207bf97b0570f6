"""Brings a folder of format 1 up to date. That had a JSON file for each student, and no uploads.

Any step can be done twice, and the old files go last, so a kill does no harm.
"""

import re
import shutil
from datetime import datetime
from pathlib import Path

import msgspec

from rollhold.grading.assignment.making import RULES_FILE
from rollhold.grading.assignment.memory import MEMORY_FILE, Memory
from rollhold.grading.assignment.mending import MENDED_FOLDER, ORIGINAL
from rollhold.grading.assignment.settings import OWN_FOLDER
from rollhold.grading.assignment.stored import FORMAT, Versioned, read_stored, write_stored
from rollhold.grading.assignment.work_folder import WORK_FOLDER, WorkFolder
from rollhold.grading.downloads.files import File, digest_of
from rollhold.grading.downloads.names import is_same_name, stem_of
from rollhold.grading.downloads.owners import AS_IS, Owners
from rollhold.grading.downloads.submissions import Layout, Sender
from rollhold.grading.downloads.uploads import Upload
from rollhold.grading.marking.answers import AnswersFile
from rollhold.grading.marking.changes import Given
from rollhold.grading.marking.gradebook import Gradebook
from rollhold.grading.marking.grades_file import GRADES_FILE
from rollhold.grading.marking.marks import ID, MARKS_FILE, STUDENT
from rollhold.grading.marking.sheet import number_in
from rollhold.grading.marking.teachers_sheet import TeachersSheet
from rollhold.system.files import write_bytes

BACKUP_FOLDER = Path(OWN_FOLDER, "backup-format-1")


class _File(msgspec.Struct):
    path: tuple[str, ...]
    data: bytes
    refusal: str
    is_folder: bool
    upload: int


class _Work(msgspec.Struct):
    student: str
    id: str
    files: list[_File]
    late: bool
    notes: list[str]
    layout: Layout
    time: datetime | None
    aliases: tuple[str, ...]
    reply_names: tuple[str, ...]
    earlier: list[str]
    old_time: datetime | None
    mended_upload: int


class _Class(msgspec.Struct):
    strays: list[str] = []
    rules: str = ""
    gradebook: str = ""
    column: str = ""
    data: bytes = b""


def upgrade(folder: Path, likely_columns: list[str]) -> None:
    """Convert a folder, if it is in format 1. A copy such as "Red 2.json" is left to be named."""
    paths = sorted((folder / WORK_FOLDER).glob("*.json"))
    works = {path: read_stored(path, _Work) for path in paths if not re.search("[ .]", path.stem)}
    class_file = folder / MEMORY_FILE
    is_old = class_file.exists() and read_stored(class_file, Versioned).format == 1
    if not (works or is_old):
        return
    (folder / BACKUP_FOLDER / WORK_FOLDER).mkdir(parents=True, exist_ok=True)
    for name in (MARKS_FILE, GRADES_FILE, MEMORY_FILE):
        if (folder / name).exists() and not (folder / BACKUP_FOLDER / Path(name).name).exists():
            shutil.copy(folder / name, folder / BACKUP_FOLDER)
    work_folder = WorkFolder(folder)
    for path, work in works.items():
        _convert(folder, work_folder, path.stem, work)
    if is_old:
        old = read_stored(class_file, _Class)
        book = Gradebook(old.gradebook, old.data, old.column, likely_columns) if old.data else None
        _keep_owners(folder, book)
        if (folder / "handout").exists():
            write_bytes(folder / RULES_FILE, old.rules.encode())
        strays, given = dict.fromkeys(old.strays, 0), _last_given(folder)
        write_stored(
            class_file, Memory(FORMAT, 0, strays, old.gradebook, old.data, old.column, given)
        )
    for path in works:
        path.replace(folder / BACKUP_FOLDER / WORK_FOLDER / path.name)


def _convert(folder: Path, work_folder: WorkFolder, stem: str, work: _Work) -> None:
    number, aliases, prefix = len(work.earlier) + 1, work.aliases, ""
    if work.layout is Layout.BLACKBOARD:
        aliases, prefix = aliases[:-1], aliases[-1]
    sender = Sender(work.layout, work.student, work.id, aliases, prefix)
    files = [File(*msgspec.structs.astuple(file)) for file in work.files]
    digests = [*work.earlier, digest_of(files)]
    upload = Upload(
        FORMAT, stem, number, "", sender, [], digests, work.late, work.time, work.old_time
    )
    upload.notes = tuple(note for note in work.notes if "did not have" not in note)
    upload.reply_names = work.reply_names
    mended = folder / MENDED_FOLDER / stem
    # A copy could also be named after the student or their id, and be a single file.
    for path in sorted(mended.parent.glob("[!.]*")):
        if any(is_same_name(stem_of(path.name), each) for each in (work.student, work.id)):
            if path.is_file():
                mended.mkdir(exist_ok=True)
                path.rename(mended / path.name)
            elif not mended.exists():
                path.rename(mended)
    if mended.exists() and work.mended_upload != number:
        write_bytes(mended / ORIGINAL, b"an earlier upload")
    if not (folder / WORK_FOLDER / stem / str(number)).exists():
        work_folder.store(upload, files)


def _keep_owners(folder: Path, gradebook: Gradebook | None) -> None:
    """Answer each question as format 1 had guessed. marks.csv has the name that it chose."""
    marks, answers = TeachersSheet(folder / MARKS_FILE, (STUDENT, ID)), AnswersFile(folder)
    names = {marks.cell(row, ID): marks.cell(row, STUDENT) for _, row in marks.rows}
    roster = gradebook.roster if gradebook else None
    for student in Owners(WorkFolder(folder).uploads, roster, answers.answers).students:
        if not student.person:
            name = names.get(student.id, student.name)
            answers.add(student.work, AS_IS if name == student.name else name)
    answers.sheet.save()


def _last_given(folder: Path) -> list[Given]:
    sheet, given = TeachersSheet(folder / GRADES_FILE, (STUDENT, ID, "grade")), []
    for _, row in sheet.rows:
        if (grade := number_in(row[sheet.columns["grade"]])) is not None:
            given.append(Given(sheet.cell(row, STUDENT), sheet.cell(row, ID), "", grade, None))
    return given
