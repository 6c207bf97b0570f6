"""The teacher's mended copies of code that does not compile, in the folder `mended`."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rollhold.errors import RollholdError
from rollhold.grading.assignment.works import Work, Works
from rollhold.grading.downloads.files import SOURCE, File, as_source, digest_of
from rollhold.grading.downloads.names import oldness, stem_of
from rollhold.grading.downloads.roster import Person, Roster
from rollhold.grading.downloads.unpacking import unpack
from rollhold.grading.results import Report, ToDo, Topic
from rollhold.system.files import write_bytes

MENDED_FOLDER = "mended"


def note_mended_copies(folder: Path, works: Works) -> "Mending":
    """Read the mended copies. Note in `works` that each changed one is for the latest upload."""
    mending = Mending(folder, works)
    for work in works:
        mending.note(work)
    return mending


class Mending:
    """The mended copies of one assignment."""

    def __init__(self, folder: Path, works: Works) -> None:
        self._folder, self._works = folder / MENDED_FOLDER, works
        self.warnings: list[ToDo] = []
        self._copies = self._read()

    def note(self, work: Work) -> None:
        """If a student's copy has changed, remember which upload it is now for."""
        if (digest := digest_of(self._copies[work.stem])) != work.mended:
            self._works.put(replace(work, mended=digest, mended_upload=work.upload))

    def _is_outdated(self, work: Work) -> bool:
        """Whether the student has handed in again since the copy was last changed."""
        return bool(self._changed(work)) and work.mended_upload != work.upload

    def files_of(self, work: Work) -> list[File] | None:
        """Return a student's files with the mended ones in their place, or None if none is."""
        if not (changed := self._changed(work)) or self._is_outdated(work):
            return None
        own, names = work.submission.files, {file.name for file in changed}
        places = {file.name: file.path for file in sorted(own, key=lambda f: -oldness(f.path))}
        latest = max((file.upload for file in own), default=0) + 1
        mended = [File(places.get(f.name, (f.name,)), f.data, upload=latest) for f in changed]
        return mended + [file for file in own if file.name not in names]

    def choose(self, work: Work, report: Report, mended: Report | None) -> Report:
        """Return the report that counts: the student's own, or the one on their mended copy."""
        place = f"{MENDED_FOLDER}/{work.stem}"
        if mended and mended.compiles:
            note = f"The checks are of your teacher's mended copy. In yours: {report.compile_error}"
            notes = [note, *mended.notes]
            return mended._replace(
                compile_error=report.compile_error, notes=notes, files=report.files
            )
        if report.compiles and not self._changed(work):
            return report
        if report.compiles:
            advice = f"Their latest upload needs no mending, so delete {place}."
        elif mended:
            advice = f"The copy in {place} does not compile either: {mended.compile_error}"
        elif self._is_outdated(work):
            advice = (
                f"{place} is from an earlier upload, and is not used. Delete it to get a new copy."
            )
        else:
            self._offer(work)
            advice = f"To have it checked, mend the copy in {place}. The penalty still applies."
        self.warnings.append(ToDo(Topic.COMPILING, advice, *report.who))
        return report

    def _offer(self, work: Work) -> None:
        """Write out a student's source for the teacher to mend, unless there is a copy already."""
        if self._copies[work.stem]:
            return
        for file in work.submission.files:
            is_safe = ":" not in file.full_name  # Windows would take C: for a drive
            if file.ends_in(*SOURCE) and is_safe and not file.refusal:
                with suppress(RollholdError, OSError, ValueError):  # a name that cannot be had here
                    write_bytes(self._folder.joinpath(work.stem, *file.path), file.data)
        self._copies[work.stem] = self._sources(self._folder / work.stem)
        self.note(work)

    def _changed(self, work: Work) -> list[File]:
        own = {(file.name, file.data) for file in work.submission.files}
        return [file for file in self._copies[work.stem] if (file.name, file.data) not in own]

    def _read(self) -> dict[str, list[File]]:
        """Return the source files of each copy, under its work's stem."""
        works, copies = list(self._works), defaultdict[str, list[File]](list)
        roster = Roster(
            [Person(at, w.submission.student, w.submission.id) for at, w in enumerate(works)]
        )
        stems = {work.stem for work in works}
        for path in sorted(self._folder.glob("[!.]*")):
            people, _, doubt, _ = roster.called(path.name if path.is_dir() else stem_of(path.name))
            if path.name in stems:
                copies[path.name] += self._sources(path)
            elif people and not doubt:
                copies[works[people[0].row].stem] += self._sources(path)
            else:
                text = f"{MENDED_FOLDER}/{path.name} is not used. Name it after one student's id."
                self.warnings.append(ToDo(Topic.OWNER, text))
        return copies

    def _sources(self, path: Path) -> list[File]:
        files = map(as_source, unpack(path)) if path.exists() else []
        return [file for file in files if file.ends_in(*SOURCE)]
