"""Grades solutions of a handout: finds each student's class, runs it, and has it examined."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from rollhold.errors import RollholdError
from rollhold.grading.downloads.files import File
from rollhold.grading.examining.examiner import Examiner
from rollhold.grading.examining.game import StudentGame
from rollhold.grading.examining.hints import hints_for, kept_from_the_handout
from rollhold.grading.examining.replay import replay
from rollhold.grading.examining.survey import survey
from rollhold.grading.examining.window import WindowExaminer, WindowResults, all_of, open_for_replay
from rollhold.grading.grader import Grader
from rollhold.grading.handouts.calls import NEW, OPEN, read_script
from rollhold.grading.handouts.handout import Handout, Window
from rollhold.grading.listings import Listing, Place, errors_at_lines, first_error
from rollhold.grading.results import (
    Alert,
    CannotCheck,
    CheckerFailed,
    DoesNotCompile,
    Report,
    Result,
    Status,
)
from rollhold.grading.running.compiler import Compiler, started_compiler
from rollhold.grading.running.jdk import find_jdk
from rollhold.grading.running.names import find_methods
from rollhold.grading.running.outline import Outline, python_outline, syntax_error_in
from rollhold.grading.running.program import CALL_SECONDS, PYTHON, WAIT_SECONDS, Program
from rollhold.grading.running.sources import (
    Source,
    choose_source,
    choose_window,
    helpers_of,
    is_students_source,
    lay_out_java,
    lay_out_python,
    source_in,
)
from rollhold.progress import Progress
from rollhold.system.child import python_running


class Solution(NamedTuple):
    """One student's code, as we found it."""

    source: Source
    window: Source | None
    notes: list[str]


class Running(NamedTuple):
    """A solution in its host."""

    game: StudentGame
    window_errors: str  # the compiler's message, if the window does not compile
    notes: list[str]


class SolutionGrader(Grader):
    """Grades solutions of one game's handout, in Java or Python, and their windows if asked to."""

    def __init__(self, handout: Handout, with_window: bool = False) -> None:
        if with_window and not handout.window:
            game = handout.game.title()
            raise RollholdError(f"{game}'s window is given complete, so it is not graded.")
        self.handout = handout
        self.window = handout.window if with_window else None
        self.checks = handout.checks(with_window)
        self.for_a_person = (self.window or self.handout).for_a_person
        self._jdk = cache(find_jdk)
        self._compiler: Compiler | None = None
        self._starting = threading.Lock()
        self._outline_once = cache(self._read_outline)

    def is_solution(self, file: File) -> bool:
        try:
            return source_in(self.handout, file, self._outline) is not None
        except CheckerFailed:  # the grading will try again, and one file must not stop the class
            return True

    def versions_for(self, files: list[File]) -> list[str]:
        versions = super().versions_for(files)
        if any(file.ends_in(".java") for file in files):
            with suppress(RollholdError):  # there is no JDK, which a stray Java file does not need
                versions.append(self._jdk().version)
        return versions

    def replay(self, files: list[File], calls: str) -> Iterator[str]:
        """Make some calls to one student's class, and yield lines that show what it does."""
        script, window = read_script(calls), self.handout.window
        solution = self._find(files)
        clicks = bool(window and any(call.name in (OPEN, *window.controls) for call in script))
        with self._running(solution, files, clicks) as (game, window_errors, _):
            if window and clicks:
                if window_errors or not (solution.window and solution.window.is_java):
                    raise RollholdError(window_errors or "No Java window was handed in.")
                open_for_replay(game, window)
            yield from replay(game, script)

    def _read(self, report: Report, files: list[File]) -> Report:
        try:
            source, window, notes = self._find(files)
        except CannotCheck:  # which may be because it has none of the teacher's names
            own = [self._outline(file) for file in files if is_students_source(file)]
            return report._replace(kept=kept_from_the_handout(self.handout, own))
        main = list(dict.fromkeys(each.file for each in (source, window) if each))
        parsed = [(self._listing(file), self._outline(file)) for file in main]
        helpers = [file for file in helpers_of(source.file, files) if file not in main]
        return report._replace(
            notes=[*report.notes, *notes],
            listings=[self._listing(file) for file in (*main, *helpers)],
            hints=hints_for(self.handout, source.class_name, parsed),
            kept=kept_from_the_handout(self.handout, [self._outline(source.file)]),
        )

    def _fill_in(self, report: Report, files: list[File], progress: Progress) -> Report:
        solution = self._find(files)
        with self._running(solution, files, bool(self.window)) as (game, window_errors, notes):
            report.notes.extend(notes)
            results = [
                self._placed(result, solution.source, game.names.get(result.method))
                for result in Examiner(game).results()
            ]
            title = None
            if self.window:
                more, title = self._window_results(
                    self.window, solution, game, window_errors, results
                )
                results += [self._placed_in_window(result, solution) for result in more]
        if title is not None:
            report.notes.append(f'The window\'s title is "{title}".')
        # Some other class with a window in it may be no part of the solution.
        window_counts = self.window or (
            solution.window and solution.window.class_name == self.handout.window_name
        )
        found = {result.check.name: result for result in results}
        return report._replace(
            file=solution.source.file.name,
            results=[found[check.name]._replace(check=check) for check in self.checks],
            window_title=title,
            compile_error=first_error(window_errors) if window_errors and window_counts else "",
            errors=errors_at_lines(window_errors, report.listings),
        )

    def _window_results(
        self,
        window: Window,
        solution: Solution,
        game: StudentGame,
        errors: str,
        results: list[Result],
    ) -> WindowResults:
        if not solution.source.is_java:
            return all_of(window, Status.BLOCKED, "Only a window in Java can be played.")
        if not solution.window:
            return all_of(window, Status.FAILED, "No window was handed in.")
        if errors:
            return all_of(window, Status.BLOCKED, "The window does not compile.")
        faults = [result for result in results if not result.is_good]
        return WindowExaminer(game, window, faults).results()

    def _find(self, files: list[File]) -> Solution:
        source, notes = choose_source(self.handout, files, self._outline)
        window = choose_window(self.handout, source, files, self._outline)
        return Solution(source, window, notes)

    def _placed(self, result: Result, source: Source, method: str | None) -> Result:
        """Add to a failure the line on which the student's own method begins."""
        lines = self._outline(source.file).classes[source.class_name]
        if result.method == NEW:
            method, line = "the constructor", lines.get("<init>") or lines.get("__init__")
        else:
            line = lines.get(method or "")
        return (
            result._replace(place=Place(method, 0, line))
            if method and line and result.method
            else result
        )

    def _placed_in_window(self, result: Result, solution: Solution) -> Result:
        """Add to a window's failure its class's line, since any method may have the fault."""
        source, window, _ = solution
        if not (window and result.failure):
            return result
        own = (part for part in self._outline(window.file).parts if part.name == window.class_name)
        line = next((part.line for part in own), 1)
        return result._replace(place=Place("the window", int(window.file != source.file), line))

    def _listing(self, file: File) -> Listing:
        text = self._outline(file).text if file.ends_in(".ipynb") else file.text
        return Listing(file.full_name, text)

    @contextmanager
    def _running(
        self, solution: Solution, files: list[File], with_window: bool
    ) -> Iterator[Running]:
        """Lay a solution out in a folder of its own, compile it if need be, and start its host."""
        folder, (source, window, _) = self._new_folder(), solution
        if source.is_java:
            command, window_errors = self._compile(solution, files, folder, with_window)
        else:
            lay_out_python(source.file, files, folder, lambda file: self._outline(file).text)
            command = [*python_running("rollhold.grading.running.python.host"), source.file.name]
            window_errors = syntax_error_in(window.file) if window else ""
        numbers = self.handout.target, self.handout.dice, CALL_SECONDS, WAIT_SECONDS
        command += [source.class_name, *map(str, numbers)]
        if window and window.is_java:
            command.append(window.class_name)
        with closing(Program(partial(self.sandbox.start, folder, command))) as program:
            names, notes = find_methods(self.handout, program.described.methods)
            if window and window_errors:
                language = self._java().name if source.is_java else PYTHON
                heading = f"{window.file.name} does not compile with {language}."
                notes.append(Alert(f"{heading} {first_error(window_errors)}"))
            game = StudentGame(program, self.handout, names)
            survey(game)
            yield Running(game, window_errors, notes)

    def _compile(
        self, solution: Solution, files: list[File], folder: Path, with_window: bool
    ) -> tuple[list[str], str]:
        """Compile a class and its window, or raise DoesNotCompile if the class has errors.

        Return the command that starts its host, and the window's errors.
        """
        java, (source, window, _) = self._java(), solution
        chosen = [window.file, source.file] if window else [source.file]
        lay_out_java(chosen, files, folder, self._outline)
        names = list(dict.fromkeys(self._outline(file).file_name for file in chosen))
        # Most classes need only a plain die, with which the host starts much sooner.
        plain = not (window and with_window) and java.compiles(folder, names[-1:], plain=True)
        if (plain and not window) or java.compiles(folder, names):
            return java.host(plain), ""
        if not (plain or (window and java.compiles(folder, names[-1:]))):
            raise DoesNotCompile.with_version(java.name, java.errors_in(folder, names[-1]))
        return java.host(plain), java.errors_in(folder, names[0])

    def _java(self) -> Compiler:
        """Return the compiler, starting it first if this is the first Java file."""
        with self._starting:
            if not self._compiler:
                starting = started_compiler(self._jdk(), self._new_folder())
                self._compiler = self._cleanup.enter_context(starting)
                self.sandbox.readable += [self._jdk().folder, self._compiler.folder]
            return self._compiler

    def _outline(self, file: File) -> Outline:
        """Parse a file only once, although it is asked about under several paths."""
        return self._outline_once(File((file.name,), file.data))

    def _read_outline(self, file: File) -> Outline:
        if not file.ends_in(".java"):
            return python_outline(file)
        try:
            return self._java().outline(file.text)
        except CheckerFailed:
            raise
        except RollholdError:  # there is no JDK, which matters only if this may be a solution
            methods = map(self.handout.name_of, self.handout.public_methods)
            words = [f"class {self.handout.class_name}", *methods]
            if any(word.lower() in file.text.lower() for word in words):
                raise
            return Outline({}, file.name, file.text)
