"""Checks one student, or a whole class at once."""

import platform
import tempfile
from abc import ABC, abstractmethod
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from rollhold.grading.downloads.files import ATTACHMENTS, File
from rollhold.grading.listings import errors_at_lines, first_error
from rollhold.grading.results import (
    Alert,
    CannotCheck,
    Check,
    CheckerFailed,
    DoesNotCompile,
    Report,
    Result,
    Status,
)
from rollhold.grading.running.sandbox import Sandbox
from rollhold.grading.running.scratch import scratch_folder
from rollhold.progress import Progress, no_progress
from rollhold.system.cores import on_all_cores


class Grader(ABC):
    """Grades submissions. Use it in a `with`, which makes and removes a folder for their code."""

    checks: list[Check]
    for_a_person: str

    def __enter__(self) -> Self:
        with ExitStack() as cleanup:
            self._scratch = cleanup.enter_context(scratch_folder())
            self.sandbox = Sandbox()
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    @abstractmethod
    def is_solution(self, file: File) -> bool:
        """Whether a file looks like what was to be handed in."""

    def _read(self, report: Report, files: list[File]) -> Report:
        """Add to a report all that can be said of some files without running them."""
        return report

    @abstractmethod
    def _fill_in(self, report: Report, files: list[File], progress: Progress) -> Report:
        """Grade one student's files. It may add notes, and then raise CannotCheck."""

    def versions_for(self, files: list[File]) -> list[str]:
        """Return the versions of the languages that would be used on some files."""
        return [platform.python_version()]

    def grade(self, students: list[list[File]], progress: Progress = no_progress) -> list[Report]:
        """Grade each student's files, several at a time. The reports have no names or ids."""
        return on_all_cores(self.report, students, "Checking", progress)

    def report(self, files: list[File], progress: Progress) -> Report:
        """Grade one student's files. If the checker itself fails twice, there is no score."""
        with suppress(CheckerFailed, OSError):
            return self._attempt(files, progress)
        try:
            return self._attempt(files, progress)
        except OSError as error:
            failure = CheckerFailed(str(error.strerror).lower())
        except CheckerFailed as error:
            failure = error
        return self.unchecked(files, str(failure))

    def unchecked(self, files: list[File], why: str) -> Report:
        """Return a report that has no score, through no fault of the student's."""
        return self._unjudged(_blank_report(files), why)._replace(is_checked=False)

    def _attempt(self, files: list[File], progress: Progress) -> Report:
        report = self._read(_blank_report(files), files)
        try:
            return self._fill_in(report, files, progress)
        except DoesNotCompile as error:
            return self._unjudged(report, str(error))._replace(
                compile_error=first_error(error.errors),
                errors=errors_at_lines(error.errors, report.listings),
            )
        except CannotCheck as problem:
            return self._unjudged(report, str(problem))

    def _unjudged(self, report: Report, why: str) -> Report:
        blocked = [Result(check, Status.BLOCKED) for check in self.checks]
        return report._replace(results=blocked, problem=why)

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))


def _blank_report(files: list[File]) -> Report:
    notes: list[str] = []
    for file in [file for file in files if file.refusal][:10]:
        if file.ends_in(*ATTACHMENTS):
            notes.append(f"{file.name} was not kept, as {file.refusal}.")
        else:
            notes.append(Alert(f"{file.name} was refused: {file.refusal}."))
    return Report("", "", False, "", [], notes, [], files=[file.full_name for file in files])
