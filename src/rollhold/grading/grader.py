"""Checks one student, or a whole class at once."""

import tempfile
from abc import ABC, abstractmethod
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from rollhold.grading.downloads.files import File
from rollhold.grading.downloads.submissions import Submission
from rollhold.grading.marking.results import (
    Alert,
    CannotCheck,
    Check,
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
            self.sandbox = Sandbox(self._scratch)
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
        """Grade one submission."""
        files = submission.files
        refused = [
            Alert(f"{file.name} was refused: {file.refusal}.") for file in files if file.refusal
        ]
        notes = [*submission.notes, *refused[:10]]
        names = [file.full_name for file in files if not file.is_folder]
        report = Report(
            submission.student, submission.id, submission.late, "", [], notes, [], files=names
        )
        try:
            return self._fill_in(report, files, progress)
        except CannotCheck as problem:
            blocked = [Result(check, Status.BLOCKED) for check in self.checks]
            return report._replace(
                results=blocked,
                problem=str(problem),
                compiles=not isinstance(problem, DoesNotCompile),
            )

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))
