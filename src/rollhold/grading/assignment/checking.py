"""Checks students' files by an assignment's settings, and runs only those that have changed."""

import json
from collections.abc import Sequence
from typing import Any

from rollhold.grading.assignment.languages import Language
from rollhold.grading.assignment.settings import Settings
from rollhold.grading.downloads.files import File, digest_of
from rollhold.grading.downloads.submissions import Submission
from rollhold.grading.marking.cache import Cache
from rollhold.grading.marking.results import Alert, Check, Listing, Place, Report, Result, Status
from rollhold.grading.solutions import SolutionGrader
from rollhold.progress import Progress
from rollhold.system.cores import on_all_cores


class Checker:
    """Grades students' files, and caches each report.

    The teacher's points are applied after the cache, so changing them runs no code again.
    """

    def __init__(self, settings: Settings, grader: SolutionGrader, cache: Cache) -> None:
        self._checks, self._grader, self._cache = settings.machine_checks, grader, cache
        self._language = settings.language

    def is_solution(self, file: File) -> bool:
        if not file.data:
            return False
        key = ["is solution", digest_of([file._replace(path=(file.name,))])]
        return bool(self._cache.text(key, lambda: "yes" if self._grader.is_solution(file) else ""))

    def reports(self, all_files: Sequence[list[File]], progress: Progress) -> list[Report]:
        """Return a report on each student's files. It has no name or id yet."""
        keys = [
            ["report", digest_of(files), [(f.path, f.upload) for f in files]] for files in all_files
        ]
        files_for = dict(zip(map(repr, keys), all_files, strict=True))  # copies are run only once

        def check(key: str, progress: Progress) -> Report:
            nameless = Submission("", "", files_for[key])
            text = self._cache.text(
                [key], lambda: _as_text(self._grader.report(nameless, progress))
            )
            return self._by_settings(_from_text(text))

        reports = dict(
            zip(files_for, on_all_cores(check, list(files_for), "Checking", progress), strict=True)
        )
        return [reports[repr(key)] for key in keys]

    def _by_settings(self, report: Report) -> Report:
        """Give a report the teacher's points, and note if it is in the wrong language."""
        is_java = report.file.lower().endswith(".java")
        if report.file and is_java != (self._language is Language.JAVA):
            report.notes.append(Alert(f"{report.file} is not in {self._language.title()}."))
        found = {result.check.name: result for result in report.results}
        return report._replace(
            results=[found[check.name]._replace(check=check) for check in self._checks]
        )


def _as_text(report: Report) -> str:
    alerts = [note for note in report.notes if isinstance(note, Alert)]
    return json.dumps([report, alerts])


def _from_text(text: str) -> Report:
    fields, alerts = json.loads(text)
    report = Report(*fields)
    return report._replace(
        results=list(map(_result, report.results)),
        notes=[Alert(note) if note in alerts else note for note in report.notes],
        listings=[Listing(*each) for each in report.listings],
    )


def _result(fields: Any) -> Result:
    result = Result(*fields)
    place = Place(*result.place) if result.place else None
    return result._replace(check=Check(*result.check), status=Status(result.status), place=place)
