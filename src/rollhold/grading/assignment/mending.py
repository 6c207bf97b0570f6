"""The teacher's mended copies of code that does not compile, in the folder `mended`."""

import re
from pathlib import Path

from rollhold.grading.assignment.work_folder import Work, safe_place
from rollhold.grading.downloads.files import SOURCE, File, as_checked, digest_of
from rollhold.grading.downloads.unpacking import unpack
from rollhold.grading.downloads.uploads import latest_of_each
from rollhold.grading.listings import Listing
from rollhold.grading.results import AT_THE_DESK, Report, ToDo, Topic
from rollhold.grading.running.sources import write_students_file
from rollhold.system.files import Writes, write_bytes

MENDED_FOLDER = "mended"
ORIGINAL = ".original"  # in a copy's folder, has the hash of the source that it is a copy of


class MendedCopy:
    """The copy of one student's source. `files` has their work as mended, if it has been.

    `changed` has those of the copy's files that are not as the student has them.
    """

    def __init__(self, assignment: Path, work: Work) -> None:
        self._name, self._work = f"{MENDED_FOLDER}/{work.folder}", work
        self._path = assignment / self._name
        self._source = [file for file in work.files if file.ends_in(*SOURCE) and not file.refusal]
        self.changed = self._read_changed()
        self.files: list[File] = []
        if self.changed and self._is_of_this_upload():
            notebooks = {re.sub(r"\.py$", ".ipynb", file.full_name) for file in self.changed}
            own = [f for f in work.files if not (f.ends_in(".ipynb") and f.full_name in notebooks)]
            self.files = latest_of_each([(own, True), (self.changed, True)])

    @property
    def is_changed_on_disk(self) -> bool:
        return self._read_changed() != self.changed

    def choose(self, report: Report, mended: Report | None) -> tuple[Report, ToDo | None]:
        """Return the report that counts, of the student's and the copy's, and any advice."""

        def advice(text: str, how: str = "") -> ToDo:
            return ToDo(Topic.COMPILING, text, how=how)

        if report.compiles:
            text = f"Their latest upload needs no mending, so delete {self._name}."
            return report, advice(text) if self.changed and report.is_checked else None
        if mended and mended.compiles:
            note = f"The checks are of your teacher's mended copy. In yours: {report.compile_error}"
            error, notes = report.compile_error, [note, *mended.notes]
            if _lengths(mended) == _lengths(report):  # then each failure's line is theirs too
                mended = mended._replace(listings=report.listings, errors=report.errors)
            return mended._replace(compile_error=error, notes=notes, files=report.files), None
        if mended:
            text = f"The copy in {self._name} does not compile either: {mended.compile_error}"
            return report, advice(text)
        if self.changed:
            text = f"{self._name} is from an earlier upload, and is not used."
            return report, advice(text, "Delete it to get a new copy.")
        self._offer()
        how = f"Mend the copy in {self._name}, or do so {AT_THE_DESK}."
        return report, advice("If you mend it, it is checked. The penalty still applies.", how)

    def writes_for(self, listing: Listing) -> Writes:
        """Return the changes to files that put one mended file into the copy.

        A copy of an earlier upload is replaced. A notebook is mended as the script that we run.
        """
        path = listing.path.split("/")
        path[-1] = re.sub(r"(?i)\.ipynb$", ".py", path[-1])
        writes: Writes = {}
        if not self.files:
            old = (each for each in self._path.rglob("[!.]*") if each.is_file())
            writes = dict.fromkeys(old) | {self._path / ORIGINAL: digest_of(self._source).encode()}
        return writes | {self._path / safe_place(path): listing.text.encode()}

    def _offer(self) -> None:
        """Write out the student's source for the teacher to mend."""
        original, digest = self._path / ORIGINAL, digest_of(self._source).encode()
        if not original.exists() or original.read_bytes() != digest:
            write_bytes(original, digest)
        for file in self._source:
            path = self._path.joinpath(*file.path)
            if ":" not in file.full_name and not path.exists():  # Windows takes C: for a drive
                write_students_file(path, file.data)

    def _is_of_this_upload(self) -> bool:
        path, digest = self._path / ORIGINAL, digest_of(self._source).encode()
        if not path.exists():  # the teacher made this copy
            write_bytes(path, digest)
        return path.read_bytes() == digest

    def _read_changed(self) -> list[File]:
        own = {(file.name, file.data) for file in self._source}
        files = map(as_checked, unpack(self._path) if self._path.is_dir() else [])
        return [f for f in files if f.ends_in(*SOURCE) and (f.name, f.data) not in own]


def _lengths(report: Report) -> list[tuple[str, int]]:
    return [(listing.path, len(listing.lines)) for listing in report.listings]
