"""Turns a request about one student into changes to the assignment's files."""

import re
import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from rollhold.app.desk import requests as ask
from rollhold.app.desk.screens import listings_at_desk
from rollhold.app.final_grades import FinalGrades
from rollhold.errors import RollholdError, quoted
from rollhold.grading.listings import Listing
from rollhold.grading.marking.desk_marks import Comment, CommonRuling, Deduction, OwnMarks, Ruling
from rollhold.grading.marking.following import fingerprint_of, version_of
from rollhold.grading.marking.marks import COMMENT, Marks, read_mark, read_number
from rollhold.grading.marking.points import MOST_POINTS
from rollhold.grading.marking.rubric import WINDOW_BY_HAND, failure_id, key_of
from rollhold.grading.results import Result
from rollhold.system.files import Writes

OUT_OF_DATE = "That has changed since it was shown. Look again."


class Marking:
    """The marking of the student in one place of a class."""

    def __init__(self, final: FinalGrades, at: int) -> None:
        self._final, self._at, self._book = final, at, final.book
        self._marked, self._rubric = final.student(at), final.book.rubric
        self._shared: Writes = {}  # the changes for the whole class that go with this student's

    def writes_for(self, request: ask.StudentRequest) -> Writes:
        """Return what a request changes. A student's file is first made the home of their marks."""
        if isinstance(request, ask.KeepMarks):
            return self._book.choice_writes(self._at, request.version)
        if isinstance(request, ask.Mend):
            path = self._listing(request.path).path
            return self._final.work.copies[self._at].writes_for(Listing(path, request.text))
        if isinstance(request, ask.AddComment) and not request.deduction:
            request = replace(request, deduction=self._new_deduction(request))
        changed = {at: self._changed(self._own(at), request) for at in self._whom_for(request)}
        writes = dict(self._shared)  # first, so that no comment is ever without its deduction
        for at, own in changed.items():
            self._book.take_over(at, self._own(at))
            writes |= self._book.writes_for(at, own)
        return writes

    def _whom_for(self, request: ask.OwnChange) -> list[int]:
        """Return whose marks a request changes. What is said of a group's code is said to all."""
        is_personal = isinstance(request, ask.Waive) or (
            isinstance(request, ask.SetMark) and request.column not in self._rubric.by_hand
        )
        return [self._at] if is_personal else self._final.work.team_of(self._at)

    def _own(self, at: int) -> OwnMarks:
        marked = self._final.student(at)
        if len(marked.versions) > 1:
            raise RollholdError(f"First choose which marks of {marked.report.student} count.")
        return marked.own

    def _changed(self, own: OwnMarks, request: ask.OwnChange) -> OwnMarks:
        match request:
            case ask.AddComment():
                return self._with_comment(own, request)
            case ask.RemoveComment(key):
                return replace(own, comments=tuple(c for c in own.comments if key_of(c) != key))
            case ask.SetPoints():
                return self._with_points(own, request)
            case ask.ClearPoints(checks):
                for result in self._results(checks):
                    if result.ruled and result.ruled.common:
                        common = self._rubric.shared[result.ruled.common][0]
                        self._shared |= self._book.shared_writes(common, is_kept=False)
                return _without_rulings(own, checks)
            case ask.Tick(checks, is_on):
                unmet = set(own.unmet) - set(checks) if is_on else {*own.unmet, *checks}
                # From now on the boxes count, and not a number that was typed in their place.
                starts = {p: None if p == WINDOW_BY_HAND else n for p, n in own.starts.items()}
                return replace(own, unmet=tuple(sorted(unmet)), starts=starts)
            case ask.SetMark(column, text):
                return self._rubric.with_cell(own, column, self._as_row(column, text))
            case ask.Waive(penalty, is_on):
                waived = {*own.waived, penalty} if is_on else set(own.waived) - {penalty}
                return replace(own, waived=tuple(sorted(waived)))
            case ask.Done():
                if self._marked.checked.is_waiting:
                    raise RollholdError("This work is being checked. It will be here in a moment.")
                work = self._final.work.works[self._at]
                return replace(self._rubric.as_done(own), files=work.digest, folder=work.folder)

    def _new_deduction(self, request: ask.AddComment) -> str:
        """Keep a new comment for the whole class, unless it has the same. Return its id."""
        known = self._rubric.deductions.values()
        number = 1 + max((each.number for each in known), default=0)
        new = as_typed(Deduction(secrets.token_hex(4), "", 0, number=number), request)
        wanted = new.words, new.points, self._rubric.part_of(new)
        for each in known:
            if (each.words, each.points, self._rubric.part_of(each)) == wanted:
                return each.id
        self._shared |= self._book.shared_writes(new)
        return new.id

    def _with_comment(self, own: OwnMarks, request: ask.AddComment) -> OwnMarks:
        if not (self._shared or request.deduction in self._rubric.deductions):
            raise RollholdError(OUT_OF_DATE)
        self._refuse_classmates_name(request.deduction)
        comment, versions = Comment(request.deduction, request.detail), own.versions
        if request.line:
            listing = self._listing(request.path)
            if not 0 < request.line <= len(listing.lines):
                raise RollholdError(OUT_OF_DATE)
            fingerprint, code = fingerprint_of(listing), listing.lines[request.line - 1].strip()
            version = version_of(fingerprint)
            comment = replace(
                comment, path=listing.path, line=request.line, code=code, version=version
            )
            versions = versions | {version: fingerprint}
        shown = self._rubric.remarks(own, listings_at_desk(self._final, self._at))
        here = [each for each in shown if (each.path, each.line) == (comment.path, comment.line)]
        if any(each.deduction == comment.deduction and not each.lost_code for each in here):
            if own == self._marked.own:
                raise RollholdError("They have that comment here already.")
            return own  # a classmate in their group has it already
        return replace(own, comments=(*own.comments, comment), versions=versions)

    def _refuse_classmates_name(self, deduction: str) -> None:
        """Refuse a comment that was written to another student by name."""
        if not (known := self._rubric.deductions.get(deduction)):
            return
        words = set(re.findall(r"\w+", known.words)) - set(
            re.findall(r"\w+", self._marked.own.student)
        )
        for _, other in self._book.files.own:
            names = words.intersection(re.findall(r"\w\w+", other.student))
            if names and any(comment.deduction == deduction for comment in other.comments):
                raise RollholdError(
                    f"That comment names {min(names)}. Edit it, or write a new one."
                )

    def _with_points(self, own: OwnMarks, request: ask.SetPoints) -> OwnMarks:
        results, reason = self._results(request.checks), request.reason.strip()
        most = round(sum(result.check.points for result in results), 2)
        points = read_number("That", request.points, 0, most)
        if points is None or not reason:
            raise RollholdError("Give the points, and a reason for the student to read.")
        rulings = []
        for result in results:
            share = round(points * result.check.points / most, 2) if most else 0
            points, most = round(points - share, 2), round(most - result.check.points, 2)
            ruling = Ruling(result.check.name, result.status, share, reason)
            if request.for_all and result.detail:
                common = CommonRuling(failure_id(result), result.detail, ruling)
                self._shared |= self._book.shared_writes(common)
            else:
                rulings.append(ruling)
        own = _without_rulings(own, request.checks)
        return replace(own, rulings=(*own.rulings, *rulings))

    def _as_row(self, column: str, text: str) -> Marks:
        if column not in self._book.sheet.columns:
            raise RollholdError(f"There is no mark called {quoted(column)}.")
        if column == COMMENT:
            return Marks({}, text.strip())
        number = read_mark(column, text, self._rubric.by_hand)
        return Marks({} if number is None else {column: number})

    def _results(self, checks: Sequence[str]) -> list[Result]:
        results = [each for each in self._marked.report.results if each.check.name in checks]
        if not (results and self._marked.report.is_checked):
            raise RollholdError(OUT_OF_DATE)
        return results

    def _listing(self, path: str) -> Listing:
        for listing in listings_at_desk(self._final, self._at, also=path):
            if listing.path == path:
                return listing
        raise RollholdError(OUT_OF_DATE)


def as_typed(deduction: Deduction, typed: ask.AddComment | ask.ChangeDeduction) -> Deduction:
    """Give a deduction the words and points that were typed. "-1" and "1" both take 1 off."""
    if not (words := typed.words.strip()):
        raise RollholdError("A comment needs some words.")
    unsigned = typed.points.strip().lstrip("-\N{MINUS SIGN}")
    points = read_number("That", unsigned, 0, MOST_POINTS) or 0.0
    return replace(deduction, words=words, points=points, part=typed.part or deduction.part)


def _without_rulings(own: OwnMarks, checks: Sequence[str]) -> OwnMarks:
    return replace(own, rulings=tuple(each for each in own.rulings if each.check not in checks))
