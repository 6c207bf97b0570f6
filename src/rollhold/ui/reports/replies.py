"""The zip of feedback that Moodle or Canvas takes back, with one file for each student."""

import io
import json
import tarfile
import zipfile
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rollhold.grading.downloads import canvas, moodle
from rollhold.grading.downloads.owners import Student
from rollhold.grading.downloads.roster import Roster
from rollhold.grading.downloads.submissions import Layout
from rollhold.grading.results import Report, ToDo, Topic
from rollhold.ui.reports.annotated import annotated_source, as_comments, summary_lines
from rollhold.ui.reports.source import notes_on

PAGE = "feedback.html"
# Canvas gives a file back under the name of one that the student handed in, so it must be of the
# same kind. These are the kinds that we can write, the best first, if the solution is not one.
_KINDS = (".zip", ".ipynb", ".txt", ".html", ".java", ".py", ".jar", ".tar.gz", ".tgz")


class Replies(NamedTuple):
    files: dict[str, bytes]
    warnings: list[ToDo]


def replies_to(
    students: Sequence[Student],
    reports: Sequence[Report],
    pages: Mapping[tuple[str, str], bytes],
    roster: Roster | None,
) -> Replies:
    """Return the feedback of each student who has a grade, and whom the course system can find."""
    layouts = {student.handed_in.sender.layout for student in students}
    replies = Replies({}, [])
    for student, report in zip(students, reports, strict=True):
        if report.final[0] is None or layouts.isdisjoint([Layout.MOODLE, Layout.CANVAS]):
            continue
        page = pages[report.who]
        if participant := _participant(student, roster):
            replies.files[moodle.reply_name(student.name, participant, PAGE)] = page
        elif reply := _for_canvas(student, report, page):
            replies.files.update(reply)
        else:
            why = "Hand their page back yourself, as the zip cannot take it to them."
            if student.handed_in.sender.layout is Layout.MOODLE and not roster:
                why = (
                    "The zip of feedback needs --gradebook, as a folder's number may be a group's."
                )
            replies.warnings.append(ToDo(Topic.UPLOAD, why, *report.who))
    return replies


def zipped(files: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def _tarred(page: bytes) -> bytes:
    data, entry = io.BytesIO(), tarfile.TarInfo(PAGE)
    entry.size = len(page)
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        archive.addfile(entry, io.BytesIO(page))
    return data.getvalue()


def _participant(student: Student, roster: Roster | None) -> str:
    """Return a student's number in Moodle, if the gradebook shows that it is no group's."""
    if not (student.person and roster) or student.person.row is None:
        return ""
    if roster.system is Layout.MOODLE and student.person.id:
        return student.person.id
    sender = student.handed_in.sender
    return sender.id if sender.layout is Layout.MOODLE and not student.is_in_group else ""


def _for_canvas(student: Student, report: Report, page: bytes) -> dict[str, bytes]:
    """Return {file name: contents} for one student's feedback in Canvas.

    Each file must have the name, and so the type, of one that the student handed in. Return {} if
    we cannot write any of those types.
    """
    # Canvas gives it to the student whose id is in its name, who may be another of a group.
    is_own = student.person and student.person.id in ("", student.handed_in.sender.id)
    names = student.handed_in.reply_names if is_own else ()
    noted = sorted({0, *(each.listing for each in notes_on(report))}) if report.listings else []
    own_names = {
        number: name
        for number in noted
        for name in names
        if canvas.own_name(name) == report.listings[number].name and not name.endswith(".ipynb")
    }
    if 0 in own_names:
        return {name: _source(report, number, own_names) for number, name in own_names.items()}

    fitting = ((kind, name) for kind in _KINDS for name in names if name.lower().endswith(kind))
    kind, name = next(fitting, ("", ""))
    if kind in (".zip", ".jar"):
        sources = {report.listings[number].name: _source(report, number, noted) for number in noted}
        return {name: zipped({PAGE: page, **sources})}
    if kind in (".tar.gz", ".tgz"):
        return {name: _tarred(page)}
    if kind == ".html":
        return {name: page}
    if kind in (".txt", ".ipynb") and report.listings:
        text = annotated_source(report, 0, [0])
    else:
        text = "\n".join(as_comments(summary_lines(report), "// " if kind == ".java" else "# "))
    if kind == ".ipynb":
        cell = {"cell_type": "raw", "metadata": {}, "source": text}
        text = json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    return {name: text.encode(errors="replace")} if kind else {}


def _source(report: Report, number: int, given_back: Collection[int]) -> bytes:
    return annotated_source(report, number, given_back).encode(errors="replace")
