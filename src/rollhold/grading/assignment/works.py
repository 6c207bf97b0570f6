"""The work that has been handed in, kept in the assignment's folder: one file for each student."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from rollhold.grading.assignment.stored import reading_stored, write_stored
from rollhold.grading.downloads.files import SOURCE, File, digest_of
from rollhold.grading.downloads.submissions import (
    Layout,
    Submission,
    from_earlier_attempt,
    same_file_key,
)
from rollhold.grading.results import Alert
from rollhold.system.files import safe_stem

WORK_FOLDER = "work"


@dataclass(frozen=True)
class Work:
    """One student's or one group's latest submission, and what we must remember about it."""

    stem: str  # the name of its file, and of the folder for a mended copy
    submission: Submission
    earlier: tuple[str, ...] = ()  # the digest of each upload before this one
    # When an earlier upload was handed in. An out-of-date gradebook may still show that time.
    old_time: datetime | None = None
    mended: str = ""  # the digest of the mended copy, as we last saw it
    mended_upload: int = 0  # the upload that it was made for

    @property
    def upload(self) -> int:
        """This upload's number, from 1."""
        return len(self.earlier) + 1

    @cached_property
    def digest(self) -> str:
        return digest_of(self.submission.files)

    def is_newer_than(self, submission: Submission) -> bool:
        """Whether a submission is an earlier one of this student's, by its numbers or its files."""
        if not self._can_be_ordered(submission):
            return self.digest != (digest := digest_of(submission.files)) and digest in self.earlier
        theirs, ours = _last_upload(submission), _last_upload(self.submission)
        # The same upload number with different files means that files sent by email have replaced
        # that upload here. Ours are then the newer ones.
        return theirs < ours or (theirs == ours and _newest(submission) != _newest(self.submission))

    def followed_by(self, submission: Submission) -> "Work":
        """Return this work with a later submission in its place, which may have the same files."""
        own, old_time = self.submission, self.submission.time or self.old_time
        if not submission.layout.is_course_system:
            # Files that came by another way stand in for the last upload, and keep its lateness.
            files = [file._replace(upload=_last_upload(own)) for file in submission.files]
            submission, old_time = own._replace(files=files, notes=submission.notes), self.old_time
        elif self._can_be_ordered(submission):
            submission = self._with_latest_of_each_file(submission)
        if digest_of(submission.files) == self.digest:
            time = submission.time or own.time  # ours may be from a gradebook
            return replace(self, submission=submission._replace(time=time))
        is_mended = self.mended_upload == self.upload and _source(submission) == _source(own)
        return replace(
            self,
            submission=submission,
            earlier=(*self.earlier, self.digest),
            old_time=old_time,
            mended_upload=self.upload + 1 if is_mended else self.mended_upload,
        )

    def _with_latest_of_each_file(self, submission: Submission) -> Submission:
        """Add our files to a later submission, since a download may have only the last attempt."""
        theirs = {same_file_key(file.path): file.upload for file in submission.files}
        ours = self.submission.files
        kept = [file for file in ours if file.upload >= theirs.get(same_file_key(file.path), 0)]
        names = {same_file_key(file.path) for file in kept}
        new = [file for file in submission.files if same_file_key(file.path) not in names]
        left = dict.fromkeys(f.path[0] for f in kept if same_file_key(f.path) not in theirs)
        notes = (*submission.notes, from_earlier_attempt(left)) if left else submission.notes
        return submission._replace(files=new + kept, notes=notes)

    def _can_be_ordered(self, submission: Submission) -> bool:
        """Whether one course system has numbered the uploads of both this work and a submission."""
        is_numbered = _last_upload(self.submission) and _last_upload(submission)
        return bool(is_numbered) and submission.layout is self.submission.layout


class Works:
    """All the work in one assignment's folder. Changes are kept in memory until `save`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / WORK_FOLDER
        self._saved = {path.stem: _load(path) for path in sorted(self._folder.glob("[!.]*.json"))}
        self._works = dict(self._saved)
        self._taken = {stem.lower() for stem in self._works}

    def __iter__(self) -> Iterator[Work]:
        return iter(list(self._works.values()))

    def __getitem__(self, stem: str) -> Work:
        return self._works[stem]

    def __len__(self) -> int:
        return len(self._works)

    def put(self, work: Work) -> None:
        self._works[work.stem] = work

    def add(self, submission: Submission) -> Work:
        """Add the work of someone who has none yet."""
        stem = safe_stem([submission.student, submission.id[:20]], self._taken)
        self.put(work := Work(stem, submission))
        return work

    def save(self) -> None:
        for stem, work in self._works.items():
            if work != self._saved.get(stem):
                write_stored(self._folder / f"{stem}.json", _as_json(work))
        self._saved = dict(self._works)


def _last_upload(submission: Submission) -> int:
    return max((file.upload for file in submission.files), default=0)


def _newest(submission: Submission) -> str:
    """Return the digest of the files of the last upload."""
    last = _last_upload(submission)
    return digest_of(file for file in submission.files if file.upload == last)


def _source(submission: Submission) -> str:
    return digest_of(file for file in submission.files if file.ends_in(*SOURCE))


def _as_json(work: Work) -> dict[str, object]:
    own = work.submission
    return {
        **own._asdict(),
        "time": own.time.isoformat() if own.time else None,
        "alerts": [note for note in own.notes if isinstance(note, Alert)],
        "files": [
            file._asdict() | {"data": base64.b64encode(file.data).decode()} for file in own.files
        ],
        "earlier": work.earlier,
        "old_time": work.old_time.isoformat() if work.old_time else None,
        "mended": work.mended,
        "mended_upload": work.mended_upload,
    }


def _load(path: Path) -> Work:
    with reading_stored(path, "check that student's download again") as saved:
        return _from_json(path.stem, saved)


def _from_json(stem: str, saved: Any) -> Work:
    files = [
        File(**each | {"path": tuple(each["path"]), "data": base64.b64decode(each["data"])})
        for each in saved["files"]
    ]
    submission = Submission(
        saved["student"],
        saved["id"],
        files,
        saved["late"],
        tuple(Alert(note) if note in saved["alerts"] else note for note in saved["notes"]),
        Layout(saved["layout"]),
        datetime.fromisoformat(saved["time"]) if saved["time"] else None,
        tuple(saved["aliases"]),
        tuple(saved["reply_names"]),
    )
    return Work(
        stem,
        submission,
        tuple(saved["earlier"]),
        datetime.fromisoformat(saved["old_time"]) if saved["old_time"] else None,
        saved["mended"],
        saved["mended_upload"],
    )
