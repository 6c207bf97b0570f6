"""Checks students' files, and runs only those that have changed."""

from collections.abc import Sequence

import msgspec

from rollhold.grading.assignment.languages import Language
from rollhold.grading.assignment.settings import Settings
from rollhold.grading.downloads.files import File, digest_of
from rollhold.grading.grader import Grader
from rollhold.grading.marking.cache import Cache
from rollhold.grading.results import Alert, Report
from rollhold.progress import Progress
from rollhold.system.cores import on_all_cores


class _Cached(msgspec.Struct):
    report: Report
    alerts: list[str]  # those of its notes that are


class Checker:
    """Grades students' files, and caches each report.

    An assignment's points are applied after the cache, so changing them runs no code again.
    """

    def __init__(self, grader: Grader, cache: Cache, settings: Settings | None) -> None:
        self.grader, self.cache, self._settings = grader, cache, settings

    def reports(self, all_files: Sequence[list[File]], progress: Progress) -> list[Report]:
        """Return a report on each student's files. It has no name or id yet."""
        keys = list(map(self._key, all_files))
        files_for = dict(zip(keys, all_files, strict=True))  # copies are run only once

        def check(key: str, progress: Progress) -> Report:
            if text := self.cache.get([key]):
                report, alerts = msgspec.structs.astuple(msgspec.json.decode(text, type=_Cached))
                notes = [Alert(note) if note in alerts else note for note in report.notes]
                return self._by_settings(report._replace(notes=notes))
            report = self.grader.report(files_for[key], progress)
            if report.is_checked:
                cached = _Cached(report, [note for note in report.notes if isinstance(note, Alert)])
                self.cache.put([key], msgspec.json.encode(cached, enc_hook=str).decode())
            return self._by_settings(report)

        checked = on_all_cores(check, list(files_for), "Checking", progress)
        reports = dict(zip(files_for, checked, strict=True))
        return [reports[key] for key in keys]

    def _key(self, files: list[File]) -> str:
        """Return all that a report depends on. Of the files' numbers, only their order matters."""
        numbers = sorted({file.order for file in files})
        order = [(file.path, file.refusal, numbers.index(file.order)) for file in files]
        return repr(["report", digest_of(files), order, self.grader.versions_for(files)])

    def _by_settings(self, report: Report) -> Report:
        """Give a report the teacher's points, and note if it is in the wrong language."""
        if not (settings := self._settings):
            return report
        is_java = report.file.lower().endswith(".java")
        if report.file and is_java != (settings.language is Language.JAVA):
            report.notes.append(Alert(f"{report.file} is not in {settings.language.title()}."))
        found = {result.check.name: result for result in report.results}
        results = [found[check.name]._replace(check=check) for check in settings.machine_checks]
        return report._replace(results=results)
