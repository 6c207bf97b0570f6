"""Finds whose a row of `marks.csv` is, although a spreadsheet may have changed its name or id."""

import re
from collections import defaultdict
from collections.abc import Sequence

from rollhold.errors import RollholdError, quoted
from rollhold.grading.downloads.names import run_together, spellings, words_in
from rollhold.grading.downloads.owners import Student
from rollhold.grading.downloads.roster import Person

# What a spreadsheet makes of an id that looks like a long number or a date.
_SPOILT_ID = re.compile(r"|[\d.,]+E\+\d+|\d{15,}|\d+[-/. ]\w+([-/. ]\d+)?|\w{3}-\d+")


class RowOwners:
    def __init__(self, students: Sequence[Student], absent: Sequence[Person]) -> None:
        self._students = students
        self._absent = {spelling for person in absent for spelling in spellings(person.name)}
        self._exact = {student.who: at for at, student in enumerate(students)}
        self._ids: dict[str, set[int]] = defaultdict(set)
        self._names: dict[str, set[int]] = defaultdict(set)
        for at, student in enumerate(students):
            self._ids[_id_key(student.id)].add(at)
            for name, _ in _earlier_rows(student):
                for spelling in spellings(name):
                    self._names[spelling].add(at)

    def knows(self, name: str, own_id: str) -> bool:
        return (name, own_id) in self._exact

    def find(self, name: str, own_id: str) -> int | None:
        """Return the student's place in the class, or None if it is not clear."""
        if self.knows(name, own_id):
            return self._exact[name, own_id]
        by_id = self._ids.get(_id_key(own_id), set())
        by_name = self._names.get(key := run_together(name), set())
        fitting = (
            by_id & by_name
            # If an answer in who.csv is corrected, ids change hands. Marks stay with the person.
            or {at for at in by_name if any(self._students[e].is_answered for e in (at, *by_id))}
            or {at for at in by_name if _had_id(self._students[at], own_id)}
        )
        if by_id and by_name and not fitting:
            raise RollholdError(
                f"it has the name {quoted(name)}, and the id of {self._students[min(by_id)].name}. "
                "Was one column sorted without the others?"
            )
        if not fitting:
            fitting = {at for at in by_id if _is_spoilt_name(name, self._students[at].name)}
        if not (by_id or fitting) and _SPOILT_ID.fullmatch(own_id) and key not in self._absent:
            fitting = {at for at in by_name if _is_in_order(name, self._students[at].name)}
        return min(fitting) if len(fitting) == 1 else None


def _earlier_rows(student: Student) -> list[tuple[str, str]]:
    """Return the names and ids that a student's row may have had before we knew more of them."""
    rows = [student.who]
    if person := student.person:
        rows += [(student.name, each) for each in (person.name, person.id, *person.logins)]
    if not student.is_in_group:
        rows += [(upload.sender.name, upload.sender.id) for upload in student.uploads]
    return rows


def _had_id(student: Student, own_id: str) -> bool:
    return bool(own_id) and any(each == own_id for _, each in _earlier_rows(student))


def _is_in_order(cell: str, name: str) -> bool:
    """Whether a cell has a name the right way round. Li Yang and Yang Li may be two people."""
    as_spoken = {run_together(" ".join(text.split(",")[::-1])) for text in (cell, name)}
    return len(as_spoken) == 1 or len(words_in(name)) == 1  # Canvas runs a name together


def _is_spoilt_name(cell: str, name: str) -> bool:
    """Whether a cell may be this name, saved in an encoding that lacks some of its letters."""
    kept, own = (re.sub("[^A-Za-z]", "", text) for text in (cell, name))
    return not cell.strip("?, ") or bool(kept and kept == own)


def _id_key(own_id: str) -> str:
    return own_id.casefold().lstrip("'0")  # a spreadsheet turns 007 into 7
