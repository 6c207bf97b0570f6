"""Joins the two places in which a teacher marks: the desk's files, and `marks.csv`.

A student who has no file has just their row. Once they have a file, that is the home of their
marks, and their row is a copy of it. A cell that the teacher changes in the copy counts as a change
to the file. If the file has changed in the same place, there are two versions, and no grade until
the teacher has chosen one.
"""

import getpass
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from rollhold.errors import RollholdError, quoted
from rollhold.grading.assignment.marks_folder import MarksFolder, Saved
from rollhold.grading.assignment.settings import Settings
from rollhold.grading.assignment.stored import FORMAT, encode_stored
from rollhold.grading.assignment.work_folder import Work
from rollhold.grading.marking.changes import History
from rollhold.grading.marking.desk_marks import OwnMarks, Shared
from rollhold.grading.marking.marks import MARKED_UPLOAD, MARKS_FILE, Marks
from rollhold.grading.marking.marks_sheet import MarksSheet, as_copied
from rollhold.grading.marking.rubric import WINDOW_BY_HAND, Rubric
from rollhold.grading.results import ToDo, Topic
from rollhold.grading.running.names import same_letters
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
            return [Version(MARKS_FILE, self._with_cells(self._new(at), self.sheet.columns, row))]
        versions = [Version(_source_of(own), self._up_to_date(at, own)) for own in saved]
        (source, own), marks = versions[0], self.rubric.marks_of(versions[0].own)
        if len(versions) > 1 or marks.doubt:
            return versions
        at_desk, in_sheet, copied = as_copied(marks), as_copied(row), self.sheet.copied(at)
        edited = [c for c in self.sheet.edited(at) if in_sheet.get(c) != at_desk.get(c)]
        safe = [column for column in edited if at_desk.get(column) == copied.get(column)]
        versions = [Version(source, self._with_cells(own, safe, row))]
        if safe != edited:
            versions.append(Version(MARKS_FILE, self._with_cells(own, edited, row)))
        return versions

    def marks(self, at: int) -> Marks:
        """Return a student's marks, added up."""
        (_, own), *others = self.versions(at)
        marks, row, work = self.rubric.marks_of(own), self.sheet.marks[at], self._works[at]
        marks.is_whole = row.is_whole or at in self._saved
        marks.upload = work.number
        if own.files != work.digest:  # it may have the same number, as after a change of group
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
            if copies or own != first.value or student.who != (own.student, own.id):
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
            try:
                at = self.sheet.owners.find(saved.value.student, saved.value.id)
            except RollholdError:  # its name is one student's, and its id is another's
                at = None
            (self._unowned if at is None else self._saved[at]).append(saved)
        shared = {
            name: list(dict.fromkeys(saved.value for saved in versions))
            for name, versions in self.files.shared.items()
        }
        if shared != self._shared:
            settings, self._shared = self._settings, shared
            self.rubric = Rubric(shared, settings.deductions, settings.by_hand, settings.boxes)

    def _new(self, at: int) -> OwnMarks:
        """Return a student's first marks. If they have a window, its boxes are ticked."""
        work, window = self._works[at], f"{self._settings.handout.window_name}.py"
        files = self._marked_files[at] if self.sheet.is_marked(at) else work.digest
        own = OwnMarks(FORMAT, *self._students[at].who, files)
        if WINDOW_BY_HAND in self.sheet.marks[at].numbers:
            return own
        has_window = any(same_letters(file.name, window) for file in work.files)
        return (
            own if has_window else replace(own, unmet=tuple(c.name for c in self._settings.boxes))
        )

    def _up_to_date(self, at: int, own: OwnMarks) -> OwnMarks:
        """Tie marks to the latest work, if there are none yet or marks.csv says that they are."""
        work, copied = self._works[at], self.sheet.copied(at).get(MARKED_UPLOAD)
        is_raised = self.sheet.marks[at].upload == work.number and copied != str(work.number)
        is_blank = not any([own.taken_off, own.numbers, own.comment, own.comments, own.rulings])
        return replace(own, files=work.digest) if is_blank or (copied and is_raised) else own

    def _with_cells(self, own: OwnMarks, columns: Sequence[str], row: Marks) -> OwnMarks:
        for column in columns:
            own = self.rubric.with_cell(own, column, row)
        return own


def _distinct(saved: Sequence[Saved[OwnMarks]]) -> list[OwnMarks]:
    """Return each version that differs in more than who saved it, and under which name."""
    versions: dict[bytes, OwnMarks] = {}
    for _, own in saved:
        bare = replace(own, student="", id="", saved_by="", saved_at=None)
        versions.setdefault(encode_stored(bare) if len(saved) > 1 else b"", own)
    return list(versions.values())


def _source_of(own: OwnMarks) -> str:
    when = f" on {own.saved_at.day} {own.saved_at:%B at %H:%M}" if own.saved_at else ""
    return f"the desk of {own.saved_by or 'someone'}{when}"


def _in_place_of(saved: Sequence[Saved[Any]], new_path: Path, data: bytes | None) -> Writes:
    """Put data into the first of some files, or into a new one, and remove the others."""
    first, *others = dict.fromkeys([each.path for each in saved] or [new_path])
    return {first: data} | dict.fromkeys(others)
