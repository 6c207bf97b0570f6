"""Checks one student, or a whole class at once."""

import tempfile
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import cache, partial
from pathlib import Path
from typing import Self

from rollhold.errors import RollholdError
from rollhold.games import rules_for
from rollhold.grading.downloads.submissions import Submission
from rollhold.grading.downloads.unpacking import File
from rollhold.grading.examiner import Examiner, replay
from rollhold.grading.handouts.calls import read_script
from rollhold.grading.handouts.pig import PIG_HANDOUT
from rollhold.grading.handouts.sevens import SEVENS_HANDOUT
from rollhold.grading.marking.results import Alert, CannotCheck, Check, Report, Result, Status
from rollhold.grading.running.jdk import Jdk
from rollhold.grading.running.outline import Outline, python_outline
from rollhold.grading.running.program import CALL_SECONDS, Program
from rollhold.grading.running.sandbox import Sandbox
from rollhold.grading.running.scratch import scratch_folder
from rollhold.grading.running.sources import (
    Source,
    choose_source,
    lay_out_java,
    lay_out_python,
    source_in,
)
from rollhold.progress import Progress, no_progress
from rollhold.system.child import python_running
from rollhold.system.cores import on_all_cores

HANDOUTS = {handout.game: handout for handout in (PIG_HANDOUT, SEVENS_HANDOUT)}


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
        """Grade one student's files. It may add notes to the report, and then raise CannotCheck."""

    def grade(
        self, submissions: list[Submission], progress: Progress = no_progress
    ) -> list[Report]:
        """Grade every submission, several at a time."""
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
    """Grades solutions of one game's handout, in Java or Python."""

    def __init__(self, game: str) -> None:
        if game not in HANDOUTS:
            raise RollholdError(
                f"{game.title()} has no handout to check. --bots grades bots for it."
            )
        self._handout = HANDOUTS[game]
        self.checks, self.for_a_person = self._handout.checks, self._handout.for_a_person
        self._jdk: Jdk | None = None
        self._starting_jdk = threading.Lock()
        self._outline = cache(self._read_outline)  # each file is asked about several times

    def is_solution(self, file: File) -> bool:
        return source_in(self._handout, file, self._outline) is not None

    def replay(self, submission: Submission, calls: str) -> Iterator[str]:
        """Make some calls to one student's class, and yield lines that show what it does."""
        source = choose_source(self._handout, submission.files, self._outline)[0]
        with closing(self._start(source, submission.files)) as program:
            yield from replay(program, self._handout, read_script(calls))

    def _java(self) -> Jdk:
        """Return the JDK, starting it first if this is the first Java file."""
        with self._starting_jdk:
            if not self._jdk:
                self._jdk = self._cleanup.enter_context(closing(Jdk(self._new_folder())))
                self.sandbox.readable += [self._jdk.home, self._jdk.classes]
            return self._jdk

    def _read_outline(self, file: File) -> Outline:
        if not file.ends_in(".java"):
            return python_outline(file)
        try:
            return self._java().outline(file.text)
        except CannotCheck:  # it has crashed the parser, which must not stop the whole class
            stem = file.name.rpartition(".")[0]
            return Outline({stem: set()}, f"{stem}.java", file.text)
        except RollholdError:  # there is no JDK, which matters only if this may be a solution
            words = [f"class {self._handout.game}", *self._handout.methods]
            if any(word.lower() in file.text.lower() for word in words):
                raise
            return Outline({}, file.name, file.text)

    def _fill_in(self, report: Report, files: list[File], progress: Progress) -> Report:
        source, notes = choose_source(self._handout, files, self._outline)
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
        """Lay a solution out in a folder of its own, compile it if need be, and start its host."""
        folder, file_name = self._new_folder(), self._outline(source.file).file_name
        if source.is_java:
            lay_out_java(source.file, files, folder, self._outline)
            command = self._java().compile(folder, file_name)
        else:
            lay_out_python(source.file, files, folder, lambda file: self._outline(file).text)
            command = [*python_running("rollhold.grading.running.python_host"), file_name]
        target = rules_for(self._handout.game).target
        command += [source.class_name, str(target), str(CALL_SECONDS)]
        return Program(partial(self.sandbox.start, folder, command), self._handout)
