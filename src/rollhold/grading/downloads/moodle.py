"""Moodle makes a folder for each student, or puts the same words in front of each file's name.

    Jane Doe_12_assignsubmission_file/Pig.java

12 is her number as a participant. In group work, the name and the number are the group's.
"""

import re
from collections.abc import Iterator, Sequence

from rollhold.grading.downloads.files import File
from rollhold.grading.downloads.submissions import Handed, Layout, Sender, matches

_NAME = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")


def read(files: Sequence[File]) -> Iterator[Handed]:
    for file, found, below in matches(_NAME, files):
        own = (found["file"], *below) if found["file"] else below
        yield Handed(file, Sender(Layout.MOODLE, found["name"], found["id"]), own)


def reply_name(student: str, participant: str, file_name: str) -> str:
    """Return the name under which Moodle takes a file of feedback back for one participant."""
    name = re.sub(r"[\W_]+", " ", student).strip() or "Participant"
    return f"{name}_{participant}_assignsubmission_file/{file_name}"
