"""Finds whose a row of `marks.csv` is, although a spreadsheet may have changed its name or id."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rollhold.errors import RollholdError, quoted
from rollhold.grading.downloads.names import spellings, words_in
from rollhold.grading.downloads.roster import Student

# What a spreadsheet makes of an id that looks like a long number or a date.
_SPOILT_ID = re.compile(r"|[\d.,]+E\+\d+|\d{15,}|\d+[-/. ]\w+([-/. ]\d+)?|\w{3}-\d+")


class RowOwners:
    def __init__(self, students: Sequence[Student]) -> None:
        self._students = students
        self._ids: dict[str, set[int]] = defaultdict(set)
        self._names: dict[str, set[int]] = defaultdict(set)
        for at, student in enumerate(students):
            self._ids[_id_key(student.id)].add(at)
            for spelling in _spellings_of(student):
                self._names[spelling].add(at)

    def find(self, name: str, own_id: str) -> int | None:
        """Return the student's place in the class, or None if it is not clear."""
        by_id = self._ids.get(_id_key(own_id), set())
        by_name = self._names.get("".join(words_in(name)), set())
        fitting = by_id & by_name
        if by_id and by_name and not fitting:
            raise RollholdError(
                f"it has the name {quoted(name)}, and the id of {self._students[min(by_id)].name}. "
                "Was one column sorted without the others?"
            )
        if not fitting:
            fitting = {at for at in by_id if _is_spoilt_name(name, self._students[at].name)}
        if not by_id and _SPOILT_ID.fullmatch(own_id):
            fitting = by_name
        if len(fitting) > 1:
            fitting = {at for at in fitting if self._students[at].id == own_id}
        return min(fitting) if len(fitting) == 1 else None


def _spellings_of(student: Student) -> Iterator[str]:
    yield from spellings(student.name)
    if not student.is_in_group:  # their row may be from before the gradebook gave their real name
        yield from spellings(student.submission.student)


def _is_spoilt_name(cell: str, name: str) -> bool:
    """Whether a cell may be this name, saved in an encoding that lacks some of its letters."""
    kept, own = (re.sub("[^A-Za-z]", "", text) for text in (cell, name))
    return not cell.strip("?, ") or bool(kept and kept == own)


def _id_key(own_id: str) -> str:
    return own_id.casefold().lstrip("'0")  # a spreadsheet turns 007 into 7
