"""Brightspace makes a folder for each attempt, or puts the same words in front of each file.

    4711-982 - Jane Doe - Sep 24, 2026 926 PM/Pig.java

4711 is her id, but its gradebook does not have that number.
"""

import re
from collections.abc import Iterator, Sequence

from rollhold.errors import RollholdError, quoted
from rollhold.grading.downloads.files import File
from rollhold.grading.downloads.submissions import Handed, Layout, Sender, matches
from rollhold.grading.downloads.times import order_of, read_time

_NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<when>[^-]*\d{4},? [\d_.h]{3,5}(?:\s?[AP]M)?)"
    r"(?: - (?P<file>.+))?",
    re.IGNORECASE,
)


def read(files: Sequence[File]) -> Iterator[Handed]:
    for file, found, below in matches(_NAME, files):
        own = (found["file"], *below) if found["file"] else below
        if (time := read_time(found["when"].replace("_", ":"))) is None:
            raise RollholdError(
                f"The time {quoted(found['when'])} cannot be read, so the order of attempts is "
                "unknown. Set Brightspace's language to English, and download again."
            )
        sender = Sender(Layout.BRIGHTSPACE, found["name"], found["id"])
        yield Handed(file, sender, own, time=time, order=order_of(time))
