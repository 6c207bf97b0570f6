"""Checks students' files by an assignment's settings, and runs only those that have changed."""

import json
from collections.abc import Sequence

import msgspec

from rollhold.grading.assignment.languages import Language
from rollhold.grading.assignment.settings import Settings
from rollhold.grading.downloads.files import File, digest_of
from rollhold.grading.downloads.submissions import Submission
from rollhold.grading.marking.cache import Cache
from rollhold.grading.results import Alert, Report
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

    def reports(self, all_files: Sequence[list[File]], progress: Progress) -> list[Report]:
        """Return a report on each student's files. It has no name or id yet."""
        keys = list(map(self._key, all_files))
        files_for = dict(zip(keys, all_files, strict=True))  # copies are run only once

        def check(key: str, progress: Progress) -> Report:
            if text := self._cache.get([key]):
                return self._by_settings(_from_text(text))
            report = self._grader.report(Submission("", "", files_for[key]), progress)
            if report.is_checked:
                self._cache.put([key], _as_text(report))
            return self._by_settings(report)

        checked = on_all_cores(check, list(files_for), "Checking", progress)
        reports = dict(zip(files_for, checked, strict=True))
        return [reports[key] for key in keys]

    def _key(self, files: list[File]) -> str:
        """Return all that a report depends on. Of the uploads, only their order matters."""
        uploads = sorted({file.upload for file in files})
        order = [(file.path, uploads.index(file.upload)) for file in files]
        return repr(["report", digest_of(files), order, self._grader.versions_for(files)])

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
    report = msgspec.convert(fields, Report)
    return report._replace(notes=[Alert(note) if note in alerts else note for note in report.notes])
