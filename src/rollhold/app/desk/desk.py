"""Keeps an assignment's class open for marking, while its folder changes and its work is checked.

with closing(Desk(folder, hand_back)) as desk:
    desk.screen(address)       # from any thread
    desk.do(ask)               # likewise
    desk.keep_up()             # from one thread, again and again

The desk holds nothing that is not on disk, apart from what can be undone. Each request writes its
files, and the desk then reads them just as it would another marker's.
"""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from rollhold.app.desk import class_changes
from rollhold.app.desk import requests as ask
from rollhold.app.desk.marking import OUT_OF_DATE, Marking
from rollhold.app.desk.requests import Address
from rollhold.app.desk.screens import Screens, kind_of, shown_for
from rollhold.app.desk.views import Kind, Published, Screen, State
from rollhold.app.final_grades import FinalGrades, Outcome
from rollhold.app.term import Term, grader_for
from rollhold.errors import RollholdError
from rollhold.grading.assignment.marks_folder import Stamp, stamps_in
from rollhold.grading.assignment.memory import MEMORY_FILE
from rollhold.grading.assignment.mending import MENDED_FOLDER
from rollhold.grading.assignment.reading import read_settings
from rollhold.grading.assignment.settings import OWN_FOLDER, SETTINGS_FILE
from rollhold.grading.assignment.upload_folder import (
    FEEDBACK_ZIP,
    GRADEBOOK,
    HOW_TO,
    UPLOAD_FOLDER,
    withdraw_upload,
)
from rollhold.grading.assignment.work_folder import WORK_FOLDER
from rollhold.grading.results import ToDo
from rollhold.grading.solutions import SolutionGrader
from rollhold.progress import no_progress
from rollhold.system.files import Writes, write_all
from rollhold.system.lock import locked

PAUSE = 0.5  # seconds between two looks at the folder, when there is nothing to check
MOST_UNDOS = 200
# Writes the pages and the files to upload, and returns any warnings.
HandBack = Callable[[FinalGrades, Outcome], Sequence[ToDo]]


class Reply(NamedTuple):
    """Where to go after a request, and what to say there."""

    address: Address
    message: str = ""


class _Step(NamedTuple):
    """What one request did to the files."""

    address: Address
    words: str
    before: Writes
    after: Writes


class Desk:
    """`version` goes up whenever a screen may have changed."""

    def __init__(self, folder: Path, hand_back: HandBack) -> None:
        self._folder, self._hand_back, self.version = folder, hand_back, 0
        self._lock, self._is_wanted = threading.RLock(), threading.Event()
        self._steps: list[_Step] = []
        self._published: Published | None = None
        self._has_written = False
        self._problem, self._on_screen = "", ""
        self._graders: dict[tuple[str, bool], SolutionGrader] = {}
        with ExitStack() as self._cleanup:
            self._open()
            self._cleanup = self._cleanup.pop_all()

    def screen(self, address: Address) -> Screen:
        with self._lock:
            if self._problem:
                raise RollholdError(self._problem)
            self._on_screen = address.student
            return self._screens.screen(address, self._published)

    def do(self, asked: ask.Ask) -> Reply:
        """Carry out a request. It has been saved by the time that this returns."""
        with self._lock:
            self._look_for_changes()
            if self._problem:
                raise RollholdError(self._problem)
            request, address = asked.request, asked.address
            if isinstance(request, ask.Undo):
                return self._undo()
            if isinstance(request, ask.Publish):
                self._publish()
            elif isinstance(request, ask.ClassRequest):
                writes = class_changes.writes_for(self.final, request)
                self._change(asked, writes)
                if isinstance(request, ask.Answer) and address.student:  # their key has changed
                    return Reply(Address(self._screens.key_for_work(request.work)))
            else:
                at = self._screens.places.get(address.student)
                if at is None or asked.shown != shown_for(self.final.student(at)):
                    raise RollholdError(OUT_OF_DATE)
                self._change(asked, Marking(self.final, at).writes_for(request))
                if isinstance(request, ask.Done):
                    return self._after_done(address)
            return Reply(address)

    def file(self, address: Address) -> tuple[Path, Kind] | None:
        """Find one of a student's files on disk. With no student, find one of those to upload."""
        with self._lock:
            if (at := self._screens.places.get(address.student)) is None:
                paths = self._published.files if self._published else []
                return next(((p, Kind.OTHER) for p in paths if p.name == address.file), None)
            for file in self.final.work.works[at].files:
                path = self.final.course.work.place_of(self.final.students[at].uploads, file)
                if path and file.full_name == address.file:
                    return path, kind_of(file)
            return None

    def keep_up(self) -> None:
        """Notice any change to the folder. Then check a few students' work, or else pause."""
        self._is_wanted.clear()
        with self._lock:
            self._look_for_changes()
            work, chosen = self.final.work, [] if self._problem else self._next_to_check()
        if chosen:
            work.check(chosen, no_progress)  # the lock is free meanwhile, so marking goes on
        else:
            self._is_wanted.wait(PAUSE)

    def close(self) -> None:
        """Copy the marks into marks.csv, and end the checker's processes."""
        with self._cleanup, self._lock:
            self._look_for_changes()
            if self._has_written and not self._problem:
                self.final.save_sheets()

    def _open(self) -> None:
        """Read the whole folder afresh."""
        self._stamps, self._mended = self._class_stamps(), self._mended_stamps()
        settings = read_settings(self._folder)
        if (rules := (settings.rules, settings.plays_window)) not in self._graders:
            self._graders[rules] = self._cleanup.enter_context(grader_for(settings))
        self.final = Term(self._folder, settings, self._graders[rules], None, None).grades_so_far()
        self._screens = Screens(self.final)

    def _look_for_changes(self) -> None:
        """Read again whatever has changed on disk, whoever changed it."""
        final, problem = self.final, ""
        try:
            sheets = final.book.sheet.file, final.who.sheet
            has_changed = True
            if (
                self._problem
                or self._stamps != self._class_stamps()
                or any(sheet.is_changed_on_disk for sheet in sheets)
            ):
                self._open()
            elif self._mended != (mended := self._mended_stamps()):
                self._mended, changed = mended, final.work.read_copies_again()
                final.forget(changed | final.book.read_again())
            elif final.book.files.is_changed_on_disk:
                final.forget(final.book.read_again())
            else:
                has_changed = False
        except (RollholdError, OSError) as error:
            problem = str(error)
            has_changed = problem != self._problem
        self._problem = problem
        if has_changed:
            self._published, self.version = None, self.version + 1

    def _class_stamps(self) -> list[Stamp | dict[str, Stamp] | None]:
        files = self._folder / SETTINGS_FILE, self._folder / MEMORY_FILE
        stamps = [stamps_in(path.parent).get(str(path)) for path in files]
        return [*stamps, stamps_in(self._folder / WORK_FOLDER)]

    def _mended_stamps(self) -> list[dict[str, Stamp]]:
        return [stamps_in(Path(each)) for each, _, _ in os.walk(self._folder / MENDED_FOLDER)]

    def _next_to_check(self) -> list[int]:
        """Take in the results that have come, and return the students to check next."""
        final, entries = self.final, self._screens.entries()
        waiting = [at for at, entry in enumerate(entries) if entry.state is State.WAITING]
        if arrived := list(filter(final.work.is_checked, waiting)):
            final.forget(arrived)
            self.version += 1
        waiting = [at for at in waiting if at not in arrived]
        urgent = [at for at in waiting if entries[at].key == self._on_screen]
        if urgent or not waiting:
            return urgent
        # If a check is running in a terminal, its results come to us through the cache.
        with locked(self._folder / OWN_FOLDER, exclusive=True, timeout=0) as is_free:
            return waiting[: os.cpu_count()] if is_free else []

    def _change(self, asked: ask.Ask, writes: Writes) -> None:
        before = {path: _contents(path) for path in writes}
        step = _Step(asked.address, ask.IN_WORDS[type(asked.request)], before, writes)
        published, moves_no_grade = (
            self._published,
            isinstance(asked.request, ask.See | ask.SeeMoves),
        )
        self._write(writes, moves_no_grade)
        self._steps = [*self._steps[-MOST_UNDOS:], step]
        if moves_no_grade:
            self._published = published

    def _write(self, writes: Writes, moves_no_grade: bool = False) -> None:
        self._has_written = True
        if not moves_no_grade:
            withdraw_upload(self._folder)
        try:
            write_all(writes)
        except (RollholdError, OSError) as error:
            self._stamps = []  # what we hold may be ahead of the disk
            raise RollholdError(f"That was not saved. {error}") from None
        finally:
            self._look_for_changes()
            self._is_wanted.set()

    def _undo(self) -> Reply:
        if not self._steps:
            raise RollholdError("There is nothing to undo.")
        address, words, before, after = self._steps.pop()
        if any(_contents(path) != data for path, data in after.items()):
            raise RollholdError("That cannot be undone, as it has been changed since.")
        self._write(dict(reversed(before.items())))
        return Reply(address, f"Undone: {words}.")

    def _after_done(self, address: Address) -> Reply:
        at = self._screens.places.get(address.student)
        if at is not None and self._screens.entries()[at].state is not State.DONE:
            return Reply(address, "Your marks are saved, but something here is still open.")
        return Reply(Address(self._screens.next_to_mark(at)))

    def _publish(self) -> None:
        """Do all that `rollhold check` would, now that the work has been run."""
        with locked(self._folder / OWN_FOLDER, exclusive=True, timeout=0) as is_ours:
            is_waiting = any(each.state is State.WAITING for each in self._screens.entries())
            if is_waiting or not is_ours:
                raise RollholdError("The class is still being checked. Try again when it has been.")
            self._open()
            final, self._has_written = self.final, True
            final.work.check(range(len(final.students)), no_progress)  # any on which it had failed
            withdraw_upload(self._folder)
            final.save_sheets()
            outcome = final.outcome()
            warnings = self._hand_back(final, outcome)
            final.remember(outcome.moves)
        self._open()
        folder, how_to = self._folder / UPLOAD_FOLDER, ""
        with suppress(FileNotFoundError):  # there may be nothing that a course system takes
            how_to = (folder / HOW_TO).read_text(encoding="utf-8")
        files = [folder / name for name in (GRADEBOOK, FEEDBACK_ZIP) if (folder / name).exists()]
        self._published, self.version = Published(files, how_to, warnings), self.version + 1


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
