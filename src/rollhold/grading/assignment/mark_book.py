"""Joins the two places in which a teacher marks: the desk's files, and `marks.csv`.

A student who has no file has just their row. Once they have a file, that is the home of their
marks, and their row is a copy of it. A cell that the teacher changes in the copy counts as a change
to the file. If the file has changed in the same place, there are two versions, and no grade until
the teacher has chosen one.
"""

import getpass
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from rollhold.errors import RollholdError, quoted
from rollhold.grading.assignment.marks_folder import MarksFolder, Saved
from rollhold.grading.assignment.settings import Settings
from rollhold.grading.assignment.stored import FORMAT, encode_stored
from rollhold.grading.assignment.students_files import is_own_window
from rollhold.grading.assignment.work_folder import Work
from rollhold.grading.marking.changes import History
from rollhold.grading.marking.desk_marks import OwnMarks, Shared
from rollhold.grading.marking.marks import COMMENT, MARKED_UPLOAD, MARKS_FILE, Marks
from rollhold.grading.marking.marks_sheet import MarksSheet, as_copied
from rollhold.grading.marking.rubric import WINDOW_BY_HAND, Rubric
from rollhold.grading.results import ToDo, Topic
from rollhold.system.files import Writes, write_all


class Version(NamedTuple):
    """One student's marks as somebody left them."""

    source: str  # who, and when
    own: OwnMarks


class MarkBook:
    """The marks of a class. A student is known by their place in it, `at`."""

    def __init__(
        self,
        settings: Settings,
        files: MarksFolder,
        sheet: MarksSheet,
        works: Sequence[Work],
        history: History,
    ) -> None:
        self._settings, self.files, self.sheet, self._works = settings, files, sheet, works
        self._students = sheet.students
        self._marked_files = [
            history.marked_files(at, row, work.number, work.digest)
            for at, (row, work) in enumerate(zip(sheet.marks, works, strict=True))
        ]
        self._saved: dict[int, list[Saved[OwnMarks]]] = {}
        self._shared: dict[str, list[Shared]] | None = None
        self._read_files()
        self._as_last_told = self._saved, self.rubric

    def read_again(self) -> set[int]:
        """Read the desk's files again. Return the students whose marks may have changed."""
        self._read_files()
        (saved, rubric), self._as_last_told = self._as_last_told, (self._saved, self.rubric)
        everyone = set(range(len(self._students)))
        if self.rubric is not rubric:
            return everyone
        return {at for at in everyone if saved.get(at) != self._saved.get(at)}

    def versions(self, at: int) -> list[Version]:
        """Return a student's marks. There is more than one version if the teacher must choose."""
        row, saved = self.sheet.marks[at], _distinct(self._saved.get(at, []))
        if not saved:
            return [Version(MARKS_FILE, self._with_cells(self._new(at), list(as_copied(row)), row))]
        versions = [Version(_source_of(own), self._up_to_date(at, own)) for own in saved]
        (source, own), marks = versions[0], self.rubric.marks_of(versions[0].own)
        if len(versions) > 1 or marks.doubt:
            return versions
        edited, clashing = self._edits(at, own, marks)
        safe = [column for column in edited if column not in clashing]
        versions = [Version(source, self._with_cells(own, safe, row))]
        if clashing:
            versions.append(Version(MARKS_FILE, self._with_cells(own, edited, row)))
        return versions

    def marks(self, at: int) -> Marks:
        """Return a student's marks, added up."""
        (_, own), *others = self.versions(at)
        marks, row, work = self.rubric.marks_of(own), self.sheet.marks[at], self._works[at]
        marks.is_whole = row.is_whole or at in self._saved
        marks.upload = work.number
        if own.files != work.digest:
            # They are for an earlier upload. If its number does not show that, we say 0.
            marks.upload = row.upload if row.upload and row.upload != work.number else 0
        if others:
            sources = " and ".join(version.source for version in self.versions(at))
            marks.doubt = f"There are different marks from {sources}."
        return marks

    def users(self) -> Counter[str]:
        """Count the students who have each deduction."""
        used = ({comment.deduction for comment in own.comments} for _, own in self.files.own)
        return Counter(chain.from_iterable(used))

    def warnings(self) -> Iterator[ToDo]:
        yield from self.sheet.warnings
        said = Counter(each.words for each in self.rubric.deductions.values())
        for words in (words for words, times in said.items() if times > 1):
            yield ToDo(Topic.UPLOAD, f"Two deductions say {quoted(words)}. See that they agree.")
        for path, own in self._unowned:
            text = f"The marks of {quoted(own.student)} in {path.parent.name}/{path.name} fit"
            yield ToDo(
                Topic.OWNER, f"{text} nobody who has work here. They are kept, and not used."
            )

    def save(self) -> str:
        """Bring the files and marks.csv into step. Return a warning if that cannot be written."""
        for at, student in enumerate(self._students):
            if (marks := self.marks(at)).doubt:
                continue
            if at not in self._saved:
                self.sheet.set_upload(at, marks.upload or 0)
                continue
            own, (first, *copies) = self.versions(at)[0].own, self._saved[at]
            is_changed = copies or own != first.value or student.who != (own.student, own.id)
            # Marks on another's work are kept until these are, in case the answer is put back.
            if is_changed and not self._is_on_anothers_work(at, first.value):
                write_all(self.writes_for(at, own))
            self.sheet.copy(at, marks)
        self._read_files()
        return self.sheet.save()

    def take_over(self, at: int, own: OwnMarks) -> None:
        """Make a student's file the home of these marks, before the desk changes them.

        If their row has cells of the teacher's own, it becomes a copy. Otherwise marks.csv is not
        written, so that two markers do not both change it with every key.
        """
        if [saved.value for saved in self._saved.get(at, [])] != [own]:
            write_all(self.writes_for(at, own))
            self._read_files()
        if self.sheet.edited(at) and not self.marks(at).doubt:
            self._copy(at, own)
        if self.sheet.has_unsaved_copies and self.sheet.save():
            raise RollholdError(f"{MARKS_FILE} cannot be written. Close it, and try again.")

    def take_over_edits(self) -> None:
        """Put into the students' files any cells that the teacher has changed in their copies."""
        for at in list(self._saved):
            if self.sheet.edited(at) and len(versions := self.versions(at)) == 1:
                self.take_over(at, versions[0].own)

    def choice_writes(self, at: int, version: int) -> Writes:
        """Return the changes to files that keep one version of a student's marks."""
        versions = self.versions(at)
        if len(versions) == 1 or not 0 <= version < len(versions):
            raise RollholdError("These marks have been settled already.")
        own = versions[version].own
        writes = self.writes_for(at, own)
        if versions[-1].source == MARKS_FILE:
            self._copy(at, own)
            writes[self.sheet.file.path] = self.sheet.file.as_bytes()
        return writes

    def writes_for(self, at: int, own: OwnMarks) -> Writes:
        """Return the changes to files after which a student has these marks, and no others."""
        (name, own_id), used = self._students[at].who, {each.version for each in own.comments}
        own = replace(
            own,
            student=name,
            id=own_id,
            saved_by=getpass.getuser(),
            saved_at=datetime.now().replace(microsecond=0),
            versions={key: each for key, each in own.versions.items() if key in used},
        )
        return _in_place_of(self._saved.get(at, []), self.files.new_path(own), encode_stored(own))

    def shared_writes(self, shared: Shared, is_kept: bool = True) -> Writes:
        """Return the changes to files that store one thing for the class, or else remove it."""
        saved, data = self.files.shared.get(shared.id, []), encode_stored(shared)
        return _in_place_of(saved, self.files.new_shared_path(shared), data if is_kept else None)

    def _copy(self, at: int, own: OwnMarks) -> None:
        self.sheet.copy(at, replace(self.rubric.marks_of(own), upload=self.marks(at).upload))

    def _read_files(self) -> None:
        self.files.read()
        self._saved, self._unowned = defaultdict(list), list[Saved[OwnMarks]]()
        for saved in self.files.own:
            at = self._owner_of(saved.value)
            (self._unowned if at is None else self._saved[at]).append(saved)
        shared = {
            name: list(dict.fromkeys(saved.value for saved in versions))
            for name, versions in self.files.shared.items()
        }
        if shared != self._shared:
            settings, self._shared = self._settings, shared
            self.rubric = Rubric(shared, settings.deductions, settings.by_hand, settings.boxes)

    def _owner_of(self, own: OwnMarks) -> int | None:
        with suppress(RollholdError):  # its name is one student's, and its id is another's
            if (at := self.sheet.owners.find(own.student, own.id)) is not None:
                return at
        # An answer may have been taken back, so that the work has no name again.
        unknown = (at for at, student in enumerate(self._students) if not student.person)
        return next((at for at in unknown if self._works[at].folder == own.folder), None)

    def _new(self, at: int) -> OwnMarks:
        """Return a student's first marks. If they have a window, its boxes are ticked."""
        work = self._works[at]
        files = self._marked_files[at] if self.sheet.is_marked(at) else work.digest
        own = OwnMarks(FORMAT, *self._students[at].who, files, work.folder)
        boxes, is_given = self._settings.boxes, WINDOW_BY_HAND in self.sheet.marks[at].numbers
        if not boxes or is_given or any(is_own_window(self._settings, f) for f in work.files):
            return own
        return replace(own, unmet=tuple(check.name for check in boxes))

    def _up_to_date(self, at: int, own: OwnMarks) -> OwnMarks:
        """Return stored marks as they stand for a student's latest work."""
        work, new = self._works[at], self._new(at)
        if self._is_on_anothers_work(at, own):  # only what is personal stays with the person
            own = replace(own, starts={}, comments=(), rulings=(), unmet=new.unmet)
        is_blank = not any([own.starts, own.numbers, own.comment, own.comments, own.rulings])
        if is_blank or self._is_said_to_be_latest(at):
            return replace(own, files=work.digest, folder=work.folder)
        return own

    def _is_on_anothers_work(self, at: int, own: OwnMarks) -> bool:
        """Whether marks were made on work that is not theirs, as when an answer is corrected."""
        folders = {upload.folder for upload in self._students[at].uploads}
        return own.files != self._works[at].digest and own.folder not in folders

    def _is_said_to_be_latest(self, at: int) -> bool:
        """Whether the teacher has raised the upload's number, in their copy of some marks."""
        number, copied = self._works[at].number, self.sheet.copied(at).get(MARKED_UPLOAD)
        return self.sheet.marks[at].upload == number and copied not in (None, str(number))

    def _edits(self, at: int, own: OwnMarks, marks: Marks) -> tuple[list[str], list[str]]:
        """Return the columns that the teacher has changed in a copy, and those of them that clash.

        A cell that has been taken once before clashes too, as it may be from a sheet left open.
        """
        row, copied = self.sheet.marks[at], self.sheet.copied(at)
        at_desk, in_sheet = as_copied(marks), as_copied(row)
        if _is_spoilt(row.comment, own.comment):
            in_sheet[COMMENT] = at_desk[COMMENT]
        edited = [c for c in self.sheet.edited(at) if in_sheet.get(c) != at_desk.get(c)]
        clashing = [
            column
            for column in edited
            if at_desk.get(column) != copied.get(column) or _as_typed(column, row) in own.typed
        ]
        return edited, clashing

    def _with_cells(self, own: OwnMarks, columns: Sequence[str], row: Marks) -> OwnMarks:
        for column in columns:
            own = self.rubric.with_cell(own, column, row)
        typed = {*own.typed, *(_as_typed(column, row) for column in columns)}
        return replace(own, typed=tuple(sorted(typed)))


def _as_typed(column: str, row: Marks) -> str:
    return f"{column}={as_copied(row).get(column, '')}"


def _is_spoilt(cell: str, comment: str) -> bool:
    """Whether a cell is this comment, saved in an encoding that lacks some of its letters."""
    pairs = zip(cell, comment, strict=False)
    is_same = len(cell) == len(comment) and all(a == b or not b.isascii() for a, b in pairs)
    return bool(comment) and is_same


def _distinct(saved: Sequence[Saved[OwnMarks]]) -> list[OwnMarks]:
    """Return each version that differs in more than who saved it, and under which name."""
    bare = [replace(own, student="", id="", saved_by="", saved_at=None) for _, own in saved]
    return [own for at, (_, own) in enumerate(saved) if bare[at] not in bare[:at]]


def _source_of(own: OwnMarks) -> str:
    when = f" on {own.saved_at.day} {own.saved_at:%B at %H:%M}" if own.saved_at else ""
    return f"the desk of {own.saved_by or 'someone'}{when}"


def _in_place_of(saved: Sequence[Saved[Any]], new_path: Path, data: bytes | None) -> Writes:
    """Put data into the first of some files, or into a new one, and remove the others."""
    first, *others = dict.fromkeys([each.path for each in saved] or [new_path])
    return {first: data} | dict.fromkeys(others)
