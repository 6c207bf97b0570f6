"""Checks one student, or a whole class at once."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from rollhold.errors import RollholdError
from rollhold.grading.calls import read_script
from rollhold.grading.examiner import Examiner, replay
from rollhold.grading.jdk import Jdk
from rollhold.grading.pig import PIG_HANDOUT
from rollhold.grading.program import Program
from rollhold.grading.results import Alert, CannotCheck, Check, Report, Result, Status
from rollhold.grading.sandbox import Sandbox
from rollhold.grading.sevens import SEVENS_HANDOUT
from rollhold.grading.sources import Source, choose_source, lay_out_java, lay_out_python, source_in
from rollhold.grading.submissions import Submission
from rollhold.grading.unpacking import File
from rollhold.progress import Progress, no_progress
from rollhold.system.child import python_running
from rollhold.system.cores import on_all_cores

HANDOUTS = {handout.game: handout for handout in (PIG_HANDOUT, SEVENS_HANDOUT)}


class Grader(ABC):
    """Use it in a `with`: students' code runs in a temporary folder, which is then removed."""

    checks: list[Check]
    for_a_person: str

    def __enter__(self) -> Self:
        self._cleanup = ExitStack()
        scratch = TemporaryDirectory(prefix="rollhold-", ignore_cleanup_errors=True)
        self._scratch = Path(self._cleanup.enter_context(scratch)).resolve()
        self.sandbox = Sandbox(self._scratch)
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    @abstractmethod
    def is_solution(self, file: File) -> bool:
        """Whether a file looks like what was to be handed in."""

    @abstractmethod
    def _fill_in(self, report: Report, files: list[File], progress: Progress) -> Report:
        """Raises CannotCheck. It may add to the report's notes before that."""

    def grade(
        self, submissions: list[Submission], progress: Progress = no_progress
    ) -> list[Report]:
        return on_all_cores(self._report, submissions, "Checking", progress)

    def _report(self, submission: Submission, progress: Progress) -> Report:
        student, number, files, late, notes = submission
        refused = [
            Alert(f"{file.name} was refused: {file.refusal}.") for file in files if file.refusal
        ]
        report = Report(student, number, late, "", [], [*notes, *refused[:10]])
        try:
            return self._fill_in(report, files, progress)
        except CannotCheck as problem:
            blocked = [Result(check, Status.BLOCKED) for check in self.checks]
            return report._replace(results=blocked, problem=str(problem))

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))


class SolutionGrader(Grader):
    def __init__(self, game: str) -> None:
        if game not in HANDOUTS:
            raise RollholdError(
                f"{game.title()} has no handout to check. --bots grades bots for it."
            )
        self._handout = HANDOUTS[game]
        self.checks, self.for_a_person = self._handout.checks, self._handout.for_a_person
        self._jdk: Jdk | None = None

    def is_solution(self, file: File) -> bool:
        return source_in(self._handout, file) is not None

    def grade(
        self, submissions: list[Submission], progress: Progress = no_progress
    ) -> list[Report]:
        self._get_ready(submissions)
        return super().grade(submissions, progress)

    def replay(self, submission: Submission, calls: str) -> Iterator[str]:
        self._get_ready([submission])
        source = choose_source(self._handout, submission.files)[0]
        with closing(self._start(source, submission.files)) as program:
            yield from replay(program, self._handout, read_script(calls))

    def _get_ready(self, submissions: list[Submission]) -> None:
        files = (
            file
            for each in submissions
            for file in each.files
            if file.name.lower().endswith(".java")
        )
        if not self._jdk and any(map(self.is_solution, files)):
            self._jdk = self._cleanup.enter_context(closing(Jdk(self._new_folder())))
            self.sandbox.readable += [self._jdk.home, self._jdk.classes]

    def _fill_in(self, report: Report, files: list[File], progress: Progress) -> Report:
        source, notes = choose_source(self._handout, files)
        report.notes.extend(notes)
        with closing(self._start(source, files)) as program:
            found = {
                result.check.name: result for result in Examiner(program, self._handout).results()
            }
        results = [found[check.name]._replace(check=check) for check in self.checks]
        return report._replace(
            file=source.file.name, results=results, notes=report.notes + program.notes
        )

    def _start(self, source: Source, files: list[File]) -> Program:
        folder = self._new_folder()
        if source.is_java:
            assert self._jdk
            lay_out_java(source.file, files, folder)
            command = self._jdk.compile(folder, source.class_name)
        else:
            lay_out_python(source.file, files, folder)
            command = [
                *python_running("rollhold.grading.python_host"),
                source.file.name,
                source.class_name,
            ]
        return Program(partial(self.sandbox.start, folder, command), self._handout)
