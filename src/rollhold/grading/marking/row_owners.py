"""Finds whose a row of `marks.csv` is, although a spreadsheet may have changed its name or id."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rollhold.errors import RollholdError, quoted
from rollhold.grading.downloads.names import first_name_first, spellings, words_in
from rollhold.grading.downloads.roster import Person, Student

# What a spreadsheet makes of an id that looks like a long number or a date.
_SPOILT_ID = re.compile(r"|[\d.,]+E\+\d+|\d{15,}|\d+[-/. ]\w+([-/. ]\d+)?|\w{3}-\d+")


class RowOwners:
    def __init__(self, students: Sequence[Student], absent: Sequence[Person]) -> None:
        self._students = students
        self._absent = {spelling for person in absent for spelling in spellings(person.name)}
        self._ids: dict[str, set[int]] = defaultdict(set)
        self._names: dict[str, set[int]] = defaultdict(set)
        for at, student in enumerate(students):
            self._ids[_id_key(student.id)].add(at)
            for spelling in _spellings_of(student):
                self._names[spelling].add(at)

    def find(self, name: str, own_id: str) -> int | None:
        """Return the student's place in the class, or None if it is not clear."""
        by_id = self._ids.get(_id_key(own_id), set())
        by_name = self._names.get(key := "".join(words_in(name)), set())
        fitting = by_id & by_name or {at for at in by_name if _had_id(self._students[at], own_id)}
        if by_id and by_name and not fitting:
            raise RollholdError(
                f"it has the name {quoted(name)}, and the id of {self._students[min(by_id)].name}. "
                "Was one column sorted without the others?"
            )
        if not fitting:
            fitting = {at for at in by_id if _is_spoilt_name(name, self._students[at].name)}
        if not (by_id or fitting) and _SPOILT_ID.fullmatch(own_id) and key not in self._absent:
            fitting = {at for at in by_name if _is_in_order(name, self._students[at].name)}
        if len(fitting) > 1:
            fitting = {at for at in fitting if self._students[at].id == own_id}
        return min(fitting) if len(fitting) == 1 else None


def _spellings_of(student: Student) -> Iterator[str]:
    yield from spellings(student.name)
    if not student.is_in_group:  # their row may be from before the gradebook gave their real name
        yield from spellings(student.submission.student)


def _had_id(student: Student, own_id: str) -> bool:
    """Whether work that came by email or in a folder would have given a student this id."""
    person = student.person
    return bool(own_id and person and (own_id in person.logins or own_id == person.name))


def _is_in_order(cell: str, name: str) -> bool:
    """Whether a cell has a name the right way round. Li Yang and Yang Li may be two people."""
    is_run_together = len(words_in(name)) == 1  # as Canvas writes it
    return is_run_together or first_name_first(cell) == first_name_first(name)


def _is_spoilt_name(cell: str, name: str) -> bool:
    """Whether a cell may be this name, saved in an encoding that lacks some of its letters."""
    kept, own = (re.sub("[^A-Za-z]", "", text) for text in (cell, name))
    return not cell.strip("?, ") or bool(kept and kept == own)


def _id_key(own_id: str) -> str:
    return own_id.casefold().lstrip("'0")  # a spreadsheet turns 007 into 7
