"""The deductions and rulings that a class shares, and what they make of one student's marks."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from rollhold.grading.listings import Listing, Remark
from rollhold.grading.marking.desk_marks import (
    Comment,
    CommonRuling,
    Deduction,
    OwnMarks,
    Seen,
    Shared,
)
from rollhold.grading.marking.following import find_again
from rollhold.grading.marking.marks import COMMENT, Marks
from rollhold.grading.results import Check, Result, Ruled

WINDOW_BY_HAND = "window"


class Rubric:
    """`shared` has each version of each thing that the desk has stored for the class, by its id.

    `first` has the deductions of the settings, and `boxes` the checks that the teacher ticks.
    """

    def __init__(
        self,
        shared: Mapping[str, Sequence[Shared]],
        first: Sequence[Deduction],
        by_hand: Mapping[str, float],
        boxes: Sequence[Check],
    ) -> None:
        self.shared, self.by_hand, self._boxes = shared, by_hand, boxes
        self.parts = [part for part in by_hand if not (boxes and part == WINDOW_BY_HAND)]
        self.first = {deduction.id: deduction for deduction in first}
        self.disputed = {name: versions for name, versions in shared.items() if len(versions) > 1}
        stored = [versions[0] for versions in shared.values()]
        self.seen = [each for each in stored if isinstance(each, Seen)]
        self._rulings = {each.id: each for each in stored if isinstance(each, CommonRuling)}
        self.deductions = dict(self.first)
        changed = (each for each in stored if isinstance(each, Deduction))
        for each in sorted(changed, key=lambda each: (each.number, each.id)):
            # If the settings have been edited since, they have the teacher's last word.
            if self.first.get(each.id, each.replaces) == each.replaces:
                self.deductions[each.id] = each

    def marks_of(self, own: OwnMarks) -> Marks:
        """Add up a student's marks. A part that has not been marked is left out."""
        parts, beyond = {}, {}
        for part, most in self.by_hand.items():
            if part in own.starts:
                start, lost = own.starts[part], self.lost_in(part, own)
                left = round((most if start is None else start) - lost, 2)
                parts[part] = min(most, max(0.0, left))
                if lost and (more := round(parts[part] - max(0, most - lost), 2)):
                    beyond[part] = more
        marks = Marks(parts | own.numbers, own.comment, beyond=beyond, waived=own.waived)
        marks.deducted = self.lost_in("", own)
        for comment in own.comments:
            if comment.deduction not in self.deductions:
                marks.doubt = f"They have the deduction {comment.deduction}, which is gone."
            elif comment.deduction in self.disputed:
                marks.doubt = "They have a deduction of which there are two versions."
        return marks

    def with_cell(self, own: OwnMarks, column: str, row: Marks) -> OwnMarks:
        """Return marks that come to the same as `row` in one column of marks.csv."""
        if column == COMMENT:
            return replace(own, comment=row.comment)
        starts = {name: each for name, each in own.starts.items() if name != column}
        numbers = {name: each for name, each in own.numbers.items() if name != column}
        if column in row.numbers and column in self.by_hand:
            starts[column] = round(row.numbers[column] + self.lost_in(column, own), 2)
        elif column in row.numbers:
            numbers[column] = row.numbers[column]
        return replace(own, starts=starts, numbers=numbers)

    def as_done(self, own: OwnMarks) -> OwnMarks:
        """Return marks in which every part has what its deductions leave of it."""
        return replace(own, starts=dict.fromkeys(self.by_hand) | own.starts)

    def lost_in(self, part: str, own: OwnMarks) -> float:
        """Return what a student's comments, or their empty boxes, cost them in one part."""
        if self._boxes and part == WINDOW_BY_HAND:
            return sum(check.points for check in self._boxes if check.name in own.unmet)
        used = filter(None, (self.deductions.get(each.deduction) for each in own.comments))
        return round(sum(each.points for each in used if self.part_of(each) == part), 2)

    def part_of(self, deduction: Deduction) -> str:
        """Return the part that a deduction comes off, or "" if the assignment has none."""
        return deduction.part if deduction.part in self.parts else next(iter(self.parts), "")

    def with_ruling(self, result: Result, own: OwnMarks) -> Result:
        """Give a check any points that the teacher has set, for this student or for its failure."""
        for ruling in own.rulings:
            if (ruling.check, ruling.status) == (result.check.name, result.status):
                return result._replace(ruled=Ruled(ruling.points, ruling.reason))
        if result.detail and (common := self._rulings.get(failure_id(result))):
            ruled = Ruled(common.ruling.points, common.ruling.reason, common.id)
            return result._replace(ruled=ruled)
        return result

    def remarks(self, own: OwnMarks, listings: Sequence[Listing]) -> Iterator[Remark]:
        """Yield a student's comments, each at the line of these listings to which it has moved."""
        for comment in own.comments:
            gone = Deduction(comment.deduction, "This deduction is gone.", 0)
            used = self.deductions.get(comment.deduction, gone)
            remark = Remark(key_of(comment), used.id, used.words, used.points, comment.detail)
            if comment.line:
                path, line = find_again(comment, own.versions.get(comment.version, ""), listings)
                lost_code = "" if line else comment.code or "(an empty line)"
                remark = remark._replace(path=path, line=line, lost_code=lost_code)
            yield remark


def failure_id(result: Result) -> str:
    """Return what is the same for all students whose check has gone wrong in the same way."""
    return short_hash(result.check.name, result.status.value, result.detail)


def key_of(comment: Comment) -> str:
    return short_hash(comment.deduction, comment.path, comment.line, comment.version)


def short_hash(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]
