"""What one student handed in with one download, and which files count when there are several."""

from collections.abc import Sequence
from datetime import datetime

import msgspec

from rollhold.grading.downloads.files import SOURCE, File
from rollhold.grading.downloads.names import oldness
from rollhold.grading.downloads.submissions import Sender


class StoredFile(msgspec.Struct, omit_defaults=True):
    """One file of an upload. Its contents are in the upload's folder."""

    path: tuple[str, ...]
    order: int = 0
    refusal: str = ""
    place: str = ""  # where it is in the folder, if it could be stored


class Upload(msgspec.Struct, omit_defaults=True):
    """The record that is kept with an upload's files, in `work/<folder>/<number>`."""

    format: int
    folder: str
    number: int  # that of the import which brought it. No number is used twice
    download: str  # that import's file or folder. Format 1 did not keep it
    sender: Sender
    files: list[StoredFile]
    digests: list[str]  # of each version of the files that this stands for
    late: bool = False
    time: datetime | None = None
    # When the upload before was handed in. An out-of-date gradebook may still show that time.
    earlier_time: datetime | None = None
    notes: tuple[str, ...] = ()
    reply_names: tuple[str, ...] = ()

    @property
    def order(self) -> int:
        """The course system's number for its last file, or 0 if it numbers none."""
        return max((file.order for file in self.files), default=0)


def last_with_source(uploads: Sequence[Upload]) -> Upload:
    """Return the last upload that may have code in it, or else the very last."""
    for upload in reversed(uploads):
        if any(File(f.path).ends_in(*SOURCE, ".txt") and not f.refusal for f in upload.files):
            return upload
    return uploads[-1]


def latest_of_each(uploads: Sequence[tuple[Sequence[File], bool]]) -> list[File]:
    """Return the files that count. Each upload is its files, and whether they were added by hand.

    A file replaces an earlier one of its name, unless it could not be read, or a download has only
    brought the same file again.
    """
    counting: list[File] = []
    downloaded: dict[str, File] = {}
    for files, is_by_hand in uploads:
        new = [file for file in files if is_by_hand or _is_news(file, downloaded.get(file.key))]
        if not is_by_hand:
            downloaded |= {file.key: file for file in new}
        order = 1 + max((file.order for file in counting), default=0)
        new = [f if f.order else _in_its_place(f, counting)._replace(order=order) for f in new]
        replaced = {file.key for file in new if not file.refusal}
        counting = new + [old for old in counting if old.key not in replaced]
    return counting


def _is_news(file: File, known: File | None) -> bool:
    return not known or (file.order > known.order if file.order else file != known)


def _in_its_place(file: File, earlier: Sequence[File]) -> File:
    """Put a loose file, such as one sent by email, where the earlier one of its name was."""
    same = [old for old in earlier if File(old.path[-1:]).key == file.key]
    if not same:
        return file
    old = max(same, key=lambda old: (old.key == file.key, -oldness(old.path), old.order))
    return file._replace(path=(*old.path[:-1], file.name))
