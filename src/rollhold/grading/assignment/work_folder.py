"""The folder `work`, which has each upload's files as they were handed in.

work/Jane-Doe-11/1/Pig.java        what the first import brought
work/Jane-Doe-11/1/.upload.json    its record
work/Jane-Doe-11/3/Pig.java        what the third did
"""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rollhold.games.words import listed
from rollhold.grading.assignment.settings import OWN_FOLDER
from rollhold.grading.assignment.stored import read_stored, write_stored
from rollhold.grading.downloads.files import ATTACHMENTS, SOURCE, File, as_checked, digest_of
from rollhold.grading.downloads.submissions import Layout
from rollhold.grading.downloads.uploads import StoredFile, Upload, last_with_source, latest_of_each
from rollhold.grading.results import Alert
from rollhold.grading.running.sources import write_students_file

WORK_FOLDER, RECORD = "work", ".upload.json"
UNDONE_FOLDER = Path(OWN_FOLDER, "undone")


class Work(NamedTuple):
    """The files that count for one student."""

    folder: str  # where their code is, in `work` and in `mended`
    number: int  # that of their last upload
    files: list[File]
    digest: str
    notes: list[str]


class WorkFolder:
    """The uploads of one assignment. `unused` has whatever else is found among them."""

    def __init__(self, assignment: Path) -> None:
        self._assignment, self._folder = assignment, assignment / WORK_FOLDER
        self.uploads: list[Upload] = []
        self.unused = [path for path in self._folder.glob("[!.]*") if not path.is_dir()]
        for path in sorted(self._folder.glob("[!.]*/[!.]*")):
            upload = read_stored(path / RECORD, Upload) if (path / RECORD).is_file() else None
            # A copy has the record of its original, which is somewhere else.
            if upload and self.path_of(upload).exists() and self.path_of(upload).samefile(path):
                self.uploads.append(upload)
            else:
                self.unused.append(path)

    def folder_names(self) -> set[str]:
        return {path.name.lower() for path in self._folder.glob("*")}

    def store(self, upload: Upload, files: Sequence[File]) -> None:
        """Write a new upload's folder. It appears whole, or not at all."""
        draft, path = self._folder / ".draft", self.path_of(upload)
        shutil.rmtree(draft, ignore_errors=True)
        taken = set[str]()
        upload.files = [_store(file, draft, taken) for file in files if not file.is_folder]
        write_stored(draft / RECORD, upload)
        path.parent.mkdir(exist_ok=True)
        draft.rename(path)

    def store_attachments(self, upload: Upload, files: Sequence[File]) -> None:
        """Bring an upload's cover page and the like up to date. No score depends on them."""
        places = {stored.path: stored.place for stored in upload.files if stored.place}
        for file in files:
            if file.ends_in(*ATTACHMENTS) and file.data and file.path in places:
                path = self.path_of(upload) / places[file.path]
                if not path.exists() or path.read_bytes() != file.data:
                    write_students_file(path, file.data)

    def save_record(self, upload: Upload) -> None:
        write_stored(self.path_of(upload) / RECORD, upload)

    def take_back(self, upload: Upload) -> None:
        """Move an upload out of `work`."""
        path = self.path_of(upload)
        target = self._assignment / UNDONE_FOLDER / str(upload.number) / upload.folder
        shutil.rmtree(target, ignore_errors=True)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.rename(target)
        with suppress(OSError):  # they have other uploads
            path.parent.rmdir()

    def work_of(self, uploads: Sequence[Upload]) -> Work:
        """Read one student's uploads, and return the latest of each file."""
        all_files, last = [self._read(upload) for upload in uploads], uploads[-1]
        by_hand = [upload.sender.layout is Layout.SINGLE for upload in uploads]
        files, notes = latest_of_each(list(zip(all_files, by_hand, strict=True))), list(last.notes)
        # Each attempt has a time of its own, but Canvas numbers each file, and gives no time.
        newest = {f.name for f in all_files[-1] if not last.time or f.order == last.order}
        if older := [f.name for f in files if f.ends_in(*SOURCE) and f.name not in newest]:
            note = f"The last upload did not have {listed(older)}, so that is from an earlier one."
            notes.append(Alert(note) if last.sender.layout.is_course_system else note)
        return Work(last_with_source(uploads).folder, last.number, files, digest_of(files), notes)

    def place_of(self, uploads: Sequence[Upload], file: File) -> Path | None:
        """Return where one of a student's files is kept, if it is."""
        kept = [(upload, each) for upload in uploads for each in upload.files if each.place]
        same = [(u, each) for u, each in kept if each.path == file.path]
        # A file that was sent by itself has been put where the earlier one of its name was.
        same += [(u, each) for u, each in kept if each.path == (file.name,) and not each.order]
        paths = (
            self.path_of(u) / each.place for u, each in sorted(same, key=lambda s: -s[0].number)
        )
        return next((path for path in paths if path.is_file()), None)

    def _read(self, upload: Upload) -> list[File]:
        """Return the files in an upload's record. Any that BlueJ has added since are left out."""
        files = []
        for stored in upload.files:
            file = File(stored.path, refusal=stored.refusal, order=stored.order)
            if stored.place and not file.ends_in(*ATTACHMENTS):
                try:
                    data = (self.path_of(upload) / stored.place).read_bytes()
                    file = as_checked(file._replace(data=data))
                except FileNotFoundError:
                    file = file._replace(refusal=f"it is gone from {WORK_FOLDER}/{upload.folder}")
            files.append(file)
        return files

    def path_of(self, upload: Upload) -> Path:
        return self._folder / upload.folder / str(upload.number)


def safe_place(path: Sequence[str]) -> str:
    """Return a path like a student's own, which any system can have."""
    return "/".join(re.sub(r'[\x00-\x1f<>:"\\|?*]', "_", part[-80:]) for part in path)


def _store(file: File, folder: Path, taken: set[str]) -> StoredFile:
    """Write one file, under a name that any system can have, and that is not `taken`."""
    if file.refusal:
        return StoredFile(file.path, file.order, file.refusal)
    place = safe_place(file.path)
    while place.lower() in taken:  # on some systems Pig.java and pig.java are one file
        place = f"_{place}"
    taken.add(place.lower())
    is_listed_only = file.ends_in(*ATTACHMENTS) and not file.data  # format 1 kept only its name
    if is_listed_only or write_students_file(folder / place, file.data):
        return StoredFile(file.path, file.order, place=place)
    return StoredFile(file.path, file.order, "no file can have its name")
