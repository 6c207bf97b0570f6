"""The teacher's mended copies of code that does not compile, in the folder `mended`."""

from pathlib import Path

from rollhold.grading.assignment.work_folder import Work
from rollhold.grading.downloads.files import SOURCE, File, as_checked, digest_of
from rollhold.grading.downloads.unpacking import unpack
from rollhold.grading.downloads.uploads import latest_of_each
from rollhold.grading.results import Report
from rollhold.grading.running.sources import write_students_file
from rollhold.system.files import write_bytes

MENDED_FOLDER = "mended"
ORIGINAL = ".original"  # in a copy's folder, has the hash of the source that it is a copy of


class MendedCopy:
    """The copy of one student's source. `files` has their work as mended, if it has been."""

    def __init__(self, assignment: Path, work: Work) -> None:
        self._name, self._work = f"{MENDED_FOLDER}/{work.folder}", work
        self._path = assignment / self._name
        self._source = [file for file in work.files if file.ends_in(*SOURCE) and not file.refusal]
        self._changed = self._read_changed()
        self.files: list[File] = []
        if self._changed and self._is_of_this_upload():
            self.files = latest_of_each([(work.files, True), (self._changed, True)])

    @property
    def is_changed_on_disk(self) -> bool:
        return self._read_changed() != self._changed

    def choose(self, report: Report, mended: Report | None) -> tuple[Report, str]:
        """Return the report that counts, of the student's and the copy's, and any advice."""
        if report.compiles:
            advice = f"Their latest upload needs no mending, so delete {self._name}."
            return report, advice if self._changed else ""
        if mended and mended.compiles:
            note = f"The checks are of your teacher's mended copy. In yours: {report.compile_error}"
            error, notes = report.compile_error, [note, *mended.notes]
            return mended._replace(compile_error=error, notes=notes, files=report.files), ""
        if mended:
            return (
                report,
                f"The copy in {self._name} does not compile either: {mended.compile_error}",
            )
        if self._changed:
            why = f"{self._name} is from an earlier upload, and is not used."
            return report, f"{why} Delete it to get a new copy."
        self._offer()
        return (
            report,
            f"To have it checked, mend the copy in {self._name}. The penalty still applies.",
        )

    def _offer(self) -> None:
        """Write out the student's source for the teacher to mend."""
        write_bytes(self._path / ORIGINAL, digest_of(self._source).encode())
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
        """Return the source files of the copy that are not as the student has them."""
        own = {(file.name, file.data) for file in self._source}
        files = map(as_checked, unpack(self._path) if self._path.is_dir() else [])
        return [f for f in files if f.ends_in(*SOURCE) and (f.name, f.data) not in own]
