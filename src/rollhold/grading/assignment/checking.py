"""Checks students' files, and runs only those that have changed."""

from collections.abc import Sequence

import msgspec

from rollhold.grading.assignment.languages import Language
from rollhold.grading.assignment.settings import Settings
from rollhold.grading.downloads.files import File, digest_of
from rollhold.grading.grader import Grader
from rollhold.grading.marking.alike import shape_of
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
        self._reports: dict[str, Report] = {}

    def reports(self, all_files: Sequence[list[File]], progress: Progress) -> list[Report]:
        """Return a report on each student's files. It has no name or id yet."""
        keys = list(map(self._key, all_files))
        files_for = dict(zip(keys, all_files, strict=True))  # copies are run only once

        def check(key: str, progress: Progress) -> None:
            if not self._known(key):
                report = self.grader.report(files_for[key], progress)
                if report.listings:
                    report = report._replace(shape=shape_of(report.listings[0]))
                if report.is_checked:
                    alerts = [str(note) for note in report.notes if isinstance(note, Alert)]
                    cached = msgspec.json.encode(_Cached(report, alerts), enc_hook=str)
                    self.cache.put([key], cached.decode())
                self._reports[key] = self._by_settings(report)

        on_all_cores(check, list(files_for), "Checking", progress)
        return [self._reports[key] for key in keys]

    def known(self, files: list[File]) -> Report | None:
        """Return the report on some files, if they have been run already."""
        return self._known(self._key(files))

    def unchecked(self, files: list[File], why: str) -> Report:
        return self._by_settings(self.grader.unchecked(files, why))

    def _known(self, key: str) -> Report | None:
        if key not in self._reports and (text := self.cache.get([key])):
            report, alerts = msgspec.structs.astuple(msgspec.json.decode(text, type=_Cached))
            notes = [Alert(note) if note in alerts else note for note in report.notes]
            self._reports[key] = self._by_settings(report._replace(notes=notes))
        return self._reports.get(key)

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
