"""Checks one student, or a whole class at once."""

import tempfile
from abc import ABC, abstractmethod
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from rollhold.grading.downloads.files import File
from rollhold.grading.downloads.submissions import Submission
from rollhold.grading.results import (
    Alert,
    CannotCheck,
    Check,
    CheckerFailed,
    DoesNotCompile,
    Report,
    Result,
    Status,
    first_error,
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

    @abstractmethod
    def _fill_in(self, report: Report, files: list[File], progress: Progress) -> Report:
        """Grade one student's files. It may add notes and listings, and then raise CannotCheck."""

    def grade(
        self, submissions: list[Submission], progress: Progress = no_progress
    ) -> list[Report]:
        """Grade every submission, several at a time."""
        return on_all_cores(self.report, submissions, "Checking", progress)

    def report(self, submission: Submission, progress: Progress) -> Report:
        """Grade one submission. If the checker itself fails twice, the report has no score."""
        with suppress(CheckerFailed, OSError):
            return self._attempt(submission, progress)
        try:
            return self._attempt(submission, progress)
        except OSError as error:
            failure = CheckerFailed(str(error.strerror).lower())
        except CheckerFailed as error:
            failure = error
        return self._unjudged(_blank_report(submission), failure)._replace(is_checked=False)

    def _attempt(self, submission: Submission, progress: Progress) -> Report:
        report = _blank_report(submission)
        try:
            return self._fill_in(report, submission.files, progress)
        except DoesNotCompile as error:
            return self._unjudged(report, error)._replace(compile_error=first_error(error.errors))
        except CannotCheck as problem:
            return self._unjudged(report, problem)

    def _unjudged(self, report: Report, why: Exception) -> Report:
        blocked = [Result(check, Status.BLOCKED) for check in self.checks]
        return report._replace(results=blocked, problem=str(why))

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))


def _blank_report(submission: Submission) -> Report:
    files = submission.files
    refused = [Alert(f"{f.name} was refused: {f.refusal}.") for f in files if f.refusal]
    notes = [*submission.notes, *refused[:10]]
    names = [file.full_name for file in files if not file.is_folder]
    return Report(
        submission.student, submission.id, submission.late, "", [], notes, [], files=names
    )
